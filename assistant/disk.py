"""Writing a file whole or not at all, and for the user's eyes alone."""

import os
import re
from pathlib import Path
from uuid import uuid4

from assistant.errors import StoreError

MARK = "+"
"""Follows such a name on disk. No profile, routine or document has it in its own name."""
_DEVICE = re.compile(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?=\.|\Z)", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]|[. ]\Z')


def write_new(path: Path, content: str | bytes) -> None:
    """Never replaces a file, and leaves none behind if it fails. The caller words the `OSError`."""
    data = content.encode(errors="surrogateescape") if isinstance(content, str) else content
    path.touch(mode=0o600, exist_ok=False)
    try:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def write_whole(path: Path, content: str | bytes) -> None:
    """Create or replace a file. If that fails, what it held before is still there."""
    draft = path.with_name(f".{uuid4().hex}")
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_new(draft, content)
        try:
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(
            f"{path} cannot be written: {error.strerror}.", "Check its folder and the free disk space, and try again."
        ) from error


def fit_for_windows(name: str) -> str:
    """The name of one file or folder, changed only if it must be: "con.toml" is "con+.toml"."""
    name = _FORBIDDEN.sub("_", name)
    return f"{device[0]}{MARK}{name[device.end() :]}" if (device := _DEVICE.match(name)) else name
