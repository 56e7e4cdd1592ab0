"""`parlour serve`: the games in a browser."""

import contextlib
import difflib
import os
import shlex
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from parlour.console.typing_aids import command
from parlour.core.errors import BadInput
from parlour.core.files import data_folder
from parlour.core.text import quote
from parlour.services.limits import Limits

if TYPE_CHECKING:
    from parlour.server.addresses import Address
    from parlour.server.process import Network
    from parlour.server.site import Site

DEFAULT_PORT = 8000
_LOCAL_PROXIES = ("127.0.0.1", "::1")
_PRIVATE = "PARLOUR_PRIVATE"
# A name this like that one is a slip, as PARLOUR_PRIVAT or PARLOR_PRIVATE is.
_SLIP_LIKENESS = 0.85


def _variable(flag: str) -> str:
    name = flag.removeprefix("--").partition("/")[0]
    return f"PARLOUR_{name.upper().replace('-', '_')}"


def _setting(flag: str, text: str, **details: Any) -> Any:
    """Return an option that an environment variable can also give."""
    return typer.Option(flag, envvar=_variable(flag), help=text, **details)


DataDir = Annotated[
    Path | None,
    _setting(
        "--data-dir",
        "Where tables are kept.",
        metavar="DIR",
        show_default="your data folder",
    ),
]


def serve(
    port: Annotated[
        int,
        _setting("--port", "The port; 0 takes a free one.", min=0, max=65535),
    ] = DEFAULT_PORT,
    host: Annotated[
        str | None,
        _setting(
            "--host",
            "The IP address to listen on; 0.0.0.0 or :: for all.",
            metavar="ADDRESS",
            show_default="127.0.0.1",
        ),
    ] = None,
    lan: Annotated[
        bool, _setting("--lan", "Let others on your network join.")
    ] = False,
    lan_address: Annotated[
        str | None,
        _setting(
            "--lan-address",
            "As --lan, with this address in links and QR codes.",
            metavar="IP",
        ),
    ] = None,
    data_dir: DataDir = None,
    public_url: Annotated[
        str | None,
        _setting(
            "--public-url",
            "The address that people use, behind a proxy.",
            metavar="URL",
        ),
    ] = None,
    proxy_address: Annotated[
        list[str] | None,
        _setting(
            "--proxy-address",
            "The proxy's IP address or network, from which alone "
            "X-Forwarded-For is believed. Repeat it for more.",
            metavar="ADDRESS",
            show_default="loopback, with --public-url",
        ),
    ] = None,
    private: Annotated[
        bool | None,
        _setting(
            "--private/--no-private",
            "Let only invited players make games.",
            show_default="as this data folder was last served",
        ),
    ] = None,
    push_service: Annotated[
        list[str] | None,
        _setting(
            "--push-service",
            "Allow turn alerts by one more push service.",
            metavar="ORIGIN",
        ),
    ] = None,
    max_rate: Annotated[
        int, _setting("--max-rate", "Requests a second from one client.", min=1)
    ] = Limits.requests_a_second,
    max_misses: Annotated[
        int,
        _setting(
            "--max-misses", "Unknown codes a minute from one address.", min=1
        ),
    ] = Limits.misses_a_minute,
    max_tables: Annotated[
        int, _setting("--max-tables", "Tables in the store.", min=1)
    ] = Limits.tables,
    max_players: Annotated[
        int, _setting("--max-players", "Players in the store.", min=1)
    ] = Limits.players,
    max_share: Annotated[
        int,
        _setting(
            "--max-share",
            "One address's share of tables, players and reviews.",
            min=1,
            max=100,
            metavar="PERCENT",
        ),
    ] = Limits.share_percent,
) -> None:
    """Serve both games to browsers, until Ctrl-C."""
    from parlour.server.addresses import choose_address, lan_addresses
    from parlour.server.site import Site, check_public_url
    from parlour.services.alerts.endpoints import PushServices

    if not private:
        _check_meant_to_be_open()
    if public_url is not None:
        with _blaming("--public-url"):
            check_public_url(public_url)
    wants_lan = lan or lan_address is not None
    with _blaming("--host"):
        host = _listening_address(host, wants_lan)
    with _blaming("--proxy-address"):
        usual = _LOCAL_PROXIES if public_url else ()
        proxies = list(map(_proxy_network, proxy_address or usual))
    addresses: list[Address] = []
    if wants_lan:
        addresses = lan_addresses()
        with _blaming("--lan" if lan_address is None else "--lan-address"):
            lan_address = choose_address(addresses, lan_address)
    elif public_url is None:
        addresses = _addresses_within(host)
        lan_address = addresses[0].ip if addresses else None
    with _blaming("--push-service"):
        # The services check these too, but only once the store is upgraded.
        PushServices(push_service or ())
    allowed = Limits(
        requests_a_second=max_rate,
        misses_a_minute=max_misses,
        tables=max_tables,
        share_percent=max_share,
        players=max_players,
        is_private=bool(private),
        push_services=tuple(push_service or ()),
    )
    announce = partial(_announce, addresses=addresses, data_dir=data_dir)
    site = Site(port, lan_address, public_url, host)
    folder = data_dir or data_folder()
    _run(folder, site, proxies, allowed, announce, may_open=private is False)


def serve_and_open() -> None:
    """Serve on this machine alone, and open the page in a browser."""
    from parlour.server.site import Site

    def ready(site: Site, allowed: Limits) -> None:
        _announce(site, allowed)
        # Some browsers hold their caller until they close.
        threading.Thread(
            target=webbrowser.open, args=[site.own_url], daemon=True
        ).start()

    # A browser keeps its seats by port, so the usual one is worth trying.
    port = DEFAULT_PORT if _is_free(DEFAULT_PORT) else 0
    _run(data_folder(), Site(port), [], Limits(), ready)


def _run(
    folder: Path,
    wanted: "Site",
    proxies: Sequence["Network"],
    allowed: Limits,
    announce: Callable[["Site", Limits], None],
    may_open: bool = False,
) -> None:
    from parlour.cli.server_log import server_log
    from parlour.server import process

    def ready(site: "Site", in_force: Limits) -> None:
        # Programs read the address from the first line, so the log waits.
        announce(site, in_force)
        log.begin()

    with server_log() as log:
        process.run(folder, wanted, proxies, allowed, ready, may_open)


@contextlib.contextmanager
def _blaming(flag: str) -> Iterator[None]:
    """Add to a BadInput that passes the names of the setting at fault."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{error} Check {flag} or {_variable(flag)}.") from None


def _check_meant_to_be_open() -> None:
    """Raise BadInput if the environment holds a failed try at privacy."""
    # Typer takes an empty variable as one that is not set.
    if _PRIVATE in os.environ and not os.environ[_PRIVATE].strip():
        raise BadInput(f"{_PRIVATE} is empty; set it to 1 or 0.")
    for name in os.environ.keys() - {_PRIVATE}:
        likeness = difflib.SequenceMatcher(None, name.upper(), _PRIVATE).ratio()
        if likeness >= _SLIP_LIKENESS:
            raise BadInput(f"{quote(name)} is no setting; write {_PRIVATE}.")


def _listening_address(host: str | None, wants_lan: bool) -> str:
    from parlour.server.site import EVERY_ADDRESS, LOOPBACK

    if host is None:
        return EVERY_ADDRESS if wants_lan else LOOPBACK
    try:
        address = ip_address(host)
    except ValueError:
        raise BadInput(
            f"{quote(host)} is no IP address; write one like 127.0.0.1 or ::1."
        ) from None
    if wants_lan and not address.is_unspecified:
        raise BadInput(f"--lan listens on every address, not only {address}.")
    return str(address)


def _proxy_network(text: str) -> "Network":
    try:
        network = ip_network(text)
    except ValueError:
        raise BadInput(
            f"{quote(text)} is no IP address or network; write one like "
            "10.0.0.2 or 10.0.0.0/24."
        ) from None
    if network.network_address.is_unspecified:
        raise BadInput(
            f"{quote(text)} is no proxy's address; name only your proxy, or "
            "visitors could forge their addresses."
        )
    return network


def _addresses_within(host: str) -> list["Address"]:
    """Return where other devices can reach a server that listens on `host`."""
    from parlour.server.addresses import Address, lan_addresses

    address = ip_address(host)
    if address.is_unspecified:
        return lan_addresses()
    return [] if address.is_loopback else [Address(host, adapter="")]


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def _invite_command(data_dir: Path | None) -> str:
    inviting = f"{command('parlour')} invite"
    if data_dir is None:
        return inviting
    folder = str(data_dir)
    quoted = f'"{folder}"' if os.name == "nt" else shlex.quote(folder)
    return f"{inviting} --data-dir {quoted}"


def _announce(
    site: "Site",
    allowed: Limits,
    addresses: Sequence["Address"] = (),
    data_dir: Path | None = None,
) -> None:
    from parlour.cli.qr import print_qr

    is_watched = sys.stdout.isatty()
    print(f"Parlour is at {site.own_url}")
    if site.shared_url is not None:
        print(f"Others can join at {site.shared_url}")
        print_qr(site.shared_url)
    elif is_watched:
        again = f"{command('parlour')} serve --lan"
        print(f"To let phones on your network join, run: {again}")
    others = [address for address in addresses if address.ip != site.lan]
    if others and site.public_url is None:
        print("If others cannot connect, start again with one of these:")
        for address in others:
            print(f"  --lan-address {address.ip:<15}  {address.adapter}")
    if allowed.is_private:
        inviting = _invite_command(data_dir)
        print(f"This server is private. To invite someone, run: {inviting}")
    if is_watched:
        print("Press Ctrl-C to stop. Every move is kept.")
    sys.stdout.flush()
