"""Reviews on the server: queued, stored and shown."""
