"""Finds the addresses at which a phone on the same network may reach this machine."""

import re
from ipaddress import IPv4Interface

import ifaddr
import psutil

# Adapters of containers, virtual machines and tunnels have private addresses too, which no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|u?tun|tap|wg|zt)|virtual|vmware|vpn|tunnel|zerotier", re.I
)


def home_addresses() -> list[str]:
    """The likeliest comes first. The default route is no guide, since a VPN takes it over."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    # On Windows an address has its connection's name, such as "Ethernet 2", and the adapter its maker's.
    found = [
        (_doubts(adapter.nice_name, address), str(address.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
        and entry.nice_name not in down
        and _is_local(address := IPv4Interface((entry.ip, entry.network_prefix)))
    ]
    return list(dict.fromkeys(address for _, address in sorted(found)))


def _doubts(adapter: str, address: IPv4Interface) -> tuple[int, bool]:
    """A name alone can mislead, because Hyper-V also puts the real network on a virtual adapter."""
    # A tunnel's network has room for no other device. A virtual machine's host is its network's router.
    is_alone_or_router = int(address.ip) - int(address.network.network_address) <= 1
    signs = bool(_VIRTUAL.search(adapter)), is_alone_or_router, not address.ip.is_private
    return sum(signs), not str(address).startswith("192.168.")


def _is_local(address: IPv4Interface) -> bool:
    """A public address would offer the page to the whole internet."""
    return not (address.ip.is_global or address.ip.is_loopback or address.ip.is_link_local)
