"""Positions over HTTP: read without loss, analysed, and played on from."""

from concurrent.futures import ThreadPoolExecutor

from parlour import qwirkle
from tests.support.server import Server
from tests.support.sheets import EXAMPLE


def post(server, route, text=EXAMPLE, **fields):
    return server.http.post(
        f"/api/positions/{route}", json={"text": text, **fields}
    )


def test_a_faulty_position_comes_back_whole_with_its_cell(server):
    read = post(server, "read", EXAMPLE.replace("G5", "G9")).json()
    assert (read["board"], read["unread"]) == (
        ["R1@0:0", "R2@0:1", "G2@1:1"],
        {"1:2": "G9"},
    )
    assert (read["is_whole"], read["problem"]["cell"]) == (True, "1:2")
    assert not post(server, "read", "scores: x").json()["is_whole"]
    refused = post(server, "analyse", EXAMPLE.replace("G5", "G5 G3 B4"))
    assert (refused.status_code, refused.json()["cell"]) == (422, [1, 4])


def test_a_reading_says_what_was_given_and_marks_a_broken_line(server):
    read = post(server, "read", "R1 G2\nscores: x").json()
    assert read["given"] == ["board"]
    read = post(server, "read", "R1 G2\nscores: 1 2").json()
    assert read["given"] == ["board", "scores"]
    assert (read["problem"]["cell"], read["marked"]) == (None, [["0:0", "0:1"]])


def test_the_analysis_is_the_library_s_with_one_s_own_move_in_it(server):
    own = "place Y1@-1:0"
    choices = post(server, "analyse", move=own).json()["choices"]
    expected = qwirkle.analyse(qwirkle.position(EXAMPLE), seed=0, including=own)
    assert [c["move"] for c in choices] == [str(c.move) for c in expected]
    assert post(server, "analyse", move="pass").json()["code"] == "cannot_pass"


def test_a_preview_offers_only_the_hand(server):
    assert post(server, "preview", tiles=[]).json()["spots"]["0:-1"] == ["R3"]
    assert post(server, "preview", tiles=["R3@0:-1"]).json()["points"] == 3


def test_a_table_plays_on_from_a_position_and_does_not_count(server):
    table = server.table("qwirkle", position=EXAMPLE)
    state = table.look(0)
    expected = qwirkle.position(EXAMPLE).to_json()
    assert (state["view"], state["counts"]) == (expected, False)
    assert table.play().is_over
    for wrong in {"game": "pairs"}, {"game": "qwirkle", "seats": ["human"] * 3}:
        assert server.create(position=EXAMPLE, **wrong).status_code == 422


def test_an_address_gets_only_its_share_of_the_queue(tmp_path):
    with (
        Server(tmp_path, "--max-share=1") as server,
        ThreadPoolExecutor() as pool,
    ):
        answers = pool.map(lambda _: post(server, "analyse"), range(4))
        assert {answer.status_code for answer in answers} == {200, 429}
