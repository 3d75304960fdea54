"""Contact cards, from any format, and whether each is the user's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.language.keys import meaning_of
from assistant.memory.files.findings import Findings, UnreadableError, plain_key
from assistant.memory.record import Memory
from assistant.text import folded, printable


@dataclass(frozen=True)
class Card:
    place: str
    details: list[tuple[str, str]]
    """Keys and their values."""

    @property
    def kinds(self) -> dict[str | None, str]:
        """The first value of each kind."""
        meanings = ((meaning_of(plain_key(key)), value.strip()) for key, value in reversed(self.details))
        return {meaning.kind: printable(value) for meaning, value in meanings if value and not meaning.person}


def add_cards(findings: Findings, cards: Sequence[Card], known: Sequence[Memory]) -> None:
    """A card is the user's if it bears their name, or is alone and contradicts no name. Others are other people."""
    own_name = folded(_name({fact.kind: fact.value or "" for fact in known if not fact.person and not fact.label}))
    for card in cards:
        kinds = card.kinds
        name = _name(kinds)
        is_alone = len(cards) == 1
        is_named_so = bool(name) and folded(name) == own_name
        mine, theirs = {*own_name.split()}, {*folded(name).split()}
        if is_named_so or (is_alone and (mine <= theirs or theirs <= mine)):
            owner = ""
            findings.notes.append(f"{card.place} was taken as your own details.")
        elif owner := name or kinds.get("organization") or kinds.get("nickname") or kinds.get("email") or "":
            if is_alone:
                findings.notes.append(f"{card.place} was taken as the details of {owner}, which is not your name.")
        elif any(value.strip() for _, value in card.details):
            findings.notes.append(f"{card.place} was skipped. It does not say whose details these are.")
            continue
        for key, value in card.details:
            findings.add_pair(card.place, f"{owner}'s {plain_key(key)}" if owner else key, value)
    if not cards:
        raise UnreadableError("it holds no contact")


def _name(kinds: dict[str | None, str]) -> str:
    parts = [kinds[part] for part in ("given-name", "family-name") if part in kinds]
    return " ".join(parts) if len(parts) == 2 else kinds.get("name") or "".join(parts)
