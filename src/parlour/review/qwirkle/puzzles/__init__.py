"""Qwirkle's puzzles for everyone."""
