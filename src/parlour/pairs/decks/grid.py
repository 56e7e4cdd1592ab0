"""The grid of cells that every kind of list becomes."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Self, TypeVar, overload

from parlour.core.words import Message

T = TypeVar("T")
MAX_COLUMNS = 64
# Room for a list that has many a row to skip.
MAX_ROWS = 50_000
# A guess looks at this many runs of rows, spread over the whole list.
_RUNS = 8
_RUN_LENGTH = 24
SAMPLE_SIZE = _RUNS * _RUN_LENGTH


class Row(NamedTuple):
    """The cells of one line or row, which is counted from 1."""

    line: int
    cells: Sequence[str]
    # Whether the file itself marks it as a heading or a comment.
    is_heading: bool = False

    def cell(self, column: int) -> str:
        """Look in a row that may stop short.

        :param column: an index.
        :return: the cell, or an empty text.
        """
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        """Return the cells that hold something."""
        return [cell for cell in self.cells if is_filled(cell)]


class Remarked(str):
    """A cell that gets a note if it is used. Its text may be empty."""

    kind: str
    remark: Message
    # Whether its whole row is of no use as a pair.
    spoils_row: bool

    def __new__(
        cls, text: str, kind: str, remark: Message, spoils_row: bool = False
    ) -> Self:
        """Attach the remark to the text."""
        cell = super().__new__(cls, text)
        cell.kind, cell.remark, cell.spoils_row = kind, remark, spoils_row
        return cell


class LazyCells(Sequence[str], Generic[T]):
    """Cells that are put into words when asked for, since few ever are."""

    def __init__(self, stored: Sequence[T], show: Callable[[T], str]) -> None:
        self._stored = stored
        self._show = show

    def __len__(self) -> int:
        return len(self._stored)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        if isinstance(index, slice):
            return [self._show(each) for each in self._stored[index]]
        return self._show(self._stored[index])


def is_filled(cell: str) -> bool:
    """Tell a cell from a gap.

    :param cell: the cell.
    :return: whether it has text, or something else that a note will name.
    """
    return bool(cell.strip()) or isinstance(cell, Remarked)


def sample(items: Sequence[T]) -> Sequence[T]:
    """Stand in for a long list, so that a guess takes a fixed time.

    :param items: the list's lines or rows.
    :return: runs of them from its beginning to its end, or all of a short one.
    """
    if len(items) <= SAMPLE_SIZE:
        return items
    last = len(items) - _RUN_LENGTH
    starts = (last * run // (_RUNS - 1) for run in range(_RUNS))
    return [item for n in starts for item in items[n : n + _RUN_LENGTH]]
