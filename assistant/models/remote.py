"""Telling whether a model is off this machine, which only an explicit setting allows."""

import ipaddress
import re

from assistant.errors import ModelError

CLOUD = "Ollama's cloud"


class RemoteModelError(ModelError):
    """The model is off this machine, and the settings do not allow that."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def remote_place(host: str, model: str) -> str:
    """Where prompts would go, as far as the names tell. Empty for this machine."""
    if re.search(r"[:-]cloud$", model, re.IGNORECASE):
        return CLOUD
    return "" if is_loopback(host) else host


def require_consent(place: str, *, given: bool) -> None:
    if place and not given:
        raise RemoteModelError(
            f"That model runs at {place}, so your pages and memories would leave this machine.",
            "Choose a local one, or allow it with the setting allow_remote_models = true.",
        )
