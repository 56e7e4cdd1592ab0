"""Puzzles: the set for everyone, and each player's own mistakes."""
