"""What every game needs to read a view, and to sample a game from one."""

from parlour.core.errors import BadInput
from parlour.core.fields import field
from parlour.core.protocols import Json
from parlour.core.text import quote


def check_view_json(data: object, game: str) -> Json:
    """Return `data` if it is a dictionary that names no other game."""
    if isinstance(data, str | bytes | bytearray):
        raise BadInput(
            "A view is read from a dictionary, not from text; pass the text "
            "through json.loads first."
        )
    if not isinstance(data, dict):
        raise BadInput(
            f"A view is read from a dictionary, not {type(data).__name__}."
        )
    if (named := field(data, "game", str, game)) != game:
        raise BadInput(f"This is a view of {quote(named)}, not of '{game}'.")
    return data


def not_a_view(thing: object, game: str) -> BadInput:
    """Return the error for something else where a view was wanted."""
    kind = type(thing)
    return BadInput(
        f"That needs a view of {game}, such as game.view(game.turn), not "
        f"{kind.__module__}.{kind.__name__}."
    )


def seat_names(seats: int) -> tuple[str, ...]:
    """Return names for a sample's players, since a view holds none."""
    return tuple(f"Seat {seat}" for seat in range(seats))


def contradiction(cause: str) -> BadInput:
    """Return the error for a view that no game could have given."""
    return BadInput(f"No game agrees with this view: {cause}.")
