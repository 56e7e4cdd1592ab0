"""The bot protocol: one view a line goes in, and one move a line comes out."""

import json
from collections.abc import Callable, Iterator
from typing import BinaryIO

from parlour.core.errors import BadInput
from parlour.core.fields import field, parse_object
from parlour.core.files import MEGABYTE
from parlour.core.protocols import Bot, View
from parlour.core.spec import GameSpec
from parlour.core.text import printable, quote

MAX_VIEW_BYTES = 16 * MEGABYTE
MAX_ANSWER_BYTES = 4_096
_LONGEST_TRACEBACK = 8_000


class Forfeit(Exception):
    """A bot loses the game; the message completes 'The bot ...'."""

    def __init__(self, reason: str, traceback: str = "") -> None:
        super().__init__(reason)
        lines = traceback[-_LONGEST_TRACEBACK:].strip("\r\n").splitlines()
        self.traceback = "\n".join(printable(s.expandtabs()) for s in lines)

    def report(self, name: str) -> str:
        """Return what the bot called `name` did, and then where."""
        return f"{name} {self}\n{self.traceback}".rstrip()


def view_line(view: View) -> bytes:
    """Return the line that asks a bot for its move."""
    return json.dumps(view.to_json()).encode() + b"\n"


def read_answer(
    stream: BinaryIO, copy: Callable[[bytes], object] | None = None
) -> str:
    """Return the next answer on an unbuffered stream; `copy` gets its bytes.

    Raises EOFError if the stream ends first, and Forfeit if it floods.
    """
    data = b""
    while b"\n" not in data.lstrip():
        if len(data) > MAX_ANSWER_BYTES:
            raise Forfeit(f"wrote over {MAX_ANSWER_BYTES:,} bytes for one move")
        if not (more := stream.read(MAX_ANSWER_BYTES + 1 - len(data))):
            raise EOFError
        if copy:
            copy(more)
        data += more
    answer = data.decode("utf-8-sig", "replace").strip()
    if "\n" in answer:
        raise Forfeit(f"wrote more than one line for one move: {quote(answer)}")
    return answer


def answers(spec: GameSpec, bot: Bot, stream: BinaryIO) -> Iterator[str]:
    """Yield a move for each view on `stream`; a bad line raises BadInput."""
    lines = iter(lambda: stream.readline(MAX_VIEW_BYTES + 1), b"")
    for number, line in enumerate(lines, 1):
        try:
            if view := _read_view(spec, line):
                yield str(bot.choose(view))
        except BadInput as error:
            raise BadInput(f"Line {number}: {error}") from None
        except Forfeit as fault:
            raise BadInput(fault.report(f"Line {number}: The bot")) from None


def _read_view(spec: GameSpec, line: bytes) -> View | None:
    if len(line) > MAX_VIEW_BYTES:
        raise BadInput(f"A view is at most {MAX_VIEW_BYTES // MEGABYTE} MB.")
    try:
        text = line.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise BadInput("The view is not text in UTF-8.") from None
    if not text:
        return None
    data = parse_object(text)
    if (game := field(data, "game", str)) != spec.name:
        raise BadInput(f"This bot plays {spec.name}, not {quote(game)}.")
    view = spec.read_view(data)
    if view.seat != view.turn:
        raise BadInput("It is not this seat's turn.")
    return view
