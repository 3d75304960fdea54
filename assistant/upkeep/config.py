"""Changing a profile's `config.toml` for the user."""

import tomlkit

from assistant.disk import write_whole
from assistant.paths import Profile
from assistant.settings import Settings
from assistant.user_files import read_text


def save_setting(profile: Profile, name: str, value: str) -> None:
    """The rest of the file stays as it was written, comments included. A file with a fault is left alone."""
    Settings.load(profile)
    document = tomlkit.parse(read_text(profile.config))
    document[next((key for key in document if key.lower() == name), name)] = value
    write_whole(profile.config, tomlkit.dumps(document))
