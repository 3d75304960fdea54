"""A notification service on a real, private D-Bus, which keeps what it is asked to show."""

import os
import sys
from contextlib import asynccontextmanager

import pytest

from tests.support.keyring import private_bus


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    """No test notifies on the developer's own."""
    if "DBUS_SESSION_BUS_ADDRESS" in os.environ:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={os.devnull}")


@pytest.fixture(scope="session")
def desktop_bus():
    """It outlives the tests, since Chrome ends with the bus that it started on."""
    if sys.platform != "linux":
        pytest.skip("Only Linux notifies over D-Bus.")
    with private_bus() as environment:
        yield environment["DBUS_SESSION_BUS_ADDRESS"]


@pytest.fixture
async def desktop(no_desktop, desktop_bus, monkeypatch):
    """The notifications that have arrived."""
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", desktop_bus)
    async with notification_service(desktop_bus) as shown:
        yield shown


@asynccontextmanager
async def notification_service(address):
    from dbus_fast.aio import MessageBus
    from dbus_fast.service import ServiceInterface, method

    shown = []

    class Notifications(ServiceInterface):
        """The annotations are D-Bus signatures."""

        @method()
        def Notify(self, app: "s", id: "u", icon: "s", title: "s", body: "s", actions: "as", hints: "a{sv}", ms: "i") -> "u":  # noqa: F722, F821  # fmt: skip
            shown.append(f"{title}: {body}")
            return len(shown)

        @method()
        def GetCapabilities(self) -> "as":  # noqa: F722
            return ["body", "body-markup"]

        @method()
        def GetServerInformation(self) -> "ssss":  # noqa: F821
            return ["test", "test", "1", "1.2"]

    bus = await MessageBus(bus_address=address).connect()
    bus.export("/org/freedesktop/Notifications", Notifications("org.freedesktop.Notifications"))
    await bus.request_name("org.freedesktop.Notifications")
    try:
        yield shown
    finally:
        await bus.release_name("org.freedesktop.Notifications")
        bus.disconnect()
