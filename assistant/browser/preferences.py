"""The preferences file of a Chrome that is not running, and what the assistant sets in it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from assistant.disk import write_whole

SAFE_BROWSING = "safebrowsing.enabled"

_ALWAYS: dict[str, object] = {
    # Chrome fetches the pages that a site asks it to preload without showing them to the gate.
    "net.network_prediction_options": 2,
    "signin.allowed_on_next_startup": False,
}
_AT_FIRST: dict[str, object] = {
    SAFE_BROWSING: False,
    "alternate_error_pages.enabled": False,  # After a failed lookup it would try Google's name servers.
    "browser.enable_spellchecking": False,
    "spellcheck.dictionaries": [],
    "spellcheck.dictionary": "",
    "profile.password_manager_leak_detection": False,
    "search.suggest_enabled": False,
    "translate.enabled": False,
}


def quieten(folder: Path) -> None:
    """Keep Chrome from talking to its maker, except for what the user has switched on in its settings."""
    preferences = _read(_file(folder))
    unchosen = {name: value for name, value in _AT_FIRST.items() if _look_up(preferences, name) is None}
    set_preferences(folder, unchosen | _ALWAYS)


def preference(folder: Path, name: str) -> object:
    """None where it is not set. On Windows and macOS, Chrome keeps some in a second file, which it signs."""
    signed = _look_up(_read(folder / "Default" / "Secure Preferences"), name)
    return _look_up(_read(_file(folder)), name) if signed is None else signed


def set_preferences(folder: Path, values: Mapping[str, object]) -> None:
    """Each is named by its path, with dots. None unsets it."""
    preferences = _read(_file(folder))
    changed = {name: value for name, value in values.items() if _look_up(preferences, name) != value}
    for name, value in changed.items():
        *groups, last = name.split(".")
        group = preferences
        for step in groups:
            if not isinstance(group.get(step), dict):
                group[step] = {}
            group = group[step]
        if value is None:
            del group[last]
        else:
            group[last] = value
    if changed:
        write_whole(_file(folder), json.dumps(preferences))


def _file(folder: Path) -> Path:
    return folder / "Default" / "Preferences"


def _look_up(preferences: object, name: str) -> object:
    for step in name.split("."):
        if not isinstance(preferences, dict):
            return None
        preferences = preferences.get(step)
    return preferences


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError, TypeError):  # Chrome, too, starts afresh from a damaged file.
        return {}
