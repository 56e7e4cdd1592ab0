"""Journals: lists of stored events, of which a table is one kind."""
