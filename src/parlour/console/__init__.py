"""The terminal dialogues. They hold no rule of either game."""
