import os

from hypothesis import HealthCheck, settings

# Seeded, so that every run tries the same games. EXAMPLES=5000 makes a long run.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("EXAMPLES", "60")),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
