"""Times exactgames beside its peers. Run `python -m benchmarks` on a quiet machine; docs/benchmarks.md has results."""
