"""A push service on loopback, and browsers that subscribe to it."""

import json
import os
import threading
import time
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid.utils import b64urlencode

from tests.support.server import database, until

HANG = "hang"


# A browser would subscribe at its maker's service, so the page is given this
# subscription instead. It lasts over a reload, as a real one does.
_SUBSCRIBING = """json => {
    if (!window.PushManager) return;
    const made = () => localStorage.subscribed ? {
        ...json,
        toJSON: () => json,
        unsubscribe: async () => delete localStorage.subscribed,
    } : null;
    PushManager.prototype.getSubscription = async () => made();
    PushManager.prototype.subscribe = async () => {
        localStorage.subscribed = true;
        return made();
    };
}"""


class Post(NamedTuple):
    headers: dict
    body: bytes
    at: float


class PushService(ThreadingHTTPServer):
    """Keeps what is posted to each path, and answers as it is told to."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.posts = defaultdict(list)
        # For each path: the statuses to give before 201, or HANG.
        self.answers = defaultdict(list)
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(
            target=self.serve_forever, args=[0.05], daemon=True
        ).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        answers = self.server.answers[self.path]
        status = answers.pop(0) if answers else 201
        post = Post(dict(self.headers), body, time.time())
        self.server.posts[self.path].append(post)
        if status == HANG:
            self.server.closing.wait()
            return
        self.send_response(status)
        self.send_header("Location", f"{self.server.origin}/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


def subscription_at(endpoint, key=None, secret=None):
    """Return what a browser's `toJSON()` gives, with new keys or given ones."""
    key = key or ec.generate_private_key(ec.SECP256R1())
    point = key.public_key().public_bytes(
        serialization.Encoding.X962,
        serialization.PublicFormat.UncompressedPoint,
    )
    keys = {"p256dh": point, "auth": secret or os.urandom(16)}
    return {
        "endpoint": endpoint,
        "expirationTime": None,
        "keys": {name: b64urlencode(raw) for name, raw in keys.items()},
    }


class Browser:
    """One subscription, with the keys that open what is sent to it."""

    def __init__(self, service, *answers):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._secret = os.urandom(16)
        path = f"/push/{os.urandom(8).hex()}"
        self.posts = service.posts[path]
        service.answers[path] += answers
        self.endpoint = service.origin + path
        self.subscription = subscription_at(
            self.endpoint, self._key, self._secret
        )
        self._read = 0

    def subscribe(self, server, *players):
        for token in players:
            response = server.me(token, "/push", self.subscription)
            assert response.status_code == 204, response.text
        return self

    def stand_in_for(self, context):
        """Be the subscription that a browser context's pages get."""
        subscription = json.dumps(self.subscription)
        context.add_init_script(f"({_SUBSCRIBING})({subscription})")
        return self

    def devices(self, server):
        """Count the players whom the server alerts here."""
        query = "SELECT count(*) FROM subscriptions WHERE endpoint = ?"
        with database(server.folder) as db:
            return db.execute(query, [self.endpoint]).fetchone()[0]

    def open(self, post):
        text = http_ece.decrypt(
            post.body, private_key=self._key, auth_secret=self._secret
        )
        return json.loads(text)

    def next_alert(self, server=None):
        """Wait for one more alert. Given its server, skip any pause."""

        def has_come():
            if server:
                self._hurry(server)
            return len(self.posts) > self._read

        until(has_come)
        self._read += 1
        return self.open(self.posts[self._read - 1])

    def waiting(self, server, column="kind"):
        """Return a column of each alert that the store holds for this one."""
        query = (
            f"SELECT {column} FROM alerts JOIN subscriptions ON "
            "subscriptions.id = subscription WHERE endpoint = ? "
            "ORDER BY alerts.id"
        )
        with database(server.folder) as db:
            return [value for (value,) in db.execute(query, [self.endpoint])]

    def _hurry(self, server):
        with database(server.folder) as db:
            db.execute(
                "UPDATE alerts SET due = 0 WHERE due > 0 AND subscription IN "
                "(SELECT id FROM subscriptions WHERE endpoint = ?)",
                [self.endpoint],
            )
