"""Worker processes, and the queue for them."""
