"""The addresses by which a server is reached, and those that it refuses."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

from parlour.core.errors import BadInput
from parlour.core.text import quote

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_PUBLIC_URL = re.compile(
    rf"https?://{_HOST.pattern}(/[\w.~-]+)*/?", re.A | re.I
)
# No stranger can own a name that ends so, and point it at this machine.
_HOME_NAMES = (".local", ".lan", ".home.arpa", ".internal")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")


@dataclass(frozen=True)
class Site:
    """Where a server stands."""

    port: int
    # This machine's address on its network, if the server listens there.
    lan: str | None = None
    # What people type to reach it, if a proxy or a name stands in front.
    public_url: str | None = None

    @property
    def prefix(self) -> str:
        """The path of the public URL, with no slash at its end."""
        return urlsplit(self.public_url or "").path.rstrip("/")

    @property
    def own_url(self) -> str:
        """The address for a browser on this machine."""
        return f"http://127.0.0.1:{self.port}/"

    @property
    def shared_url(self) -> str | None:
        """The address for other devices, if they can reach the server."""
        if self.public_url:
            return self.public_url.rstrip("/") + "/"
        return self.lan and f"http://{self.lan}:{self.port}/"

    def link_base(self, host: str) -> str:
        """Return the address that a visitor to `host` should pass on."""
        if self.public_url or _is_loopback(_name(host)):
            return self.shared_url or f"http://{host}/"
        return f"http://{host}/"

    def answers_to(self, host: str) -> bool:
        """Say whether a Host header is ours, and not a rebound name."""
        name = _name(host)
        if not name:
            return False
        if _is_loopback(name) or name == urlsplit(self.public_url).hostname:
            return True
        at_home = "." not in name or name.endswith(_HOME_NAMES)
        return bool(self.lan) and (at_home or _address(name) is not None)

    def trusts(self, origin: str, host: str) -> bool:
        """Say whether a page from `origin` is this server's own."""
        public = urlsplit((self.public_url or "").lower())
        usual_port = ":443" if public.scheme == "https" else ":80"
        named = f"{public.scheme}://{public.netloc.removesuffix(usual_port)}"
        ours = [f"http://{host.lower()}", *[named] * bool(self.public_url)]
        return origin.lower() in ours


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


def lan_address() -> str:
    """Return this machine's likeliest address on a home network."""
    found = [
        (
            adapter.nice_name.startswith(_VIRTUAL_ADAPTERS),
            address.is_link_local,
            not address.is_private,
            not str(address).startswith("192.168."),
            str(address),
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (address := ipaddress.ip_address(each.ip)).is_loopback
    ]
    if not found:
        raise BadInput("This machine is on no network, so --lan cannot work.")
    return min(found)[-1]


def _name(host: str) -> str:
    match = _HOST.fullmatch(host.lower())
    return (match[1] or match[2]) if match else ""


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"
