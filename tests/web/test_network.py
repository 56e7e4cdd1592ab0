"""The page on a bad network, after sleep, and behind a proxy."""

import contextlib
import socket
import socketserver
import threading

import pytest
from playwright.sync_api import expect

from tests.support.server import HOME_NAME, UNLIMITED, Server, Table

pytestmark = pytest.mark.not_on_site("The site has no network.")
PAGE_LIMIT_BYTES = 150_000
# Sockets that look open and hear nothing, as after a phone has slept.
DEAFEN = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    this.addEventListener("message", (event) => {
      if (this.deaf) event.stopImmediatePropagation();
    });
  }
};"""


def asleep(server, screen):
    table, phone = server.table(), screen(phone=True)
    phone.page.add_init_script(DEAFEN)
    phone.page.clock.install()
    phone.sit(table, 1).at_version(2)
    expect(phone(".presence").last).to_have_text("here")
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 2)
    phone.page.evaluate("sockets.forEach(socket => socket.deaf = true)")
    table.move(0, "flip 0")
    phone.page.clock.run_for(1000)
    phone.at_version(2)
    return phone


def test_a_phone_catches_up_on_becoming_visible(server, screen):
    phone = asleep(server, screen)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.at_version(3)


def test_a_phone_catches_up_on_a_missed_heartbeat(server, screen):
    phone = asleep(server, screen)
    phone.page.clock.fast_forward(15_000)
    phone.at_version(3)


def test_it_polls_where_sockets_fail_and_shows_when_offline(server, screen):
    table, phone = server.table(), screen(phone=True)
    phone.page.route_web_socket("**/live", lambda route: route.close())
    phone.sit(table, 1).at_version(2)
    table.move(0, "flip 0")
    phone.at_version(3)
    assert table.call("/pulse").json()["connected"] == [1]
    phone.page.context.set_offline(True)
    phone.shows("Offline")
    table.move(0, "flip 1")
    phone.page.context.set_offline(False)
    phone.at_version(4)
    expect(phone(".offline")).to_have_count(0)


def test_a_move_whose_answer_is_lost_is_sent_again_and_counts_once(
    server, screen
):
    table, phone, sent = server.table(), screen(True, f"{server.url}/"), []

    def lose_the_first_answer(route):
        response = route.fetch()
        sent.append((route.request.post_data, response.status))
        route.abort() if len(sent) == 1 else route.fulfill(response=response)

    phone.page.route("**/moves?*", lose_the_first_answer)
    with phone.page.expect_response("**/moves?*"):
        phone.sit(table, 0).flip(0)
    assert sent == [(sent[0][0], 200)] * 2
    assert len(table.truth().history) == 1


def test_the_page_loads_under_150_kb_from_this_server_alone(screen):
    phone = screen(phone=True, unused=True).open()
    phone.shows("Play the computer")
    loaded = phone.page.evaluate(
        "performance.getEntries().filter(entry => 'transferSize' in entry)"
        ".map(entry => [entry.name, entry.decodedBodySize])"
    )
    assert all(name.startswith(phone.url) and size for name, size in loaded)
    assert sum(size for _, size in loaded) < PAGE_LIMIT_BYTES


class StrippingProxy(socketserver.BaseRequestHandler):
    """Passes on requests under /games, without that part of the path."""

    def handle(self):
        address = ("127.0.0.1", self.server.target)
        with socket.create_connection(address) as upstream:
            threading.Thread(
                target=self.pump, args=[upstream, self.request], daemon=True
            ).start()
            self.pump(self.request, upstream)

    def pump(self, source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if data.startswith((b"GET ", b"POST ")):
                    self.server.paths.append(data.split()[1])
                    data = data.replace(b" /games/", b" /", 1)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def test_it_works_under_a_path_behind_a_proxy(screen, tmp_path):
    proxy = socketserver.ThreadingTCPServer(("127.0.0.1", 0), StrippingProxy)
    proxy.daemon_threads, proxy.paths = True, []
    url = f"http://{HOME_NAME}:{proxy.server_address[1]}/games"
    with proxy, Server(tmp_path, *UNLIMITED, "--public-url", url) as server:
        proxy.target = server.port
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        host = screen(url=f"{url}/").open("new/pairs")
        host.page.get_by_label("Your name").fill("Host")
        host.button("Open the table").click()
        table = Table(server, host.code())
        expect(host.page.get_by_role("textbox", name="Link")).to_have_value(
            f"{url}/#{table.code}"
        )
        table.join("Guest")
        host.flip(0)
        host.at_version(3)
        assert f"/games/api/tables/{table.code}/live".encode() in proxy.paths
        assert all(path.startswith(b"/games/") for path in proxy.paths)
        # A proxy that keeps the path works as well.
        for path in ("/games", "/games/static/app/main.js", "/games/healthz"):
            assert server.http.get(path, follow_redirects=True).is_success
        proxy.shutdown()
