"""Measurements of speed, memory and strength; `make bench` runs them."""
