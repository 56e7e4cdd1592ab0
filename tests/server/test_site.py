"""Where the server listens, and the names and links that are its own."""

import socket

import psutil
import pytest

from parlour.server.process import listen
from parlour.server.site import Site


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == "LISTEN"] == [
        "127.0.0.1"
    ]


def test_lan_asks_for_every_interface(monkeypatch):
    asked = []

    def create_server(address, backlog):
        asked.append(address)
        return socket.socket()

    monkeypatch.setattr(socket, "create_server", create_server)
    listen(8000, lan=True).close()
    assert asked == [("0.0.0.0", 8000)]


@pytest.mark.parametrize(
    ("host", "alone", "on_lan"),
    [
        ("localhost:8000", True, True),
        ("[::1]:8000", True, True),
        ("192.168.1.5:8000", False, True),
        ("Kitchen.local:8000", False, True),
        ("elsewhere.example", False, False),
        ("localhost.example", False, False),
        ("localhost@elsewhere.example", False, False),
        ("", False, False),
    ],
)
def test_the_names_that_it_answers_to(host, alone, on_lan):
    assert Site(8000).answers_to(host) is alone
    assert Site(8000, "192.168.1.5").answers_to(host) is on_lan


def test_links_use_the_address_that_guests_can_reach():
    assert Site(1).link_base("localhost:1") == "http://localhost:1/"
    assert Site(1, "10.0.0.7").link_base("localhost:1") == "http://10.0.0.7:1/"
    behind = Site(1, None, "https://example.org:443/games")
    assert behind.link_base("localhost:1") == "https://example.org:443/games/"
    assert behind.trusts("https://example.org", "localhost:1")


def test_a_guest_passes_on_the_address_that_worked_for_them():
    site = Site(1, "10.0.0.7")
    assert site.link_base("kitchen.local:1") == "http://kitchen.local:1/"


def test_without_a_public_url_only_the_host_itself_is_trusted():
    assert Site(1).trusts("http://LOCALHOST:1", "localhost:1")
    for origin in ("://", "", "null", "https://localhost:1"):
        assert not Site(1).trusts(origin, "localhost:1")
