"""The addresses by which a server is reached, and those that it refuses."""

import ipaddress
import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from parlour.core.errors import BadInput
from parlour.core.text import quote

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
# An IPv6 address in brackets or a name, and perhaps a port.
_HOST = re.compile(
    r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?"
)
_PUBLIC_URL = re.compile(
    rf"https?://{_HOST.pattern}(/[\w.~-]+)*/?", re.ASCII | re.IGNORECASE
)
# Names with these endings cannot be registered, so no other site can point
# one at this machine to reach it from its own pages (DNS rebinding).
_LOCAL_SUFFIXES = (".local", ".lan", ".home.arpa", ".internal")


@dataclass(frozen=True)
class Site:
    """The port and the addresses of a running server."""

    port: int
    # This machine's address on its network, if links may lead there.
    lan: str | None = None
    # What people type to reach it, if a proxy or a name stands in front.
    public_url: str | None = None
    # The address that the server listens on, which may be 0.0.0.0 or ::.
    host: str = LOOPBACK

    @property
    def prefix(self) -> str:
        """The path of the public URL, with no slash at its end."""
        return urlsplit(self.public_url or "").path.rstrip("/")

    @property
    def own_url(self) -> str:
        """The address for a browser on this machine."""
        is_everywhere = ipaddress.ip_address(self.host).is_unspecified
        return self._url_at(LOOPBACK if is_everywhere else self.host)

    @property
    def shared_url(self) -> str | None:
        """The address for other devices, if they can reach the server."""
        if self.public_url:
            return self.public_url.rstrip("/") + "/"
        if self.lan:
            return self._url_at(self.lan)
        return None

    def link_base(self, host: str) -> str:
        """Return the address that a visitor to `host` should pass on."""
        # The visitor's own address is known to work, unless it works only here.
        name = _name(host)
        is_only_here = _is_loopback(name) or name in (EVERY_ADDRESS, "::")
        if self.shared_url and (self.public_url or is_only_here):
            return self.shared_url
        return f"http://{host}/"

    def answers_to(self, host: str) -> bool:
        """Say whether a Host header names this server."""
        name = _name(host)
        if not name:
            return False
        if _is_loopback(name):
            return True
        if self.public_url and name == urlsplit(self.public_url).hostname:
            return True
        is_on_network = self.lan is not None or not _is_loopback(self.host)
        return is_on_network and _is_local(name)

    def trusts(self, origin: str, host: str) -> bool:
        """Say whether a page from `origin` is this server's own."""
        ours = [f"http://{host.lower()}"]
        if self.public_url:
            ours.append(_origin(self.public_url))
        return origin.lower() in ours

    def _url_at(self, address: str) -> str:
        host = f"[{address}]" if ":" in address else address
        return f"http://{host}:{self.port}/"


def check_public_url(url: str) -> None:
    """Raise BadInput unless `url` can be the start of every link."""
    try:
        if _PUBLIC_URL.fullmatch(url) and urlsplit(url).port != 0:
            return
    except ValueError:
        pass
    raise BadInput(
        f"{quote(url)} is no public URL; write one like "
        "https://example.org/parlour."
    )


def _origin(url: str) -> str:
    """Return the Origin header that a browser sends from a page at `url`."""
    parts = urlsplit(url.lower())
    default_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(default_port)}"


def _name(host: str) -> str:
    """Return a Host header without its port, or "" if it is malformed."""
    match = _HOST.fullmatch(host.lower())
    if match is None:
        return ""
    return match["ipv6"] or match["name"]


def _is_local(name: str) -> bool:
    """Say whether `name` is one that public DNS cannot answer for."""
    return (
        "." not in name
        or name.endswith(_LOCAL_SUFFIXES)
        or _address(name) is not None
    )


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


# Every request asks, and parsing an address is slow.
@lru_cache
def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"
