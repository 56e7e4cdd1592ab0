"""The coach for Qwirkle."""
