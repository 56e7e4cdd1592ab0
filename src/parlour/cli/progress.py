"""The progress bar of the commands that take a while."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TextColumn
from rich.table import Column

_REFRESHES_A_SECOND = 4


class Bar:
    """A function of (done, total), which a terminal shows as a bar."""

    def __init__(self, display: Progress, title: str) -> None:
        self._display = display
        self._task = display.add_task(title, total=None, note="")

    def __call__(self, done: int, total: int | None) -> None:
        """Show how far the work is; a total of None is not known."""
        self._display.update(self._task, completed=done, total=total)

    def note(self, text: str) -> None:
        """Show `text` beside the bar, in place of the last."""
        self._display.update(self._task, note=text)


@contextmanager
def progress_bar(title: str) -> Iterator[Bar]:
    """Yield a bar, which is gone from the screen when the work ends."""
    console = Console(stderr=True)
    unwrapped = Column(no_wrap=True)
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(table_column=unwrapped),
        TextColumn("{task.fields[note]}", markup=False),
        console=console,
        transient=True,
        refresh_per_second=_REFRESHES_A_SECOND,
        disable=not console.is_terminal,
    ) as display:
        yield Bar(display, title)
