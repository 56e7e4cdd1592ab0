"""The lesson's routes judge by the rules, and keep nothing."""

import pytest

from tests.support.server import database

LESSON = "/api/lessons/qwirkle"


def attempt(server, number, move):
    return server.http.post(f"{LESSON}/steps/{number}/try", json={"move": move})


def test_each_answer_passes_and_nothing_is_stored(server):
    with database(server.folder) as store:
        before = store.execute("PRAGMA data_version").fetchone()
        steps = server.http.get(LESSON).json()["steps"]
        assert len(steps) == 5
        for number, step in enumerate(steps, 1):
            tried = attempt(server, number, step["answer"]).json()
            assert tried["passed"]
            assert tried["view"]["seat"] == step["view"]["seat"]
        assert store.execute("PRAGMA data_version").fetchone() == before


def test_a_legal_miss_is_answered_and_an_illegal_move_refused(server):
    missed = attempt(server, 2, "place B2@-1:1").json()
    assert not missed["passed"]
    assert "a line of 2, for 2 points" in missed["text"]
    for move, code in [("place Y5@0:2", "mismatch"), ("x", "bad_notation")]:
        refused = attempt(server, 1, move)
        assert (refused.status_code, refused.json()["code"]) == (422, code)


@pytest.mark.parametrize("game", ["pairs", "core", "a.b"])
def test_a_game_without_a_lesson_says_so(server, game):
    refused = server.http.get(f"/api/lessons/{game}")
    assert (refused.status_code, refused.json()["code"]) == (404, "no_lesson")


@pytest.mark.parametrize("number", [0, 6, -1, "x"])
def test_a_step_that_does_not_exist_says_so(server, number):
    refused = attempt(server, number, "pass")
    assert refused.status_code == 404
    assert refused.json()["error"] == "The lesson has 5 steps."
