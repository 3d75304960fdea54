"""Keys that are named as on Windows and Linux, and do something else on a Mac."""

import sys

# There Control+A goes to the start of the line.
_ON_A_MAC = {
    "Control+a": "Meta+a",
    "Control+c": "Meta+c",
    "Control+v": "Meta+v",
    "Control+x": "Meta+x",
    "Control+y": "Shift+Meta+z",
    "Control+z": "Meta+z",
    "Control+Shift+z": "Shift+Meta+z",
}
LINE_START = "Meta+ArrowLeft" if sys.platform == "darwin" else "Home"  # A Mac's Home only scrolls.


def for_this_system(combination: str) -> str:
    """The keys that do here what these do elsewhere."""
    return _ON_A_MAC.get(combination, combination) if sys.platform == "darwin" else combination
