"""A position as someone at a real table types it."""
