"""A score sheet as JSON. Saved files and stores hold this for good."""

from parlour.core.errors import BadFile, BadInput
from parlour.core.fields import field, items
from parlour.core.protocols import Json
from parlour.core.record import Record
from parlour.core.record_json import SHEET_FORMAT
from parlour.core.words import Message
from parlour.qwirkle.positions.parser import read_hand
from parlour.qwirkle.sheets.entries import Entry, parse_entry
from parlour.qwirkle.sheets.sheet import ScoreSheet

VERSION = 1
# A turn in points, with the bonus, scores less than this.
_MOST_POINTS = 200


def to_json(sheet: ScoreSheet) -> Json:
    """Return a sheet as JSON data."""
    return {
        "format": SHEET_FORMAT,
        "version": VERSION,
        "game": sheet.name,
        "players": [{"name": name} for name in sheet.names],
        "first": sheet.first,
        "moves": [entry_to_json(entry) for entry in sheet.entries],
    }


def entry_to_json(entry: Entry) -> Json:
    """Return one item of a sheet's `moves`."""
    data: Json = {"move": str(entry.move), "points": entry.points}
    if entry.hand:
        data["hand"] = " ".join(map(str, entry.hand))
    return data


def entry_from_json(data: Json) -> Entry:
    """Return the entry that `entry_to_json` wrote, or raise BadInput."""
    move = parse_entry(field(data, "move", str))
    if (points := field(data, "points", int, 0)) > _MOST_POINTS:
        raise BadInput("No turn scores {points:,}.", points=points)
    return Entry(move, read_hand(field(data, "hand", str, "")), points)


def from_json(data: Json) -> Record:
    """Score a sheet's turns again; those that do not fit are warnings."""
    try:
        if (version := field(data, "version", int)) != VERSION:
            raise BadInput(
                "This is a version {version} score sheet, and this Parlour "
                "reads version {known}; upgrade Parlour to open it.",
                version=version,
                known=VERSION,
            )
        names = [field(p, "name", str) for p in items(data, "players", dict)]
        empty = ScoreSheet(names, field(data, "first", int, 0))
        moves = enumerate(items(data, "moves", dict), 1)
        sheet = empty.extended([_numbered_entry(*each) for each in moves])
    except BadInput as error:
        raise BadFile(error.message) from None
    warnings = (
        Message(
            "Turn {number} does not fit, and keeps its points. {cause}",
            number=number,
            cause=row.problem.message,
        )
        for number, row in enumerate(sheet.rows, 1)
        if row.problem
    )
    return Record(sheet, warnings=tuple(warnings))


def _numbered_entry(number: int, data: Json) -> Entry:
    try:
        return entry_from_json(data)
    except BadInput as error:
        raise BadInput(
            "Turn {number}: {cause}", number=number, cause=error.message
        ) from None
