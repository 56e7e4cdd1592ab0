"""The site that needs no server, and a host of plain files for it."""

import threading
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock

from tests.support.docs import ROOT
from tests.support.server import until

PATH = "/games/parlour/"
# Tests check the engine's bounds, which is too slow for a site to publish.
_FOLDER = ROOT / "build" / "test-site"
_SOURCES = ("src/parlour/**/*", "tools/site/*", "*.txt", "package.json")
_STOP_SECONDS = 0.05


def built_site():
    """Return the folder of the site, built again if its sources changed."""
    _FOLDER.parent.mkdir(exist_ok=True)
    with FileLock(_FOLDER.with_suffix(".lock")):
        if _is_stale():
            # Few runs need the build's tools, which are slow to load.
            from tools.site.__main__ import build

            build(_FOLDER)
    return _FOLDER


def _is_stale():
    written_last = _FOLDER / ".nojekyll"
    built_at = written_last.stat().st_mtime if written_last.exists() else 0
    return any(
        path.stat().st_mtime > built_at
        for pattern in _SOURCES
        for path in ROOT.glob(pattern)
        if "__pycache__" not in path.parts and path.is_file()
    )


class StaticHost:
    """Serves `folder`, which may be changed, at `url`, with no special headers.

    `requests` has each address that was asked for, and `strays` those that are
    no file of the site. A browser context that is given `proxy` sends here what
    it or its workers ask of any other origin, so those are strays too.
    """

    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.requests, self.strays = [], []
        self.start()
        # Browsers allow service workers on loopback, as they do on https.
        address = f"127.0.0.1:{self.port}"
        self.url = f"http://{address}{PATH}"
        self.proxy = {"server": f"http://{address}", "bypass": address}

    def start(self):
        """Start, on the same port as before if there was a before."""
        self._server = _Listener(
            ("127.0.0.1", self.port), partial(_Handler, self)
        )
        self.port = self._server.server_port
        serve = partial(self._server.serve_forever, _STOP_SECONDS)
        threading.Thread(target=serve, daemon=True).start()
        self.is_running = True

    def stop(self):
        """Refuse every connection from now on."""
        self._server.shutdown()
        self._server.server_close()
        self.is_running = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def wait_until_kept(tab):
    """Wait until the browser has all of the site, and needs no host."""
    until(lambda: tab.evaluate("Boolean(navigator.serviceWorker.controller)"))


class _Listener(ThreadingHTTPServer):
    # A page asks for a hundred modules at once.
    request_queue_size = 128


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *connection):
        self._host = host
        super().__init__(*connection, directory=host.folder)

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            # The tab closed in the middle of a download.
            return

    def send_head(self):
        if self.path.startswith(PATH):
            return super().send_head()
        return self.send_error(HTTPStatus.NOT_FOUND)

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(PATH))

    def log_request(self, code="-", size="-"):
        self._host.requests.append(self.path)
        if code >= HTTPStatus.BAD_REQUEST:
            self._host.strays.append(self.path)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site_folder():
    """Return the built site. A test that changes it must make a copy."""
    return built_site()


@pytest.fixture
def static_host(site_folder):
    """Return a host: `screen(url=static_host.url, service_workers="allow")`."""
    with StaticHost(site_folder) as host:
        yield host
