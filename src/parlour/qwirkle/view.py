"""Reading a view, under the name that bots written in Python import."""

from parlour.qwirkle.game import View

read_view = View.from_json
