"""The table: a server, its store and the page that it serves."""
