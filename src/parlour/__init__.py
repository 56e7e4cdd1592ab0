"""Pairs and Qwirkle: rules, computer opponents and saved games."""

from parlour import pairs, qwirkle
from parlour.catalog import load, save
from parlour.core.errors import BadFile, IllegalMove

__version__ = "1.0.0"
__all__ = ["BadFile", "IllegalMove", "load", "pairs", "qwirkle", "save"]
