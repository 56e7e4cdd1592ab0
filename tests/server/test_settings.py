"""The settings of `parlour serve`, by flag and by environment variable."""

import re
import socket

import httpx
import pytest

from parlour.cli import serve, typer_commands
from parlour.core.errors import BadInput
from parlour.server import process
from tests.support.server import Server, parlour

COMMAND = typer_commands.command(serve.serve)


@pytest.fixture
def start(monkeypatch):
    """Return a function that gives what a start would serve with."""

    def run(folder, site, proxies, allowed, on_ready, may_open):
        on_ready(site, allowed)
        given.append((folder, site, list(map(str, proxies)), allowed))

    def starting(*flags, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        with pytest.raises(SystemExit) as ended:
            COMMAND.main(flags, "parlour serve")
        return given.pop() if ended.value.code == 0 else None

    given = []
    monkeypatch.setattr(process, "run", run)
    return starting


def test_the_help_names_a_variable_for_every_flag():
    shown = parlour("serve", "--help").stdout
    flags = set(re.findall(r"^  --([a-z-]+)", shown, re.MULTILINE))
    variables = {
        name.lower().replace("_", "-")
        for name in re.findall(r"PARLOUR_(\w+)", shown)
    }
    assert flags - {"version", "help"} == variables
    assert {"host", "private", "data-dir"} <= variables
    assert "PARLOUR_DATA_DIR" in parlour("backup", "--help").stdout


def test_variables_give_the_settings_and_a_flag_wins(start, tmp_path, capsys):
    folder, site, proxies, allowed = start(
        "--port=81",
        PARLOUR_PORT="80",
        PARLOUR_HOST="0.0.0.0",
        PARLOUR_PRIVATE="1",
        PARLOUR_DATA_DIR=str(tmp_path),
        PARLOUR_PUBLIC_URL="https://example.org",
        PARLOUR_PROXY_ADDRESS="192.0.2.1 2001:db8::/64",
    )
    assert (folder, site.host, site.port) == (tmp_path, "0.0.0.0", 81)
    assert proxies == ["192.0.2.1/32", "2001:db8::/64"]
    assert allowed.is_private
    first, shared, private = capsys.readouterr().out.splitlines()
    assert first == "Parlour is at http://127.0.0.1:81/"
    assert shared == "Others can join at https://example.org/"
    assert private.startswith("This server is private.")
    assert private.endswith(f"parlour invite --data-dir {tmp_path}")


def test_only_a_public_url_makes_loopback_a_proxy(start):
    assert start()[2] == []
    behind = start("--public-url=https://example.org")
    assert behind[2] == ["127.0.0.1/32", "::1/128"]


@pytest.mark.parametrize(
    ("name", "value"),
    [("PARLOUR_PORT", "eighty"), ("PARLOUR_PRIVATE", "ture")],
)
def test_a_value_of_the_wrong_type_names_its_variable(
    name, value, start, capsys
):
    assert start(**{name: value}) is None
    assert name in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARLOUR_PRIVATE", ""),
        ("PARLOUR_PRIVATE", " "),
        ("PARLOUR_PRIVAT", "1"),
        ("PARLOR_PRIVATE", "1"),
        ("PARLOUR_HOST", "kitchen"),
        ("PARLOUR_PUBLIC_URL", "example.org"),
        ("PARLOUR_LAN_ADDRESS", "kitchen"),
        ("PARLOUR_PUSH_SERVICE", "push.example.org"),
        ("PARLOUR_PROXY_ADDRESS", "*"),
        ("PARLOUR_PROXY_ADDRESS", "0.0.0.0/0"),
        ("PARLOUR_PROXY_ADDRESS", "192.0.2.1/8"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(name, value, start):
    with pytest.raises(BadInput, match=name):
        start(**{name: value})


def test_the_whole_network_and_one_address_cannot_both_be_had(start):
    with pytest.raises(BadInput, match="every address, not only ::1"):
        start("--lan", "--host=::1")


def test_links_lead_to_the_one_address_that_it_listens_on(start):
    assert start("--host=192.0.2.7")[1].shared_url == "http://192.0.2.7:8000/"
    assert start("--host=127.0.0.2")[1].shared_url is None


def test_it_can_listen_everywhere_before_there_is_a_network(start, monkeypatch):
    monkeypatch.setattr("ifaddr.get_adapters", list)
    site = start("--host=0.0.0.0")[1]
    assert site.shared_url is None
    assert site.answers_to("192.0.2.7:8000")


def _has_address(address):
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        socket.create_server((address, 0), family=family).close()
    except OSError:
        return False
    return True


@pytest.mark.skipif(not _has_address("::1"), reason="There is no IPv6.")
def test_it_listens_on_an_ipv6_address(tmp_path):
    with Server(tmp_path, "--host", "::1") as server:
        assert server.url == f"http://[::1]:{server.port}"
        link = server.table().call("/invite", 0).json()["link"]
        assert link.startswith(f"{server.url}/#")


@pytest.mark.skipif(not _has_address("127.0.0.2"), reason="Loopback is small.")
def test_only_the_named_proxy_can_say_where_a_visitor_is(tmp_path, monkeypatch):
    def visitors_told_apart(sender):
        """Say whether one visitor's guesses leave another visitor free."""
        transport = httpx.HTTPTransport(local_address=sender)
        with httpx.Client(transport=transport, trust_env=False) as client:
            answers = [
                client.get(
                    f"{server.url}/api/tables/GUESSED",
                    headers={"X-Forwarded-For": visitor},
                ).status_code
                for visitor in ["192.0.2.1"] * 11 + ["192.0.2.2"]
            ]
        assert answers[:11] == [404] * 10 + [429]
        return answers[-1] == 404

    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "*")
    flags = "--public-url=https://example.org", "--proxy-address=127.0.0.2/31"
    with Server(tmp_path, *flags, "--max-misses=1") as server:
        assert not visitors_told_apart("127.0.0.1")
        assert visitors_told_apart("127.0.0.3")
