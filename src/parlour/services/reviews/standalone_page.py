"""A review as one HTML file, made from the modules of the table's page."""

import base64
import json
import posixpath
import re

from parlour.core.errors import BadFile
from parlour.core.files import MEGABYTE, PAGE_FOLDER, StrPath, read_bytes
from parlour.core.record import Record
from parlour.core.words import Language
from parlour.review.report import Report
from parlour.services.reviews.layout import lay_out
from parlour.services.reviews.subject import Subject

_ENTRY = "app/review/standalone.js"
_SHEETS = (
    "ui/base.css",
    "app/play.css",
    "games/{game}/{game}.css",
    "app/review/review.css",
    "games/{game}/review.css",
)
_LICENCES = ("preact", "signals", "htm")
# A module's path in `from "./a.js"` or `import("./a.js")`.
_IMPORT = re.compile(r'\b(from ?|import\()"(\.[\w./]+)"')
_DATA_TAG = '<script type="application/json" id="review">'
_LARGEST_PAGE = 200 * MEGABYTE
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; "
    "style-src 'unsafe-inline'; img-src data:"
)


def standalone_page(saved: Record, report: Report, language: Language) -> str:
    """Return a page that shows `report`, and needs no server or network."""
    game, review = saved.game, lay_out(Subject(saved), report, language)
    # With no "<" left in it, no name can end the element that holds it.
    data = json.dumps(review, separators=(",", ":")).replace("<", "\\u003c")
    styles = "".join(_read(name.format(game=game.name)) for name in _SHEETS)
    licences = "\n".join(
        f"{name}:\n{_read(f'vendor/LICENSE-{name}')}" for name in _LICENCES
    )
    return f"""<!doctype html>
<html lang="{language.code}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<title>Parlour</title>
<link rel="icon" href="{_data_url("image/svg+xml", _read("icon.svg"))}">
<style>{styles}</style>
<script type="importmap">{json.dumps({"imports": _modules()})}</script>
<script type="module">import "{_ENTRY}";</script>
</head>
<body>
<noscript>This review needs JavaScript.</noscript>
<div id="app"></div>
{_DATA_TAG}{data}</script>
<script type="text/plain" id="licences">{licences}</script>
</body>
</html>
"""


def is_standalone_page(path: StrPath) -> bool:
    """Say whether a file is such a page, from this release or an earlier."""
    try:
        return _DATA_TAG.encode() in read_bytes(path, _LARGEST_PAGE)
    except BadFile:
        return False


def _modules() -> dict[str, str]:
    """Return the entry module and all that it imports, each as a URL."""
    urls: dict[str, str] = {}
    wanted = {_ENTRY}
    while missing := wanted - urls.keys():
        name = min(missing)
        source, imported = _with_full_paths(name)
        wanted |= imported
        urls[name] = _data_url("text/javascript", source)
    return urls


def _with_full_paths(name: str) -> tuple[str, set[str]]:
    """Return a module with its imports renamed, and their new names.

    A data URL has no folder, so its imports must go by the import map.
    """
    imported = set()

    def rename(found: re.Match[str]) -> str:
        path = posixpath.normpath(f"{name}/../{found[2]}")
        imported.add(path)
        return f'{found[1]}"{path}"'

    return _IMPORT.sub(rename, _read(name)), imported


def _read(name: str) -> str:
    return (PAGE_FOLDER / name).read_text(encoding="utf-8")


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(text.encode()).decode()}"
