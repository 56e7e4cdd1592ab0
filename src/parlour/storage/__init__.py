"""The server's SQLite file."""
