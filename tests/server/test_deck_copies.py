"""A colleague's copy of a deck, by a link that the deck's owner allows."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.decks import (
    WORDS,
    add_deck,
    add_photo,
    allow_copying,
    alone_with,
    as_player,
    pictures,
    share,
)
from tests.support.server import Server, after, database


@pytest.fixture
def teacher(server):
    return server.player("Teacher")


@pytest.fixture
def colleague(server):
    return server.player("Colleague")


def copy(server, token, link, **body):
    return as_player(server, token, f"decks/{link}/copy", body)


def own_decks(server, token):
    return [d["id"] for d in as_player(server, token, "decks").json()["own"]]


def test_only_the_copying_link_copies_and_it_does_nothing_else(
    server, teacher, colleague
):
    deck = add_deck(server, teacher)
    for_pupils = share(server, teacher, deck)
    assert not as_player(server, teacher, f"decks/{deck}").json()["copyable"]
    link = allow_copying(server, teacher, deck)
    assert allow_copying(server, teacher, deck) == link
    assert as_player(server, teacher, f"decks/{deck}").json()["copyable"]
    seen = as_player(server, None, f"decks/{link}/copy?count=1").json()
    assert (seen["pairs"], seen["size"]) == (WORDS[:1], 3)
    assert deck not in str(seen) and for_pupils not in str(seen)
    assert link not in as_player(server, None, f"decks/{for_pupils}").text
    for name in (deck, for_pupils):
        assert copy(server, colleague, name).status_code == 404
    for name in (deck, for_pupils, link):
        for path in ("allow-copying", "stop-copying", "delete"):
            answer = as_player(server, colleague, f"decks/{name}/{path}", {})
            assert answer.status_code == 404
        answer = as_player(server, colleague, f"decks/{name}/pairs.csv")
        assert answer.status_code == 404
    assert server.create(deck=link, player=colleague).status_code == 404

    as_player(server, teacher, f"decks/{deck}/stop-copying", {})
    assert "withdrawn" in copy(server, colleague, link).json()["error"]
    assert as_player(server, None, f"decks/{for_pupils}").is_success
    assert allow_copying(server, teacher, deck) != link
    assert own_decks(server, colleague) == []


def test_a_copy_has_its_own_photos_and_outlives_the_original_s_owner(
    server, teacher, colleague
):
    given = [[add_photo(server, teacher), "punainen"], *WORDS]
    deck = add_deck(server, teacher, given, languages=["en", "fi"])
    share(server, teacher, deck)
    (jpeg,) = pictures(alone_with(server, deck, teacher)).values()
    link = allow_copying(server, teacher, deck)
    made = copy(server, colleague, link).json()["id"]
    server.me(teacher, "/forget", {}).raise_for_status()
    assert copy(server, colleague, link).status_code == 404
    found = as_player(server, colleague, f"decks/{made}").json()
    assert (found["pairs"][1:], found["languages"]) == (WORDS, ["en", "fi"])
    assert (found["shared"], found["copyable"]) == (False, False)
    assert [*pictures(alone_with(server, made, colleague)).values()] == [jpeg]
    change = {"title": "Mine", "pairs": found["pairs"], "version": 1}
    assert as_player(server, colleague, f"decks/{made}", change).is_success


def test_a_request_that_is_sent_again_makes_one_copy(
    server, teacher, colleague
):
    deck = add_deck(server, teacher, [[add_photo(server, teacher), "a"]])
    link, once = allow_copying(server, teacher, deck), str(uuid.uuid4())
    ids = [once, once, str(uuid.uuid4()), None]
    with ThreadPoolExecutor(len(ids)) as pool:
        answers = pool.map(
            lambda id: copy(server, colleague, link, request_id=id).json(), ids
        )
    (made,) = {answer["id"] for answer in answers}
    as_player(server, teacher, f"decks/{deck}/delete", {})
    assert copy(server, colleague, link, request_id=once).json()["id"] == made
    assert own_decks(server, colleague) == [made]


def test_a_copy_with_no_room_is_refused_and_leaves_nothing(tmp_path):
    limits = "from parlour.services import limits; limits.MAX_PICTURES = 3"
    command = after(f"{limits}; limits.MAX_DECKS_A_PLAYER = 1")
    with Server(tmp_path, "--max-share=100", command=command) as server:
        ann, ben, eve = (server.player(n) for n in ("Ann", "Ben", "Eve"))
        given = [[add_photo(server, ann, c), c] for c in ("red", "blue")]
        link = allow_copying(server, ann, add_deck(server, ann, given))
        assert copy(server, ben, link).json()["code"] == "too_many_pictures"
        assert own_decks(server, ben) == []
        add_deck(server, eve)
        assert "1 deck a player" in copy(server, eve, link).json()["error"]
        with database(tmp_path) as db:
            assert db.execute("SELECT count(*) FROM jpegs").fetchone() == (2,)
