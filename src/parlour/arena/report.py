"""A match's result, laid out for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from textwrap import indent

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from parlour import catalog
from parlour.arena.results import HeadToHead, Result, Standing
from parlour.arena.sprt import SprtResult
from parlour.core.text import printable
from parlour.core.words import Plural

# With more bots, only neighbours in the table are shown head to head.
_MOST_IN_FULL = 6
_SHORT_NAME = 14
# Reading the clock takes a good part of any shorter time.
_LEAST_MS = 0.01
_MOST_MS_IN_DETAIL = 10


def report(result: Result) -> Iterator[RenderableType]:
    """Yield a heading, the figures, and notes on games not played out."""
    games = Plural("{count:,} game", "{count:,} games", count=result.games)
    yield Text(
        f"{catalog.spec(result.game).title}, {result.rules} rules, "
        f"{result.seats} seats, seed {result.seed}: "
        f"{games} in {result.seconds:,.2f} s"
    )
    if result.interrupted:
        yield Text("Interrupted: only whole deals are counted.")
    if not result.games:
        return
    if len(result.players) > 2:
        ranked = sorted(result.players, key=lambda player: -player.rating)
        yield _standings(result, ranked)
        yield _head_to_head(result, [player.name for player in ranked])
    else:
        yield _standings(result, result.players)
        yield from _duel(result.head_to_head[0])
    if result.sprt:
        yield from verdict_notes(result.sprt, result.head_to_head[0])
    yield from _fault_notes(result)


def running_score(result: Result) -> str:
    """Return the match so far in a few words, to go beside a progress bar."""
    if len(result.players) > 2:
        leader = max(result.players, key=lambda player: player.rating)
        return f"{_short(leader.name)} leads, {leader.win_rate:.1%}"
    duel = result.head_to_head[0]
    text = f"{_short(duel.name)} {_games(duel)}, {duel.score:.1%}"
    return f"{text}, LLR {result.sprt.llr:+.2f}" if result.sprt else text


def _standings(result: Result, players: Sequence[Standing]) -> Table:
    rated = len(players) > 2
    headings = ["Wins", "95% interval", "Mean\nscore"]
    headings += ["Rating"] * rated
    table = _table(["Bot"], [*headings, "Forfeits", "Time\na move"])
    for player in players:
        low, high = player.interval
        cells = [
            f"{player.win_rate:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{player.mean_score:.1f}",
        ]
        if rated:
            margin = player.rating_interval[1] - player.rating
            cells.append(f"{round(player.rating):+} ± {margin:.0f}")
        pace = _duration(result.seconds_a_move.get(player.name))
        table.add_row(Text(player.name), *cells, f"{player.forfeits:,}", pace)
    return table


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    ms = 1000 * seconds
    if ms < _LEAST_MS:
        return f"<{_LEAST_MS} ms"
    return f"{ms:.2f} ms" if ms < _MOST_MS_IN_DETAIL else f"{ms:.0f} ms"


def _head_to_head(result: Result, ranked: Sequence[str]) -> Table:
    found = {(each.name, each.opponent): each for each in result.head_to_head}
    in_full = len(ranked) <= _MOST_IN_FULL
    table = _table(["Bot", "Against"], ["Won-drawn-lost", "Elo (95% interval)"])
    if not in_full:
        table.caption = "Neighbours only; --json has every pair."
    for one, other in combinations(ranked, 2) if in_full else pairwise(ranked):
        duel = found.get((one, other)) or _turned(found[other, one])
        table.add_row(Text(one), Text(other), _games(duel), _elo(duel))
    return table


def _table(names: Sequence[str], figures: Sequence[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True, pad_edge=False)
    for heading in names:
        table.add_column(heading, overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _turned(duel: HeadToHead) -> HeadToHead:
    """Return the games and the Elo from the opponent's side."""
    low, high = duel.elo_interval
    return replace(
        duel,
        wins=duel.losses,
        losses=duel.wins,
        score=1 - duel.score,
        elo=duel.elo and -duel.elo,
        elo_interval=(high and -high, low and -low),
    )


def _duel(duel: HeadToHead) -> Iterator[Text]:
    yield Text(
        f"{duel.name} against {duel.opponent}: {duel.wins:,} won, "
        f"{duel.draws:,} drawn, {duel.losses:,} lost"
    )
    # Winning or losing every game gives a bound, but no estimate.
    how = "95% confidence" if duel.elo is None else "its 95% interval"
    yield Text(f"Elo lead, with {how}: {_elo(duel)}")


def _games(duel: HeadToHead) -> str:
    return f"{duel.wins}-{duel.draws}-{duel.losses}"


def _elo(duel: HeadToHead) -> str:
    match duel.elo_interval:
        case float(low), float(high):
            interval = f"{round(low):+} to {round(high):+}"
        case float(low), None:
            interval = f"at least {round(low):+}"
        case None, float(high):
            interval = f"at most {round(high):+}"
        case _:
            interval = "unknown"
    return interval if duel.elo is None else f"{round(duel.elo):+} ({interval})"


def _short(name: str) -> str:
    return name if len(name) <= _SHORT_NAME else f"...{name[3 - _SHORT_NAME :]}"


def verdict_notes(test: SprtResult, duel: HeadToHead) -> Iterator[Text]:
    """Yield what a sequential test found, and on what terms."""
    yield Text()
    yield Text(_verdict(test, duel.name, duel.opponent), "bold")
    low, high = test.bounds
    yield Text(
        f"LLR {test.llr:+.2f}, bounds {low:+.2f} and {high:+.2f}; "
        f"Elo {test.elo0:g} against {test.elo1:g}; error rates "
        f"{100 * test.alpha:g}% and {100 * test.beta:g}%."
    )
    if test.verdict != "undecided":
        yield Text(
            "The match stopped on its score, so the intervals above do not "
            "hold.\nTo measure the lead, play a fixed number of games."
        )


def _verdict(test: SprtResult, one: str, other: str) -> str:
    if test.verdict == "undecided":
        return "Undecided: the match ended before the test was settled."
    passed = test.verdict == "passed"
    # Each verdict rules out one of the two leads, and all beyond it.
    limit = test.elo0 if passed else test.elo1
    if limit == 0:
        claim = "stronger" if passed else "weaker"
    else:
        how = "more" if passed == (limit > 0) else "less"
        side = "stronger" if limit > 0 else "weaker"
        claim = f"{how} than {abs(limit):g} Elo {side}"
    claim = f"{one} is {claim} than {other}"
    if limit and passed != (limit > 0):
        claim += f", if it is {side} at all"
    return f"{test.verdict.title()}: {claim}."


def _fault_notes(result: Result) -> Iterator[Text]:
    """Yield a note on each kind of game that was not played out."""
    for player in result.players:
        if player.forfeits:
            yield from _forfeits(player)
    first = [p.forfeited[0].game for p in result.players if p.forfeited]
    if first:
        yield Text()
        yield Text(
            f"To play the deal of game {min(first)} again, add: "
            f"--seed {result.seed} --replay {min(first)}"
        )
    if result.stalled:
        stalled = Plural(
            "{count:,} game stalled with nobody scoring",
            "{count:,} games stalled with nobody scoring",
            count=result.stalled,
        )
        yield Text(f"{stalled}; the scores so far decided.")


def _forfeits(player: Standing) -> Iterator[Text]:
    yield Text()
    forfeited = Plural(
        "{name} forfeited {count:,} game.",
        "{name} forfeited {count:,} games.",
        count=player.forfeits,
        name=player.name,
    )
    yield Text(str(forfeited))
    for place, game in enumerate(player.forfeited):
        yield Text(f"  In game {game.game} it {game.reason}")
        # Ten tracebacks would push the result off the screen.
        if game.traceback and place == 0:
            yield Text(indent(game.traceback, "    "))
        if game.log:
            yield Text(f"    Log: {printable(game.log)}")
