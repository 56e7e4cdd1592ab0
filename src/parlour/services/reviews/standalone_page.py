"""A review as one HTML file, made from the modules of the table's page."""

import base64
import gzip
import json
import string
from urllib.parse import quote

from parlour.core.errors import BadFile
from parlour.core.files import MEGABYTE, PAGE_FOLDER, StrPath, read_bytes
from parlour.core.page_code import modules, without_comments
from parlour.core.protocols import Json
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
    "games/{game}/board.css",
    "app/review/review.css",
    "games/{game}/review.css",
)
_LICENCES = ("preact", "signals", "htm")
# These mean nothing to a data URL, to JSON or to the element that holds both.
_PLAIN = "".join(set(f" {string.punctuation}") - set('%#"\\<'))
_DATA_TAG = '<script type="application/json" id="review">'
_LARGEST_PAGE = 200 * MEGABYTE
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; "
    "style-src 'unsafe-inline'; img-src data:"
)


def standalone_page(saved: Record, report: Report, language: Language) -> str:
    """Return a page that shows `report`, and needs no server or network."""
    game, review = saved.game, lay_out(Subject(saved), report, language)
    parts = f"games/{game.name}/review.js"
    imports = json.dumps({"imports": _modules(_ENTRY, parts)})
    styles = "".join(_code(name.format(game=game.name)) for name in _SHEETS)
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
<script type="importmap">{imports}</script>
<script type="module">
import {{ show }} from "{_ENTRY}";
import {{ {game.name.upper()} as parts }} from "{parts}";
show(parts);
</script>
</head>
<body>
<noscript>This review needs JavaScript.</noscript>
<div id="app"></div>
{_DATA_TAG}"{_packed(review)}"</script>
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


def _packed(review: Json) -> str:
    """Return a review gzipped, in base 64.

    Each turn repeats most of the last, so 100 cards can take megabytes. Packed,
    no player's name can end the element that holds it, either.
    """
    text = json.dumps(review, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _modules(*entries: str) -> dict[str, str]:
    """Return some modules and all that they import, each as a URL."""
    # A data URL has no folder, so its imports must go by the import map.
    return {
        name: _data_url("text/javascript", code)
        for name, code in modules(entries, _read).items()
    }


def _code(name: str) -> str:
    return without_comments(_read(name))


def _read(name: str) -> str:
    return (PAGE_FOLDER / name).read_text(encoding="utf-8")


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind},{quote(text, safe=_PLAIN)}"
