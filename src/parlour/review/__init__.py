"""The coach: going over a game, turn by turn, with the expert."""

from parlour.review.library import review

__all__ = ["review"]
