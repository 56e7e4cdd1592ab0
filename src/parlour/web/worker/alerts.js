// Showing the server's alerts, and opening a table when one is tapped.
