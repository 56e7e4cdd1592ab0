"""A match's result, laid out for a terminal."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from parlour import catalog
from parlour.arena.results import Result
from parlour.core.text import counted


def report(result: Result) -> Iterator[RenderableType]:
    """Yield a heading, the table, and a note on each game not played out."""
    yield Text(
        f"{catalog.spec(result.game).title}, {result.rules} rules, "
        f"{result.seats} seats, seed {result.seed}: "
        f"{counted(result.games, 'game')} in {result.seconds:,.2f} s"
    )
    yield _table(result)
    for player in result.players:
        if player.forfeits:
            lost = counted(player.forfeits, "game")
            yield Text(f"{player.name} forfeited {lost}. It:")
            yield from (Text(f"  {reason}") for reason in player.reasons)
    if result.stalled:
        yield Text(
            f"{counted(result.stalled, 'game')} stalled with nobody scoring; "
            "the scores so far decided."
        )


def _table(result: Result) -> Table:
    rated = len(result.players) > 2
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("Bot", overflow="fold")
    for heading in ["Wins", "95% interval", "Mean score"] + ["Rating"] * rated:
        table.add_column(heading, justify="right", no_wrap=True)
    players = list(result.players)
    if rated:
        players.sort(key=lambda player: -player.rating)
    for player in players:
        low, high = player.interval
        table.add_row(
            Text(player.name),
            f"{player.win_rate:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{player.mean_score:.1f}",
            *[f"{round(player.rating):+}"] * rated,
        )
    return table
