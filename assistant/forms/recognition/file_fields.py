"""A page's file fields, and which document each one asks for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from playwright.async_api import Frame

from assistant.browser.fields import as_label, is_starred
from assistant.browser.script import call
from assistant.browser.snapshot import Control
from assistant.forms.recognition.page_phrases import PHRASES
from assistant.memory.documents import mentions_document


@dataclass(frozen=True)
class FileSlot:
    frame: Frame
    id: str
    names: tuple[str, ...]
    """From the closest words to the farthest."""
    required: bool
    held: bool

    @property
    def label(self) -> str:
        """Many are labelled only "Attach"."""
        telling = (name for name in self.names if not _is_bare(name))
        return as_label(next(telling, None) or next(iter(self.names), "File"))

    @property
    def control(self) -> Control:
        return Control(self.frame, self.id, "file", self.label)


async def slots_in(frames: Iterable[Frame]) -> list[FileSlot]:
    slots = []
    for frame in frames:
        for found in await call(frame, "fileFields"):
            *written, identifier = found["names"]
            above = found["above"] if all(map(_is_bare, written)) else ""
            names = tuple(filter(None, (*written, above, identifier)))
            if all(map(_is_bare, names)) and found["heading"]:
                names = (*names, found["heading"])
            required = found["required"] or any(map(is_starred, names))
            slots.append(FileSlot(frame, found["id"], names, required, found["held"]))
    return slots


def slot_for(name: str, slots: Sequence[FileSlot]) -> FileSlot | None:
    """Of two that ask for a CV, one may only read it to fill in the form."""
    asking = [slot for slot in slots if mentions_document(slot.label, name)]
    return min(
        asking, key=lambda slot: (PHRASES.mentions(" ".join(slot.names), "autofill"), not slot.required), default=None
    )


def _is_bare(name: str) -> bool:
    return not PHRASES.without(name, "choose_file", "file_words")
