"""The table: a server, its store and the page that it serves."""

from pathlib import Path

# The page's files.
STATIC = Path(__file__).with_name("static")
