"""Names that Windows keeps for devices, such as CON and NUL, or cannot hold at all."""

import re

MARK = "+"
"""Follows such a name on disk. No profile, routine or document has it in its own name."""

_DEVICE = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?=\.|\Z)", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]|[. ]\Z')


def fit_for_windows(name: str) -> str:
    """The name of one file or folder, changed only if it must be: "con.toml" is "con+.toml"."""
    name = _FORBIDDEN.sub("_", name)
    return f"{device[0]}{MARK}{name[device.end() :]}" if (device := _DEVICE.match(name)) else name
