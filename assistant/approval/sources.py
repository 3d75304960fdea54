"""Where a value came from. Decisions go by the origin; the wording is only for people to read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto


class Origin(Enum):
    # The user
    REQUEST = auto()
    ANSWER = auto()
    EDIT = auto()
    LETTER = auto()
    FILE = auto()
    MEMORY = auto()
    # Secrets
    STORED_LOGIN = auto()
    LAST_LOGIN = auto()
    GENERATED = auto()
    STORED_CARD = auto()
    GIVEN_CARD = auto()
    # Not the user, and not a page
    CALLER = auto()
    DRAFTED = auto()
    CHOSEN = auto()
    ROUTINE = auto()
    RESPELLED = auto()
    CLEARED = auto()
    # A page
    HIGHLIGHTED = auto()
    TAB = auto()
    COPIED = auto()
    PREFILLED = auto()
    SITES_GUESS = auto()
    POSTED = auto()


WORDINGS = {
    Origin.REQUEST: "your request",
    Origin.ANSWER: "your answer",
    Origin.EDIT: "your edit",
    Origin.LETTER: "your letter",
    Origin.FILE: "your file",
    Origin.MEMORY: "memory: {name}",
    Origin.STORED_LOGIN: "keyring: {name}",
    Origin.LAST_LOGIN: "your last login",
    Origin.GENERATED: "generated",
    Origin.STORED_CARD: "card: {name}",
    Origin.GIVEN_CARD: "card in {basis}",
    Origin.CALLER: "the calling agent",
    Origin.DRAFTED: "drafted by the model",
    Origin.CHOSEN: "chosen by the model from {basis}",
    Origin.ROUTINE: "a saved step",
    Origin.RESPELLED: "respelled for this site",
    Origin.CLEARED: "cleared: part of your old address",
    Origin.HIGHLIGHTED: "the highlighted text",
    Origin.TAB: "the tab on {name}",
    Origin.COPIED: "copied from “{name}”",
    Origin.PREFILLED: "already in the form",
    Origin.SITES_GUESS: "the site's guess: check it",
    Origin.POSTED: "the page",
}


@dataclass(frozen=True)
class Source:
    origin: Origin
    name: str = ""
    """Which memory, login, card, site or field."""
    basis: "Source | None" = None
    """What the value was taken out of."""
    others: tuple["Source", ...] = ()
    """Where the rest came from, as when a remembered first name meets a last name from the request."""

    @property
    def parts(self) -> tuple["Source", ...]:
        return replace(self, others=()), *self.others

    def with_each_part(self, change: Callable[["Source"], "Source"]) -> "Source":
        first, *others = map(change, self.parts)
        return replace(first, others=tuple(others))

    @property
    def is_card(self) -> bool:
        return self.origin in (Origin.STORED_CARD, Origin.GIVEN_CARD)

    def __str__(self) -> str:
        return ", ".join(WORDINGS[part.origin].format(name=part.name, basis=part.basis) for part in self.parts)


def together(sources: Iterable[Source]) -> Source:
    """The source of a value that was put together from several, with one part for each origin."""
    names: dict[Origin, list[str]] = {}
    for part in dict.fromkeys(part for source in sources for part in source.parts):
        names.setdefault(part.origin, []).append(part.name)
    first, *others = (Source(origin, ", ".join(own)) for origin, own in names.items())
    return replace(first, others=tuple(others))
