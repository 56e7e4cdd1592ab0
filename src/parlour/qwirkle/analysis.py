"""The expert's opinion of a position: its leading moves, best first."""

from typing import NamedTuple

from parlour.core.files import StrPath
from parlour.core.protocols import Json
from parlour.qwirkle.bots import bot
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move, parse_move

# With this seed, the terminal and the page give the same advice every time.
USUAL_SEED = 0


class Choice(NamedTuple):
    """A move, and what its player can expect from it."""

    move: Move
    # What the move scores at once.
    points: int
    # The final lead to expect over the mean of the other players.
    lead: float
    # The chance of winning, from 0 to 1; a shared win counts in part.
    chance: float


def analyse(
    view: View,
    *,
    think_ms: float | None = None,
    rollouts: int | None = None,
    seed: int | None = None,
    network: StrPath | None = None,
    including: Move | str | None = None,
) -> list[Choice]:
    """Return the leading moves of the seat whose view this is, best first.

    The keywords are those of `bot("expert")`. The legal move `including` is
    judged too, however poor it looks.
    """
    expert = bot(
        "expert",
        seed=seed,
        think_ms=think_ms,
        rollouts=rollouts,
        network=network,
    )
    move = None if including is None else parse_move(including)
    first, *rest = (
        Choice(option.move, option.points, option.margin, option.chance)
        for option in expert.rank(view, move)
    )
    # The expert's order tells only how long each stayed in its race.
    rest.sort(key=lambda choice: (choice.chance, choice.lead), reverse=True)
    return [first, *rest]


def choice_to_json(choice: Choice) -> Json:
    """Return a choice as the command and the server give it."""
    return {
        "move": str(choice.move),
        "points": choice.points,
        "lead": round(choice.lead, 2),
        "chance": round(choice.chance, 3),
    }
