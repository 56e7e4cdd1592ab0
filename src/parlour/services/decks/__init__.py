"""Players' decks of Pairs: keeping, sharing and dealing from them."""
