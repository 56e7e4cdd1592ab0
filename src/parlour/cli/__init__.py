"""The `parlour`, `pairs` and `qwirkle` commands: arguments and wiring."""
