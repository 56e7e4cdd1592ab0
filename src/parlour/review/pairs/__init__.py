"""The coach for Pairs."""
