"""Going through a review at a terminal, one turn at a time."""

from collections.abc import Callable

from parlour.console.reviews.pages import Page, Pages
from parlour.core.words import Plural
from parlour.review.report import ReviewedTurn

_HELP = (
    "Enter: the next error. n, p: the next or previous turn. A number: that "
    "turn. s: show what follows. l: list the turns. q: quit."
)


def step_through(
    pages: Pages, show: Callable[[Page], None], ask: Callable[[str], str]
) -> None:
    """Show the overview, and then each turn that `ask` is answered with."""
    show(pages.overview())
    if not pages.turns:
        return
    found = Plural(
        "The coach found {count:,} error.",
        "The coach found {count:,} errors.",
        count=len(pages.errors),
    )
    show(iter(["", str(found), _HELP]))
    turn: ReviewedTurn | None = None
    while True:
        number = turn.number if turn else 0
        error = next((t for t in pages.errors if t.number > number), None)
        onward = "next error" if error else "end"
        shows = turn and any(fact.shows for fact in turn.facts)
        offers = f"Enter: {onward}; n, p, {'s, ' if shows else ''}l, q or ?"
        answer = ask(f"{offers} > ").strip().lower()
        if answer in ("q", "quit") or not (answer or error):
            return
        if answer == "l":
            show(pages.listing())
        elif answer == "s" and turn and shows:
            show(pages.consequences(turn))
        elif wanted := (_find(pages, number, answer) if answer else error):
            turn = wanted
            show(iter(["", *pages.turn(wanted)]))
        else:
            show(iter([_refusal(pages, answer)]))


def _find(pages: Pages, number: int, answer: str) -> ReviewedTurn | None:
    if answer == "n":
        found = [turn for turn in pages.turns if turn.number > number]
    elif answer == "p":
        found = [turn for turn in pages.turns if turn.number < number][-1:]
    else:
        found = [t for t in pages.report.turns if str(t.number) == answer]
    return found[0] if found else None


def _refusal(pages: Pages, answer: str) -> str:
    if answer in ("n", "p"):
        return f"There is no {'later' if answer == 'n' else 'earlier'} turn."
    if answer == "s":
        return "There is nothing to play out here."
    if answer.isdigit():
        return f"The turns run from 1 to {len(pages.report.turns)}."
    return _HELP
