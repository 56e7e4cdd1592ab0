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


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_it_can_ask_for_every_interface(host, monkeypatch):
    asked = []

    def create_server(address, dualstack_ipv6, **_):
        asked.append((address, dualstack_ipv6))
        return socket.socket()

    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    listen(host, 8000).close()
    assert asked == [((host, 8000), host == "::")]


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
    assert Site(8000, host="::1").answers_to(host) is alone
    behind = Site(8000, None, "https://example.org", "0.0.0.0")
    assert behind.answers_to(host) is on_lan


def test_links_use_the_address_that_guests_can_reach():
    assert Site(1).link_base("localhost:1") == "http://localhost:1/"
    assert Site(1, "10.0.0.7").link_base("localhost:1") == "http://10.0.0.7:1/"
    behind = Site(1, None, "https://example.org:443/games")
    assert behind.link_base("localhost:1") == "https://example.org:443/games/"
    assert behind.trusts("https://example.org", "localhost:1")


def test_no_link_leads_to_every_address():
    site = Site(1, "10.0.0.7", host="0.0.0.0")
    assert site.own_url == "http://127.0.0.1:1/"
    assert site.link_base("0.0.0.0:1") == "http://10.0.0.7:1/"


def test_an_ipv6_address_stands_in_brackets():
    site = Site(1, "2001:db8::7", host="2001:db8::7")
    assert site.own_url == site.shared_url == "http://[2001:db8::7]:1/"


def test_a_guest_passes_on_the_address_that_worked_for_them():
    site = Site(1, "10.0.0.7")
    assert site.link_base("kitchen.local:1") == "http://kitchen.local:1/"


def test_without_a_public_url_only_the_host_itself_is_trusted():
    assert Site(1).trusts("http://LOCALHOST:1", "localhost:1")
    for origin in ("://", "", "null", "https://localhost:1"):
        assert not Site(1).trusts(origin, "localhost:1")
