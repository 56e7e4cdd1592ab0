"""The pages of a review: the overview, the list of turns, and each turn."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import MappingProxyType

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from parlour.console.reviews.presenter import Presenter
from parlour.core.protocols import Game
from parlour.core.text import percent
from parlour.core.words import Listed
from parlour.review.findings import ERRORS, UNJUDGED, Choice
from parlour.review.report import Report, ReviewedPlayer, ReviewedTurn

_STYLES = MappingProxyType(
    dict(zip(ERRORS, ("yellow", "red", "bold red"), strict=True))
)
_NAME_WIDTH = 12
_BETWEEN_BOARDS = (0, 3)
Page = Iterator[RenderableType]


@dataclass(frozen=True)
class Pages:
    """A report, as far as it concerns some seats."""

    report: Report
    # The game before each move, and after the last.
    positions: Sequence[Game]
    seats: Collection[int]
    # What to know before reading the figures, such as who forfeited.
    notes: Sequence[str] = ()

    @property
    def turns(self) -> list[ReviewedTurn]:
        """The turns of the chosen seats."""
        return [t for t in self.report.turns if t.seat in self.seats]

    @property
    def errors(self) -> list[ReviewedTurn]:
        """The chosen seats' turns that the coach faults."""
        return [turn for turn in self.turns if turn.verdict in ERRORS]

    @property
    def _presenter(self) -> Presenter:
        game = self.positions[0].name
        module = import_module(f"parlour.console.{game}.review")
        presenter: Presenter = module.PRESENTER
        return presenter

    def whole(self) -> Page:
        """Yield all of it, for a file or a pager."""
        if self.turns:
            yield from self.listing()
        yield from self.overview()
        for turn in self.errors:
            yield Text()
            yield from self.turn(turn)

    def overview(self) -> Page:
        """Yield each player's figures, and the advice in an unfinished game."""
        report = self.report
        yield from (Text(note, "bold") for note in self.notes)
        if report.turns:
            for seat in sorted(self.seats):
                yield _summary(report.players[seat])
            yield Text(f"{report.method} {self._presenter.legend}", "dim")
        if report.position:
            yield from self._advice(report.position.best)
        elif report.turns or self.notes:
            return
        elif not self.positions[-1].is_over:
            yield Text("This sheet has no turns to review yet.")
        else:
            yield Text(
                "This game is over, and its file holds no moves to review."
            )

    def listing(self) -> Page:
        """Yield a table with a row for each turn."""
        table = Table(
            box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True
        )
        table.add_column("Turn", justify="right")
        table.add_column("Player", max_width=_NAME_WIDTH, no_wrap=True)
        table.add_column("Played")
        table.add_column("Points", justify="right", no_wrap=True)
        table.add_column("Verdict", no_wrap=True)
        for turn in self.turns:
            game = self.positions[turn.start]
            table.add_row(
                str(turn.number),
                Text(game.names[turn.seat]),
                Text(self._presenter.name_moves(game, turn.moves)),
                str(turn.points),
                _verdict(turn),
                style=_STYLES.get(turn.verdict),
            )
        yield table

    def turn(self, turn: ReviewedTurn) -> Page:
        """Yield what the coach says of a turn, with both moves drawn."""
        game = self.positions[turn.start]
        yield Text.assemble(
            (f"Turn {turn.number}, {game.names[turn.seat]}: ", "bold"),
            (f"{_verdict(turn)}. ", _STYLES.get(turn.verdict, "")),
            turn.cost,
        )
        if turn.verdict == UNJUDGED:
            named = self._presenter.name_moves(game, turn.moves)
            yield Text(f"Played: {named}{_points(turn.points)}")
            return
        if aside := self._presenter.aside(game, turn.moves):
            yield Text(aside)
        sides: list[tuple[str, list[str], int | None]]
        sides = [("Played", turn.moves, turn.points)]
        if turn.better:
            sides.append(("Better", turn.better, turn.best[0].points))
        boards = []
        for title, moves, points in sides:
            named = self._presenter.name_moves(game, moves)
            yield Text(f"{title}: {named}{_points(points)}")
            later = _following(turn, moves)
            if lines := list(self._presenter.draw(game, moves, later)):
                boards.append(Group(Text(f"  {title}", "bold"), *lines))
        yield Columns(boards, padding=_BETWEEN_BOARDS)
        # Last, so that tall boards cannot push them off a small window.
        yield from map(Text, turn.reasons)

    def consequences(self, turn: ReviewedTurn) -> Page:
        """Yield each fact of a turn, played out move by move."""
        game = self.positions[turn.start]
        for fact in turn.facts:
            if fact.shows:
                yield Text(fact.text, "bold")
            for shown in fact.shows:
                named = self._presenter.name_moves(game, [shown.move])
                yield Text(f"  {shown.text} ({named})")

    def _advice(self, choices: Sequence[Choice]) -> Page:
        game = self.positions[-1]
        yield Text()
        yield Text(f"The best moves for {game.names[game.turn]} now:", "bold")
        for choice in choices:
            words = self._presenter.name_moves(game, [choice.move])
            words += _points(choice.points)
            if choice.chance is not None:
                chance = percent(choice.chance)
                words += f"; chance of winning: {chance}"
            yield Text(words)
            yield from self._presenter.draw(game, [choice.move], ())


def _summary(player: ReviewedPlayer) -> Text:
    parts = [f"scored {player.score}"]
    parts += [f"{name.lower()} {n}" for name, n in player.figures.items()]
    if costliest := [str(number) for number in player.costliest]:
        noun = "turns" if len(costliest) > 1 else "turn"
        parts.append(f"costliest {noun} {Listed(costliest)}")
    return Text.assemble((player.name, "bold"), ": ", "; ".join(parts), ".")


def _following(turn: ReviewedTurn, moves: Sequence[str]) -> list[str]:
    """Return the move that the first fact about `moves` has following them."""
    for fact in turn.facts:
        shown = [each.move for each in fact.shows]
        if shown[:1] == moves and shown[1:]:
            return shown[1:2]
    return []


def _verdict(turn: ReviewedTurn) -> str:
    return "not judged" if turn.verdict == UNJUDGED else turn.verdict


def _points(points: int | None) -> str:
    return f" (+{points})" if points else ""
