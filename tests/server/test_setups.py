"""Each game's own choices, and what the other game's table makes of them."""

import pytest

POSITION = "hand: R3 G4 B2 B2 P6 Y1\nscores: 12 9\nR1 R2"
OWN_FIELDS = ("theme", "show_unseen", "deck", "reported", "options")


@pytest.mark.parametrize(
    ("game", "theme", "show_unseen"),
    [("pairs", "letters", False), ("qwirkle", "standard", True)],
)
def test_one_body_opens_either_game(server, game, theme, show_unseen):
    table = server.table(
        game, theme="letters", show_unseen=True, deck=None, position=None
    )
    state = table.look()
    expected = [theme, show_unseen, None, False, {}]
    assert [state[name] for name in OWN_FIELDS] == expected


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": "qwirkle", "deck": "sums"}, "Only a table of Pairs"),
        ({"position": POSITION}, "Only a table of Qwirkle"),
        ({"words": ["cat", "dog"]}, "Make a deck"),
        ({"drawn": {"id": None, "data": {}}}, "no field 'drawn'"),
        ({"theme": "a\x1b"}, "A theme is a name"),
    ],
)
def test_a_choice_that_the_game_cannot_follow_is_refused(server, fields, cause):
    answer = server.create(**fields)
    assert answer.status_code == 422
    assert cause in answer.json()["error"]


def test_a_state_never_holds_the_typed_position(server):
    assert "P6 Y1" not in server.table("qwirkle", position=POSITION).call().text
