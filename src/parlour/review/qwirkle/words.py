"""Tiles, moves and figures in a casual player's words."""

from collections.abc import Iterable, Sequence

from parlour.core.protocols import Json
from parlour.core.text import counted, listed
from parlour.qwirkle.notation import Move, Place, Replace, tiles_of
from parlour.qwirkle.tile_names import tile_name
from parlour.qwirkle.tiles import Tile
from parlour.review.findings import ERRORS

_SMALLEST_CHANCE = 0.005


def named(tiles: Iterable[Tile]) -> str:
    """Return 'red circle and red square'."""
    return listed(map(tile_name, tiles))


def one_of_each(tiles: Iterable[Tile]) -> str:
    """Return 'a red circle and an orange circle'."""
    names = map(tile_name, tiles)
    return listed(f"{'an' if n[0] in 'aeiou' else 'a'} {n}" for n in names)


def qwirkles(count: int) -> str:
    """Return 'a Qwirkle' or '2 Qwirkles'."""
    return "a Qwirkle" if count == 1 else f"{count} Qwirkles"


def deed(move: Move, points: int) -> str:
    """Return what a player does, to follow 'you' or 'they'."""
    if isinstance(move, Place):
        return f"play the {named(tiles_of(move))} for {points}"
    if isinstance(move, Replace):
        return f"swap {counted(len(move.tiles), 'tile')}"
    return "pass"


def standing(lead: int) -> str:
    """Return '3 points ahead', '1 point behind' or 'level'."""
    if not lead:
        return "level"
    return f"{counted(abs(lead), 'point')} {'ahead' if lead > 0 else 'behind'}"


def percent(chance: float) -> str:
    """Return a chance with its article; it never rounds to a certainty."""
    number = min(max(round(100 * chance), 1), 99)
    takes_an = str(number).startswith("8") or number in (11, 18)
    return f"{'an' if takes_an else 'a'} {number}%"


def cost(points_lost: float, chance_lost: float | None, seats: int) -> str:
    """Say what a turn gave up."""
    if not points_lost:
        return ""
    losses = [f"about {counted(max(1, round(points_lost)), 'point')}"]
    if chance_lost and chance_lost >= _SMALLEST_CHANCE:
        losses.append(f"{chance_lost:.0%} of the chance to win")
    return f"By the end of the game, this costs {listed(losses)}."


def figures(player: Json, turns: Sequence[Json]) -> dict[str, str]:
    """Label a player's figures."""
    sound = sum(turn["verdict"] not in ERRORS for turn in turns)
    found = {
        "Good turns": f"{sound} of {len(turns)}",
        "Points given up": f"{player['points_lost']:.0f}",
    }
    if player["luck"] is not None:
        found["Luck"] = f"{round(player['luck']):+}"
    return found
