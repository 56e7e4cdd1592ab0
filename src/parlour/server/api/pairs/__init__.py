"""The routes that only Pairs has."""
