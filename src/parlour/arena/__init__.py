"""Matches between bots: built-in, Python objects and outside programs."""

from parlour.arena.match import play_match
from parlour.arena.results import Result, Standing

__all__ = ["Result", "Standing", "play_match"]
