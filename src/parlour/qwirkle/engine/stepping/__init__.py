"""The compiled side of `Simulator`, which checks all that it is given."""
