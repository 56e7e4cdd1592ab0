"""A review at a terminal: printed whole, or gone through turn by turn."""
