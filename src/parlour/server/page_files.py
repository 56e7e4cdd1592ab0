"""The page's files, as one version, sent from memory.

They are read once, so an install over a running server cannot mix two versions.
A first visit fetches over a hundred of them, so each is compressed only once.
"""

import gzip
import hashlib
import json
import posixpath
from collections.abc import Sequence
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from parlour.core.page_code import without_comments

INDEX = "index.html"
MANIFEST = "manifest.webmanifest"
WORKER = "worker.js"
# These addresses stay the same in every version.
TOP_PATHS = ("/", f"/{MANIFEST}", f"/{WORKER}")
_VERSION_DIGITS = 12
_CODE = (".js", ".css")
_KEPT_OFFLINE = (*_CODE, ".json", ".svg", ".png")
# Python takes these from Windows's registry, where they are often wrong.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_FOR_EVER = "max-age=31536000, immutable"


class Edition(NamedTuple):
    """One version of the page, which any host of plain files could serve."""

    version: str
    # Each file's content, by its path from the page's address.
    files: dict[str, bytes]


def read_edition(source: Path) -> Edition:
    """Lay out the page in `source`, under a version made from its content."""
    return lay_out(read_sources(source))


def read_sources(source: Path) -> dict[str, bytes]:
    """Return the content of each file under `source`, by its path there."""
    return {
        path.relative_to(source).as_posix(): path.read_bytes()
        for path in source.rglob("*")
        if path.is_file()
    }


def lay_out(sources: dict[str, bytes], packs: Sequence[str] = ()) -> Edition:
    """Do as `read_edition` does. The device is also to keep any `packs`."""
    # Comments are a fifth of what a first visit would load.
    served = sources | {
        name: without_comments(content.decode()).encode()
        for name, content in sources.items()
        if name.endswith(_CODE)
    }
    digest = hashlib.sha256()
    for name, content in sorted(served.items()):
        digest.update(f"{name} {len(content)}\n".encode() + content)
    version = digest.hexdigest()[:_VERSION_DIGITS]
    folder = f"static/{version}/"
    files = {folder + name: content for name, content in served.items()}
    files |= {f"static/{name}": content for name, content in sources.items()}
    offline = sorted(name for name in sources if name.endswith(_KEPT_OFFLINE))
    listing = json.dumps({"folder": folder, "files": offline, "packs": packs})
    # A worker controls only the folder that its script is in.
    files[WORKER] = (
        f'const PAGE = {listing};\nimportScripts("{folder}worker/main.js");\n'
    ).encode()
    files[INDEX] = sources[INDEX].replace(b'"static/', f'"{folder}'.encode())
    files[MANIFEST] = sources[MANIFEST]
    return Edition(version, files)


class PageFiles:
    """Serves an edition. A file of any other version gets 404."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._compressed = cache(gzip.compress)

    async def send_top(self, request: Request) -> Response:
        """Answer a request for one of TOP_PATHS."""
        name = posixpath.basename(request.scope["path"]) or INDEX
        return self._answer(name, request.headers)

    async def send_static(self, request: Request) -> Response:
        """Answer a request for the `path` under /static/."""
        path, asked = request.path_params["path"], request.headers
        if path.startswith(f"{self._edition.version}/"):
            answer = self._answer(f"static/{path}", asked)
            answer.headers["cache-control"] = _FOR_EVER
            return answer
        # A tab that asks for code with no version was opened before versions
        # existed. Refused, it loads the whole page again.
        if path.endswith(_CODE) and _is_from_a_page(asked):
            raise HTTPException(HTTPStatus.NOT_FOUND)
        return self._answer(f"static/{path}", asked)

    def _answer(self, name: str, asked: Headers) -> Response:
        content = self._edition.files.get(name)
        if content is None:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        tag = f'W/"{self._edition.version}"'
        headers = {"etag": tag, "vary": "Accept-Encoding"}
        if asked.get("if-none-match") == tag:
            return Response(None, HTTPStatus.NOT_MODIFIED, headers)
        if "gzip" in asked.get("accept-encoding", ""):
            content = self._compressed(content)
            headers["content-encoding"] = "gzip"
        kind = _TYPES.get(posixpath.splitext(name)[1], "text/plain")
        return Response(content, headers=headers, media_type=kind)


def _is_from_a_page(asked: Headers) -> bool:
    # Plain http gets no Sec-Fetch-Dest, and a proxy may turn Referer off.
    destination = asked.get("sec-fetch-dest")
    return "referer" in asked or destination in ("script", "style")
