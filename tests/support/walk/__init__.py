"""A seeded random walk over the whole page, and what it checks."""
