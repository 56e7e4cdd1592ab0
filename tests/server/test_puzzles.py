"""Puzzles over HTTP."""

import json

from parlour import catalog, qwirkle
from parlour.review.qwirkle.puzzles.shipped import shipped
from tests.support.puzzles import player_who_erred
from tests.support.reviews import BLUNDER, LINE_SAVE, QWIRKLE, awaited, table_of
from tests.support.server import database
from tests.support.sheets import Sheet


def call(server, path, token=None, body=None):
    return server.http.request(
        "GET" if body is None else "POST",
        f"/api/puzzles/{path}",
        headers={"Authorization": f"Bearer {token}"} if token else {},
        json=body,
    )


def tried(server, puzzle, move, token=None):
    return call(server, f"{puzzle}/try", token, {"moves": [move]}).json()


def played_well(game):
    expert = qwirkle.bot("expert", seed=0)
    while not game.is_over:
        game = game.play(expert.choose(game.view(game.turn)))
    return game


def test_anyone_can_solve_the_puzzle_of_the_day_in_any_spelling(server):
    seen = call(server, "today").json()
    (puzzle,) = (each for each in shipped() if each.id == seen["id"])
    guide = seen.pop("guide")
    assert not any(move in json.dumps(seen) for move in puzzle.answers)
    for move in puzzle.answers:
        assert move in guide["placements"]
        verb, *tiles = move.lower().split()
        respelt = " ".join([verb, *reversed(tiles)])
        assert tried(server, "today", respelt)["solved"] is True


def test_only_a_first_legal_try_counts(server):
    player = server.player("A")

    def progress():
        return server.me(player, "/puzzles").json()

    by_id = {puzzle.id: puzzle for puzzle in shipped()}
    first = by_id[progress()["next"]]
    assert tried(server, first.id, "place R1@90:90", player)["code"]
    assert tried(server, first.id, first.answers[0], player)["solved"]
    second = by_id[progress()["next"]]
    shown = call(server, f"{second.id}/give-up", player, {}).json()
    assert shown["moves"] == second.answer
    assert tried(server, second.id, second.answers[0], player)["solved"]
    assert progress()["solved"] == 1
    assert progress()["next"] not in (first.id, second.id)


def test_only_a_puzzle_that_will_come_back_is_said_to(server):
    player, (first, second) = server.player("A"), shipped()[:2]

    def result(puzzle, token=player):
        seen = call(server, puzzle.id, token).json()["result"]
        return seen["solved"], seen["returns_in_days"]

    assert result(first) == (False, None)
    tried(server, first.id, first.answers[0], player)
    shown = call(server, f"{first.id}/give-up", player, {}).json()
    assert shown["result"] == {"solved": True, "returns_in_days": None}
    assert result(first) == (True, None)
    call(server, f"{second.id}/give-up", player, {})
    late = tried(server, second.id, second.answers[0], player)
    assert late["result"] == {"solved": False, "returns_in_days": 1}
    assert (result(second), result(second, None)) == ((False, 1), (False, None))


def test_a_link_to_a_retired_puzzle_still_opens(server):
    puzzle = next(each for each in shipped() if each.level is None)
    assert call(server, puzzle.id).json()["level"] is None
    assert tried(server, puzzle.id, puzzle.answers[0])["solved"]


def test_a_review_lists_only_the_caller_s_own_unsolved_puzzles(server):
    game = catalog.parse(LINE_SAVE).game.play(BLUNDER).play(QWIRKLE)
    erring, sound, stranger = map(server.player, "ABC")
    table = table_of(server, played_well(game), claims={0: erring, 1: sound})
    path, _ = awaited(server, table.call("/review", body={}))

    def unsolved(player):
        route = f"/puzzles{path.removeprefix('/api')}"
        return server.me(player, route).json()["unsolved"]

    (puzzle,) = unsolved(erring)
    assert unsolved(sound) == unsolved(stranger) == []
    assert tried(server, puzzle, QWIRKLE, erring)["solved"]
    assert unsolved(erring) == []


def test_a_mistake_comes_back_for_its_player_alone_until_solved(server):
    game = catalog.parse(LINE_SAVE).game.play(BLUNDER).play(QWIRKLE)
    player, puzzle = player_who_erred(server, played_well(game), 0)
    assert call(server, puzzle, player).json()["view"]["history"] == []
    for stranger in None, server.player("B"):
        assert call(server, puzzle, stranger).json()["code"] == "no_puzzle"
    wrong = tried(server, puzzle, BLUNDER, player)
    assert wrong["solved"] is False
    assert wrong["facts"][0]["text"] == "There is a Qwirkle to be made."
    assert "R6@" not in json.dumps(wrong["facts"])
    progress = server.me(player, "/puzzles").json()
    assert (progress["own_due"], progress["own_later"]) == (0, 1)

    # A day passes, and the game is pruned.
    with database(server.folder) as store:
        store.execute("PRAGMA foreign_keys=ON")
        store.execute(
            "UPDATE player_puzzles SET due = 0 WHERE id = ?", [puzzle]
        )
        code = server.me(player).json()["tables"][0]["code"]
        store.execute("DELETE FROM tables WHERE code = ?", [code])
    assert server.me(player, "/puzzles").json()["next"] == puzzle
    assert tried(server, puzzle, QWIRKLE, player)["solved"] is True
    assert server.me(player, "/puzzles").json()["solved"] == 1

    # Another player may have made the same mistake.
    with database(server.folder) as store:
        query = "SELECT count(*) FROM player_puzzles WHERE id = ?"
        (kept,) = store.execute(query, [puzzle]).fetchone()
    server.me(player, "/forget", {})
    with database(server.folder) as store:
        assert store.execute(query, [puzzle]).fetchone() == (kept - 1,)


def test_a_mistake_on_a_score_sheet_comes_back_for_its_seat_s_player(server):
    player = server.player("Ben")
    sheet = Sheet(server, player=player, seat=1)
    sheet.write("place R1@0:0 R2@0:1 R3@0:2 R4@0:3 R5@0:4")
    hand = ["R6", "B1", "G2", "Y3", "P4", "O5"]
    sheet.write("place B1@1:0", hand=hand)
    for ending in ("score 3 out", "score 4 out"):
        sheet.write(ending)
        awaited(server, sheet.call("/review", None, {}))
        progress = server.me(player, "/puzzles").json()
        sheet.send("/undo")
    puzzle = progress["next"]
    assert progress["own_due"] == 1
    assert call(server, puzzle, player).json()["view"]["hand"] == hand
    assert tried(server, puzzle, "place B1@1:0", player)["solved"] is False
    assert call(server, f"{puzzle}/give-up", player, {}).json()["moves"]
