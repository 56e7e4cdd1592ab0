"""A host of the page's plain files, which passes the API on to a server.

A test can upgrade its page, or have it answer as a proxy does by itself.
"""

import mimetypes
import re
import shutil
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from parlour.core.files import PAGE_FOLDER
from parlour.server.page_files import INDEX, read_edition

PATH = "/games/"
HANG = "hang"
_HTML = {"content-type": "text/html"}
PASSWORD = 401, _HTML | {"www-authenticate": 'Basic realm="x"'}, b"<p>Who?"
LOGIN_PAGE = 200, _HTML, b"<p>Log in here"
REDIRECT = 302, {"location": "/login"}, b""


def refusal(status):
    """Return a proxy's own page for an error."""
    return status, _HTML, b"<p>No"


class Front(ThreadingHTTPServer):
    """Serves under PATH, on loopback, until it is closed."""

    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.server, self.edition = server, read_edition(PAGE_FOLDER)
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.asked, self._instead, self.closed = [], {}, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05]).start()

    def close(self):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def upgrade(self, folder):
        """Serve another version of the page, which is written in `folder`."""
        shutil.copytree(PAGE_FOLDER, folder, dirs_exist_ok=True)
        (folder / "after.txt").write_text(self.edition.version)
        self.edition = read_edition(folder)

    def answer(self, answer, paths=""):
        """Give this answer, or HANG, wherever the pattern `paths` is found.

        The latest pattern that fits is taken.
        """
        self._instead = {paths: answer} | {
            old: given for old, given in self._instead.items() if old != paths
        }

    def restore(self):
        self._instead = {}

    def answer_to(self, request):
        self.asked.append(request.path)
        body = request.rfile.read(int(request.headers["content-length"] or 0))
        if request.path == "/login":
            return LOGIN_PAGE
        for paths, answer in self._instead.items():
            if re.search(paths, request.path):
                return answer
        path = request.path.removeprefix(PATH)
        if path.startswith("api/") and not path.endswith("/live"):
            return self._passed_on(request, path, body)
        name = path.partition("?")[0] or INDEX
        if name not in self.edition.files:
            return refusal(404)
        kind = mimetypes.guess_type(name)[0]
        return 200, {"content-type": kind}, self.edition.files[name]

    def _passed_on(self, request, path, body):
        # The shared client would add the cookies of other tests.
        headers = {"cookie": ""} | {
            name.lower(): value for name, value in request.headers.items()
        }
        answer = self.server.http.request(
            request.command, f"/{path}", content=body, headers=headers
        )
        kept = dict(answer.headers) | {"parlour-page": self.edition.version}
        kept.pop("content-length", None)
        return answer.status_code, kept, answer.content


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = self.server.answer_to(self)
        if answer == HANG:
            self.server.closed.wait()
            return
        status, headers, body = answer
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.send_header("content-length", len(body))
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        """Print nothing."""
