"""The server answers in the reader's language, and its codes stay the same."""

import asyncio
import re

import httpx
import pytest

from parlour import pairs
from parlour.core.record import Record
from parlour.review.library import report_on
from parlour.server.app import openapi
from parlour.services.reviews.standalone_page import standalone_page
from tests.support.faults.server_fuzz import app_on_a_lan
from tests.support.languages import (
    HEADERS,
    bracketed_in,
    is_translated,
    write_language,
)

LESSON = "/api/lessons/qwirkle"
TABLE = {"game": "pairs", "name": "A", "seats": ["human"] * 2}
NO_LESSON = "There is no lesson for that game."


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Return a caller of a server that has three languages besides English."""
    locale = tmp_path_factory.mktemp("locale")
    write_language(locale, "pt_BR", {NO_LESSON: "Brasil"})
    write_language(locale, "fi", {NO_LESSON: "Suomi {wrong}"})
    with (
        bracketed_in(locale),
        app_on_a_lan(tmp_path_factory.mktemp("tables")) as (app, services, _),
        asyncio.Runner() as runner,
    ):
        transport = httpx.ASGITransport(app)
        client = httpx.AsyncClient(
            transport=transport, base_url="http://localhost"
        )
        running = services.running()
        runner.run(running.__aenter__())
        yield lambda *call, **more: runner.run(client.request(*call, **more))
        runner.run(running.__aexit__(None, None, None))


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("de", "de"),
        ("DE-at", "de"),
        ("sv, de;q=0.5", "de"),
        ("en-GB,en;q=0.9,de;q=0.8", "en"),
        ("en;q=0.2, de ; Q=0.7", "de"),
        ("pt-BR, de", "pt"),
        ("pt-PT", "pt"),
        ("de;q=0", "en"),
        ("*", "en"),
        ("*, de;q=0.1", "de"),
        ("sv", "en"),
        ("", "en"),
        (";;,=,q=,../de,de;q=x,de;q=nan,de;q=9e9,de;q=-1", "en"),
        ("en;q=nan,de;q=0.1", "de"),
        pytest.param("de," + "xx;q=0.5," * 7000, "de", id="huge"),
        pytest.param("x-" * 30_000 + " " * 30_000 + "!", "en", id="long"),
        pytest.param("fi", "en", id="wrongly translated"),
    ],
)
def test_the_header_chooses_the_language(ask, header, language):
    refused = ask("GET", "/api/lessons/x", headers={"Accept-Language": header})
    said = {"en": NO_LESSON, "de": f"«{NO_LESSON}»", "pt": "Brasil"}[language]
    assert refused.status_code == 404
    assert refused.json() == {"error": said, "code": "no_lesson"}


def test_the_lesson_is_worded_for_each_reader_and_never_cached(ask):
    english, translated, again = (
        ask("GET", LESSON, headers=headers) for headers in ({}, HEADERS, {})
    )
    assert english.content == again.content
    assert translated.headers["cache-control"] == "no-store"
    both = zip(english.json()["steps"], translated.json()["steps"], strict=True)
    for number, (plain, step) in enumerate(both, 1):
        worded = [step["title"], step["task"], *step["names"]]
        assert all(map(is_translated, worded))
        for name in ("view", "guide", "answer"):
            assert step[name] == plain[name]
        path, move = f"{LESSON}/steps/{number}/try", {"move": step["answer"]}
        tried = ask("POST", path, json=move, headers=HEADERS)
        assert is_translated(tried.json()["text"])


@pytest.fixture(scope="module")
def teacher(ask):
    """Return the headers of a player who reads the made-up language."""
    token = ask("POST", "/api/players", json={"name": "Ann"}).json()["token"]
    return HEADERS | {"Authorization": f"Bearer {token}"}


def test_the_notes_on_a_list_are_worded_and_its_cards_are_not(ask, teacher):
    text = "cat\tkissa\tnoun\ncat\tkissa\nlone\ndog\tkoira\tnoun"
    read = ask("POST", "/api/lists", content=text, headers=teacher).json()
    assert len(read["notes"]) == 3
    assert all(map(is_translated, [read["title"], *read["notes"]]))
    assert read["notes"][2] == "«Line 3: «Skipped. «'lone' has no partner.»»»"
    assert read["pairs"] == [["cat", "kissa"], ["dog", "koira"]]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("lists", {"content": b"%PDF-"}),
        ("lists", {"content": b"PK\x03\x04"}),
        ("lists", {"content": "x" * 81}),
        ("pictures", {"content": b"no photo"}),
        ("decks", {"json": {"title": " ", "pairs": []}}),
        ("decks", {"json": {"title": "A", "pairs": [["a"]]}}),
        ("decks/sums/share", {}),
    ],
)
def test_a_refused_list_photo_or_deck_is_worded(ask, teacher, path, body):
    refused = ask("POST", f"/api/{path}", headers=teacher, **body)
    assert is_translated(refused.json()["error"])


def test_a_shipped_deck_s_title_is_worded_and_its_id_is_not(ask, teacher):
    shipped = ask("GET", "/api/decks", headers=teacher).json()["shipped"]
    assert all(is_translated(deck["title"]) for deck in shipped)
    assert shipped[0]["id"] == "sums"
    sums = ask("GET", "/api/decks/sums", headers=teacher).json()
    assert sums["title"] == "«Sums to 20»"


HAND = "hand: R3 G4\n"


@pytest.mark.parametrize(
    "text",
    [
        "R1",
        "hand: R9",
        "hend: R1",
        "rules: none",
        HAND + "R1 R1",
        HAND + "R1\nG2",
        HAND + "R1 X",
        HAND + "R1 . R2",
        HAND + "board: R1@x",
        HAND + "others: 7",
        HAND + "scores: 1",
        "hand: R1 R1 R1 R1",
    ],
)
def test_the_fault_in_a_position_is_worded(ask, text):
    path, body = "/api/positions/read", {"text": text}
    english, worded = (
        ask("POST", path, json=body, headers=headers).json()["problem"]
        for headers in ({}, HEADERS)
    )
    assert is_translated(worded.pop("error"))
    assert worded == {"code": english["code"], "cell": english["cell"]}


def test_a_position_s_oddity_and_the_fault_in_a_turn_are_worded(ask):
    body = {"text": HAND + "R1"}
    read = ask("POST", "/api/positions/read", json=body, headers=HEADERS)
    assert [*map(is_translated, read.json()["warnings"])] == [True]
    body["tiles"] = ["G4@1:0"]
    turn = ask("POST", "/api/positions/preview", json=body, headers=HEADERS)
    assert turn.json()["problem"]["error"] == (
        "«With G4, that column would be neither all one colour nor all one "
        "shape.»"
    )


LINE_SAVE = "A\n0\nR1\nB\n0\nR2\n6,6\nG1@A0, G1@A1\n\nA\n"


@pytest.mark.parametrize(
    "content",
    [LINE_SAVE, LINE_SAVE[:12], "", "{}", '{"format": "parlour-sheet"}'],
)
def test_the_fault_in_a_saved_game_is_worded(ask, content):
    refused = ask("POST", "/api/reviews", content=content, headers=HEADERS)
    assert is_translated(refused.json()["error"])
    if content == LINE_SAVE:
        assert refused.json()["error"] == (
            "«Line 8 («the board»): «At A0, «That row would hold G1 twice.»»»"
        )


def code_in_both(ask, method, path, token=None, headers=(), **more):
    """Return a refusal's code, once it is seen to differ only in its words."""
    headers = dict(headers)
    if token:
        headers["Authorization"] = f"Bearer {token}"
    english = ask(method, path, headers=headers, **more)
    if english.is_success:
        return None
    translated = ask(method, path, headers=headers | HEADERS, **more)
    said = translated.json()["error"]
    assert is_translated(said), (method, path, said)
    assert translated.status_code == english.status_code
    assert translated.json() == english.json() | {"error": said}
    assert translated.headers["cache-control"] == "no-store"
    return english.json()["code"]


def test_every_route_refuses_in_the_reader_s_language(ask):
    player = ask("POST", "/api/players", json={"name": "A"}).json()["token"]
    table = ask("POST", "/api/tables", json=TABLE).json()
    sheet = ask("POST", "/api/sheets", json={"names": ["A", "B"]}).json()
    bodies = [b"", b"\xff", b"[]", b"{}", b'{"x": 1}', b'{"name": ""}']
    codes = set()
    for route, methods in openapi()["paths"].items():
        own = sheet if "/sheets/" in route else table
        token = own["token"] if "{code}" in route else player
        path = re.sub("{.*?}", "9", route.replace("{code}", own["code"]))
        for method in methods:
            codes.add(code_in_both(ask, method, path, "wrong"))
            # With no body, a route that takes none would act.
            if method == "get" or "requestBody" in methods[method]:
                codes |= {
                    code_in_both(ask, method, path, token, content=body)
                    for body in (bodies if method == "post" else [None])
                }
    assert codes >= {
        "bad_token",
        "bad_json",
        "bad_input",
        "no_review",
        "no_deck",
    }


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("nowhere", {}, "no_route"),
        ("tables?x=1", TABLE, "bad_input"),
        ("tables", {"padding": "p" * 20_000}, "too_large"),
        ("tables", TABLE | {"game": "chess"}, "bad_input"),
        ("tables", TABLE | {"rules": "mine"}, "bad_input"),
        ("tables", TABLE | {"name": "n" * 25}, "bad_input"),
        ("tables", TABLE | {"seats": ["human"] * 9}, "bad_input"),
        ("tables", TABLE | {"seats": ["human", 1]}, "bad_input"),
        ("tables", TABLE | {"seats": ["human", "cat"]}, "bad_input"),
        ("tables", TABLE | {"options": {"cards": 3}}, "bad_input"),
        ("tables", TABLE | {"options": {"seed": 3}}, "bad_input"),
        ("tables/NOTABLE9/seats", {"name": "B"}, "no_table"),
        ("lessons/qwirkle/steps/1/try", {"move": "x"}, "bad_notation"),
        ("lessons/qwirkle/steps/1/try", {"move": "place Y5@0:2"}, "mismatch"),
        ("lessons/qwirkle/steps/9/try", {"move": "pass"}, "no_lesson"),
        ("reviews", {"format": "parlour-record", "version": 1}, "bad_input"),
        ("decks", {"title": "T", "pairs": [["a", ""]]}, "bad_input"),
        ("pictures", "no photo", "bad_input"),
    ],
)
def test_a_refusal_of_any_layer_is_in_the_reader_s_language(
    ask, path, body, code
):
    token = ask("POST", "/api/players", json={"name": "A"}).json()["token"]
    token = None if path.startswith("tables") else token
    assert code_in_both(ask, "POST", f"/api/{path}", token, json=body) == code


def deck(*sides):
    return {"title": "T", "pairs": [["a", "b"], ["c", *sides]]}


@pytest.mark.parametrize(
    ("path", "body", "error"),
    [
        ("decks", deck(3), "Each item of 'pairs[1]' must be text."),
        (
            "decks",
            deck({"picture": "x"}),
            "The field 'description' is missing.",
        ),
        (
            "decks",
            deck({"picture": 1, "description": "x"}),
            "The field 'picture' must be text.",
        ),
        (
            "decks",
            {"title": "T", "pairs": [3]},
            "Each item of 'pairs' must be a list.",
        ),
        (
            "sheets",
            {"names": ["A", "B"], "mode": "x"},
            "The field 'mode' must be 'points' or 'tiles'.",
        ),
        ("tables", TABLE | {"seats": []}, "Pairs takes 1 to 8 players, not 0."),
        ("tables", b"{x", "The JSON is broken at line 1, column 2."),
        ("tables", b'{"\x01": 1}', "The JSON is broken at line 1, column 3."),
    ],
)
def test_a_bad_body_is_told_what_to_mend(ask, teacher, path, body, error):
    sent = {"content" if isinstance(body, bytes) else "json": body}
    headers = teacher | {"Accept-Language": "en"}
    refused = ask("POST", f"/api/{path}", headers=headers, **sent)
    assert refused.json()["error"] == error


def test_a_shipped_puzzle_s_players_are_worded(ask):
    puzzle = ask("GET", "/api/puzzles/today", headers=HEADERS).json()
    assert puzzle["names"] == ["«You»", "«Opponent»"]
    assert puzzle["view"]["seat"] == 0


def test_a_review_s_own_page_names_its_language(tmp_path):
    game = pairs.new_game(["A"], cards=2).play("flip 0").play("flip 1")
    language = write_language(tmp_path, "pt_BR", {})
    page = standalone_page(Record(game), report_on(game), language)
    assert '<html lang="pt-BR">' in page


def test_the_guard_refuses_in_the_reader_s_language(ask):
    for name, code in [("Host", "bad_host"), ("Origin", "bad_origin")]:
        headers = {name: "elsewhere.example"}
        assert code_in_both(ask, "GET", LESSON, headers=headers) == code


def test_one_version_of_a_sheet_is_worded_for_each_reader(ask):
    ticket = ask("POST", "/api/sheets", json={"names": ["A", "B"]}).json()
    path = f"/api/sheets/{ticket['code']}"
    keeper = HEADERS | {"Authorization": f"Bearer {ticket['token']}"}
    turns = [
        {"move": "place R1@0:0 R2@0:1"},
        {"move": "place R3@0:2"},
        {"move": "place R1@0:0 R3@0:1", "index": 0},
    ]
    for revision, turn in enumerate(turns):
        body = turn | {"revision": revision, "request_id": str(revision)}
        ask("POST", f"{path}/turns", json=body, headers=keeper)
    english, translated = (
        ask("GET", path, headers=headers).json()["turns"][1]["problem"]
        for headers in ({}, HEADERS)
    )
    assert (is_translated(english), is_translated(translated)) == (False, True)
    body |= {"request_id": "late"}
    stale = ask("POST", f"{path}/turns", json=body, headers=keeper).json()
    assert (stale["code"], is_translated(stale["error"])) == ("stale", True)
