"""A review, laid out for a terminal."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import MappingProxyType
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from parlour.core.protocols import Game, Json
from parlour.core.text import listed
from parlour.review.findings import ERRORS, UNJUDGED

# Each error's sign, as in chess, and the style of its row.
_MARKS = MappingProxyType(
    {
        "inaccuracy": ("?!", "yellow"),
        "mistake": ("?", "red"),
        "blunder": ("??", "bold red"),
    }
)
_LEGEND = "?! is an inaccuracy, ? a mistake, ?? a blunder."
_NAME_WIDTH = 12
_INDENT = (0, 0, 0, 2)


@dataclass(frozen=True, kw_only=True)
class Presenter:
    """How one game's moves are shown: `PRESENTER` in its `review.py` here."""

    # Each is given the game before a move, and the move's notation. A name is
    # in the console's own terms, and short enough for a table.
    name_move: Callable[[Any, str], str]
    draw_move: Callable[[Any, str], Iterable[RenderableType]] | None = None
    # A sound turn that scores this many stands out in the table, so the
    # coach's praise for it is left out.
    self_evident_points: int | None = None


def lay_out(
    report: Json, positions: Sequence[Game]
) -> Iterator[RenderableType]:
    """Yield the parts of `report`; `positions` is the game move by move."""
    if report["turns"]:
        yield _turn_table(report, positions)
        yield Text(report["method"], style="dim")
        yield Text(_LEGEND, style="dim")
        yield Text()
        for turn in report["turns"]:
            game = positions[turn["index"]]
            if _needs_note(report, turn, game):
                yield _note(turn, game)
        for player in report["players"]:
            yield from _summary(report, player, positions)
    if report["position"]:
        yield from _advice(report["position"], positions[-1])
    elif not report["turns"] and not positions[-1].is_over:
        yield Text("This sheet has no turns to review yet.")
    elif not report["turns"]:
        yield Text("This game is over, and its file holds no moves to review.")


def _needs_note(report: Json, turn: Json, game: Game) -> bool:
    if not turn["reasons"]:
        return False
    if turn["verdict"] in ERRORS:
        # The costliest errors have their notes in the player's summary.
        costliest = report["players"][turn["seat"]]["costliest"]
        return turn["number"] not in costliest
    self_evident = _presenter(game).self_evident_points
    return self_evident is None or turn["points"] < self_evident


def _turn_table(report: Json, positions: Sequence[Game]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("Turn", justify="right")
    table.add_column("Player", max_width=_NAME_WIDTH, no_wrap=True)
    table.add_column("Played")
    table.add_column("Better")
    table.add_column("Lost", justify="right", no_wrap=True)
    if any(turn["chance"] is not None for turn in report["turns"]):
        table.add_column("Chance", justify="right", no_wrap=True)
    for turn in report["turns"]:
        _add_turn(table, turn, positions[turn["index"]])
    return table


def _add_turn(table: Table, turn: Json, game: Game) -> None:
    name_move = _presenter(game).name_move
    played = " ".join(name_move(game, move) for move in turn["moves"])
    mark, style = _MARKS.get(turn["verdict"], ("", ""))
    unjudged = "not judged" if turn["verdict"] == UNJUDGED else ""
    cells: list[RenderableType] = [
        str(turn["number"]),
        Text(game.names[turn["seat"]]),
        played + _points(turn["points"]),
        _name_choice(game, turn["best"][0]) if mark else unjudged,
        f"{turn['points_lost']:.1f}{mark:<2}" if turn["points_lost"] else "",
    ]
    if turn["chance"] is not None:
        cells.append(f"{turn['chance']:.0%}")
    table.add_row(*cells, style=style)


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
        yield from _draw_choice(game, turn["best"][0])


def _note(turn: Json, game: Game) -> RenderableType:
    """Return what a turn cost and why, with the other moves that beat it."""
    sentences = [_heading(turn), *turn["reasons"]]
    if others := _also_better(turn, game):
        sentences.append(f"Also better: {listed(others, 'or')}.")
    return _indented(" ".join(sentences))


def _heading(turn: Json) -> str:
    costs = []
    if turn["points_lost"]:
        costs.append(f"{turn['points_lost']:.1f} lost")
    if turn["chance_lost"]:
        costs.append(f"{turn['chance_lost']:.0%} of the chance to win")
    if costs:
        return f"Turn {turn['number']} ({listed(costs)})."
    return f"Turn {turn['number']}."


def _also_better(turn: Json, game: Game) -> list[str]:
    if turn["verdict"] not in ERRORS:
        return []
    names = [
        _name_choice(game, choice)
        for choice in turn["best"][1:]
        if choice["points_lost"] < turn["points_lost"]
    ]
    # A short name can fit two different moves, and is given only once.
    return list(dict.fromkeys(names))


def _advice(position: Json, game: Game) -> Iterator[RenderableType]:
    yield Text()
    yield Text(f"The best moves for {game.names[game.turn]} now:", style="bold")
    for choice in position["best"]:
        words = _name_choice(game, choice)
        if choice["chance"] is not None:
            words += f", with a {choice['chance']:.0%} chance of winning"
        yield _indented(words)
        yield from _draw_choice(game, choice)


def _name_choice(game: Game, choice: Json) -> str:
    name = _presenter(game).name_move(game, choice["move"])
    return name + _points(choice["points"])


def _draw_choice(game: Game, choice: Json) -> Iterable[RenderableType]:
    draw_move = _presenter(game).draw_move
    return draw_move(game, choice["move"]) if draw_move else ()


def _points(points: int | None) -> str:
    return f" (+{points})" if points else ""


def _indented(words: str) -> RenderableType:
    return Padding(Text(words), _INDENT, expand=False)


def _presenter(game: Game) -> Presenter:
    module = import_module(f"parlour.console.{game.name}.review")
    presenter: Presenter = module.PRESENTER
    return presenter
