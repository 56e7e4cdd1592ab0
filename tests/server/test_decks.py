"""Decks on the server: keeping, sharing, photos, and what stays secret."""

import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from parlour import pairs
from parlour.core.files import PAGE_FOLDER
from tests.support.decks import (
    SAMPLES,
    WORDS,
    add_deck,
    add_photo,
    alone_with,
    as_player,
    miss_one,
    photo,
    pictures,
    rematch,
    share,
)
from tests.support.server import Server, mismatch, parlour, until

MANY = [[f"word {n}", f"sana {n}"] for n in range(200)]


@pytest.fixture
def teacher(server):
    return server.player("Teacher")


def test_a_list_is_read_with_its_notes_and_choices(server, teacher):
    content = (SAMPLES / "half-a-pair.txt").read_bytes()
    path = "lists?name=Week+4.txt&header=true"
    reading = as_player(server, teacher, path, content=content).json()
    assert (reading["title"], reading["pairs"]) == ("Week 4", [["night", "yö"]])
    assert reading["notes"] == ["Line 2: Skipped. 'dog' has no partner."]


def test_a_deck_is_its_owner_s_alone_and_a_link_only_plays(server, teacher):
    deck, pupil = add_deck(server, teacher), server.player("Pupil")
    link = share(server, teacher, deck)
    found = as_player(server, None, f"decks/{link}").json()
    assert (found["pairs"], found["version"]) == (WORDS, None)
    assert deck not in str(found) + str(alone_with(server, link, pupil).look())
    assert as_player(server, pupil, f"decks/{deck}").status_code == 404
    assert server.create(deck=deck, player=pupil).status_code == 404
    change = {"title": "Mine", "pairs": WORDS, "version": 1}
    for name in (deck, link):
        for path in ("", "/delete", "/share", "/withdraw", "/results", "/file"):
            body = None if path in ("/results", "/file") else change
            answer = as_player(server, pupil, f"decks/{name}{path}", body)
            assert answer.status_code == 404


def test_a_deck_sent_twice_is_kept_once_and_no_change_is_lost(server, teacher):
    deck = add_deck(server, teacher)
    assert add_deck(server, teacher) == deck
    for title, status in (("One", 200), ("One", 200), ("Other", 409)):
        change = {"title": title, "pairs": WORDS, "version": 1}
        answer = as_player(server, teacher, f"decks/{deck}", change)
        assert answer.status_code == status


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([], "at least one pair"),
        ([["a", "b"]] * 10_001, "10,000 pairs"),
        ([["a", "b"], ["c", " "]], "Pair 2: The side is empty"),
        ([["a", "b", "c"]], "two sides"),
        ([[{"picture": "0" * 32, "description": "Cat"}, "b"]], "no longer"),
        ([[{"picture": "../x", "description": "Cat"}, "b"]], "no picture's"),
    ],
)
def test_a_bad_deck_is_refused_with_its_cause(server, teacher, given, words):
    answer = as_player(server, teacher, "decks", {"title": "T", "pairs": given})
    assert (answer.status_code, words in answer.json()["error"]) == (422, True)


def test_only_the_latest_turn_s_sides_are_told(server, teacher):
    table = alone_with(server, add_deck(server, teacher), teacher)
    game = table.truth()
    assert table.look(0)["deck"]["sides"] == [None] * 6
    first, second = mismatch(game)
    third = min({*range(6)} - {first, second})
    table.move(0, f"flip {first}", 1, "old")
    table.move(0, f"flip {second}"), table.move(0, f"flip {third}")
    sides = [
        side if n == third else None for n, side in enumerate(game.dealt.sides)
    ]
    assert table.look()["deck"]["sides"] == sides
    resent = table.move(0, f"flip {first}", 1, "old").json()
    assert resent["deck"]["sides"] == [None] * 6


def test_a_class_s_results_and_a_withdrawn_link(server, teacher):
    deck = add_deck(server, teacher)
    link = share(server, teacher, deck)
    ann, ben = (
        alone_with(server, link, server.player(n)) for n in ("Ann", "Ben")
    )
    assert ann.look()["reported"]
    missed = miss_one(ann)
    ann.play()
    alone_with(server, deck, teacher).play()
    as_player(server, teacher, f"decks/{deck}/withdraw", {})
    assert server.create(deck=link).json()["code"] == "no_deck"
    assert ann.call("/rematch", 0, {}).json()["code"] == "no_deck"
    ben.play()
    results = as_player(server, teacher, f"decks/{deck}/results").json()
    finishers = [(each["name"], each["turns"]) for each in results["finishers"]]
    assert finishers == [("Ben", 3), ("Ann", 5)]
    assert [each["missed"] for each in results["finishers"]] == [[], [missed]]
    assert results["missed"] == [{"pair": missed, "misses": 1, "players": 1}]
    assert share(server, teacher, deck) != link


def test_playing_again_favours_a_pair_until_it_is_known(server, teacher):
    deck = add_deck(server, teacher, MANY)
    table = alone_with(server, deck, teacher, cards=4)
    missed = miss_one(table)
    table.play()
    assert (
        missed in alone_with(server, deck, teacher, 4).look()["deck"]["pairs"]
    )
    again = rematch(table)
    assert missed in again.look()["deck"]["pairs"]
    again.play()
    later = [alone_with(server, deck, teacher, 4).look() for _ in range(6)]
    assert not all(missed in state["deck"]["pairs"] for state in later)


def test_a_review_shows_the_cards_that_were_played(server, teacher):
    table = alone_with(server, "times-tables", teacher, cards=6)
    game = table.play()
    path = f"/api/reviews/{table.call('/review', 0, {}).json()['id']}"
    deck = until(lambda: server.http.get(path).json()["review"])["deck"]
    assert deck["sides"] == list(game.dealt.sides)
    assert deck["pairs"] == [list(pair) for pair in game.dealt.deck.pairs]


def test_a_photo_is_kept_upright_small_and_with_no_data(server, teacher):
    side = add_photo(server, teacher, turned=True)
    table = alone_with(
        server, add_deck(server, teacher, [[side, "a"]]), teacher
    )
    jpeg = pictures(table)[side["picture"]]
    kept = Image.open(io.BytesIO(jpeg))
    assert kept.size == (341, 512)
    assert kept.getpixel((300, 10))[1] < 50 < kept.getpixel((10, 500))[1]
    assert (dict(kept.getexif()), b"Secret" in jpeg) == ({}, False)
    stranger, path = server.player("Stranger"), f"pictures/{side['picture']}"
    assert as_player(server, stranger, path).status_code == 404
    stolen = {"title": "T", "pairs": [[side, "a"]]}
    assert as_player(server, stranger, "decks", stolen).status_code == 422


def test_a_deck_says_how_many_of_its_cards_can_lie_together(server, teacher):
    sums = [["1 + 3", "4"], ["2 + 2", "4"], ["2 + 3", "5"]]
    deck = add_deck(server, teacher, sums)
    for id in (deck, share(server, teacher, deck)):
        found = as_player(server, teacher, f"decks/{id}").json()
        assert found["most_cards"] == 4
    assert len(alone_with(server, deck, teacher).truth().cards) == 4


def test_a_photo_past_a_limit_is_refused_by_name(server, teacher):
    wide = io.BytesIO()
    Image.new("1", (8_000, 8_000)).save(wide, "PNG")
    for content, words in (
        (wide.getvalue(), "51 megapixels"),
        (b"<svg/>", "not a picture"),
        (photo()[:2_000], "cut short"),
        (bytes(15_000_001), "15,000,000 bytes"),
    ):
        answer = as_player(server, teacher, "pictures", content=content)
        assert words in answer.json()["error"]


def test_an_exported_deck_imports_again_with_its_photos(
    server, teacher, tmp_path
):
    given = [[add_photo(server, teacher, "blue"), "sininen"], *WORDS]
    deck = add_deck(server, teacher, given, languages=["en", "fi"])
    content = as_player(server, teacher, f"decks/{deck}/file").content
    other = server.player("Other")
    read = as_player(server, other, "lists", content=content).json()
    assert (read["title"], read["languages"]) == ("Week 3", ["en", "fi"])
    assert read["pairs"][1:] == WORDS
    table = alone_with(server, add_deck(server, other, read["pairs"]), other)
    (jpeg,) = pictures(table).values()
    assert Image.open(io.BytesIO(jpeg)).getpixel((9, 9))[0] < 50
    (tmp_path / "deck.zip").write_bytes(content)
    first = pairs.read_deck(tmp_path / "deck.zip").pairs[0]
    assert first == ("Something blue", "sininen")


def test_a_backup_holds_decks_and_pruning_spares_their_owners(tmp_path):
    (copy := tmp_path / "copy").mkdir()
    with Server(tmp_path / "data") as server:
        teacher = server.player("Teacher")
        deck = add_deck(server, teacher, [[add_photo(server, teacher), "a"]])
        folder = ["--data-dir", server.folder]
        pruned = parlour("prune", *folder, "--players", "--days", "0")
        assert pruned.returncode == 0, pruned.stderr
        assert parlour("backup", copy / "tables.db", *folder).returncode == 0
    with Server(copy) as server:
        assert len(pictures(alone_with(server, deck, teacher))) == 1


@pytest.mark.long
def test_thirty_pupils_at_one_address_all_start_at_once(tmp_path):
    files = [
        f"/static/{path.relative_to(PAGE_FOLDER).as_posix()}"
        for path in PAGE_FOLDER.rglob("*.js")
        if re.search(r"/(app|ui|net|pairs)/", path.as_posix())
    ]
    with Server(tmp_path) as server:
        teacher = server.player("Teacher")
        deck = add_deck(server, teacher, [[add_photo(server, teacher), "a"]])
        link = share(server, teacher, deck)

        def start(number):
            paths = ["/", *files, "/api/device/restore", f"/api/decks/{link}"]
            statuses = {server.http.get(path).status_code for path in paths}
            table = alone_with(server, link, server.player(f"Pupil {number}"))
            with table.socket(0) as socket:
                socket.recv()
            return (
                statuses,
                len(pictures(table)),
                table.move(0, "flip 0").is_success,
            )

        with ThreadPoolExecutor(30) as pupils:
            assert list(pupils.map(start, range(30))) == [({200}, 1, True)] * 30
