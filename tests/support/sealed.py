"""A network namespace that leads nowhere, and a record of everything that tried to leave it.

Run as a script, this is the namespace's first process: it lays the network, runs one command, and writes the record.
"""

import ipaddress
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest

SITE = "shop.example.com"
"""A name for loopback inside the namespace. Chrome spares a local address some of what it does on a real site."""
HAS_IPV6 = Path("/proc/net/if_inet6").exists()

_UNSHARE = ["unshare", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
_PRIVATE_FILES = {
    "resolv.conf": "nameserver 127.0.0.1\n",
    "nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns\n",
    "hosts": f"127.0.0.1 localhost {socket.gethostname()} {SITE}\n::1 localhost\n",
}
# A packet for any address then shows on loopback, and ends there.
_LOOPBACK = ["link set lo up", "route add local default dev lo"]
_LOOPBACK_6 = ["-6 route add local default dev lo"] if HAS_IPV6 else []
# Chrome holds some traffic back until the machine has a cable. This one has both of its ends in the namespace.
_CABLE = [
    "link add eth0 type veth peer name eth1",
    "address add 192.0.2.1/24 dev eth0",
    "link set eth0 up",
    "link set eth1 up",
]
_DESTINATIONS = {0x0800: slice(16, 20), 0x86DD: slice(24, 40)}
"""Where a packet's header has it, for IPv4 and IPv6."""
_NO_SUCH_NAME = b"\x81\x83\x00\x01\x00\x00\x00\x00\x00\x00"


@dataclass(frozen=True)
class Ended:
    code: int
    output: str
    reached_for: set[str]
    """Every name that was looked up, and every outside address that a packet was sent to."""


def run_sealed(command, folder, *, cable=False, environment=None):
    has_tools = shutil.which("unshare") and shutil.which("ip")
    if not has_tools or subprocess.run([*_UNSHARE, "true"], capture_output=True).returncode:
        reason = "This needs Linux's unshare and ip, and the right to make namespaces."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    # A proxy would be told the names that the record is to hold.
    inherited = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    done = subprocess.run(
        [*_UNSHARE, sys.executable, "-P", __file__, folder, "cable" if cable else "loopback", *command],
        env=inherited | (environment or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    record = folder / "reached-for.json"
    assert record.exists(), done.stdout
    return Ended(done.returncode, done.stdout, set(json.loads(record.read_text())))


def _answer_lookups(server, reached_for):
    while True:
        query, asker = server.recvfrom(4096)
        labels, at = [], 12
        while length := query[at]:
            labels.append(query[at + 1 : at + 1 + length].decode())
            at += 1 + length
        reached_for.add(".".join(labels))
        server.sendto(query[:2] + _NO_SUCH_NAME + query[12 : at + 5], asker)


def _watch_packets(tap, reached_for):
    while True:
        header, (_, protocol, *_) = tap.recvfrom(40)
        if not (destination := ipaddress.ip_address(header[_DESTINATIONS[protocol]])).is_loopback:
            reached_for.add(str(destination))


def _first_process(folder, network, *command):
    assert os.getpid() == 1, "Outside a namespace of its own, this would change the machine's network."
    for name, text in _PRIVATE_FILES.items():
        Path(folder, name).write_text(text)
        subprocess.run(["mount", "--bind", Path(folder, name), f"/etc/{name}"], check=True)
    for step in [*_LOOPBACK, *_LOOPBACK_6, *(_CABLE if network == "cable" else [])]:
        subprocess.run(["ip", *step.split()], check=True)
    reached_for = set()
    server = socket.socket(type=socket.SOCK_DGRAM)
    server.bind(("127.0.0.1", 53))
    threading.Thread(target=_answer_lookups, args=(server, reached_for), daemon=True).start()
    for protocol in _DESTINATIONS:
        tap = socket.socket(socket.AF_PACKET, socket.SOCK_DGRAM)
        tap.bind(("lo", protocol))
        threading.Thread(target=_watch_packets, args=(tap, reached_for), daemon=True).start()
    code = subprocess.call(command)
    Path(folder, "reached-for.json").write_text(json.dumps(sorted(reached_for)))
    return code


if __name__ == "__main__":
    sys.exit(_first_process(*sys.argv[1:]))
