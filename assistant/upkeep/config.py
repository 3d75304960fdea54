"""Changing a profile's `config.toml` for the user."""

import tomlkit

from assistant.paths import Profile
from assistant.settings import Settings
from assistant.store.routines import write_whole


def save_setting(profile: Profile, name: str, value: str) -> None:
    """The rest of the file stays as it was written, comments included. A file with a fault is left alone."""
    Settings.load(profile)
    document = tomlkit.parse(profile.config.read_text(encoding="utf-8-sig"))
    document[next((key for key in document if key.lower() == name), name)] = value
    write_whole(profile.config, tomlkit.dumps(document))
