"""Input just past a limit is refused before the work starts, and input at the limit is not."""

import pytest

import exactgames as eg
from exactgames import catalog


def test_a_root_may_have_as_many_digits_as_the_limit_and_no_more():
    assert eg.parse(f"sqrt({'9' * 100}) 0; 0 1").shape == (2, 2)
    with pytest.raises(eg.LimitError, match="digits under a root: 101"):
        eg.parse(f"sqrt(1{'0' * 99}1) 0; 0 1")


@pytest.mark.parametrize(
    "build",
    [
        lambda: catalog.foxholes(5002),
        lambda: catalog.morra(71),
        lambda: catalog.blotto(100, 100),
        lambda: catalog.liars_dice(8),
        lambda: catalog.guess_it(1415, 1415),
    ],
)
def test_a_classic_that_is_too_large_is_refused_before_it_is_built(build):
    with pytest.raises(eg.LimitError, match="Too many"):
        build()
