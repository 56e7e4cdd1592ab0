"""What each game hides: a module for each, with its `redeal` function."""
