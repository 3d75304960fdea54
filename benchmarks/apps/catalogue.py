"""The applications and their errands, as each folder's errands.toml gives them."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.apps.state import Storage

HERE = Path(__file__).resolve().parent
PASSWORD = "plum-Kettle9-river"


@dataclass(frozen=True)
class Errand:
    """Its plain steps are two requests, `looking` and `changing`, so that a review in the first is known to be needless.

    `gains` and `loses` are all the facts that it must add and remove, and `answer` is what a look-up must say.
    In each, * stands for any text.
    """

    name: str
    words: str
    start: str
    looking: str = ""
    changing: str = ""
    gains: list[str] = field(default_factory=list)
    loses: list[str] = field(default_factory=list)
    answer: str = "*"


@dataclass(frozen=True)
class Application:
    name: str
    storage: Storage
    errands: list[Errand]
    login_page: str = ""
    login: str = ""

    @property
    def script(self) -> Path:
        return HERE / self.name / "app.sh"


def names() -> list[str]:
    return sorted(path.parent.name for path in HERE.glob("*/errands.toml"))


def load(name: str) -> Application:
    data = tomllib.loads((HERE / name / "errands.toml").read_text("utf-8"))
    storage = Storage(**data.pop("storage"))
    errands = [Errand(**errand) for errand in data.pop("errand")]
    return Application(name, storage, errands, **data)
