"""A table's answers stay small however long its game, and give no old face."""

from parlour import catalog
from parlour.server.api.state import BRIEF_STEPS
from parlour.services.limits import MAX_MOVES
from tests.support.server import mismatch, receive
from tests.support.tables import missing_for, stored_in


def test_a_game_ends_on_its_scores_at_the_move_limit(server):
    _, changes, move = missing_for(MAX_MOVES - 1)
    table = stored_in(server, changes)
    assert table.look(0)["ending"] is None
    state = table.move(0, move).json()
    assert (state["status"], state["ending"]) == ("over", "move_limit")
    assert state["winners"] == [0]
    assert table.move(0, move).json()["code"] == "game_over"
    saved = catalog.parse(table.call("/record").content)
    assert len(saved.game.history) == MAX_MOVES
    assert table.call("/rematch", 0, {}).is_success


def test_a_brief_state_leaves_out_all_but_the_latest_moves(server):
    _, changes, move = missing_for(500)
    table = stored_in(server, changes)
    with table.socket(0, {"brief": True}) as socket:
        assert len(receive(socket)["view"]["history"]) == 500
        whole = table.move(0, move).json()
        brief = receive(socket)
    assert brief == table.call("?brief=true", 0).json()
    assert brief["history_start"] == 501 - BRIEF_STEPS
    latest = whole["view"]["history"][-BRIEF_STEPS:]
    assert brief["view"] == whole["view"] | {"history": latest}
    assert (whole["history_start"], len(whole["view"]["history"])) == (0, 501)


def test_a_resent_move_shows_no_face_that_the_screen_has_hidden(server):
    table = server.table()
    first, second = mismatch(table.truth())
    requests = [(0, f"flip {first}", 2, "a"), (0, f"flip {second}", 3, "b")]
    answers = [table.move(*request).json() for request in requests]
    assert answers[1]["view"]["history"][1]["faces"]
    assert table.move(*requests[1]).json() == answers[1]
    other = next(n for n in range(3) if n not in (first, second))
    table.move(1, f"flip {other}")
    for request, answer in zip(requests, answers, strict=True):
        again = table.move(*request).json()
        assert again["version"] == answer["version"]
        assert again["status"] == answer["status"]
        assert set(again["view"]["cards"]) == {"#"}
        assert not any(step["faces"] for step in again["view"]["history"])
