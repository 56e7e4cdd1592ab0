"""Making Typer commands of plain functions, each with --version."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

from parlour import __version__
from parlour.core.errors import BadInput


def command(function: Callable[..., None]) -> Any:
    """Return the command that runs `function`."""
    built = _build(function)
    built.params += _build(_top).params
    return built


def overview(summaries: Mapping[str, str]) -> Any:
    """Return the command that answers `parlour --help` and mistakes."""
    app = _app()
    app.callback()(_top)
    for name, summary in summaries.items():
        app.command(name, help=summary)(_misplaced)
    return typer.main.get_command(app)


def _app() -> typer.Typer:
    return typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )


def _build(function: Callable[..., None]) -> Any:
    app = _app()
    app.command()(function)
    return typer.main.get_command(app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"Parlour {__version__}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            help="Show the version and exit.",
            callback=_show_version,
            is_eager=True,
            expose_value=False,
        ),
    ] = False,
) -> None:
    """Pairs and Qwirkle. With no command, choose from a short list."""


def _misplaced() -> None:
    raise BadInput("Put the command first, straight after 'parlour'.")
