"""What the tests, the soak runs and the benchmarks share."""
