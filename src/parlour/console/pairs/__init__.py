"""The Pairs dialogue."""
