"""Telling a machine with no network from a site that is not there, without sending anything."""

import ipaddress
import socket

import psutil


def has_network() -> bool:
    """Whether any connected interface has an address from which another machine could be reached."""
    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = (
        ipaddress.ip_address(each.address)
        for name, given in psutil.net_if_addrs().items()
        for each in given
        if name in connected and each.family in (socket.AF_INET, socket.AF_INET6)
    )
    return any(not (address.is_loopback or address.is_link_local) for address in addresses)
