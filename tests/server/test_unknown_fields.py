"""A misspelled field is refused by name, on every route and at any depth."""

import re

import pytest

from parlour.server.app import openapi
from tests.support.classes import Class

DOCUMENT = openapi()
ROUTES = [
    (method, path)
    for path, methods in DOCUMENT["paths"].items()
    for method in methods
    if path.startswith("/api/")
]


def body_of(method, path):
    """Return the schema of a route's body, or an empty one."""
    body = DOCUMENT["paths"][path][method].get("requestBody", {"content": {}})
    return next((each["schema"] for each in body["content"].values()), {})


POSTS = [
    path
    for method, path in ROUTES
    if (body := body_of(method, path)) and body.get("format") != "binary"
]
PARAMETERS = [
    (method, path, parameter["name"])
    for method, path in ROUTES
    for parameter in DOCUMENT["paths"][path][method].get("parameters", [])
    if parameter["in"] == "query"
]


@pytest.fixture(scope="module")
def call(server):
    """Return a caller of any route, who has a table, a sheet and a class."""
    token = server.player("Ann")
    sheet = {"names": ["Ann", "Ben"], "player": token}
    codes = {
        "tables": server.table(player=token).code,
        "sheets": server.http.post("/api/sheets", json=sheet).json()["code"],
    }

    taught = Class(server, token)
    work = taught.set("sums")

    def send(method, path, **request):
        path = path.replace("classes/{id}", f"classes/{taught.id}")
        path = path.replace("{assignment}", work)
        path = path.replace("{code}", codes.get(path.split("/")[2], ""))
        headers = {"Authorization": f"Bearer {token}"}
        return server.http.request(
            method, re.sub(r"{\w+}", "1", path), headers=headers, **request
        )

    return send


def assert_names(response, name):
    assert response.status_code == 422, response.text
    assert response.json()["code"] == "bad_input"
    assert f"'{name}'" in response.json()["error"]


@pytest.mark.parametrize("path", POSTS)
def test_every_route_names_an_unknown_field(call, path):
    game = {"game": "pairs"} if path == "/api/tables" else {}
    assert_names(call("post", path, json=game | {"tpyo": 1}), "tpyo")


@pytest.mark.parametrize(("method", "path", "name"), PARAMETERS)
def test_every_misspelled_query_parameter_is_named(call, method, path, name):
    typo = name[0] + name[2:]
    assert_names(call(method, path, params={typo: "1"}), typo)


@pytest.mark.parametrize("path", [p for m, p in ROUTES if m == "post"])
def test_every_post_names_an_unknown_query_parameter(call, path):
    assert_names(call("post", path, params={"hints": "true"}), "hints")


def test_a_get_may_have_a_parameter_that_defeats_a_cache(call):
    assert call("get", "/api/tables/{code}", params={"_": "17"}).is_success


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"hint": True}, "hint"),
        ({"hint": None}, "hint"),
        ({"options": {"card": 8}}, "card"),
        ({"options": {"finish_bonus": True}}, "finish_bonus"),
    ],
)
def test_a_table_is_not_opened_with_a_misspelled_choice(server, fields, name):
    assert_names(server.create(**fields), name)


def test_a_field_deep_in_a_deck_is_named(call):
    side = {"picture": "drawing:cat", "descripton": "A cat"}
    deck = {"title": "Pets", "pairs": [["dog", "koira"], [side, "kissa"]]}
    assert_names(call("post", "/api/decks", json=deck), "descripton")


def test_a_misspelled_correction_adds_no_turn(call):
    turn = {"move": "score 4", "revision": 0, "request_id": "a", "idx": 0}
    assert_names(call("post", "/api/sheets/{code}/turns", json=turn), "idx")
    assert call("get", "/api/sheets/{code}").json()["turns"] == []


def test_a_name_that_is_no_text_is_refused_too(call):
    body = rb'{"name": "Ann", "\ud800": 1}'
    assert call("post", "/api/me/name", content=body).status_code == 422


def test_the_document_says_that_bodies_take_no_other_fields():
    schemas = DOCUMENT["components"]["schemas"]
    for name in ("TurnRequest", "PairsTableRequest", "NewDeck"):
        assert schemas[name]["additionalProperties"] is False
