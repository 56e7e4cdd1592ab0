"""A record as JSON: one versioned format that holds any game whole."""

import json
from collections.abc import Callable, Mapping, Sequence

from parlour.core.errors import BadFile, BadInput
from parlour.core.fields import field, item, items
from parlour.core.protocols import Game, Json, Step
from parlour.core.record import ForfeitMark, Record, Takeover
from parlour.core.seats import check_name, check_seat
from parlour.core.spec import GameSpec
from parlour.core.text import lookup, no_game, quote
from parlour.core.words import Message, Plural

FORMAT = "parlour-record"
VERSION = 1
# The other kind of JSON file, which a game reads and writes for itself.
SHEET_FORMAT = "parlour-sheet"
MAX_MOVES = 200_000
MAX_TAKEOVERS = 100
# Takes a game's start and its number of moves; too large a game is BadInput.
SizeCheck = Callable[[Game, int], None]


def to_json(record: Record, spec: GameSpec) -> Json:
    """Return `record` as JSON data."""
    game = record.game
    bots = record.bots or (None,) * len(game.names)
    data: Json = {
        "format": FORMAT,
        "version": VERSION,
        "game": game.name,
        "rules": game.rules,
        "players": [
            {"name": name, "bot": bot} if bot else {"name": name}
            for name, bot in zip(record.names or game.names, bots, strict=True)
        ],
        "practice": record.practice,
        "start": spec.dump_start(game),
        "moves": [step_to_json(step) for step in game.history],
    }
    return data | marks_to_json(record.forfeits, record.takeovers)


def marks_to_json(
    forfeits: Sequence[ForfeitMark], takeovers: Sequence[Takeover]
) -> Json:
    """Return the fields of a record that say who left a seat."""
    data: Json = {}
    if forfeits:
        first, *later = map(_mark_to_json, forfeits)
        data["forfeit"] = first | ({"later": later} if later else {})
    if takeovers:
        data["takeovers"] = [takeover._asdict() for takeover in takeovers]
    return data


def _mark_to_json(mark: ForfeitMark) -> Json:
    return {name: v for name, v in mark._asdict().items() if v is not None}


def step_to_json(step: Step) -> Json:
    """Return one item of a record's `moves`."""
    data = {"seat": step.seat, "move": str(step.move), "points": step.points}
    if step.shuffle is not None:
        data["shuffle"] = " ".join(step.shuffle)
    return data


def to_text(data: Json) -> str:
    """Return record data laid out for reading, with one move to a line."""

    def flat(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    def block(lines: list[str], brackets: str, indent: str) -> str:
        inside = ",".join(f"\n{indent}  {line}" for line in lines)
        return f"{brackets[0]}{inside}\n{indent}{brackets[1]}"

    def spread(value: object) -> str:
        if value and isinstance(value, list):
            return block([flat(item) for item in value], "[]", "  ")
        if value and isinstance(value, dict):
            pairs = [f"{flat(k)}: {flat(v)}" for k, v in value.items()]
            return block(pairs, "{}", "  ")
        return flat(value)

    fields = [f"{flat(name)}: {spread(value)}" for name, value in data.items()]
    return block(fields, "{}", "") + "\n"


def resembles(text: str) -> bool:
    """Say whether `text`, sound or not, looks like a record."""
    return text.lstrip().startswith("{") or f'"{FORMAT}"' in text


def unreadable(text: str, cause: BadInput) -> BadFile:
    """Return the error for a file that holds no JSON object, nor a save."""
    if not text.strip():
        return BadFile("This file is no saved game. It is empty.")
    if not resembles(text):
        return BadFile(
            "This file is no saved game. Parlour opens its own records and "
            "score sheets, and line saves."
        )
    if text.count("{") > text.count("}"):
        return BadFile(
            "This saved game is cut short: the end of the file is missing. "
            "Save or download it again."
        )
    return BadFile("This saved game is damaged. {cause}", cause=cause.message)


def from_json(
    data: Json, specs: Mapping[str, GameSpec], check: SizeCheck | None = None
) -> Record:
    """Replay record data, checking each move; raise BadFile at a fault.

    `check` is called before any move is replayed.
    """
    try:
        _check_format(data)
        spec = lookup(specs, _keyword(data, "game"), no_game)
        players = items(data, "players", dict)
        names = [field(player, "name", str) for player in players]
        bots = tuple(field(p, "bot", str, "") or None for p in players)
        practice = field(data, "practice", bool, False)
        rules, start = _keyword(data, "rules"), field(data, "start", dict)
        game = spec.load_start(names, rules, start)
        moves = field(data, "moves", list)
        takeovers = _takeovers(data, len(names), len(moves))
    except BadInput as error:
        raise BadFile(error.message) from None
    if check:
        check(game, len(moves))
    if len(moves) > MAX_MOVES:
        raise BadFile(
            Plural(
                "The record is over the limit of {count:,} move.",
                "The record is over the limit of {count:,} moves.",
                count=MAX_MOVES,
            )
        )
    for number, move in enumerate(moves, 1):
        try:
            game = _replay(spec, game, item(move, "moves", dict))
        except BadInput as error:
            raise BadFile(
                "Move {number}: {cause}", number=number, cause=error.message
            ) from None
    warnings = tuple(spec.oddities(game))
    try:
        forfeits = _forfeits(field(data, "forfeit", dict, {}), game)
    except BadInput as error:
        # The game is sound without the forfeit, so the file still opens.
        why = Message("The forfeit is left out. {cause}", cause=error.message)
        forfeits, warnings = (), (*warnings, why)
    bots = bots if any(bots) else ()
    return Record(game, bots, practice, warnings, forfeits, takeovers)


def _takeovers(data: Json, seats: int, moves: int) -> tuple[Takeover, ...]:
    listed = items(data, "takeovers", dict, [])
    if len(listed) > MAX_TAKEOVERS:
        raise BadInput(
            Plural(
                "The limit is {count} takeover a record.",
                "The limit is {count} takeovers a record.",
                count=MAX_TAKEOVERS,
            )
        )
    takeovers = []
    for each in listed:
        seat, after = field(each, "seat", int), field(each, "after", int)
        check_seat(seat, seats)
        if after not in range(moves + 1):
            raise BadInput(
                "No seat can change hands after move {after:,}.", after=after
            )
        name = check_name(field(each, "name", str))
        takeovers.append(Takeover(seat, name, after))
    return tuple(sorted(takeovers, key=lambda takeover: takeover.after))


def _forfeits(mark: Json, game: Game) -> tuple[ForfeitMark, ...]:
    if not mark:
        return ()
    later = items(mark, "later", dict, [])
    if len(later) >= len(game.names):
        raise BadInput("There are more forfeits than seats.")
    return tuple(_forfeit(each, game) for each in (mark, *later))


def _forfeit(mark: Json, game: Game) -> ForfeitMark:
    seat = field(mark, "seat", int)
    after = field(mark, "after", int, None)
    found = ForfeitMark(seat, field(mark, "reason", str), after)
    # A person can give up in anyone's turn, even just before another does.
    if not found.is_fault and (after or 0) in range(len(game.history) + 1):
        check_seat(seat, len(game.names))
        return found
    if after is None:
        mover = None if game.is_over else game.turn
    elif after in range(len(game.history)):
        mover = game.history[after].seat
    else:
        raise BadInput("No move comes after the first {after:,}.", after=after)
    if seat != mover:
        raise BadInput("It is not seat {seat}'s turn.", seat=seat)
    return found


def _keyword(data: Json, name: str) -> str:
    return field(data, name, str).strip().lower()


def _check_format(data: Json) -> None:
    if data.get("format") != FORMAT:
        raise BadInput(
            "This file is no saved game. It is JSON, but no record: "
            "'format' must be 'parlour-record'."
        )
    version = field(data, "version", int)
    if version > VERSION:
        raise BadInput(
            "This is a version {version} record, and this Parlour reads up "
            "to version {known}; upgrade Parlour to open it.",
            version=version,
            known=VERSION,
        )
    if version < 1:
        raise BadInput("Record versions start at 1.")


def _replay(spec: GameSpec, game: Game, data: Json) -> Game:
    notation, seat = field(data, "move", str), game.turn
    shuffle = field(data, "shuffle", str, "").split() or None
    after = spec.replay(game, notation, shuffle)
    if field(data, "seat", int, seat) != seat:
        raise BadInput(
            "It is seat {seat}'s turn, not seat {given}'s.",
            seat=seat,
            given=data["seat"],
        )
    points = after.scores[seat] - game.scores[seat]
    if field(data, "points", int, points) != points:
        raise BadInput(
            "{notation} scores {points}, not {given}.",
            notation=quote(notation),
            points=points,
            given=data["points"],
        )
    return after
