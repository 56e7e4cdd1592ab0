"""A real Caddy on loopback, which runs the Caddyfile that the project ships.

It makes its own certificate, installs nothing, and asks no other machine:

    url = https_url()
    with (
        Server(folder, "--public-url", url) as server,
        Caddy(other_folder, url, server.port) as caddy,
    ):
        caddy.http.get("/healthz")
"""

import os
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx

from tests.support.docs import ROOT
from tests.support.server import PATIENCE, until

CADDYFILE = ROOT / "packaging" / "Caddyfile"
# These join the file's own global options.
_ON_LOOPBACK = """
{{
	admin off
	default_bind 127.0.0.1
	http_port {http_port}
	local_certs
	ocsp_stapling off
	skip_install_trust
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def https_url():
    """Return a public URL at which Caddy can listen."""
    return f"https://localhost:{free_port()}"


def loopback_settings(folder, url, port, text=None):
    """Return Caddy's flags and environment, for `url` in front of `port`."""
    folder.mkdir(parents=True, exist_ok=True)
    before, after = (text or CADDYFILE.read_text()).split("\n{\n", 1)
    options = _ON_LOOPBACK.format(http_port=free_port())
    (folder / "Caddyfile").write_text(before + options + after)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "PARLOUR_PUBLIC_URL": url,
        "PARLOUR_UPSTREAM": f"127.0.0.1:{port}",
    }
    return ["--config", str(folder / "Caddyfile")], environment


class Caddy:
    """The `caddy` on PATH, at `url` in front of the server on `port`.

    `text` stands in for the shipped file. `trust` is an SSL context that takes
    this Caddy's certificate, and `http` a client that uses it.
    """

    def __init__(self, folder, url, port, text=None):
        flags, environment = loopback_settings(folder, url, port, text)
        self.url, self._folder = url, folder
        with (folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                ["caddy", "run", *flags], env=environment, stderr=log
            )
        try:
            self.trust = until(self._shake_hands)
        except BaseException:
            self.process.kill()
            raise
        self.http = httpx.Client(
            base_url=url, verify=self.trust, timeout=PATIENCE, trust_env=False
        )

    def log(self):
        """Return all that Caddy has logged."""
        return (self._folder / "log").read_text()

    def _shake_hands(self):
        assert self.process.poll() is None, self.log()
        url = httpx.URL(self.url)
        for root in self._folder.rglob("root.crt"):
            with suppress(OSError), socket.socket() as plain:
                trust = ssl.create_default_context(cafile=root)
                plain.connect(("127.0.0.1", url.port))
                trust.wrap_socket(plain, server_hostname=url.host).close()
                return trust
        return None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        self.process.wait(PATIENCE)
