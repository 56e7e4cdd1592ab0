"""Reported tables make way for newer ones, and so fill no share."""

import pytest

from parlour.services import limits
from tests.support.decks import add_deck, alone_with, as_player, rematch, share
from tests.support.server import (
    UNLIMITED,
    Server,
    after,
    database,
    on_disk,
    until,
)

FINISHED = limits.MAX_FINISHED_REPORTED
UNFINISHED = limits.MAX_UNFINISHED_REPORTED


class Lesson:
    """A deck's link, and a pupil."""

    def __init__(self, server):
        self.server, self.teacher = server, server.player("Teacher")
        self.deck = add_deck(server, self.teacher)
        self.link = share(server, self.teacher, self.deck)
        self.ann = server.player("Ann")

    def begun(self):
        return alone_with(self.server, self.link, self.ann, cards=2)

    def finished(self):
        (table := self.begun()).play()
        return table

    def with_others(self, other="human", **more):
        seats = ["human", other]
        fields = {"deck": self.link, "player": self.ann, "seats": seats}
        return self.server.table(**fields | more)

    def move_on(self):
        """Finish enough games to push out every earlier finished one."""
        for _ in range(FINISHED + 1):
            self.finished()

    def rows(self, table, code):
        query = f"SELECT count(*) FROM {table} WHERE code = ?"
        with database(self.server.folder) as db:
            return db.execute(query, [code]).fetchone()[0]


@pytest.fixture
def lesson(server):
    return Lesson(server)


def kept(tables):
    return [table.call().status_code == 200 for table in tables]


def test_rematches_fill_no_share_and_every_result_stays(tmp_path):
    with Server(tmp_path, "--max-tables=4") as server:
        lesson = Lesson(server)
        tables = [lesson.finished()]
        for _ in range(FINISHED + 2):
            tables.append(rematch(tables[-1]))
            tables[-1].play()
        assert kept(tables) == [False] * 2 + [True] * (FINISHED + 1)
        path = f"decks/{lesson.deck}/results"
        (ann,) = as_player(server, lesson.teacher, path).json()["finishers"]
        assert ann["games"] == len(tables)
        for name in ("changes", "player_tables", "deck_tables", "visits"):
            assert lesson.rows(name, tables[0].code) == 0
        with database(tmp_path) as db:
            assert db.execute("SELECT * FROM deleted").fetchall() == [(0,)]

        # A game with a friend holds the share of one until it is over.
        shared = lesson.with_others()
        for more in ({}, {"deck": lesson.link, "player": lesson.ann}):
            assert server.create(**more).json()["code"] == "too_many_tables"
        lesson.begun()
        shared.play()
        assert server.create().is_success


def test_the_longest_unused_of_the_abandoned_tables_go(lesson):
    shared, own = lesson.with_others(), lesson.with_others(deck=None, guests=[])
    empty = lesson.with_others(guests=[])
    resumed, left = lesson.begun(), lesson.begun()
    later = [lesson.begun() for _ in range(UNFINISHED - 3)]
    resumed.move(0, "flip 0")
    later += [lesson.begun(), lesson.begun()]
    assert kept([empty, left]) == [False, False]
    assert all(kept([shared, own, resumed, *later]))


def test_a_table_from_an_earlier_release_is_never_removed(lesson):
    old = lesson.begun()
    with database(lesson.server.folder) as db:
        db.execute("DELETE FROM reported_tables WHERE code = ?", [old.code])
    old.play()
    lesson.move_on()
    assert kept([old]) == [True]


def test_a_rating_and_a_friend_s_result_outlive_their_tables(lesson):
    server, ben = lesson.server, lesson.server.player("Ben")
    rated = lesson.with_others("1", guests=[], options={"cards": 2})
    rated.move(0, "flip 0"), rated.move(0, "flip 1")
    shared = lesson.with_others(guests=[], name="Ann Quickly")
    shared.join("Ben", player=ben)
    shared.play()
    lesson.move_on()
    assert kept([rated, shared]) == [False, False]
    assert lesson.rows("player_tables", rated.code) == 1
    assert "Ann Quickly" in server.me(ben).text
    assert server.me(lesson.ann, "/forget", {}).is_success
    assert [row["code"] for row in server.me(ben).json()["tables"]] == [
        shared.code
    ]
    until(lambda: not on_disk(server.folder, "Ann Quickly"))


def test_a_reviewed_table_leaves_what_erases_its_puzzles(lesson):
    reviewed = lesson.finished()
    assert reviewed.call("/review", 0, {}).is_success
    lesson.move_on()
    names = ("tables", "reviews", "deck_tables", "player_tables")
    assert [lesson.rows(name, reviewed.code) for name in names] == [0, 0, 1, 1]


def test_a_player_with_a_very_long_list_needs_a_share_again(tmp_path):
    shorter = "from parlour.services import limits as s"
    command = after(f"{shorter}; s.MAX_RESULTS_OUTSIDE_SHARES = 2")
    with Server(tmp_path, *UNLIMITED, "--max-tables=1", command=command) as s:
        lesson = Lesson(s)
        assert all(kept([lesson.begun() for _ in range(3)]))
        refusal = s.create(deck=lesson.link, player=lesson.ann, seats=["human"])
        assert refusal.json()["code"] == "too_many_tables"
