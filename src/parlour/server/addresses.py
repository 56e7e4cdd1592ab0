"""This machine's addresses, ranked by how likely a phone is to reach them.

They come from the system's list of adapters; nothing is sent anywhere.
"""

import re
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

import ifaddr

from parlour.core.errors import BadInput
from parlour.core.text import quote

# How the names of virtual adapters start on Linux and macOS.
_VIRTUAL_NAME = re.compile(
    r"docker|podman|br-|veth|cni|flannel|lx[cd]br|incusbr"  # Containers.
    r"|virbr|vboxnet|vme?net|vnic|bridge1\d\d"  # Virtual machines.
    r"|u?tun|tap|wg|tailscale|zt|feth|ipsec|ppp"  # Tunnels.
)
# Windows gives a description instead. The "Hyper-V Network Adapter" of a guest
# system is its real one, so Hyper-V's own are known by the word "Virtual".
_VIRTUAL_DESCRIPTION = re.compile(
    r"virtual|vmware|vpn|tunnel|wireguard|wintun|tap-|tailscale|zerotier"
    r"|hamachi|loopback",
    re.IGNORECASE,
)
_LINUX_ADAPTERS = Path("/sys/class/net")


class Address(NamedTuple):
    """An address of this machine, and the adapter that has it."""

    ip: str
    adapter: str

    def __str__(self) -> str:
        return f"{self.ip} ({self.adapter})"


def lan_addresses() -> list[Address]:
    """Return every address but loopback, the likeliest first."""
    found = [
        Address(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        # An IPv6 address comes as a tuple.
        if isinstance(each.ip, str) and not IPv4Address(each.ip).is_loopback
    ]
    return sorted(found, key=_drawbacks)


def choose_address(addresses: list[Address], wanted: str | None) -> str:
    """Return `wanted`, or else the first address; raise BadInput if neither."""
    if not addresses:
        raise BadInput("This machine is on no network, so --lan cannot work.")
    if wanted is None:
        return addresses[0].ip
    if any(address.ip == wanted for address in addresses):
        return wanted
    raise BadInput(
        f"{quote(wanted)} is not an address of this machine on a network. "
        f"It has {', '.join(map(str, addresses))}."
    )


def _drawbacks(address: Address) -> tuple[bool, ...]:
    """Return what counts against an address, the weightiest first."""
    ip = IPv4Address(address.ip)
    return (
        # An adapter gives itself such an address when it finds no network.
        ip.is_link_local,
        _has_virtual_name(address.adapter),
        not _is_connected_hardware(address.adapter),
        # At home this is the router's, so the network is likely one that this
        # machine runs for its virtual machines.
        address.ip.endswith(".1"),
        not ip.is_private,
        # Most home routers use this range, and most tunnels another.
        not address.ip.startswith("192.168."),
    )


def _has_virtual_name(adapter: str) -> bool:
    return bool(
        _VIRTUAL_NAME.match(adapter) or _VIRTUAL_DESCRIPTION.search(adapter)
    )


def _is_connected_hardware(adapter: str) -> bool:
    """Ask Linux, where a tunnel can have any name; elsewhere say False."""
    folder = _LINUX_ADAPTERS / adapter
    try:
        state = (folder / "operstate").read_text().strip()
    except OSError:
        return False
    return state != "down" and (folder / "device").exists()
