"""Whose each contact card is: the user's own, another person's or a company's."""

import re
from collections import Counter
from collections.abc import Sequence

from assistant.language.keys import meaning_of
from assistant.memory.files.cards import Card
from assistant.memory.files.findings import Findings, plain_key
from assistant.memory.record import Memory
from assistant.text import folded
from assistant.user_files import UnreadableError

_TELLING_DIGITS = 9  # The end of a phone number, which is the same with or without its country.


def add_cards(
    findings: Findings, cards: Sequence[Card], known: Sequence[Memory], *, are_contacts: bool = False
) -> None:
    """Unless the format says that they `are_contacts`, a single card may just be a list of the user's details."""
    if not cards:
        raise UnreadableError("it holds no contact")
    cards = _each_once(cards)
    known = [fact for fact in known if not fact.person]
    own = _users_card(cards, known, findings.notes)
    if own and are_contacts and _is_barely_named(own, known) and not _shares_a_way_to_reach(own, known):
        own = None
    namesakes: Counter[str] = Counter()
    for card in cards:
        pairs = list(card.pairs(is_users=card is own))
        if card is own:
            findings.notes.append(f"{card.place} was taken as your own details.")
        elif owner := _owner(card):
            namesakes[folded(owner)] += 1
            if namesakes[folded(owner)] > 1:
                owner = f"{owner} ({namesakes[folded(owner)]})"
                findings.notes.append(f"{card.place} has the name of an earlier one, and was kept as {owner}.")
            elif len(cards) == 1:
                findings.notes.append(f"{card.place} was taken as the details of {owner}, and not as yours.")
            pairs = [(f"{owner}'s {plain_key(key)}", value) for key, value in pairs]
        elif pairs:
            findings.notes.append(f"{card.place} was skipped. It does not say whose details these are.")
            continue
        for key, value in pairs:
            findings.add_pair(card.place, key, value)


def _each_once(cards: Sequence[Card]) -> list[Card]:
    """Two exports joined end to end repeat their cards."""
    first: dict[str, Card] = {}
    for card in cards:
        first.setdefault(repr(card.details), card)
    return list(first.values())


def _users_card(cards: Sequence[Card], known: Sequence[Memory], notes: list[str]) -> Card | None:
    """The person who bears the user's name, or who is alone in the file and contradicts no name."""
    own_name = _own_name(known)
    if len(cards) == 1:
        mine, theirs = set(own_name.split()), set(folded(_name(cards[0].kinds)).split())
        return cards[0] if _could_be_user(cards[0]) and (mine <= theirs or theirs <= mine) else None
    named = [card for card in cards if own_name and folded(_name(card.kinds)) == own_name and _could_be_user(card)]
    if len(named) < 2:
        return next(iter(named), None)
    for card in named:
        if _shares_a_way_to_reach(card, known):
            return card
    notes.append(
        "Several cards bear your name, and none has an email or phone known as yours, so none was taken as you."
    )
    return None


def _own_name(known: Sequence[Memory]) -> str:
    return folded(_name({fact.kind: fact.value or "" for fact in known if not fact.label}))


def _is_barely_named(card: Card, known: Sequence[Memory]) -> bool:
    """An address book's "Dana" need not be Dana Whitlock, nor a card with no name."""
    return len(folded(_name(card.kinds)).split()) < min(len(_own_name(known).split()), 2)


def _shares_a_way_to_reach(card: Card, known: Sequence[Memory]) -> bool:
    ways = {_comparable(fact.value or "") for fact in known if fact.kind in ("email", "tel")}
    return any(_comparable(value) in ways for detail in card.details for value in detail.parts.values())


def _could_be_user(card: Card) -> bool:
    name, company = folded(_name(card.kinds)), folded(card.kinds.get("organization", ""))
    is_company = card.is_company or (company and name in ("", company))
    is_relative = meaning_of(name).person and not meaning_of(name).topic  # Such as "Mum".
    return not is_company and not is_relative


def _owner(card: Card) -> str:
    kinds = card.kinds
    return _name(kinds) or kinds.get("organization") or kinds.get("nickname") or kinds.get("email") or ""


def _name(kinds: dict[str | None, str]) -> str:
    parts = [kinds[part] for part in ("given-name", "family-name") if part in kinds]
    return " ".join(parts) if len(parts) == 2 else kinds.get("name") or "".join(parts)


def _comparable(email_or_phone: str) -> str:
    if "@" in email_or_phone:
        return email_or_phone.strip().lower()
    return re.sub(r"\D", "", email_or_phone)[-_TELLING_DIGITS:]
