"""Long runs under faults and random input; `make soak` runs them."""
