"""Qwirkle for PettingZoo; docs/environments.md describes its spaces."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour import qwirkle
from parlour.core.errors import BadInput
from parlour.core.heading import heading
from parlour.envs.environment import MAX_MOVES, GameEnv, Guarded, describe
from parlour.envs.picture import Picture
from parlour.envs.qwirkle_encoding import (
    END,
    MAX_TILES,
    REPLACE,
    QwirkleEncoder,
    most_points,
)
from parlour.qwirkle import drawing
from parlour.qwirkle.rules import HAND_SIZE

__all__ = ["END", "REPLACE", "env", "raw_env"]


def env(**options: Any) -> Any:
    """Return `raw_env(**options)`, in which a masked action loses the game."""
    return Guarded(raw_env(**options))


class raw_env(GameEnv):  # noqa: N801 (PettingZoo's convention)
    """Qwirkle, with one tile to an action."""

    metadata = describe("qwirkle_v0")
    _encoder: QwirkleEncoder

    def __init__(
        self,
        *,
        rules: str = "official",
        seats: int = 2,
        max_moves: int = MAX_MOVES,
        render_mode: str | None = None,
        reward: str = "win",
    ) -> None:
        deal = partial(qwirkle.new_game, rules=rules)
        super().__init__(
            deal, QwirkleEncoder, seats, max_moves, render_mode, reward
        )

    def _check_size(self, game: qwirkle.Game) -> None:
        # Only a game that was set up by hand can be past these limits.
        board, to_come = game.position.board, len([*game.position.off_board()])
        if len(board) + to_come > MAX_TILES:
            raise BadInput(
                f"The game has {len(board) + to_come:,} tiles, and an "
                f"observation holds {MAX_TILES}."
            )
        if max(game.scores) + most_points(to_come) > QwirkleEncoder.high:
            raise BadInput("The game's scores could outgrow an observation.")
        farthest = max((abs(n) for cell in board for n in cell), default=0)
        if farthest + to_come >= -QwirkleEncoder.low:
            raise BadInput(
                "The game's tiles lie too far from 0:0 for an observation."
            )

    def _text(self) -> str:
        board = drawing.as_text(self._encoder.board)
        hand = " ".join(map(str, self._encoder.hand)) or "nothing"
        holder = self.game.names[self.game.turn]
        return "\n".join(
            [*heading(self.game), *board, f"{holder} holds {hand}"]
        )

    def _image(self) -> NDArray[np.uint8]:
        board = self._encoder.board
        rows, columns = board.bounds()
        width = max(len(columns), HAND_SIZE)
        picture = Picture(heading(self.game), len(rows) + 2, width)
        tiles = drawing.arrange(board, self._encoder.hand)
        for cell, (colour, shape) in tiles.items():
            picture.square(*cell, drawing.TILE_COLOUR)
            picture.shape(
                *cell, drawing.COLOURS[colour], drawing.outline(shape)
            )
        return picture.pixels()
