"""The words under a match's tables: the test's verdict, and the faults."""

from collections.abc import Iterator
from textwrap import indent

from rich.text import Text

from parlour.arena.results import HeadToHead, Result, Standing
from parlour.arena.sprt import SprtResult
from parlour.core.text import printable
from parlour.core.words import Plural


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


def fault_notes(result: Result) -> Iterator[Text]:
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
