"""Tables: who sits where, the game so far, and who is watching."""
