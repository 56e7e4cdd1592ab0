"""`parlour serve`: the games in a browser."""

import socket
import threading
import webbrowser
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from parlour.console.typing_aids import command
from parlour.core.files import data_folder
from parlour.services.limits import Limits

if TYPE_CHECKING:
    from parlour.server.addresses import Address
    from parlour.server.site import Site

DEFAULT_PORT = 8000
DataDir = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="Where tables are kept.",
        show_default="your data folder",
    ),
]


def serve(
    port: Annotated[
        int,
        typer.Option(min=0, max=65535, help="The port; 0 takes a free one."),
    ] = DEFAULT_PORT,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let others on your network join.")
    ] = False,
    lan_address: Annotated[
        str | None,
        typer.Option(
            metavar="IP",
            help="As --lan, with this address in links and QR codes.",
        ),
    ] = None,
    data_dir: DataDir = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="The address that people use, behind a proxy."
        ),
    ] = None,
    private: Annotated[
        bool,
        typer.Option("--private", help="Let only invited players make games."),
    ] = False,
    push_service: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN", help="Allow turn alerts by one more push service."
        ),
    ] = None,
    max_rate: Annotated[
        int, typer.Option(min=1, help="Requests a second from one client.")
    ] = Limits.requests_a_second,
    max_misses: Annotated[
        int,
        typer.Option(min=1, help="Unknown codes a minute from one address."),
    ] = Limits.misses_a_minute,
    max_tables: Annotated[
        int, typer.Option(min=1, help="Tables in the store.")
    ] = Limits.tables,
    max_players: Annotated[
        int, typer.Option(min=1, help="Players in the store.")
    ] = Limits.players,
    max_share: Annotated[
        int,
        typer.Option(
            min=1,
            max=100,
            metavar="PERCENT",
            help="One address's share of tables, players and reviews.",
        ),
    ] = Limits.share_percent,
) -> None:
    """Serve both games to browsers, until Ctrl-C."""
    from parlour.server import process as server
    from parlour.server.addresses import choose_address, lan_addresses

    addresses = []
    if lan or lan_address is not None:
        addresses = lan_addresses()
        lan_address = choose_address(addresses, lan_address)
    announce = partial(_announce, addresses=addresses)
    allowed = Limits(
        requests_a_second=max_rate,
        misses_a_minute=max_misses,
        tables=max_tables,
        share_percent=max_share,
        players=max_players,
        is_private=private,
        push_services=tuple(push_service or ()),
    )
    folder = data_dir or data_folder()
    server.run(folder, port, lan_address, public_url, allowed, announce)


def serve_and_open() -> None:
    """Serve on this machine alone, and open the page in a browser."""
    from parlour.server import process as server

    def ready(site: "Site") -> None:
        _announce(site)
        # Some browsers hold their caller until they close.
        threading.Thread(
            target=webbrowser.open, args=[site.own_url], daemon=True
        ).start()

    # A browser keeps its seats by port, so the usual one is worth trying.
    port = DEFAULT_PORT if _is_free(DEFAULT_PORT) else 0
    server.run(data_folder(), port, None, None, Limits(), ready)


def _is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def _announce(site: "Site", addresses: Sequence["Address"] = ()) -> None:
    from parlour.cli.qr import print_qr

    print(f"Parlour is at {site.own_url}")
    if site.shared_url is None:
        again = f"{command('parlour')} serve --lan"
        print(f"To let phones on your network join, run: {again}")
    else:
        print(f"Others can join at {site.shared_url}")
        print_qr(site.shared_url)
    others = [address for address in addresses if address.ip != site.lan]
    if others and site.public_url is None:
        print("If others cannot connect, start again with one of these:")
        for address in others:
            print(f"  --lan-address {address.ip:<15}  {address.adapter}")
    print("Press Ctrl-C to stop. Every move is kept.", flush=True)
