"""Reading lines from the player and writing to them."""

import contextlib
import errno
import shutil
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TextIO, TypeVar

from parlour.console import typing_aids
from parlour.core.errors import BadInput
from parlour.core.text import is_printable

if TYPE_CHECKING:
    from parlour.console.editor import Editor

T = TypeVar("T")
# Takes what has been typed, and gives the ways that it could be completed.
Completer = Callable[[str], Iterable[str]]
MAX_LINE = 1_000_000
# A line that is this many times too long is taken to have no end.
_MOST_SKIPS = 200
_HOME = "\x1b[H"
# The last code empties the scrollback, where secrets would live on.
_CLEAR = f"{_HOME}\x1b[2J\x1b[3J"
_BLANK_PAGES = 4


def styled(text: str, code: str) -> str:
    """Return `text` in the style that an ANSI SGR `code` selects."""
    return f"\x1b[{code}m{text}\x1b[0m"


class PlayerLeft(Exception):
    """The input has ended, or the player has asked to quit.

    It is no EOFError, since a cut file or a broken pipe raises that too.
    """


class Screen:
    """The three streams. Asking raises PlayerLeft when the input has ended."""

    def __init__(
        self,
        source: TextIO,
        output: TextIO,
        errors: TextIO,
        editor: "Editor | None" = None,
        escapes: bool = True,
        tips: bool = True,
    ) -> None:
        self._source, self._output, self._errors = source, output, errors
        self._editor = editor
        self._escapes = escapes
        self._tips = tips
        # What was typed at a pause, and belongs to the next line.
        self._typed_ahead = ""

    @property
    def is_interactive(self) -> bool:
        """Whether a person is typing and reading. A piped dialogue is fixed."""
        return self._source.isatty() and self._output.isatty()

    def size(self) -> tuple[int, int] | None:
        """Return a terminal's columns and lines, or None for other output."""
        return shutil.get_terminal_size() if self._output.isatty() else None

    def command(self, name: str) -> str:
        """Return what to call one of Parlour's commands, in advice."""
        return typing_aids.command(name) if self.is_interactive else name

    def say(self, *lines: str) -> None:
        """Write lines of the dialogue."""
        self._write("".join(f"{line}\n" for line in lines))

    def explain(self, sentence: str) -> None:
        """Write a cause or a warning to standard error."""
        # Having nowhere to explain is no reason to stop a game.
        with contextlib.suppress(OSError):
            print(sentence, file=self._errors, flush=True)

    def ask(
        self,
        prompt: str,
        completer: Completer | None = None,
        guidance: Sequence[str] = (),
    ) -> str:
        """Return a line without its outer spaces; BadInput if too long.

        At a terminal, a question that has `guidance` shows it for `help`, and
        takes `quit`.
        """
        guides = guidance and self._tips and self.is_interactive
        while True:
            line = self._take_line(prompt, completer)
            line = line.removeprefix("\N{BYTE ORDER MARK}").strip()
            command = line.lower() if guides else ""
            if command == "quit":
                raise PlayerLeft
            if command != "help":
                return line
            self.say(*guidance)

    def insist(
        self,
        prompt: str,
        read: Callable[[str], T],
        refusal: str = "",
        completer: Completer | None = None,
        guidance: Sequence[str] = (),
    ) -> T:
        """Ask until `read` takes a line without raising BadInput."""
        while True:
            try:
                return read(self.ask(prompt, completer, guidance))
            except BadInput as error:
                if refusal:
                    self.say(refusal)
                self.explain(str(error))

    def confirm(self, question: str, guidance: Sequence[str] = ()) -> bool:
        """Ask a question, to which anything but yes is no."""
        answer = self.ask(f"{question} (y/N) ", None, guidance)
        return answer.lower() in ("y", "yes")

    def wait(self, purpose: str, commands: Iterable[str]) -> None:
        """Wait for a key, or for Enter where single keys cannot be read.

        What starts like one of `commands` is kept for the next question.
        """
        if self._editor:
            try:
                typed = self._editor.wait(f"Press a key {purpose}.")
            except EOFError:
                raise PlayerLeft from None
        else:
            typed = self.insist(f"Press Enter {purpose}.", str)
        typed = typed.rstrip("\r\n")
        if not (self.is_interactive and is_printable(typed)):
            return
        if self._typed_ahead and self._editor:
            # Each computer's turn has a pause, so one line can span several.
            self._typed_ahead += typed
        elif any(typed[:1].lower() == word[0] for word in commands):
            self._typed_ahead = typed

    def linger(self, seconds: float) -> None:
        """Give someone at a terminal the time to read."""
        if self._output.isatty():
            time.sleep(seconds)

    def new_page(self) -> None:
        """Scroll a terminal until it is blank, and go on from its top."""
        if self._escapes and (size := self.size()):
            self._write("\n" * size[1] + _HOME)

    def clear(self) -> None:
        """Take what was shown out of sight, and out of the scrollback."""
        blank = "\n" * (_BLANK_PAGES * shutil.get_terminal_size().lines)
        self._write(_CLEAR if self._escapes else blank)

    def forget(self) -> None:
        """Put what was typed out of reach of the Up key and the next line."""
        self._typed_ahead = ""
        if self._editor:
            self._editor.forget()

    def _write(self, text: str) -> None:
        self._output.write(text)
        self._output.flush()

    def _take_line(self, prompt: str, completer: Completer | None) -> str:
        begun, self._typed_ahead = self._typed_ahead, ""
        if self._editor:
            try:
                return self._editor.read(prompt, completer, begun)
            except EOFError:
                raise PlayerLeft from None
        if begun:
            # With no editor, a pause takes a whole line.
            self.say(prompt + begun)
            return begun
        self._write(prompt)
        return self._read()

    def _read(self) -> str:
        line = self._source.readline(MAX_LINE + 1)
        if not line:
            raise PlayerLeft
        if len(line) <= MAX_LINE or line.endswith("\n"):
            return _mend(line)
        for _ in range(_MOST_SKIPS):
            rest = self._source.readline(MAX_LINE)
            if not rest or rest.endswith("\n"):
                raise BadInput(f"A line holds at most {MAX_LINE:,} characters.")
        raise OSError(errno.EFBIG, "The input is one endless line")


def _mend(line: str) -> str:
    """Read bytes that were not UTF-8 as a save's would be: Windows-1252."""
    try:
        line.encode()
    except UnicodeEncodeError:
        data = line.encode(errors="surrogateescape")
        return data.decode("cp1252", errors="replace")
    return line
