"""Bringing the rows of an older store to today's shape, once."""
