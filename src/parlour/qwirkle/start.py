"""Where every tile is, and whether that could be played on from."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain

from parlour.core.errors import BadInput, IllegalMove
from parlour.core.linked_list import LinkedList
from parlour.core.seats import check_names
from parlour.core.text import quote
from parlour.core.words import Message, Plural
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.ending import ending_of
from parlour.qwirkle.judge import check_lines
from parlour.qwirkle.notation import parse_placed
from parlour.qwirkle.rules import BASE_SIZE, HAND_SIZE, SEATS, Rules
from parlour.qwirkle.tiles import TILES, Tile

Tiles = LinkedList[Tile]
Shape = tuple[int, int]
FULL_SHAPE: Shape = (BASE_SIZE, BASE_SIZE)
_SMALLEST_SIDE = 6
_SCATTERED = Message("The tiles on the board do not all touch.")


@dataclass(frozen=True)
class Position:
    """A game at one moment, without its past."""

    board: Board
    hands: tuple[Tiles, ...]
    bag: Tiles
    scores: tuple[int, ...]
    turn: int
    # How much of a base board is drawn: height, width. The save file has it.
    shape: Shape = FULL_SHAPE
    # The turns since a tile was last placed, where the rules count them.
    idle: int = 0

    def off_board(self) -> Iterable[Tile]:
        """Return the tiles in the hands and the bag."""
        return chain(*self.hands, self.bag)

    def ending(self, rules: Rules) -> str | None:
        """Return why a game is over here, or None while play goes on."""
        sizes, piles = [*map(len, self.hands)], (*self.hands, self.bag)
        return ending_of(rules, self.board, sizes, self.idle, piles)


def fit_shape(shape: Shape, cells: Iterable[Cell], margin: int = 0) -> Shape:
    """Return `shape`, grown to show `cells` and `margin` more after them."""
    height, width = shape
    for row, column in cells:
        height = max(height, row + 1 + margin)
        width = max(width, column + 1 + margin)
    return (
        min(max(height, _SMALLEST_SIDE), BASE_SIZE),
        min(max(width, _SMALLEST_SIDE), BASE_SIZE),
    )


def left_beside(rules: Rules, tiles: Iterable[Tile]) -> Counter[Tile]:
    """Return the rest of the game's tiles."""
    return Counter(dict.fromkeys(TILES, rules.copies)) - Counter(tiles)


def build_board(rules: Rules, tiles: Iterable[tuple[Cell, Tile]]) -> Board:
    """Return a board of `tiles`; IllegalMove names a cell at fault."""
    placed: dict[Cell, Tile] = {}
    most = rules.size**2 if rules.size else rules.copies * len(TILES)
    for cell, tile in tiles:
        if not rules.has_cell(cell):
            raise IllegalMove("off_board", "That cell is off the board.", cell)
        if cell in placed:
            raise IllegalMove("occupied", "That cell is used twice.", cell)
        if len(placed) == most:
            raise BadInput(
                Plural(
                    "The board holds more than {count} tile.",
                    "The board holds more than {count} tiles.",
                    count=most,
                )
            )
        placed[cell] = tile
    board = Board(placed.items())
    for cell in sorted(board):
        check_lines(board, cell)
    # With no edges, only this keeps a layout to a size that can be drawn.
    if not rules.size and not board.is_connected():
        raise BadInput(_SCATTERED)
    return board


def read_board(rules: Rules, codes: Iterable[str]) -> Board:
    """Return the board of tiles such as `Y4@-2:5`, or raise BadInput."""
    try:
        return build_board(rules, map(parse_placed, codes))
    except IllegalMove as error:
        raise BadInput(
            "The board at {cell}: {cause}", cell=error.cell, cause=error.message
        ) from None


def check_players(names: Iterable[str]) -> tuple[str, ...]:
    """Return `names` if they are 2 to 4 different names, else raise."""
    players = check_names(names, SEATS, "Qwirkle")
    for seat, name in enumerate(players):
        check_unused(name, players[:seat])
    return players


def check_unused(name: str, taken: Collection[str]) -> None:
    """Raise BadInput if another player has `name`."""
    if name in taken:
        raise BadInput("Two players cannot both be {name}.", name=quote(name))


def check_hand(size: int, bag_size: int) -> None:
    """Raise BadInput unless a hand of `size` tiles can be played with."""
    if size > HAND_SIZE:
        raise BadInput(
            Plural(
                "A hand holds at most {count} tile, not {size}.",
                "A hand holds at most {count} tiles, not {size}.",
                count=HAND_SIZE,
                size=size,
            )
        )
    if not size and bag_size:
        raise BadInput("A hand is empty while the bag still has tiles.")


def oddities(rules: Rules, position: Position) -> list[Message]:
    """Return a sentence for each thing that real play could not lead to."""
    have = Counter(chain(position.board.values(), position.off_board()))
    full = Counter(TILES * rules.copies)
    found: list[Message] = []
    if missing := (full - have).total():
        found.append(
            Plural(
                "The game is missing {count:,} tile.",
                "The game is missing {count:,} tiles.",
                count=missing,
            )
        )
    if surplus := (have - full).total():
        found.append(
            Plural(
                "The game has {count:,} surplus tile.",
                "The game has {count:,} surplus tiles.",
                count=surplus,
            )
        )
    if position.bag and any(len(hand) < HAND_SIZE for hand in position.hands):
        found.append(Message("A hand is short although the bag has tiles."))
    if not position.board.is_connected():
        found.append(_SCATTERED)
    return found
