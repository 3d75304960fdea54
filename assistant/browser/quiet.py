"""What keeps Chrome from talking to its maker, and the preferences file in which some of that is set.

Chrome heeds only the last --disable-features, and Playwright needs its own, so nothing here may use that flag.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from assistant.disk import write_whole

# For services with no switch. Chrome refuses this port before it opens a socket.
_NOWHERE = "https://127.0.0.1:1"

QUIET_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    f"--autofill-server-url={_NOWHERE}",  # It would be sent a signature of every form that is opened.
    f"--component-updater=url-source={_NOWHERE}",
    f"--gaia-url={_NOWHERE}",
    f"--gcm-checkin-url={_NOWHERE}",
)
QUIET_PREFERENCES: dict[str, object] = {
    # Chrome fetches the pages that a site asks it to preload without showing them to the gate.
    "net.network_prediction_options": 2,
    "alternate_error_pages.enabled": False,  # After a failed lookup it would try Google's name servers.
    "browser.enable_spellchecking": False,
    "spellcheck.dictionaries": [],
    "spellcheck.dictionary": "",
    "profile.password_manager_leak_detection": False,
    "safebrowsing.enabled": False,
    "search.suggest_enabled": False,
    "signin.allowed_on_next_startup": False,
    "translate.enabled": False,
}


def set_preferences(folder: Path, values: Mapping[str, object]) -> None:
    """Set preferences, each named "group.name", in the folder of a Chrome that is not running."""
    path = folder / "Default" / "Preferences"
    preferences = _read(path)
    wanted = dict(preferences)
    for dotted, value in values.items():
        group, name = dotted.split(".")
        wanted[group] = (known if isinstance(known := wanted.get(group), dict) else {}) | {name: value}
    if wanted != preferences:
        write_whole(path, json.dumps(wanted))


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    except (FileNotFoundError, ValueError, TypeError):  # Chrome, too, starts afresh from a damaged file.
        return {}
