"""Score sheets of Qwirkle, stored as tables are."""
