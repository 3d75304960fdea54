"""The parts of a `config.toml` that must not travel: keys, and what names one machine's programs and folders."""

import re
from collections.abc import MutableMapping
from pathlib import Path, PureWindowsPath
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from assistant.errors import InputError
from assistant.user_files import read_text

_KEY = re.compile(r"api[_ -]?key", re.IGNORECASE)
_COMMENTED_KEY = re.compile(rf"#[^\"'\n]*{_KEY.pattern}[\"']?\s*[=:].*", re.IGNORECASE)
_LOGIN_IN_ADDRESS = re.compile(r"(?<=://)[^/\s\"']+@|(?<=[\"'])[^/\s\"':]+:[^/\s\"']+@")
# Even where they would work, the first runs a program that a backup names, and the others share a browser's cookies.
_OF_ONE_MACHINE = ("browser_executable", "browser_folder", "attach")
_MAY_BE_FOLDERS = ("embedding_model", "reranker_model", "voice_model")


def without_keys(config: Path) -> str:
    """No key is ever read from this file, but one may have been written there all the same."""
    document = _parsed(config)
    _drop_keys(document)
    return _LOGIN_IN_ADDRESS.sub("", _COMMENTED_KEY.sub("", tomlkit.dumps(document)))


def fit_to_this_machine(config: Path) -> list[str]:
    """Turn the settings of the other machine into comments, and return their names."""
    document = _parsed(config)
    foreign = {name: value for name, value in document.unwrap().items() if _is_foreign(name.lower(), value)}
    for name in foreign:
        del document[name]
    if foreign:
        notes = ["Set on the machine that made the backup:", *tomlkit.dumps(foreign).splitlines()]
        config.write_text("".join(f"# {line}\n" for line in notes) + tomlkit.dumps(document), encoding="utf-8")
    return list(foreign)


def _is_foreign(name: str, value: object) -> bool:
    if name in _MAY_BE_FOLDERS and (text := str(value)):
        return bool(text[0] in "~." or PureWindowsPath(text).anchor) and not Path(text).is_dir()
    return name in _OF_ONE_MACHINE


def _drop_keys(table: MutableMapping[str, Any]) -> None:
    for name in list(table):
        if _KEY.search(name):
            del table[name]
        elif isinstance(table[name], MutableMapping):
            _drop_keys(table[name])


def _parsed(config: Path) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(read_text(config))
    except TOMLKitError as error:
        raise InputError(f"{config} is not valid TOML: {error}.", "Correct it, and try again.") from None
