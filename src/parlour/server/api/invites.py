"""Links to the page, as text and as a QR code."""

from starlette.requests import HTTPConnection

from parlour.core.schema import Model
from parlour.server.api.access import guard_of, services_of
from parlour.server.guard import address_of


class Invite(Model):
    """A link to pass on."""

    link: str
    qr: list[str]
    """The link as a QR code, in rows of 0 and 1."""
    shared: bool
    """Whether other devices can reach the server."""


async def invite(connection: HTTPConnection, fragment: str) -> Invite:
    """Return the link to the page with `fragment` after its #."""
    site = guard_of(connection).site
    thread = services_of(connection).jobs.thread
    # A browser never sends what follows the #, so no log can hold a token.
    link = f"{site.link_base(connection.headers['host'])}#{fragment}"
    rows = await thread.run(address_of(connection), _draw_qr, link)
    return Invite(link=link, qr=rows, shared=site.shared_url is not None)


def _draw_qr(link: str) -> list[str]:
    # Imported late, since a browser that hosts the app has no such library.
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
