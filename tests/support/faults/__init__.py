"""Faults and random input: tests run a slice of each, `make soak` a lot."""
