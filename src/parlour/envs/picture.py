"""A frame of a fixed size, as video recorders need, with a grid fitted in."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from parlour.core.svg import PAPER

SIDE = 640
_MARGIN = 12
_LINE_HEIGHT = 20
_MOST_CAPTIONS = 5
_LARGEST_CELL = 80
_INK = "#1d1d22"


class Picture:
    """Captions above a grid of squares."""

    def __init__(self, captions: Sequence[str], rows: int, columns: int):
        self._image = Image.new("RGB", (SIDE, SIDE), PAPER)
        self._draw = ImageDraw.Draw(self._image)
        top = _MARGIN
        for caption in captions[:_MOST_CAPTIONS]:
            self._draw.text((_MARGIN, top), caption, _INK, font_size=15)
            top += _LINE_HEIGHT
        width, height = SIDE - 2 * _MARGIN, SIDE - top - 2 * _MARGIN
        self._cell = min(width / columns, height / rows, _LARGEST_CELL)
        self._left = (SIDE - columns * self._cell) / 2
        self._top = top + _MARGIN + (height - rows * self._cell) / 2

    def square(self, row: int, column: int, fill: str) -> None:
        """Fill one cell."""
        (x, y), half = self._centre(row, column), 0.46 * self._cell
        box = (x - half, y - half, x + half, y + half)
        self._draw.rounded_rectangle(box, self._cell // 8, fill)

    def shape(
        self,
        row: int,
        column: int,
        fill: str,
        corners: Iterable[tuple[float, float]],
    ) -> None:
        """Draw a polygon that fits the circle of radius 1 on a cell."""
        (x, y), size = self._centre(row, column), 0.38 * self._cell
        points = [(x + size * dx, y + size * dy) for dx, dy in corners]
        self._draw.polygon(points, fill)

    def label(self, row: int, column: int, fill: str, text: str) -> None:
        """Write on a cell."""
        centre, size = self._centre(row, column), max(1, self._cell // 3)
        self._draw.text(centre, text, fill, anchor="mm", font_size=size)

    def pixels(self) -> NDArray[np.uint8]:
        """Return the picture as rows of red, green and blue."""
        return np.array(self._image)

    def _centre(self, row: int, column: int) -> tuple[float, float]:
        return (
            self._left + (column + 0.5) * self._cell,
            self._top + (row + 0.5) * self._cell,
        )
