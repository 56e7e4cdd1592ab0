"""Reviews that older releases stored, with their English, in any language."""

import json
import re
import shutil
from contextlib import closing

import pytest

from parlour.core.words import ENGLISH
from parlour.services.reviews import worker_calls
from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from parlour.storage.upgrades import reviews
from tests.support import languages
from tests.support.reviews import upload
from tests.support.server import (
    FROZEN,
    UNLIMITED,
    Server,
    database,
    holds,
    until,
)

# What the release answered for each review in the store of the same name.
RELEASED = json.loads((FROZEN / "table-8-reviews.json").read_bytes())
REVIEWS = RELEASED["reviews"]
EACH = pytest.mark.parametrize("name", REVIEWS)
# The sentences that have been reworded since.
REWORDED = {
    r"holding an? ": "holding the ",
    r", and there is an? (\d+%) chance that they do": (
        r". The chance that they do is \1"
    ),
    r"more now, but in the": "more now, but that does not last. In the",
    r" less and your opponent scores (about \d+ points? more) (than[^.]+)": (
        r" less \2. Your opponent scores \1"
    ),
    r"Points lost are the fall in the final lead to expect, and chances are "
    r"those between equal players": (
        "Points given up are how much a move lowers the player's expected "
        "final lead. Chances of winning assume equal players"
    ),
    r"but there was better": "but another move was better",
    # This chance is stored as 0.045, and the release worded it unrounded.
    r"3 points and 5% of": "3 points and 4% of",
    r"Everything after line 10 was ignored": (
        "A part of the file could not be used, and was left out"
    ),
}
GATHERED = "SELECT * FROM gathered_reviews"
PUZZLES = "SELECT player, id, misses, due FROM player_puzzles"


def copied(folder, name="table-8-reviews"):
    shutil.copyfile(FROZEN / f"{name}.db", folder / FILE_NAME)
    return folder


def rows(folder, query, *values):
    with database(folder) as store:
        return store.execute(query, values).fetchall()


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    locale = tmp_path_factory.mktemp("locale")
    languages.write_bracketed(locale)
    folder = copied(tmp_path_factory.mktemp("tables"))
    before = languages.use_folder(locale)
    with Server(folder, *UNLIMITED, before=before) as server:
        yield server


def opened(server, name, headers=None):
    path = f"/api/reviews/{REVIEWS[name]['id']}"
    return until(
        lambda: server.http.get(path, headers=headers).json()["review"]
    )


def texts_of(finding):
    yield from (finding["cost"], *finding["reasons"])
    for fact in finding["facts"]:
        yield from (each["text"] for each in (fact, *fact["shows"]))


@EACH
def test_it_reads_in_english_as_before(upgraded, name):
    released = json.dumps(REVIEWS[name])
    for old, new in REWORDED.items():
        released = re.sub(old, new, released)
    before, now = json.loads(released), opened(upgraded, name)
    assert holds(now["report"], before["report"])
    assert now["warnings"] == before["warnings"]
    assert [p["figures"] for p in now["report"]["players"]] == [
        p["figures"] for p in before["report"]["players"]
    ]


@EACH
def test_it_reads_wholly_in_another_language(upgraded, name):
    review = opened(upgraded, name, languages.HEADERS)
    report = review["report"]
    texts = [report["method"], *review["warnings"]]
    texts += (text for turn in report["turns"] for text in texts_of(turn))
    texts += (label for each in report["players"] for label in each["figures"])
    assert [t for t in texts if t and not languages.is_translated(t)] == []


def test_a_try_is_judged_in_the_reader_s_language(upgraded):
    old = REVIEWS["qwirkle"]
    finding = upgraded.http.post(
        f"/api/reviews/{old['id']}/turns/1/try",
        json={"moves": old["report"]["turns"][0]["moves"]},
        headers=languages.HEADERS,
    ).json()["finding"]
    assert finding["facts"]
    assert all(map(languages.is_translated, texts_of(finding)))


@pytest.mark.parametrize("name", [n for n in REVIEWS if REVIEWS[n]["file"]])
def test_the_same_file_finds_its_old_review(upgraded, name):
    old = REVIEWS[name]
    assert upload(upgraded, old["file"]).json() == {"id": old["id"]}


def test_a_review_that_is_made_again_gives_no_puzzle_twice(upgraded, tmp_path):
    opened(upgraded, "costs_later")
    assert upgraded.me(RELEASED["token"], "/puzzles").json()["own_due"] == 1
    for query in GATHERED, PUZZLES:
        assert rows(upgraded.folder, query) == rows(copied(tmp_path), query)


def test_only_a_report_that_lacks_a_value_is_made_again(tmp_path):
    gathered = rows(copied(tmp_path), GATHERED)
    Store(tmp_path).close()
    dropped = rows(tmp_path, "SELECT id FROM reviews WHERE report IS NULL")
    assert dropped == [(REVIEWS["costs_later"]["id"],)]
    assert rows(tmp_path, GATHERED) == gathered


def test_no_sentence_is_stored_by_the_upgrade_or_by_the_coach(upgraded):
    opened(upgraded, "costs_later")
    for stored in rows(upgraded.folder, "SELECT source, report FROM reviews"):
        # No name or move ends with a full stop.
        assert '."' not in "".join(stored)
        assert "Good turns" not in "".join(stored)


def test_a_damaged_report_is_made_again(tmp_path):
    with database(copied(tmp_path)) as store:
        store.execute("UPDATE reviews SET report = '{}'")
    Store(tmp_path).close()
    assert rows(tmp_path, "SELECT count(report) FROM reviews") == [(0,)]


def test_a_review_named_after_its_file_is_found_by_its_game(tmp_path):
    query = "SELECT id, source FROM reviews WHERE code IS NULL"
    uploads = rows(copied(tmp_path, "table-2"), query)
    assert uploads
    with Server(tmp_path) as server:
        for old_id, source in uploads:
            content = json.dumps(json.loads(source)["record"])
            assert upload(server, content).json() == {"id": old_id}


def test_a_game_too_large_to_review_again_keeps_its_figures(
    tmp_path, monkeypatch
):
    # Only the first releases took such games, and they stored no facts.
    monkeypatch.setattr(reviews, "_MOST_MOVES_REVIEWED", -1)
    frozen = json.loads((FROZEN / "table-2.json").read_bytes())
    errors = 0
    with closing(Store(copied(tmp_path, "table-2"))) as store:
        for review_id, old in frozen.items():
            layout = worker_calls.lay_out(store.review(review_id), ENGLISH)
            report, before = json.loads(layout)["report"], old["report"]
            for turn in before["turns"]:
                del turn["reasons"]
            assert holds(report["turns"], before["turns"])
            assert holds(report["players"], before["players"])
            for player in report["players"]:
                figures = player["figures"]
                assert ("Good turns" in figures) == bool(report["turns"])
                for number in player["costliest"]:
                    turn, errors = report["turns"][number - 1], errors + 1
                    assert turn["better"][-1] == turn["best"][0]["move"]
                    assert turn["cost"]
                    assert "Pairs missed" not in figures
    assert errors
