"""A photo or a deck that was deleted is not served, and is not on the disk."""

import pytest

from tests.support.decks import (
    WORDS,
    add_deck,
    add_photo,
    alone_with,
    as_player,
    miss_one,
    pictures,
    rematch,
    share,
)
from tests.support.people import table_for
from tests.support.reviews import awaited
from tests.support.server import (
    UNLIMITED,
    Server,
    database,
    on_disk,
    receive,
    until,
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server whose disk holds nothing from other modules."""
    with Server(tmp_path_factory.mktemp("tables"), *UNLIMITED) as running:
        yield running


@pytest.fixture
def owner(server):
    return server.player("Owner")


def stored_bytes(server, side):
    """Return some bytes on the disk that only this photo has."""
    with database(server.folder) as store:
        jpegs = dict(store.execute("SELECT id, jpeg FROM jpegs"))
    jpeg = jpegs.pop(side["picture"])
    # The first half has the headers, which later photos would share.
    starts = range(len(jpeg) // 2, len(jpeg), 64)
    parts = (jpeg[start : start + 64] for start in starts)
    own = [p for p in parts if not any(p in other for other in jpegs.values())]
    return on_disk(server.folder, *own)[0]


def change(server, owner, deck, pairs):
    version = as_player(server, owner, f"decks/{deck}").json()["version"]
    body = {"title": "Changed", "pairs": pairs, "version": version}
    assert as_player(server, owner, f"decks/{deck}", body).is_success


def delete(server, owner, deck, query=""):
    path = f"decks/{deck}/delete{query}"
    assert as_player(server, owner, path, {}).status_code == 204


def test_a_guest_s_rematches_show_no_more_of_a_private_deck(server, owner):
    colours = ["red", "green", "blue", "black", "pink", "grey"]
    small = {"size": (16, 16)}
    pairs = [[add_photo(server, owner, c, **small), c] for c in colours]
    deck, guest = add_deck(server, owner, pairs[1:]), server.player("Guest")
    table = table_for(server, owner, guest, deck=deck, options={"cards": 4})
    shown = pictures(table)
    change(server, owner, deck, pairs)
    for _ in range(8):
        table.call("/resign", guest, {})
        table = rematch(table, guest)
        assert pictures(table) == shown
    change(server, owner, deck, pairs[:1])
    table.call("/resign", guest, {})
    assert table.call("/rematch", guest, {}).json()["code"] == "no_deck"
    assert list(pictures(rematch(table, owner))) == [pairs[0][0]["picture"]]


def test_a_photo_taken_out_goes_with_the_last_game_under_way(server, owner):
    side = add_photo(server, owner, "orange") | {"description": "Secret Sam"}
    deck = add_deck(server, owner, [[side, "a"]])
    part = stored_bytes(server, side)
    over, playing = (alone_with(server, deck, owner) for _ in range(2))
    over.play()
    review, _ = awaited(server, over.call("/review", 0, {}))
    before = playing.look(0)
    assert list(pictures(over)) == [side["picture"]]
    change(server, owner, deck, WORDS)
    assert (pictures(over), list(pictures(playing))) == ({}, [side["picture"]])
    assert playing.look(0) == before
    playing.play()
    assert pictures(playing) == {}
    again = until(lambda: server.http.get(review).json()["review"])
    for shown in (over.look(), playing.look(), again):
        assert shown["deck"]["pairs"][0][0]["description"] == "Removed photo 1"
    assert playing.call("/rematch", 0, {}).is_success
    path = f"pictures/{side['picture']}"
    assert as_player(server, owner, path).status_code == 404
    until(lambda: not on_disk(server.folder, part, "Secret Sam"))


@pytest.mark.parametrize("removal", ["decks/{}/delete", "me/forget"])
def test_a_deleted_deck_s_games_show_letters(server, owner, removal):
    side = add_photo(server, owner, "purple") | {"description": "Aunt Quilla"}
    secrets = ["Aunt Quilla", "Quokka", "Quince", "Quiz week"]
    pairs = [[side, "Quokka"], ["Quince", "b"], ["c", "d"]]
    deck = add_deck(server, owner, pairs, "Quiz week")
    part = stored_bytes(server, side)
    link, pupil = share(server, owner, deck), server.player("Pupil")
    over, playing = (alone_with(server, link, pupil) for _ in range(2))
    miss_one(over)
    over.play()
    review, _ = awaited(server, over.call("/review", 0, {}))
    puzzle = server.me(pupil, "/puzzles").json()["next"]
    assert as_player(server, pupil, f"puzzles/{puzzle}").json()["deck"]
    assert on_disk(server.folder, *secrets) == secrets

    with playing.socket(0) as socket:
        receive(socket)
        assert as_player(server, owner, removal.format(deck), {}).is_success
        told = receive(socket)

    for state in (told, over.look(), playing.look()):
        assert (state["deck"], state["theme"]) == (None, "letters")
    assert (pictures(over), pictures(playing)) == ({}, {})
    assert "deck" not in over.call("/record").json()["start"]
    assert (
        until(lambda: server.http.get(review).json()["review"])["deck"] is None
    )
    assert as_player(server, pupil, f"puzzles/{puzzle}").json()["deck"] is None
    assert playing.play().is_over
    until(lambda: not on_disk(server.folder, part, *secrets))


def test_unsaved_photos_go_with_a_deck_unless_they_are_spared(server, owner):
    deck = add_deck(server, owner, [[add_photo(server, owner, "teal"), "a"]])
    kept = add_photo(server, owner, "navy")
    add_deck(server, owner, [[kept, "a"]])
    file = as_player(server, owner, f"decks/{deck}/file").content
    ((opened, _),) = as_player(server, owner, "lists", content=file).json()[
        "pairs"
    ]
    unsaved, drafted = (add_photo(server, owner, c) for c in ("gold", "lime"))
    parts = [stored_bytes(server, side) for side in (opened, unsaved)]
    delete(server, owner, deck, f"?keep={drafted['picture']}")
    statuses = [
        as_player(server, owner, f"pictures/{side['picture']}").status_code
        for side in (opened, unsaved, drafted, kept)
    ]
    assert statuses == [404, 404, 200, 200]
    until(lambda: not on_disk(server.folder, *parts))


def test_the_disk_is_cleared_as_soon_as_a_reader_lets_go(server, owner):
    side = add_photo(server, owner, "maroon")
    deck = add_deck(server, owner, [[side, "Xylophone"]])
    part = stored_bytes(server, side)
    with database(server.folder) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM pictures").fetchall()
        delete(server, owner, deck)
        assert server.table().move(0, "flip 0").is_success
        reader.execute("COMMIT")
        until(lambda: not on_disk(server.folder, part, "Xylophone"))
