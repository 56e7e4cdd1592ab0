"""A review, laid out for a terminal."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from parlour import pairs, qwirkle
from parlour.console.pairs.coordinates import locate
from parlour.console.qwirkle.labels import Labels
from parlour.core.protocols import Game, Json
from parlour.core.text import listed
from parlour.pairs.notation import parse_move as parse_flip
from parlour.qwirkle.board import Cell
from parlour.qwirkle.notation import Place, parse_move, tiles_of
from parlour.qwirkle.rules import QWIRKLE_POINTS
from parlour.review.findings import ERRORS

_SIGNS = (("?!", "yellow"), ("?", "red"), ("??", "bold red"))
_MARKS = MappingProxyType(dict(zip(ERRORS, _SIGNS, strict=True)))
_SURROUNDINGS = 3
_NAME_WIDTH = 12
_INDENT = (0, 0, 0, 2)


def lay_out(
    report: Json, positions: Sequence[Game]
) -> Iterator[RenderableType]:
    """Yield the parts of `report`; `positions` is the game move by move."""
    if report["turns"]:
        yield _turn_table(report, positions)
        yield Text(report["method"], style="dim")
        yield Text(
            "?! is an inaccuracy, ? a mistake, ?? a blunder.", style="dim"
        )
        yield Text()
        for turn in report["turns"]:
            if _needs_note(report, turn):
                yield _note(turn, positions[turn["index"]])
        for player in report["players"]:
            yield from _summary(report, player, positions)
    if report["position"]:
        yield from _advice(report["position"], positions[-1])
    elif not report["turns"]:
        yield Text("This game is over, and its file holds no moves to review.")


def _needs_note(report: Json, turn: Json) -> bool:
    # A Qwirkle well made shows in the table, and a costly turn in a summary.
    praise = turn["verdict"] not in ERRORS and turn["points"] >= QWIRKLE_POINTS
    summed_up = turn["number"] in report["players"][turn["seat"]]["costliest"]
    return bool(turn["reasons"]) and not praise and not summed_up


def _turn_table(report: Json, positions: Sequence[Game]) -> Table:
    chances = report["turns"][0]["chance"] is not None
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("Turn", justify="right")
    table.add_column("Player", max_width=_NAME_WIDTH, no_wrap=True)
    table.add_column("Played")
    table.add_column("Better")
    for heading in ["Lost", *["Chance"] * chances]:
        table.add_column(heading, justify="right", no_wrap=True)
    for turn in report["turns"]:
        game, best = positions[turn["index"]], turn["best"][0]
        mark, style = _MARKS.get(turn["verdict"], ("", ""))
        played = " ".join(_short(game, move) for move in turn["moves"])
        table.add_row(
            str(turn["number"]),
            Text(game.names[turn["seat"]]),
            f"{played}{_points(turn['points'])}",
            f"{_short(game, best['move'])}{_points(best['points'])}"
            * bool(mark),
            f"{turn['points_lost']:.1f}{mark:<2}" * bool(turn["points_lost"]),
            *([f"{turn['chance']:.0%}"] if chances else []),
            style=style,
        )
    return table


def _summary(
    report: Json, player: Json, positions: Sequence[Game]
) -> Iterator[RenderableType]:
    if player["accuracy"] is None:
        return
    facts = [
        f"scored {player['score']}",
        f"accuracy {player['accuracy']:.0%}",
        f"points lost {player['points_lost']:.1f}",
    ]
    if player["luck"] is not None:
        facts.append(f"luck of the draw {round(player['luck']):+}")
    yield Text()
    yield Text.assemble((player["name"], "bold"), ": ", ", ".join(facts))
    for number in player["costliest"]:
        turn = report["turns"][number - 1]
        game = positions[turn["index"]]
        yield _note(turn, game)
        yield from _picture(game, turn["best"][0]["move"])


def _note(turn: Json, game: Game) -> RenderableType:
    """Return what a turn cost and why, with the other moves that beat it."""
    costs = [f"{turn['points_lost']:.1f} lost"] * bool(turn["points_lost"])
    if turn["chance_lost"]:
        costs.append(f"{turn['chance_lost']:.0%} of the chance to win")
    heading = f"Turn {turn['number']}" + f" ({listed(costs)})" * bool(costs)
    others = {
        _short(game, choice["move"]) + _points(choice["points"]): None
        for choice in turn["best"][1:]
        if turn["verdict"] in ERRORS
        and choice["points_lost"] < turn["points_lost"]
    }
    also = [f"Also better: {listed(others, 'or')}."] * bool(others)
    words = " ".join([f"{heading}.", *turn["reasons"], *also])
    return Padding(Text(words), _INDENT, expand=False)


def _advice(position: Json, game: Game) -> Iterator[RenderableType]:
    yield Text()
    yield Text(f"The best moves for {game.names[game.turn]} now:", style="bold")
    for choice in position["best"]:
        words = _short(game, choice["move"]) + _points(choice["points"])
        if choice["chance"] is not None:
            words += f", with a {choice['chance']:.0%} chance of winning"
        yield Padding(Text(words), _INDENT, expand=False)
        yield from _picture(game, choice["move"])


def _points(points: int | None) -> str:
    return f" (+{points})" if points else ""


def _short(game: Game, notation: str) -> str:
    """Return a move in the console's terms, and short enough for a table."""
    if isinstance(game, pairs.Game):
        cards, count = parse_flip(notation).cards, len(game.cards)
        return " ".join("{},{}".format(*locate(n, count)) for n in cards)
    move = parse_move(notation)
    if not isinstance(move, Place):
        return notation
    if isinstance(game, qwirkle.Game) and game.rule_set.size:
        # Only a board with edges has labels that hold for the whole game.
        return Labels.of(game).placed(move)
    return " ".join(map(str, tiles_of(move)))


def _picture(game: Game, notation: str) -> Iterator[RenderableType]:
    """Yield the board round a Qwirkle placement, which is in brackets."""
    if not isinstance(game, qwirkle.Game):
        return
    move = parse_move(notation)
    if not isinstance(move, Place):
        return
    placed, board = dict(move.tiles), game.position.board.adding(move.tiles)
    first, last = min(placed), max(placed)
    rows, columns = (
        [n for n in span if low - _SURROUNDINGS <= n <= high + _SURROUNDINGS]
        for span, low, high in zip(board.bounds(), first, last, strict=True)
    )
    for row in rows:
        line = Text("    ")
        for cell in (Cell(row, column) for column in columns):
            if cell in placed:
                line.append(f"[{placed[cell]}]", style="bold green")
            else:
                line.append(f" {board.get(cell, ' .')} ", style="dim")
        yield line
