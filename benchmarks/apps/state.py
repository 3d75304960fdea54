"""What an application has stored, as a line of text for each fact. It is read from its files, not from its pages."""

from __future__ import annotations

import email
import email.policy
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

Facts = Counter[str]


@dataclass(frozen=True)
class Storage:
    database: str = ""
    attached: list[str] = field(default_factory=list)
    """Further databases that the queries read."""
    queries: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    """Patterns of paths."""
    maildirs: list[str] = field(default_factory=list)
    incidental: list[str] = field(default_factory=list)
    """Carts and mere views: facts that may change unasked."""
    tidy: str = ""
    """SQL that clears what an unfinished errand leaves in the next one's way."""

    def facts(self, folder: Path) -> Facts:
        facts = Facts()
        for query in self.queries:
            with self._connect(folder) as database:
                facts.update(_line(*row) for row in database.execute(query))
        for pattern in self.files:
            facts.update(_file(path, folder) for path in folder.glob(pattern))
        for name in self.maildirs:
            facts.update(_letters(folder / name))
        return facts

    def tidy_up(self, folder: Path) -> None:
        if self.tidy:
            with self._connect(folder) as database:
                database.executescript(self.tidy)

    def _connect(self, folder: Path) -> closing[sqlite3.Connection]:
        main, *others = (f"{(folder / name).as_uri()}?mode=rw" for name in [self.database, *self.attached])
        database = sqlite3.connect(main, uri=True, timeout=30)
        for number, other in enumerate(others):
            database.execute("attach ? as ?", (other, f"attached{number}"))
        return closing(database)


def missing(patterns: list[str], facts: Facts) -> list[str]:
    """The patterns that are not met by exactly one fact. A mail that was sent twice is a failure too."""
    return [pattern for pattern in patterns if sum(fnmatchcase(fact, pattern) for fact in facts.elements()) != 1]


def unforeseen(patterns: list[str], facts: Facts) -> list[str]:
    return [fact for fact in facts if not any(fnmatchcase(fact, pattern) for pattern in patterns)]


def _line(*parts: object) -> str:
    return " | ".join(str(part).replace("\r\n", "\n").strip() for part in parts if part not in (None, ""))


def _file(path: Path, folder: Path) -> str:
    content = "folder" if path.is_dir() else path.read_text("utf-8", "replace")
    return _line(path.relative_to(folder).as_posix(), content)


def _letters(maildir: Path) -> Iterator[str]:
    for path in [*maildir.glob("new/*"), *maildir.glob("cur/*")]:
        letter = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        body = letter.get_body(("plain", "html"))
        attached = [part.get_filename() for part in letter.iter_attachments()]
        yield _line(maildir.name, letter["To"], letter["Subject"], body.get_content() if body else "", *attached)
        flags = path.name.partition(":2,")[2]
        for flag, meaning in [("S", "read"), ("F", "flagged")]:
            if flag in flags:
                yield _line(meaning, letter["Subject"])
