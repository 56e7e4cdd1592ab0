"""Resigning, taking back, and what each result does to a player's record."""

import pytest

from parlour import catalog
from tests.support.server import Server, good_move, parlour, until

TWO_CARDS = {"options": {"cards": 2}}


def record(server, token, game="pairs"):
    games = server.me(token, "/records").json()["games"]
    return next(stats for stats in games if stats["game"] == game)


def own_turn(table):
    return until(lambda: (s := table.look(0))["view"]["turn"] == 0 and s)


def take_back(table, count, who=0):
    return table.call("/take-back", who, {"take_backs": count})


def test_whoever_resigns_comes_last_whatever_the_scores(server):
    table = server.table()
    table.play(2)
    state = table.call("/resign", 0, {}).json()
    assert state["view"]["scores"] == [1, 0]
    assert (state["status"], state["ending"]) == ("over", "resigned")
    assert (state["winners"], state["resigned"]) == ([1], [0])
    assert table.call("/resign", 0, {}).json() == state
    assert table.call("/resign", 1, {}).json()["code"] == "game_over"
    saved = catalog.parse(table.call("/record").content)
    assert len(saved.game.history) == 2
    table.code = table.call("/rematch", 0, {}).json()["code"]
    assert (table.look(0)["seat"], table.look()["resigned"]) == (0, [])


def test_with_two_left_a_bot_plays_on_unseen_by_its_old_player(server):
    table = server.table("qwirkle", "BC", seats=["human"] * 3, rules="base")
    state = table.call("/resign", 0, {}).json()
    assert (state["status"], state["seat"]) == ("playing", 0)
    assert state["players"][0]["bot"]
    assert state["view"]["hand"] == []
    until(lambda: table.look()["view"]["turn"] == 1)
    assert table.call("/seats/0/bot", 0, {"level": "12"}).status_code == 409
    assert table.call("/resign", 2, {}).json()["winners"] == [1]


def test_only_a_seat_in_play_can_resign(server):
    assert server.table(guests=[]).call("/resign", 0, {}).status_code == 422
    watched = server.table(guests="BC", name=None)
    assert watched.call("/resign", 0, {}).json()["code"] == "no_seat"
    assert watched.call("/resign", None, {}).status_code == 401
    alone = server.table(guests=[], seats=["human"])
    assert alone.call("/resign", 0, {}).json()["winners"] == []


def test_a_take_back_undoes_the_reply_too_and_survives_a_restart(tmp_path):
    with Server(tmp_path) as server:
        seats = ["human", "4"]
        table = server.table("qwirkle", [], seats=seats, rules="base")
        assert take_back(table, 0).json()["code"] == "no_take_back"
        views = []
        for _ in range(2):
            views.append(own_turn(table)["view"])
            table.move(0, good_move(table.truth()))
        assert own_turn(table)["can_take_back"]
        assert take_back(table, 0).json()["view"] == views[1]
        assert take_back(table, 0).json()["code"] == "stale"
        state = take_back(table, 1).json()
        assert (state["view"], state["counts"]) == (views[0], False)
        server.kill()
        server.start()
        assert table.look(0) == state
        table.move(0, good_move(table.truth()))
        own_turn(table)
        table.call("/resign", 0, {})
        saved = catalog.parse(table.call("/record").content)
        assert (len(saved.game.history), saved.practice) == (2, True)


def test_a_bot_drops_its_reply_to_a_move_that_was_taken_back(server):
    seats = ["human", "medium"]
    table = server.table("qwirkle", [], seats=seats, rules="base", pause_ms=600)
    game = table.truth()
    table.move(0, good_move(game))
    take_back(table, 0)
    table.move(0, f"replace {game.view(0).hand[0]}")
    assert own_turn(table)["view"]["board"][0].endswith("@12:12")


def test_no_move_is_taken_back_against_a_person(server):
    table = server.table()
    table.play(1)
    assert not table.look(0)["can_take_back"]
    assert take_back(table, 0).json()["code"] == "no_take_back"


def test_a_guest_can_leave_and_the_host_can_free_a_seat(server):
    ben = server.player("Ben")
    table = server.table(guests=[], seats=["human"] * 4)
    table.join("Ben", player=ben)
    table.join("C")
    assert table.call("/seats/2/free", ben, {}).status_code == 403
    assert table.call("/leave", ben, {}).status_code == 204
    state = table.call("/seats/2/free", 0, {}).json()
    assert [p["name"] for p in state["players"]] == ["A", None, None, None]
    assert [table.call("", n).status_code for n in (1, 2)] == [401, 401]
    assert server.me(ben).json()["tables"] == []
    assert table.join("Ben")["name"] == "Ben"
    table.call("/start", 0, {})
    assert table.call("/leave", 3, {}).json()["code"] == "started"
    assert table.call("/seats/1/free", 0, {}).json()["code"] == "started"


def test_results_make_a_record_that_outlives_pruning(tmp_path):
    with Server(tmp_path) as server:
        ann, ben = server.player("Ann"), server.player("Ben")
        level = server.me(ann).json()["levels"]["pairs"]
        for cards in (4, 6):
            table = server.table(
                guests=[], player=ann, options={"cards": cards}
            )
            table.join("Ben", player=ben)
            table.go_round().play()
        for _ in range(3):
            seats = ["human", level]
            server.table(guests=[], seats=seats, player=ann, **TWO_CARDS).play()
        lost = server.table(guests=[], seats=seats, player=ann)
        lost.play(1)
        lost.call("/resign", ann, {})
        server.table(player=ann)
        found = record(server, ann)
        assert (found["played"], found["won"]) == (6, 5)
        assert (found["best_game"], found["best_turn"]) == (3, 3)
        assert [
            (each["bot"] or each["name"], each["won"], each["lost"])
            for each in found["opponents"]
        ] == [(level, 3, 1), ("Ben", 2, 0)]
        *rising, last = [point["rating"] for point in found["ratings"]]
        assert rising == sorted(set(rising))
        assert last < rising[-1]
        assert record(server, ben)["ratings"][0]["rating"] < rising[0]
        assert int(server.me(ann).json()["levels"]["pairs"]) > int(level)
        assert record(server, ann, "qwirkle")["played"] == 0
        parlour("prune", "--unfinished", "--days=0", "--data-dir", tmp_path)
        assert record(server, ann) == found
        tables = server.me(ann).json()["tables"]
        assert [table["kept"] for table in tables] == [False] * 6
        assert (tables[0]["ending"], tables[-1]["scores"]) == (
            "resigned",
            [2, 0],
        )


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/hint", {}),
        ("/take-back", {"take_backs": 0}),
        ("/seats/1/bot", {"level": "1"}),
    ],
)
def test_a_game_with_help_does_not_count(tmp_path, path, body):
    with Server(tmp_path) as server:
        ann = server.player("Ann")
        fields = {"seats": ["human", "12"], "hints": True, **TWO_CARDS}
        helped, plain = (
            server.table(guests=[], player=ann, **fields) for _ in range(2)
        )
        helped.play(1)
        assert helped.call(path, ann, body).is_success
        server.kill()
        server.start()
        helped.play()
        assert record(server, ann)["played"] == 0
        plain.play()
        assert record(server, ann)["played"] == 1
        tables = server.me(ann).json()["tables"]
        assert [table["counts"] for table in tables] == [True, False]
