"""Decks: how the two cards of each pair look."""
