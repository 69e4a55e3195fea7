"""The adapters here are made up, and no socket is opened."""

from ipaddress import IPv4Interface
from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from assistant.desktop.network import home_addresses

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"


@pytest.fixture
def plug_in(monkeypatch):
    """As on Windows, only an adapter's description says what it is, and its state goes by another name."""
    adapters, states = [], {}
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    def add(description, text, is_up=True):
        name, address = f"Ethernet {len(adapters)}", IPv4Interface(text)
        ips = [
            ifaddr.IP(("fe80::1", 0, 0), 64, name),
            ifaddr.IP(str(address.ip), address.network.prefixlen, name),
        ]
        adapters.append(ifaddr.Adapter("{0}", description, ips))
        states[name] = SimpleNamespace(isup=is_up)
        return str(address.ip)

    return add


@pytest.mark.parametrize("home", ["192.168.68.20/22", "10.9.0.20/24"])
@pytest.mark.parametrize(
    "other",
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1/24"),
        ("bridge100", "192.168.64.1/24"),
        ("NordLynx Tunnel", "10.5.0.2/16"),
        ("nordlynx", "10.5.0.2/32"),
        ("tailscale0", "100.101.102.103/32"),
        ("TAP-Windows Adapter V9", "10.8.0.6/24"),
        ("lxdbr0", "10.1.2.1/24"),
    ],
    ids=lambda other: other[0],
)
def test_the_wifi_comes_before_a_virtual_network_which_is_still_offered(plug_in, home, other):
    second, first = plug_in(*other), plug_in(WIFI, home)
    assert home_addresses() == [first, second]


def test_the_real_network_is_found_among_hyper_vs_switches(plug_in):
    plug_in("Hyper-V Virtual Ethernet Adapter", "192.168.16.1/20")
    real = plug_in("Hyper-V Virtual Ethernet Adapter #2", "192.168.178.20/24")
    assert home_addresses()[0] == real


def test_an_address_that_is_public_unplugged_or_only_this_machines_is_never_offered(plug_in):
    for address in ("11.22.33.44/24", "127.0.0.1/8", "169.254.3.4/16"):
        plug_in(WIFI, address)
    plug_in(WIFI, "192.168.1.20/24", is_up=False)
    assert home_addresses() == []
