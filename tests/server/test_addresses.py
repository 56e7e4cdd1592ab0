"""Which of this machine's addresses goes into links and QR codes."""

import ifaddr
import pytest

from parlour.cli import serve
from parlour.core.errors import BadInput
from parlour.server import addresses, process
from parlour.server.addresses import choose_address, lan_addresses


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Return a function that gives this machine adapters, by name."""
    monkeypatch.setattr(addresses, "_LINUX_ADAPTERS", tmp_path)

    def fit(named):
        adapters = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
            for name, ip in ({"lo": "127.0.0.1"} | named).items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return fit


def chosen(wanted=None):
    return choose_address(lan_addresses(), wanted)


@pytest.mark.parametrize(
    "virtual",
    [
        "docker0",
        "br-3f2a9c1d",
        "virbr0",
        "vboxnet0",
        "vmnet8",
        "wg0",
        "tailscale0",
        "bridge100",
        "utun4",
        "VirtualBox Host-Only Ethernet Adapter",
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter",
        "Microsoft Wi-Fi Direct Virtual Adapter #2",
        "WireGuard Tunnel",
        "Tailscale Tunnel",
        "TAP-Windows Adapter V9",
    ],
)
def test_a_real_adapter_beats_a_virtual_one_with_a_likelier_address(
    virtual, machine
):
    for real in (
        "wlp3s0",
        "br0",
        "en0",
        "Intel(R) Wi-Fi 6 AX201 160MHz",
        "Microsoft Hyper-V Network Adapter",
    ):
        machine({virtual: "192.168.56.2", real: "10.0.0.7"})
        assert chosen() == "10.0.0.7"


@pytest.mark.parametrize(
    ("worse", "better"),
    [
        ("169.254.3.4", "100.64.0.9"),
        ("192.168.56.1", "10.0.0.7"),
        ("100.64.0.9", "10.0.0.7"),
        ("10.0.0.7", "192.168.1.5"),
    ],
)
def test_between_like_adapters_the_address_decides(worse, better, machine):
    machine({"en0": worse, "en1": better})
    assert chosen() == better


def test_linux_is_asked_which_adapter_is_connected_hardware(machine, tmp_path):
    for name, state in {"home": "unknown", "eth0": "down", "wl0": "up"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "operstate").write_text(f"{state}\n")
    (tmp_path / "eth0/device").mkdir()
    (tmp_path / "wl0/device").mkdir()
    machine({"home": "192.168.9.2", "eth0": "192.168.1.5", "wl0": "10.0.0.7"})
    assert chosen() == "10.0.0.7"


def test_loopback_and_ipv6_are_no_network(machine):
    machine({"eth0": ("fe80::1", 0, 0)})
    with pytest.raises(BadInput, match="no network"):
        chosen()


@pytest.mark.parametrize("wanted", ["10.0.0.8", "127.0.0.1", "kitchen", ""])
def test_an_address_that_is_not_ours_is_refused(wanted, machine):
    machine({"eth0": "10.0.0.7"})
    with pytest.raises(BadInput, match=r"It has 10\.0\.0\.7 \(eth0\)"):
        chosen(wanted)


@pytest.mark.parametrize(
    ("flags", "shared", "other"),
    [
        ({"lan": True}, "10.0.0.7", "10.8.0.2"),
        ({"host": "0.0.0.0"}, "10.0.0.7", "10.8.0.2"),
        ({"lan_address": "10.8.0.2"}, "10.8.0.2", "10.0.0.7"),
    ],
)
def test_the_host_sees_the_other_addresses_and_can_pick_one(
    flags, shared, other, machine, monkeypatch, capsys
):
    def run(folder, site, proxies, allowed, on_ready, may_open):
        assert site.host == "0.0.0.0"
        on_ready(site, allowed)

    monkeypatch.setattr(process, "run", run)
    machine({"wg0": "10.8.0.2", "eth0": "10.0.0.7"})
    serve.serve(**flags)
    said = capsys.readouterr().out
    assert f"Others can join at http://{shared}:8000/" in said
    assert f"--lan-address {other}" in said
    assert f"--lan-address {shared}" not in said
