"""The part of the step to version 8 that must read the rows' JSON.

Older releases kept what had been deleted, and some results that were wrong.
"""

import contextlib
import json
import re
import sqlite3
from collections.abc import Collection, Sequence

from parlour.core.protocols import Json
from parlour.core.seats import bot_title
from parlour.storage.erasure import copies, decks, photos, players
from parlour.storage.upgrades import departures

_EVERY_SUMMARY = copies.Place("player_tables", "summary", "true")
_LAST_SEATING = copies.Place(
    "changes",
    "data",
    "rowid = (SELECT max(rowid) FROM changes WHERE code = ? "
    """AND data LIKE '{"event":"seated"%')""",
)
# These are as version 7 had them.
_OWN_DECK_ID = re.compile("[0-9a-f]{32}")
_BOT_NAME = re.compile(r".* bot( \d+)?")
_SHIPPED_TITLES = (
    "Sums to 20",
    "Times tables",
    "Capital and small letters",
    "Pictures and their words",
)
_FAULTED_GUESS = re.compile("were both new|was the better bet")


def clean_up(db: sqlite3.Connection, with_own_pairs: Collection[str]) -> None:
    """Mend a store of version 7, within the caller's transaction.

    `with_own_pairs` are the codes of the tables whose pairs came from no deck.
    """
    _drop_false_puzzles(db)
    copies.rewrite(db, _EVERY_SUMMARY, _name_bots)
    _trace_pruned_decks(db, with_own_pairs)
    known = {player for (player,) in db.execute("SELECT id FROM players")}
    query = "SELECT code FROM tables UNION SELECT code FROM player_tables"
    for (code,) in db.execute(query).fetchall():
        with contextlib.suppress(*copies.DAMAGE):
            _clean_table(db, code, known)
            photos.erase(db, code, _players_with_results(db, code))


def _players_with_results(db: sqlite3.Connection, code: str) -> list[int]:
    query = (
        "SELECT DISTINCT player FROM deck_results "
        "WHERE deck IN (SELECT deck FROM deck_tables WHERE code = ?)"
    )
    return [player for (player,) in db.execute(query, [code])]


def _clean_table(db: sqlite3.Connection, code: str, known: set[int]) -> None:
    events = copies.events(db, code)
    seatings = [event for event in events if "seats" in event]
    if seatings:
        _mend_result(db, code, seatings)
        deck = seatings[-1]["setup"].get("drawn")
        if deck and _OWN_DECK_ID.fullmatch(deck["id"] or ""):
            _keep_or_erase_deck(db, code, "id", deck["id"])
    summaries = [data for _, data in copies.read(db, copies.SUMMARIES, code)]
    named = set[int]().union(*map(players.players_in, events + summaries))
    db.executemany(
        "INSERT INTO visits (player, code) "
        "SELECT ?, code FROM tables WHERE code = ?",
        [(player, code) for player in named & known],
    )
    if named - known:
        players.erase(db, code, dict.fromkeys(named - known))
        db.execute("DELETE FROM table_addresses WHERE code = ?", [code])


def _mend_result(
    db: sqlite3.Connection, code: str, seatings: Sequence[Json]
) -> None:
    """Let a finished game's result stand, and hold any other to the rules."""
    query = "SELECT status FROM changes WHERE code = ? ORDER BY version DESC"
    is_over = db.execute(query, [code]).fetchone() == ("over",)
    marks = departures.mend(db, code, is_over)
    dealt = [event for event in seatings if event["record"]]
    if is_over:
        marks["counts_unplayed"] = True
    elif dealt and len(dealt[-1]["notices"]) > len(dealt[0]["notices"]):
        marks["bots_changed"] = True
    copies.rewrite(db, _LAST_SEATING, lambda event: event.update(marks), code)


def _keep_or_erase_deck(
    db: sqlite3.Connection, code: str, column: str, value: str
) -> None:
    """Note which decks a table may be of; with none left, erase its copy."""
    found = f"SELECT id, ? FROM decks WHERE {column} = ?"
    noted = db.execute(f"INSERT INTO deck_tables {found}", [code, value])
    if not noted.rowcount:
        decks.erase(db, code)


def _drop_false_puzzles(db: sqlite3.Connection) -> None:
    """Drop each puzzle whose turn of Pairs won a pair, or was a guess."""
    for row, puzzle in copies.read(db, copies.EVERY_PUZZLE):
        with contextlib.suppress(*copies.DAMAGE):
            record = json.loads(puzzle["subject"])["record"]
            turn = record["moves"][puzzle["start"] :][: len(puzzle["better"])]
            is_won = any(move["points"] for move in turn)
            is_guess = _FAULTED_GUESS.search(puzzle.get("reason", ""))
            if record["game"] == "pairs" and (is_won or is_guess):
                db.execute("DELETE FROM player_puzzles WHERE rowid = ?", [row])


def _trace_pruned_decks(
    db: sqlite3.Connection, spared: Collection[str]
) -> None:
    """Find by its title the deck of each puzzle that outlived its table."""
    titles = {}
    for _, puzzle in copies.read(db, copies.EVERY_PUZZLE):
        with contextlib.suppress(*copies.DAMAGE):
            subject = json.loads(puzzle["subject"])
            title = subject["record"]["start"]["deck"]["title"]
            titles[subject["table"]["code"]] = title
    for code, title in titles.items():
        kept = db.execute("SELECT 1 FROM tables WHERE code = ?", [code])
        if not (kept.fetchone() or code in spared or title in _SHIPPED_TITLES):
            _keep_or_erase_deck(db, code, "title", title)


def _name_bots(summary: Json) -> None:
    for seat in summary["seats"]:
        level = seat["bot"]
        if level and not _BOT_NAME.fullmatch(seat["name"]):
            seat["name"] = bot_title(level)
