"""The list of a profile's secrets, which is needed because a keyring cannot list its entries.

It is spread over pages, `names:0`, `names:1` and so on, as an entry is small. The entry `names` counts them, and is
written last. In format 1 that entry was the whole list, and held no kinds or sites.
"""

import uuid
from collections.abc import Sequence
from typing import Any

from assistant.secrets.entries import Entries, entry_of, fits
from assistant.secrets.values import Label

_FORMAT = 2
_HEAD = "names"

_Pages = list[list[Label]]


class Index:
    """Whoever changes it holds the entries' lock."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._last_read: tuple[str, _Pages] = ("", [])
        """A revision and its pages, so that they are read again only after a change."""

    def labels(self) -> list[Label]:
        return [label for page in self._pages(self._entries.read(_HEAD)) for label in page]

    def change(self, *, add: Sequence[Label] = (), remove: Sequence[str] = ()) -> None:
        """A label takes the place of any with its name. With nothing to change, this still shows that writing works."""
        head = self._entries.read(_HEAD)
        old = self._pages(head)
        new = _changed(old, add, remove)
        stored = old if head.get("format") == _FORMAT else []
        for number, page in enumerate(new):
            if [page] != stored[number : number + 1]:
                self._entries.write(f"{_HEAD}:{number}", _page(page))
        revision = head["revision"] if stored and new == stored else uuid.uuid4().hex
        self._entries.write(_HEAD, {"format": _FORMAT, "pages": len(new), "revision": revision})
        self._last_read = (revision, new)

    def erase(self) -> None:
        number = 0
        while self._entries.read(f"{_HEAD}:{number}"):  # An interruption may have left a page that is not counted.
            number += 1
        for page in reversed(range(number)):
            self._entries.delete(f"{_HEAD}:{page}")
        self._entries.delete(_HEAD)

    def _pages(self, head: dict[str, Any]) -> _Pages:
        if head.get("format") != _FORMAT:
            secrets = filter(None, map(self._entries.read, head.get("entries", [])))
            return _changed([], [Label(one["name"], one["kind"], one["site"]) for one in secrets], ())
        revision, pages = self._last_read
        if revision != head["revision"]:
            stored = (self._entries.read(f"{_HEAD}:{number}") for number in range(head["pages"]))
            pages = [[Label(*row) for row in page.get("labels", [])] for page in stored]
            self._last_read = (head["revision"], pages)
        return pages


def _changed(pages: _Pages, add: Sequence[Label], remove: Sequence[str]) -> _Pages:
    """A label that stays never moves to another page, so an interruption between two pages cannot lose it."""
    wanted = {entry_of(label.name): label for label in add}
    gone = {entry_of(name) for name in remove}

    def stays(label: Label) -> bool:
        entry = entry_of(label.name)
        return entry not in gone and wanted.get(entry, label) == label

    changed = [list(filter(stays, page)) for page in pages]
    listed = {label for page in changed for label in page}
    for label in wanted.values():
        if label in listed:
            continue
        # The last page is the likeliest to have room.
        page = next((page for page in reversed(changed) if fits(_page([*page, label]))), None)
        if page is None:
            changed.append([label])
        else:
            page.append(label)
    return changed


def _page(labels: list[Label]) -> dict[str, object]:
    return {"format": _FORMAT, "labels": labels}
