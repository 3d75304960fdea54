"""The applications and their errands, as each folder's errands.toml gives them.

A folder's kept_aside.toml holds errands that the assistant is not developed against. Do not read it while working on
the assistant. It takes the login and the storage from errands.toml, if there is one.
"""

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
    In each, * stands for any text. An errand with no plain steps is only given to a model.
    The errands of one `batch` run in order on the same data, and each batch starts from fresh data.
    """

    name: str
    words: str
    start: str
    looking: str = ""
    changing: str = ""
    gains: list[str] = field(default_factory=list)
    loses: list[str] = field(default_factory=list)
    answer: str = "*"
    batch: int = 1

    @property
    def has_steps(self) -> bool:
        return bool(self.looking or self.changing)


@dataclass(frozen=True)
class Application:
    name: str
    storage: Storage
    errands: list[Errand]
    batch_storage: dict[int, Storage] = field(default_factory=dict)
    """For a batch whose errands are judged by other facts."""
    login_page: str = ""
    login: str = ""

    @property
    def script(self) -> Path:
        return HERE / self.name / "app.sh"


def names(kept_aside: bool = False) -> list[str]:
    file = "kept_aside.toml" if kept_aside else "errands.toml"
    return sorted(path.parent.name for path in HERE.glob(f"*/{file}"))


def load(name: str, kept_aside: bool = False) -> Application:
    data = {}
    if name in names():
        data |= tomllib.loads((HERE / name / "errands.toml").read_text("utf-8"))
    if kept_aside:
        data |= tomllib.loads((HERE / name / "kept_aside.toml").read_text("utf-8"))
    storage = Storage(**data.pop("storage"))
    data["batch_storage"] = {int(batch): Storage(**own) for batch, own in data.pop("batch_storage", {}).items()}
    errands = [Errand(**errand) for errand in data.pop("errand")]
    return Application(name, storage, errands, **data)
