"""Matches between bots: built-in, Python objects and outside programs."""

from parlour.arena.match import MatchInterrupted, play_match
from parlour.arena.results import Result, Standing
from parlour.arena.sprt import Sprt

__all__ = ["MatchInterrupted", "Result", "Sprt", "Standing", "play_match"]
