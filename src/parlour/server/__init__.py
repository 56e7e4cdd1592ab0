"""HTTP and sockets: the application, its guard and its API."""
