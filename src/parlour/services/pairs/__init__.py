"""What a server does for Pairs alone: decks, their files and their results."""
