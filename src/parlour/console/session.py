"""A game being played at a console: its computers, its undo and its saves."""

from dataclasses import replace
from typing import Generic, Self, TypeVar, cast

from parlour import catalog
from parlour.console import autosave
from parlour.console.context import Context
from parlour.console.saves import Saved, is_begun, resume_command
from parlour.console.screen import PlayerLeft
from parlour.console.typing_aids import expand_home
from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.protocols import Bot, Game, Move
from parlour.core.spec import STRONGEST
from parlour.core.text import printable, quote

G = TypeVar("G", bound=Game)
_REVIEW_HELP = (
    "Type y to have the expert go over each turn and show what was better.",
    "Enter alone skips it; '{} review FILE' does the same for a record.",
)


class Session(Generic[G]):
    """Play inside `with`, which sees to it that leaving loses nothing."""

    def __init__(
        self, context: Context, saved: Saved, seed: int | None = None
    ) -> None:
        record, path = saved
        self.context, self._seed = context, seed
        self._computers = None
        bots: list[str | None] = [None] * len(record.game.names)
        if context.bots or any(record.bots):
            # Imported late, since a game between people starts sooner without.
            from parlour.console.computers import Computers

            self._computers = Computers(
                context.screen, record, context.bots, seed
            )
            for seat, computer in self._computers.seated.items():
                bots[seat] = computer.text
        # A game that is played on has no longer ended in a forfeit.
        self.record = replace(
            record, bots=tuple(bots), forfeits=(), takeovers=()
        )
        # A game that arrives finished has had its scores counted already.
        self._counts = not record.game.is_over
        if context.extras.autosave and self._counts and not path:
            path = autosave.new_path(context.folder(), record.game.name)
        self._file = None
        if context.extras.autosave and path:
            self._file = autosave.Autosave(path, context.screen)

    @property
    def game(self) -> G:
        """The game as it stands."""
        return cast(G, self.record.game)

    @property
    def people(self) -> list[int]:
        """The seats that no computer has."""
        return [seat for seat, bot in enumerate(self.record.bots) if not bot]

    @property
    def awaits_own_bot(self) -> bool:
        """Whether the move is with a program or a Python bot."""
        computers = self._computers
        return computers is not None and computers.is_outside(self.game.turn)

    @property
    def offers_review(self) -> bool:
        """Whether the end of this game brings the offer of a review."""
        return self.context.extras.review and bool(self.game.history)

    def expert(self) -> Bot:
        """Return the bot that gives hints to the player whose turn it is."""
        from parlour.arena.entrants import Level
        from parlour.console.computers import make_bot

        spec = catalog.spec(self.game.name)
        return make_bot(
            spec, Level.plain(STRONGEST), self.game.turn, self._seed
        )

    def computer_move(self) -> Move | str:
        """Return the choice of the computer whose turn it is."""
        assert self._computers is not None
        return self._computers.choose(self.game)

    def play(self, move: Move | str) -> None:
        """Make a move and save the game; may raise IllegalMove."""
        self.record = replace(self.record, game=self.game.play(move))
        self._save()

    def undo(self) -> None:
        """Go back to before the last move that a person made."""
        self.context.extras.require("undo", "undo")
        people, history = self.people, self.game.history
        made = [n for n, step in enumerate(history) if step.seat in people]
        if not made:
            raise BadInput("There is no move to take back.")
        before = catalog.replay_to(self.game, made[-1])
        self.record = replace(self.record, game=before, practice=True)
        self._save()

    def note_hint(self) -> None:
        """Mark the game as practice, in its autosave too."""
        if not self.record.practice:
            self.record = replace(self.record, practice=True)
            self._save()

    def save_as(self, name: str, text: str | None = None) -> str | None:
        """Write the record, or else `text`, to a file that a player named.

        Return the cause if that fails; an older file is then intact.
        """
        if not name:
            raise BadInput("Say which file, as in 'save game.save'.")
        try:
            if text is None:
                catalog.write(self.record, expand_home(name))
            else:
                files.write_text(expand_home(name), text)
        except OSError as error:
            return f"{quote(name)}: {error.strerror}."
        return None

    def command(self, start: str) -> str:
        """Return, in quotes, the command that carries on from `start`."""
        context = self.context
        line = resume_command(
            context.screen,
            self.record,
            [start],
            self._computers.own_bots if self._computers else [],
            context.timeout,
            context.extras.pass_and_play,
        )
        return f'"{line}"' if "'" in line else f"'{line}'"

    def finish(self) -> None:
        """Count the scores of a game that is over, and offer a review."""
        self.context.screen.say(*self.enter_scores())
        self.context.screen.say(*self.put_away())
        self.offer_review()

    def enter_scores(self) -> list[str]:
        """Store the high scores, and return what there is to say of them."""
        if not (self.context.extras.high_scores and self._counts):
            return []
        if self.record.practice:
            return ["A game with a hint or an undo stays off the high scores."]
        from parlour.console import highscores

        try:
            placed = highscores.add(self.context.folder(), self.record)
        except OSError as error:
            place = printable(str(error.filename or self.context.folder()))
            return [f"No high score was stored. {error.strerror}: {place}."]
        parlour = self.context.screen.command("parlour")
        return [
            f"{entry.name} is number {entry.place} in '{parlour} scores'."
            for entry in placed
        ]

    def put_away(self) -> list[str]:
        """Shelve a finished game's autosave; return lines that say where."""
        if not (self._file and self._save()):
            return []
        kept = self._file.retire()
        return ["The record of this game is", printable(str(kept))]

    def offer_review(self) -> None:
        """Ask whether to review the game, if that is on offer."""
        if not self.offers_review:
            return
        screen = self.context.screen
        guidance = [s.format(screen.command("parlour")) for s in _REVIEW_HELP]
        try:
            if screen.confirm("Review the game?", guidance):
                self.context.show_review(self.game)
        except BadInput as error:
            screen.explain(str(error))
        except PlayerLeft:
            pass

    def __enter__(self) -> Self:
        self._save()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        # Saving again catches a move that Ctrl-C or a full disk held up.
        left = kind in (PlayerLeft, KeyboardInterrupt)
        kept = left and not self.game.is_over and self._save(remind=True)
        if kept and is_begun(self.record):
            command = self.command("--resume")
            self.context.screen.say("", f"Game kept: {command} carries on.")

    def _save(self, remind: bool = False) -> bool:
        return self._file is not None and self._file.save(self.record, remind)
