"""Reviews over HTTP: asking, uploading, trying again, and keeping them."""

import json

import pytest

from parlour import catalog, pairs
from parlour.review import review
from parlour.review.codec import report_text
from parlour.review.library import report_on
from parlour.server.limits import MAX_UPLOAD_BYTES
from parlour.services import limits
from parlour.services.reviews.subject import Subject
from parlour.storage.database import FILE_NAME
from tests.support.reviews import (
    BLUNDER,
    LINE_SAVE,
    QWIRKLE,
    as_file,
    awaited,
    huge_bag_file,
    missed_pair,
    missed_qwirkle,
    table_of,
    upload,
)
from tests.support.server import (
    Server,
    database,
    mismatch,
    parlour,
)


def refusal(response):
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("made", [missed_pair, missed_qwirkle])
def test_a_table_gets_the_review_that_the_library_gives(server, made):
    game = made()
    table = table_of(server, game)
    asked = table.call("/review", body={})
    _, found = awaited(server, asked)
    assert found["report"] == review(game)
    assert found["table"] == {"code": table.code, "theme": "standard"}
    assert len(found["views"]) == len(found["history"]) + 1
    assert found["views"][-1]["scores"] == list(game.scores)
    assert table.call("/review", 1, {}).json() == asked.json()


@pytest.mark.parametrize("guests", [[], ["B"]])
def test_an_unfinished_table_is_not_reviewed(server, guests):
    table = server.table("qwirkle", guests)
    for who in (None, 0):
        assert refusal(table.call("/review", who, {})) == (409, "not_over")
    by_code = server.http.get(f"/api/reviews/{table.code}")
    assert refusal(by_code) == (404, "no_review")
    with database(server.folder) as store:
        query = "SELECT id FROM reviews WHERE code = ?"
        assert not store.execute(query, [table.code]).fetchall()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_line_save_gets_its_position_analysed(server, encoding):
    content = LINE_SAVE.decode().replace("\n", "\r\n").encode(encoding)
    report = awaited(server, upload(server, content))[1]["report"]
    assert report["turns"] == []
    assert report["position"]["best"][0]["move"].startswith("place R6@12:")


def test_an_upload_s_forfeit_is_told_and_settles_the_winner(server):
    game = pairs.new_game(["Mine", "Easy"], seed=1)
    data = json.loads(as_file(game)) | {"forfeit": {"seat": 0, "reason": "ran"}}
    found = awaited(server, upload(server, json.dumps(data).encode()))[1]
    assert found["warnings"][0].startswith(
        'Mine forfeited in turn 1. The record gives the reason: "ran".'
    )
    assert found["report"]["winners"] == [1]


def test_uploads_that_cannot_be_used_say_why(server):
    damaged = json.loads(as_file(missed_pair()))
    damaged["moves"][2]["move"] = "flip 99"
    long = pairs.new_game(["A"], rules="base", cards=4, seed=1)
    miss = "flip {} {}".format(*mismatch(long))
    for _ in range(limits.MAX_MOVES + 1):
        long = long.play(miss)
    for content, status, words in [
        (json.dumps(damaged), 422, "Move 3: "),
        (b"\xff\x00\x01", 422, "not text"),
        (as_file(long), 422, "2,000 moves"),
        (as_file(pairs.new_game(["A"], cards=102)), 422, "100 cards"),
        (huge_bag_file(), 422, "300 tiles"),
        (b" " * (MAX_UPLOAD_BYTES + 1), 413, "250,000 bytes"),
    ]:
        response = upload(server, content)
        assert response.status_code == status
        assert words in response.json()["error"]


def test_a_qwirkle_turn_is_tried_again(server):
    path, found = awaited(server, upload(server, as_file(missed_qwirkle())))

    def attempt(*moves, turn=1):
        url = f"{path}/turns/{turn}/try"
        return server.http.post(url, json={"moves": moves})

    guide = server.http.get(f"{path}/turns/1/guide").json()["guide"]
    assert guide["placements"][QWIRKLE] == 12
    assert attempt(QWIRKLE).json()["finding"]["verdict"] == "best"
    same = attempt(BLUNDER).json()["finding"]
    assert same["verdict"] == found["report"]["turns"][0]["verdict"] != "best"
    assert attempt("place R6@1:1").status_code == 422
    assert "more than one turn" in attempt(BLUNDER, QWIRKLE).json()["error"]
    assert "no such turn" in attempt(QWIRKLE, turn=0).json()["error"]


@pytest.mark.parametrize("rules", ["classic", "base"])
def test_a_pairs_turn_is_judged_once_it_is_whole(server, rules):
    path, found = awaited(
        server, upload(server, as_file(missed_pair(rules=rules)))
    )
    turn = found["report"]["turns"][1]
    half, whole = (
        server.http.post(f"{path}/turns/2/try", json={"moves": moves}).json()
        for moves in (turn["moves"][:-1], turn["moves"])
    )
    assert half["finding"] is None
    assert whole["finding"]["reasons"] == turn["reasons"] != []


def test_reviews_are_backed_up_resumed_and_pruned(tmp_path):
    live, copy = tmp_path / "live", tmp_path / "copy"
    copy.mkdir()
    with Server(live) as server:
        table = table_of(server, missed_pair())
        asked = [
            table.call("/review", body={}),
            upload(server, as_file(missed_pair(["Old"]))),
            upload(server, as_file(missed_pair(["New"]))),
        ]
        done = [awaited(server, response) for response in asked]
        parlour("backup", copy / FILE_NAME, "--data-dir", live)
    newest = [asked[2].json()["id"]]
    with database(copy) as store:
        assert store.execute(
            "SELECT count(report) FROM reviews"
        ).fetchone() == (3,)
        # As a kill in the middle of the work would leave it.
        store.execute("UPDATE reviews SET report=NULL WHERE id=?", newest)
        store.execute("UPDATE reviews SET at=0 WHERE id!=?", newest)
        store.execute("UPDATE changes SET at=0")
    with Server(copy) as server:
        assert [awaited(server, response) for response in asked] == done
        parlour("prune", "--data-dir", copy)
        left = [server.http.get(path).status_code for path, _ in done]
        assert left == [404, 404, 200]


def test_a_game_too_large_to_upload_still_loads_and_its_review_opens(server):
    saved = catalog.parse(huge_bag_file(tiles=400, exchanges=1))
    report = review(saved.game)
    with database(server.folder) as store:
        store.execute(
            "INSERT INTO reviews VALUES ('large', NULL, 0, ?, ?)",
            [Subject(saved).to_text(), report_text(report_on(saved.game))],
        )
    found = server.http.get("/api/reviews/large").json()["review"]
    assert found["report"] == report
    assert found["views"][0]["bag_size"] == 400
