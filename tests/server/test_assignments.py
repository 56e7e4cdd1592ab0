"""What a teacher sets, and what she then sees of each pupil."""

import csv
import io

import pytest

from tests.support.classes import Class, finish, play, start
from tests.support.decks import (
    add_deck,
    alone_with,
    as_player,
    rematch,
    share,
)
from tests.support.server import database

PAIRS = [[f"word {n}", f"sana {n}"] for n in range(1, 11)]


@pytest.fixture
def teacher(server):
    return server.player("Teacher")


@pytest.fixture
def deck(server, teacher):
    return add_deck(server, teacher, PAIRS)


def dealt(table):
    return sorted(map(list, table.truth().dealt.deck.pairs))


def offered(server, pupil):
    return as_player(server, pupil, "pupil").json()["assignments"]


def rows_of(answer):
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))))


def test_a_pupil_plays_the_rows_and_the_size_that_were_set(
    server, teacher, deck
):
    taught = Class(server, teacher)
    work = taught.set(deck, rows="9-, 2–3", cards=20)  # noqa: RUF001
    assert taught.set(deck, rows="2,3,9-10", cards=8) == work
    ann = taught.tokens()["Ann"]
    (seen,) = offered(server, ann)
    assert (seen["rows"], seen["cards"]) == ("2-3,9-10", 8)
    assert deck not in str(seen)
    table = start(server, ann, work)
    assert dealt(table) == sorted(PAIRS[1:3] + PAIRS[8:])
    assert start(server, ann, work).code == table.code
    table.move(0, "flip 0")
    state = table.look(0)
    assert (state["reported"], state["can_take_back"]) == (True, False)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"rows": "11-20"}, "It has 10 rows"),
        ({"rows": "first five"}, "no choice of rows"),
        ({"cards": 7}, "even"),
        ({"cards": 102}, "100"),
        ({"deck": "nothing"}, "deleted"),
    ],
)
def test_a_bad_assignment_is_refused(server, teacher, deck, choices, words):
    answer = Class(server, teacher).call(
        "/assignments", {"deck": deck} | choices
    )
    assert words in answer.json()["error"]


def test_only_a_teacher_s_own_deck_can_be_set(server, teacher, deck):
    other = Class(server, server.player("Colleague"))
    for name in (deck, share(server, teacher, deck)):
        assert other.call("/assignments", {"deck": name}).status_code == 404


def test_set_rows_follow_their_pairs_when_the_deck_changes(
    server, teacher, deck
):
    taught = Class(server, teacher)
    work, doomed = taught.set(deck, rows="1-3"), taught.set(deck, rows="10")
    changed = [["new", "uusi"], PAIRS[0], ["word 2", "kaksi"], *PAIRS[3:9]]
    body = {"title": "Week 3", "pairs": changed, "version": 1}
    assert as_player(server, teacher, f"decks/{deck}", body).is_success
    ann = taught.tokens()["Ann"]
    assert dealt(start(server, ann, work)) == changed[1:3]
    assert [each["id"] for each in offered(server, ann)] == [work]
    assert play(server, ann, doomed).json()["code"] == "no_assignment"


def test_the_teacher_sees_who_started_improved_and_needs_help(
    server, teacher, deck
):
    taught = Class(server, teacher, ["Ann", "Ben", "Cy", "Di", "Ed"])
    work, pupils = taught.set(deck, rows="1-4"), taught.tokens()
    table = start(server, pupils["Ann"], work)
    anns = finish(table, missing=3)
    finish(rematch(table))
    bens = finish(start(server, pupils["Ben"], work), missing=3)
    start(server, pupils["Cy"], work)
    quitting = start(server, pupils["Di"], work)
    quitting.move(0, "flip 0")
    assert quitting.call("/resign", 0, {}).is_success
    seen = taught.pupils()
    ann = seen["Ann"]["progress"][work]
    assert (ann["games"], ann["playing"]) == (2, False)
    assert (ann["first"]["right"], ann["first"]["turns"]) == (1, 10)
    assert (ann["latest"]["right"], ann["latest"]["turns"]) == (4, 4)
    assert seen["Cy"]["progress"][work]["playing"]
    assert seen["Di"]["progress"][work]["first"]["gave_up"]
    assert seen["Ed"]["progress"] == {}
    recent = {name: pupil["recent"] for name, pupil in seen.items()}
    assert recent == {"Ann": 100, "Ben": 25, "Cy": None, "Di": 0, "Ed": None}
    assert [name for name in seen if seen[name]["needs_help"]] == ["Ben", "Di"]
    missed = taught.call(f"/missed?assignment={work}").json()["missed"]
    assert {(*each["pair"], each["players"]) for each in missed} == {
        (*pair, (anns + bens).count(pair)) for pair in anns + bens
    }
    own = taught.call(f"/missed?pupil={seen['Ben']['id']}").json()["missed"]
    assert sorted(each["pair"] for each in own) == sorted(bens)
    rows = rows_of(taught.call("/results.csv"))
    assert rows[0][3] == "Week 3 (rows 1-4, 8 cards): status"
    assert [",".join(row[:9]) for row in rows[1:]] == [
        "Ann,,100,finished,2,25,10,100,4",
        "Ben,yes,25,finished,1,25,10,25,10",
        "Cy,,,started,0,,,,",
        "Di,yes,0,gave up,1,0,0,0,0",
        "Ed,,,not started,0,,,,",
    ]
    assert sorted(rows[2][9].split("; ")) == sorted(map(" = ".join, bens))


def test_the_spreadsheet_has_every_pupil_with_names_as_text(server, teacher):
    names = ["=1+1", "@home", "Smith, J", 'Al "Bo"', "007", "Åsa"]
    answer = Class(server, teacher, names).call("/results.csv")
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    assert [row[0] for row in rows_of(answer)] == [
        "Name", "'=1+1", "'@home", "Smith, J", 'Al "Bo"', "'007", "Åsa"
    ]  # fmt: skip


def test_the_first_game_and_the_count_outlast_old_results(server, teacher):
    taught = Class(server, teacher)
    work, ann = taught.set("letters", cards=4), taught.tokens()["Ann"]
    finish(start(server, ann, work), missing=1)
    for _ in range(22):
        finish(start(server, ann, work))
    progress = taught.pupils()["Ann"]["progress"][work]
    rights = progress["first"]["right"], progress["latest"]["right"]
    assert (progress["games"], rights) == (23, (1, 2))
    with database(server.folder) as db:
        query = "SELECT count(*) FROM deck_results WHERE assignment = ?"
        assert db.execute(query, [work]).fetchone() == (21,)


def test_closing_keeps_results_and_deleting_does_not(server, teacher, deck):
    taught = Class(server, teacher)
    work, pupils = taught.set(deck, cards=4), taught.tokens()
    ann, ben = (start(server, pupils[name], work) for name in ("Ann", "Ben"))
    taught.call(f"/assignments/{work}", {"open": False})
    finish(ann, missing=1)
    assert offered(server, pupils["Ann"]) == []
    assert ann.call("/rematch", 0, {}).json()["code"] == "no_assignment"
    assert taught.pupils()["Ann"]["progress"][work]["games"] == 1
    taught.call(f"/assignments/{work}/delete", {})
    finish(ben, missing=1)
    assert taught.call("/missed").json()["missed"] == []
    taught.set(deck)
    as_player(server, teacher, f"decks/{deck}/delete", {})
    assert taught.call().json()["assignments"] == []


def test_a_link_s_results_are_apart_and_drop_nobody(server, teacher, deck):
    taught, link = Class(server, teacher), share(server, teacher, deck)
    finish(start(server, taught.tokens()["Ann"], taught.set(deck, cards=2)))
    for name in ("Early", "Keen"):
        finish(alone_with(server, link, server.player(name), cards=2))
    with database(server.folder) as db:
        db.execute(
            """
            WITH more(n) AS (VALUES (2) UNION SELECT n + 1 FROM more LIMIT 2500)
            INSERT INTO deck_results SELECT deck, player, 1, at, data, NULL, n
            FROM more, deck_results WHERE deck = ? AND data LIKE '%Keen%'
            """,
            [deck],
        )
    results = as_player(server, teacher, f"decks/{deck}/results").json()
    games = {each["name"]: each["games"] for each in results["finishers"]}
    assert games == {"Keen": 2501, "Early": 1}
