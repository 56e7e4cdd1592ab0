"""A record: a game, and what is known of its playing that is no rule."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from parlour.core.protocols import Game
from parlour.core.words import Message

# The reasons for which a person forfeits. Any other is a bot's fault.
RESIGNED = "resigned"
DECLINED = "declined"


class ForfeitMark(NamedTuple):
    """The player in `seat` lost the game by giving up, or by a fault."""

    seat: int
    # RESIGNED, DECLINED, or a bot's fault in words that complete 'The bot ...'.
    reason: str
    # The moves before a stand-in took the seat. None if the game stops there.
    after: int | None = None

    @property
    def is_fault(self) -> bool:
        """Whether a bot failed, as opposed to a person giving up."""
        return self.reason not in (RESIGNED, DECLINED)


class Takeover(NamedTuple):
    """A seat changed hands during play, and can still win."""

    seat: int
    # The player who had the seat until then.
    name: str
    # The number of moves played before the seat changed hands.
    after: int


def resignations(
    left: Mapping[int, int], declined: Collection[int], seats: int
) -> tuple[ForfeitMark, ...]:
    """Return the marks of the seats that `left`, each after so many moves."""
    return tuple(
        ForfeitMark(
            seat,
            DECLINED if seat in declined else RESIGNED,
            after if seats - gone > 1 else None,
        )
        for gone, (seat, after) in enumerate(left.items(), 1)
    )


def no_later_than(
    takeovers: Iterable[Takeover], moves: int
) -> tuple[Takeover, ...]:
    """Return takeovers as they stand once a game is taken back to `moves`."""
    return tuple(t._replace(after=min(t.after, moves)) for t in takeovers)


@dataclass(frozen=True)
class Record:
    """A game, and what is known about its playing that is no rule."""

    game: Game
    # Each seat's bot, or None for a person; empty when all are people.
    # A file is free to say anything here: never run it as a command.
    bots: tuple[str | None, ...] = ()
    # A game with a hint or a take-back is practice, and sets no high score.
    practice: bool = False
    # Oddities that loading put up with. They are not written back.
    warnings: tuple[Message, ...] = ()
    # In order. Play went on after each but the last.
    forfeits: tuple[ForfeitMark, ...] = ()
    takeovers: tuple[Takeover, ...] = ()
    # The names to write, if seats changed hands since `game` was dealt.
    names: tuple[str, ...] = ()
