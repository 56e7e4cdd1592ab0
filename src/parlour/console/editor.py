"""Line editing, history and Tab completion, through prompt_toolkit."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

_LAST_WORD = re.compile(r"[^\s/]*/?\s*$")
_NOT_KEY_PRESSES = (Keys.CPRResponse, Keys.SIGINT)


class Editor:
    """Reads from the terminal; Ctrl-C and Ctrl-D raise as `input` does."""

    def __init__(self) -> None:
        self._output = create_output()
        if isinstance(self._output, Vt100_Output):
            # Only menus need the cursor's place, and not all terminals tell.
            self._output.enable_cpr = False
        self._pasted: deque[str] = deque()
        self.forget()

    def forget(self) -> None:
        """Start a new history."""
        self._session: PromptSession[str] = PromptSession(
            output=self._output,
            # A pop-up menu would push the board off a small screen.
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            enable_suspend=True,
        )

    def read(
        self,
        prompt: str,
        complete: Callable[[str], Iterable[str]] | None,
        begun: str = "",
    ) -> str:
        """Return one line; several that were pasted come one by one."""
        if not self._pasted:
            self._session.completer = _Lines(complete) if complete else None
            text = self._session.prompt(_whole(prompt), default=begun)
            self._pasted.extend(text.rstrip("\n").split("\n"))
        return self._pasted.popleft()

    def wait(self, prompt: str) -> str:
        """Show `prompt` until any key is pressed; return what that types."""
        keys = KeyBindings()

        def pressed(event: KeyPressEvent) -> None:
            stops = {"\x03": KeyboardInterrupt, "\x04": EOFError}
            if event.data in stops:
                event.app.exit(exception=stops[event.data])
            else:
                event.app.exit(result=event.data)

        # Keys that edit a line have bindings of their own, which beat Any.
        for key in Keys:
            if key not in _NOT_KEY_PRESSES:
                keys.add(key, eager=True)(pressed)
        session: PromptSession[str] = PromptSession(
            output=self._output, key_bindings=keys
        )
        return session.prompt(_whole(prompt))


def _whole(prompt: str) -> StyleAndTextTuples:
    # Without a style, the space that ends a prompt would not be written.
    return [("fg:ansidefault", prompt)]


class _Lines(Completer):
    """Offers whole lines, each of which begins like the one being typed."""

    def __init__(self, complete: Callable[[str], Iterable[str]]) -> None:
        self._complete = complete

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for line in self._complete(typed):
            # A list shows the text of each completion, so keep it to a word.
            word = _LAST_WORD.search(line)
            start = min(word.start() if word else 0, len(typed))
            # Tab inserts a shared prefix only if the typed part is unchanged.
            yield Completion(
                typed[start:] + line[len(typed) :],
                start - len(typed),
                display=line[start:].strip(),
            )
