"""A real GNOME Keyring on a private bus, and a guard that keeps every other test away from the user's own."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import keyring
import pytest
from keyring.backends import SecretService, Windows, fail

# With no service folders, this bus cannot start a password prompt or any other program.
BUS = """<busconfig>
  <type>session</type>
  <listen>unix:path={folder}/bus</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"""


@pytest.fixture(autouse=True)
def no_keyring(monkeypatch):
    choose_backend(monkeypatch, fail.Keyring())


@pytest.fixture
def real_keyring(no_keyring, keyring_bus, monkeypatch):
    """A working keyring, for this process and those that it starts."""
    use_gnome_keyring(monkeypatch, keyring_bus)


@pytest.fixture(scope="session")
def keyring_bus():
    with gnome_keyring() as address:
        yield address


class WindowsVault(Windows.WinVaultKeyring):
    """The real backend over a stand-in for Windows' store, which holds 2,560 bytes in an entry."""

    priority = 5

    def __init__(self):
        self.stored, self.reads, self.writes_left = {}, 0, float("inf")

    def _read_credential(self, target):
        self.reads += 1
        return self.stored.get(target)

    def _set_password(self, target, username, password):
        blob = password.encode("utf-16-le")
        self.writes_left -= 1
        if len(blob) > 2560 or self.writes_left < 0:
            raise OSError(1783, "The stub received bad data")
        self.stored[target] = Windows.DecodingCredential(UserName=username, CredentialBlob=blob)

    def _delete_password(self, target):
        del self.stored[target]


@pytest.fixture
def windows_keyring(no_keyring):
    keyring.set_keyring(vault := WindowsVault())
    return vault


def choose_backend(monkeypatch, backend):
    keyring.set_keyring(backend)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", f"{type(backend).__module__}.{type(backend).__name__}")


def use_gnome_keyring(monkeypatch, address):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
    choose_backend(monkeypatch, SecretService.Keyring())


@contextmanager
def private_bus():
    """Run a session bus in a throwaway home, and give the environment that leads to it."""
    _require("dbus-daemon")
    with ExitStack() as stack:
        # Not pytest's folder, whose path can be too long for a socket.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="bus-"))
        Path(folder, "bus.conf").write_text(BUS.format(folder=folder))
        environment = {"PATH": os.environ["PATH"], "HOME": folder, "XDG_RUNTIME_DIR": folder}
        bus = _start(stack, environment, "dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address")
        yield environment | {"DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip()}


@contextmanager
def gnome_keyring(*, set_up=True):
    """Run the daemon on a private bus and give its address. Unless set up, it has no login keyring."""
    _require("gnome-keyring-daemon")
    with private_bus() as environment, ExitStack() as stack:
        address = environment["DBUS_SESSION_BUS_ADDRESS"]
        unlock = ["--unlock"] if set_up else []
        daemon = _start(stack, environment, "gnome-keyring-daemon", "--foreground", "--components=secrets", *unlock)
        if set_up:
            daemon.stdin.write("throwaway")
        daemon.stdin.close()
        _wait_for_service(address, daemon)
        yield address


def _require(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def _start(stack, environment, *command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = stack.enter_context(subprocess.Popen(command, env=environment, text=True, **pipes))
    stack.callback(process.terminate)
    return process


def _wait_for_service(address, daemon):
    from jeepney.bus_messages import message_bus
    from jeepney.io.blocking import open_dbus_connection

    with open_dbus_connection(address) as connection:
        while not connection.send_and_get_reply(message_bus.NameHasOwner("org.freedesktop.secrets")).body[0]:
            assert daemon.poll() is None, "gnome-keyring-daemon stopped as it started"
            time.sleep(0.02)
