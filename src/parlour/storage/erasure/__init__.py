"""Taking a name or a deck out of every row that holds a copy of it."""
