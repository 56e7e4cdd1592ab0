"""Players who are remembered from one game to the next."""
