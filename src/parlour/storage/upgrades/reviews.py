"""The step to version 9 that takes the English out of stored reviews.

A report keeps its kinds and values, and is worded when it is read. One that
lacks a value for that is made again, when its review is next opened.
"""

import contextlib
import hashlib
import json
import sqlite3
from dataclasses import replace

from parlour import catalog
from parlour.core.protocols import Game, Json
from parlour.core.record import Record
from parlour.review import assembly, forfeits
from parlour.review.codec import read_report, report_text
from parlour.review.findings import ERRORS
from parlour.storage.erasure import copies
from parlour.storage.migrations import CLEAN_SINCE

_REPORT = copies.Place("reviews", "report", "rowid = ? AND report IS NOT NULL")
# These are as version 8 had them.
_MOST_MOVES_REVIEWED = 2_000
# Reading the stored game gives every other warning again.
_LEFT_OUT = ("Everything after line ", "The forfeit is left out.")
# This fact's averages were stored only as words, and need the engine.
_WITH_AVERAGES = "costs_later"


def reshape_reviews(db: sqlite3.Connection, version: int) -> None:
    """Rewrite each review, and the copy of its game that a puzzle holds."""
    copies.rewrite(db, copies.EVERY_REVIEW, _drop_warnings)
    copies.rewrite(db, copies.EVERY_PUZZLE, copies.in_puzzle(_drop_warnings))
    for row, subject in copies.read(db, copies.EVERY_REVIEW):
        with contextlib.suppress(*copies.DAMAGE):
            record = catalog.from_json(subject["record"])
            if subject["table"] is None:
                _note_upload(db, row, subject, record)
            _reshape_report(db, row, record, version)
    if version < CLEAN_SINCE:
        # The coach has changed since, and may find other mistakes for puzzles.
        db.execute(
            "DELETE FROM gathered_reviews WHERE review IN "
            "(SELECT id FROM reviews WHERE report IS NULL)"
        )


def _drop_warnings(subject: Json) -> None:
    if any(text.startswith(_LEFT_OUT) for text in subject.pop("warnings")):
        subject["is_partial"] = True


def _note_upload(
    db: sqlite3.Connection, row: int, subject: Json, record: Record
) -> None:
    """Let the same game, uploaded again, find this review under its old id.

    Old ids came from a file's bytes, and later from its game, so a game can
    have two reviews. It finds the later one, and both still open.
    """
    source = json.dumps(subject | {"record": catalog.to_json(record)})
    db.execute(
        "INSERT OR REPLACE INTO uploads SELECT ?, id FROM reviews "
        "WHERE rowid = ?",
        [hashlib.sha256(source.encode()).hexdigest(), row],
    )


def _reshape_report(
    db: sqlite3.Connection, row: int, record: Record, version: int
) -> None:
    can_be_redone, text = _can_be_reviewed(record.game), None
    for _, report in copies.read(db, _REPORT, row):
        with contextlib.suppress(*copies.DAMAGE):
            if not can_be_redone or _is_complete(report, version):
                text = _converted(report, record)
    if text or can_be_redone:
        db.execute("UPDATE reviews SET report = ? WHERE rowid = ?", [text, row])


def _can_be_reviewed(game: Game) -> bool:
    # The first releases took larger games than a server now reviews.
    pieces = catalog.spec(game.name).pieces
    return bool(catalog.sheet_format(game)) or (
        pieces.count(next(catalog.replay(game))) <= pieces.server_limit
        and len(game.history) <= _MOST_MOVES_REVIEWED
    )


def _is_complete(report: Json, version: int) -> bool:
    """Say whether a report is by today's coach, and has all of its values."""
    kinds = (fact["kind"] for turn in report["turns"] for fact in turn["facts"])
    return version >= CLEAN_SINCE and _WITH_AVERAGES not in kinds


def _converted(data: Json, record: Record) -> str:
    """Return the report with no words, and with its players' counts."""
    game, old_players = record.game, data["players"]
    has_facts = all("facts" in turn for turn in data["turns"])
    by_start = {turn["start"]: turn for turn in data["turns"]}
    for moves_made, before in enumerate(catalog.replay(game)):
        if turn := by_start.get(moves_made):
            _convert_turn(turn, before)
    report = read_report(json.dumps(data | {"method": "", "players": []}))
    players = [
        replace(
            assembly.player_of(game, seat, report.turns, old["luck"]),
            points_lost=old["points_lost"],
            costliest=old["costliest"],
        )
        for seat, old in enumerate(old_players)
    ]
    report = forfeits.settled(record, replace(report, players=players))
    if not has_facts:
        # Counts are made from the facts on errors, and those are not known.
        players = [
            replace(player, counts={}) if player.costliest else player
            for player in report.players
        ]
        report = replace(report, players=players)
    return report_text(report)


def _convert_turn(turn: Json, before: Game) -> None:
    turn.update(cost="", reasons=[])
    if "better" not in turn and turn["verdict"] in ERRORS:
        sound = turn["moves"][: turn["index"] - turn["start"]]
        turn["better"] = [*sound, turn["best"][0]["move"]]
    for fact in turn.get("facts", []):
        fact["text"] = ""
        points = _points_shown(fact, before)
        for shown, scored in zip(fact["shows"], points, strict=True):
            shown.update(text="", points=scored)


def _points_shown(fact: Json, before: Game) -> list[int]:
    """Return what each move of a fact's `shows` scores."""
    moves = [shown["move"] for shown in fact["shows"]]
    if not moves:
        return []
    game = before.view(before.turn).sample(0)
    # Only in an ending are all the tiles known. Any other fact shows a move of
    # the player's, and may follow it with the fact's own move.
    known = moves if fact["kind"] == "ending" else moves[:1]
    for move in known:
        game = game.play(move)
    points = [step.points for step in game.history[-len(known) :]]
    return points + [fact["points"]] * (len(moves) - len(known))
