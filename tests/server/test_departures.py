"""Nobody is credited with what a bot played in their seat."""

import pytest

from parlour import catalog
from tests.support.people import table_for
from tests.support.reviews import awaited
from tests.support.server import on_disk, until

QUICK = {"options": {"cards": 8}, "pause_ms": 0}


def reviewed(table):
    return awaited(table.server, table.call("/review", 0, {}))


def names(holder):
    return [player["name"] for player in holder["players"]]


def lose_to_the_bot(table):
    """Have the people miss, or make the only move, until the game is over."""

    def is_over():
        state, game = table.look(), table.truth()
        is_due = len(game.history) == len(state["view"]["history"])
        if is_due and not (game.is_over or state["players"][game.turn]["bot"]):
            moves = [str(move) for move in game.view(game.turn).legal_moves()]
            move = min(moves, key=lambda m: game.play(m).scores[game.turn])
            assert table.move(game.turn, move).is_success
        return state["status"] == "over"

    until(is_over)
    return table.truth()


def test_a_bot_s_play_is_not_that_of_whoever_resigned(server):
    mum, kid, dad = map(server.player, ["Mum", "Kid", "Dad"])
    table = table_for(server, mum, kid, dad, **QUICK).go_round()
    table.call("/resign", mum, {})
    assert lose_to_the_bot(table).scores[0] > 0
    _, found = reviewed(table)
    report = found["report"]
    assert report["winners"] == table.look()["winners"]
    assert found["warnings"][0].startswith("Mum resigned in turn 4. From")
    own = report["players"][0]
    assert (own["score"], own["figures"]["Good turns"]) == (0, "1 of 1")
    (record,) = (
        g for g in server.me(mum, "/records").json()["games"] if g["played"]
    )
    assert (record["best_game"], record["best_turn"]) == (0, 0)
    saved = catalog.parse(table.call("/record").content)
    assert (saved.forfeits, saved.warnings) == (((0, "resigned", 6),), ())


@pytest.mark.parametrize(
    ("moves", "how", "winners"),
    [(0, "declined", []), (2, "resigned", [0])],
)
def test_a_review_says_how_a_game_for_two_was_left(server, moves, how, winners):
    table = server.table("qwirkle")
    table.play(moves)
    table.call("/resign", 1, {})
    _, found = reviewed(table)
    assert (found["ending"], found["report"]["winners"]) == (how, winners)
    assert found["warnings"] == [
        f"B {how} in turn {moves + 1}. The game ended there."
    ]


def test_a_name_that_begins_as_a_bot_s_does_is_still_a_person_s(server):
    kid, other = map(server.player, ["Kid", "Level 5 botanist"])
    table = table_for(server, kid, other, **QUICK)
    table.call("/seats/1/bot", kid, {"level": "5"})
    assert names(table.look()) == ["Kid", "Level 5 bot"]


def test_a_seat_that_was_handed_to_a_bot_has_the_bot_s_name(server):
    kid, teach = map(server.player, ["Kid", "Ms Quill"])
    table = table_for(server, kid, teach, **QUICK).go_round()
    table.call("/seats/1/bot", kid, {"level": "5"})
    lose_to_the_bot(table)
    path, found = reviewed(table)
    report, listed = found["report"], server.me(kid).json()["tables"][0]
    for holder in (table.look(), table.call("/record").json(), report, listed):
        assert names(holder) == ["Kid", "Level 5 bot"]
    note = "Level 5 bot took the seat of {} in turn 3."
    assert found["warnings"][0].startswith(note.format("Ms Quill"))
    turns = sum(turn["seat"] == 1 for turn in report["turns"])
    assert report["players"][1]["figures"]["Good turns"].endswith(
        f" of {turns - 1}"
    )
    assert server.me(teach, "/forget", {}).is_success
    found = until(lambda: server.http.get(path).json()["review"])
    assert found["warnings"][0].startswith(note.format("Former player"))
    until(lambda: not on_disk(server.folder, "Ms Quill"))
