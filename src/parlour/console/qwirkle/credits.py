"""The credits: the people in a TOML file, or else the program's own."""

from pathlib import Path
from typing import Any

from parlour import __version__
from parlour.core import files
from parlour.core.errors import BadFile
from parlour.core.text import printable

OWN = (
    f"Parlour {__version__}",
    "Qwirkle was designed by",
    "Susan McKinley Ross",
)
_FIELDS = (("name", "Name"), ("student_id", "Student ID"), ("email", "Email"))


def read(path: Path) -> list[str]:
    """Return the lines for each `[[person]]` of a file, or raise BadFile."""
    import tomllib

    try:
        text = files.decode(files.read_bytes(path, files.MEGABYTE))
        # What the list is called does not matter: people write `[[people]]`.
        people = [
            person
            for value in tomllib.loads(text).values()
            if isinstance(value, list)
            for person in value
        ]
        if not people:
            raise BadFile("The file lists no [[person]].")
        blocks = [_lines(person, n) for n, person in enumerate(people, 1)]
    except (ValueError, RecursionError) as error:
        cause = str(error).rstrip(".")
        raise BadFile(printable(f"{path}: {cause}.")) from None
    return [line for block in blocks for line in ("", *block)][1:]


def _lines(person: Any, number: int) -> list[str]:
    lines = []
    for key, label in _FIELDS:
        value = person.get(key) if isinstance(person, dict) else None
        if type(value) not in (str, int):
            raise BadFile(f"Person {number} needs '{key}', as text.")
        lines.append(f"{label}: {printable(str(value))}")
    return lines
