"""The page's files, sent from memory so that a whole school can load them.

A first visit fetches over a hundred files. Reading each on a thread and
compressing it anew would take most of the server's time.
"""

import contextlib
import gzip
import stat
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

# Several times as many files as the page has.
_MOST_KEPT = 1_024


class PageFiles(StaticFiles):
    """Serves a folder, and compresses each of its files only once."""

    def __init__(self, folder: Path) -> None:
        # The folder is our own, and looking for links in it is slow.
        super().__init__(directory=folder, follow_symlink=True)
        self._compressed = lru_cache(_MOST_KEPT)(_compressed)

    async def get_response(self, path: str, scope: Scope) -> Response:
        """Answer a browser from memory, and leave the rest to Starlette."""
        asked = Headers(scope=scope)
        takes_gzip = "gzip" in asked.get("accept-encoding", "")
        if scope["method"] == "GET" and takes_gzip:
            with contextlib.suppress(OSError, ValueError):
                file, found = self.lookup_path(path)
                if found and stat.S_ISREG(found.st_mode):
                    answer = self._compressed(file, found.st_mtime_ns)
                    if self.is_not_modified(answer.headers, asked):
                        return NotModifiedResponse(answer.headers)
                    return answer
        return await super().get_response(path, scope)


def _compressed(file: str, _changed_at: int) -> Response:
    """Return a file's answer. The time is given so that an edit shows."""
    path = Path(file)
    plain = FileResponse(path, stat_result=path.stat()).headers
    kept = ("content-type", "etag", "last-modified")
    headers = {name: plain[name] for name in kept}
    headers |= {"content-encoding": "gzip", "vary": "Accept-Encoding"}
    return Response(gzip.compress(path.read_bytes()), headers=headers)
