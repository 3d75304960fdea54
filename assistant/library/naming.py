"""Questions that name what to look in: "what does my lease say about pets?"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from urllib.parse import urlsplit

from assistant.browser.relevance import similarities
from assistant.library.shelves import Item
from assistant.models.embeddings import Embedder
from assistant.text import words

_LEAST_LIKENESS = 0.45
_NAME = r"(?:(?P<whose>my|our|the) )?(?P<name>[^,?]{1,60}?)"
_WAYS = [
    re.compile(rf"(?:please,? |(?:can|could) you |tell me )*{way}[\s?.!]*", re.IGNORECASE)
    for way in (
        rf"what (?:does |do |did )?{_NAME} (?:says?|states?|have to say) (?:about|on|regarding) (?P<topic>.+?)",
        rf"(?:does|do|did) {_NAME} (?:say (?:anything|something) about|mention|talk about) (?P<topic>.+?)",
        rf"(?:is there anything|what is there|what(?: is|['’]s)) in {_NAME} (?:about|on) (?P<topic>.+?)",
        rf"according to {_NAME}, (?P<topic>.+?)",
        rf"(?P<topic>.+?),? according to {_NAME}",
    )
]
_FILLERS = frozenset(words("i saved page pages article file files document documents doc library reading"))


@dataclass(frozen=True)
class Pointed:
    name: str
    topic: str
    is_own: bool
    """It was "my lease", which no site would know, and not "the BBC"."""


def pointed(question: str) -> Pointed | None:
    for way in _WAYS:
        if found := way.fullmatch(" ".join(question.split())):
            return Pointed(found["name"], found["topic"], (found["whose"] or "").lower() in ("my", "our"))
    return None


def _means_everything(name: str) -> bool:
    """As "library" and "saved pages" do. "The page" is the one that is open."""
    return {*words(name)} <= _FILLERS and bool({*words(name)} & {"saved", "library", "files", "documents"})


def called(name: str, items: Sequence[Item]) -> list[Item]:
    """The items with those words in their title, file name or address."""
    if _means_everything(name):
        return list(items)
    if not (wanted := _singular(set(words(name)) - _FILLERS)):
        return []
    return [item for item in items if wanted <= _singular(set(words(f"{item.title} {_short_source(item)}")))]


def meant_by(name: str, items: Sequence[Item], embedder: Embedder) -> list[Item]:
    """The item whose title is nearest in meaning, if it is near."""
    if not (items and embedder.available):
        return []
    likeness = similarities(name, [item.title for item in items], range(len(items)), embedder)
    nearest = max(likeness, key=likeness.__getitem__)
    return [items[nearest]] if likeness[nearest] >= _LEAST_LIKENESS else []


def _short_source(item: Item) -> str:
    address = urlsplit(item.source) if item.source.startswith("http") else None
    return f"{address.hostname} {address.path}" if address else PurePath(item.source).name


def _singular(some: set[str]) -> set[str]:
    return {word.removesuffix("s") for word in some}
