"""Telling a machine with no network from a site that is not there, without sending anything."""

import ipaddress
import socket

import psutil

NO_NETWORK = "This machine is not connected to a network."
_SIGNS = ("NAME_NOT_RESOLVED", "NAME_RESOLUTION_FAILED", "ADDRESS_UNREACHABLE", "PROXY_CONNECTION_FAILED")


def is_for_lack_of_network(failure: str) -> bool:
    """Whether that is why Chrome gave this error, which it does not always say itself."""
    return "INTERNET_DISCONNECTED" in failure or (any(sign in failure for sign in _SIGNS) and not _has_network())


def _has_network() -> bool:
    """Whether any connected interface has an address from which another machine could be reached."""
    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = (
        ipaddress.ip_address(each.address)
        for name, given in psutil.net_if_addrs().items()
        for each in given
        if name in connected and each.family in (socket.AF_INET, socket.AF_INET6)
    )
    return any(not (address.is_loopback or address.is_link_local) for address in addresses)
