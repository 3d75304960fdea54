"""A contact card, from any format, and the keys under which its details are remembered."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from importlib.resources import files

from assistant.language.keys import labels_in, meaning_of, word_list
from assistant.memory.files.findings import plain_key
from assistant.text import folded, printable, words

WORDS = tomllib.loads(files(__package__).joinpath("contacts.toml").read_text(encoding="utf-8"))
UNRANKED = 101  # vCard ranks from 1 to 100.
_IDLE, _DEVICES = word_list(WORDS["idle"]), word_list(WORDS["devices"])
_LABELS = {word: label for label, names in WORDS["labels"].items() for word in word_list(names)}
_WAYS_TO_REACH = ("email", "tel", "url")
_NEVER_FILLED = ("other", "school")
_DATE = re.compile(r"(?P<year>\d{4}|-)-?(?P<month>\d\d)-?(?P<day>\d\d)(?:T.*)?")
_APPLES_NO_YEAR = "1604"


@dataclass(frozen=True)
class Detail:
    """One phone, name or date, or one whole address."""

    parts: Mapping[str, str]
    """Keys and their values. Only an address has several, in the order in which it is written."""
    label: str = ""
    """In the file's words."""
    rank: int = UNRANKED
    """The lowest is preferred."""
    is_address: bool = False

    @cached_property
    def kind(self) -> str | None:
        return "street-address" if self.is_address else meaning_of(plain_key(next(iter(self.parts)))).kind


@dataclass(frozen=True)
class Card:
    place: str
    details: Sequence[Detail]
    is_company: bool = False
    """The file says so."""

    @cached_property
    def kinds(self) -> dict[str | None, str]:
        """The first value of each kind."""
        pairs = [pair for detail in self.details for pair in detail.parts.items()]
        meanings = ((meaning_of(plain_key(key)), value.strip()) for key, value in reversed(pairs))
        return {meaning.kind: printable(value) for meaning, value in meanings if value and not meaning.person}

    def pairs(self, *, is_users: bool) -> Iterator[tuple[str, str]]:
        """Keys and values, such that no two phones or addresses share a key, and the preferred one has the plainest."""
        details = list(filter(None, map(_tidied, self.details)))
        kinds = list(dict.fromkeys(detail.kind for detail in details))
        details.sort(key=lambda detail: (kinds.index(detail.kind), detail.rank))
        labelled = [(detail, _read_label(detail)) for detail in details]
        taken: Counter[tuple[object, ...]] = Counter()
        for detail, label in [*(_defaults(labelled) if is_users else ()), *labelled]:
            place = _place(detail, label)
            taken[place] += 1
            if taken[place] > 1 and (detail.is_address or detail.kind in _WAYS_TO_REACH):
                label = replace(label, labels=("other",))
                if detail.is_address:  # On one line, so that a third cannot lend it a part.
                    detail = Detail({"address": ", ".join(detail.parts.values())})
            for key, value in detail.parts.items():
                yield label.key_for(key), value


@dataclass(frozen=True)
class _Label:
    labels: tuple[str, ...] = ()
    owner: str = ""
    device: str = ""

    def key_for(self, key: str) -> str:
        if self == _Label():
            return key
        key = " ".join([*self.labels, self.device or plain_key(key).lower()])
        return f"{self.owner}'s {key}" if self.owner else key.capitalize()


def _read_label(detail: Detail) -> _Label:
    terms = [_LABELS.get(term, term) for term in words(detail.label)]
    labels = labels_in(terms)
    device = next((term for term in terms if term in _DEVICES), "")
    if "old" in labels:
        return _Label(("old",), device=device)
    unknown = {term for term in terms if term not in _IDLE and term != device and not labels_in([term])} - {"s"}
    # "Mum" is another's, and so might be a label that is not understood.
    owner = " ".join(word for word in re.findall(r"[^\W_]+", detail.label) if folded(word) in unknown)
    return _Label(labels, owner, device)


def _place(detail: Detail, label: _Label) -> tuple[object, ...]:
    """What a second detail of this kind would collide with. An address with no label is the home."""
    if detail.is_address:
        return "address", label.owner, label.labels or ("home",)
    return (label.key_for(next(iter(detail.parts))).lower(),)


def _defaults(labelled: Sequence[tuple[Detail, _Label]]) -> Iterator[tuple[Detail, _Label]]:
    """The email or phone for a form that asks for no particular one, where its label would have it passed over."""
    for kind in _WAYS_TO_REACH:
        own = [
            (detail, label)
            for detail, label in labelled
            if detail.kind == kind and not label.owner and not label.device and "old" not in label.labels
        ]
        if not own or not own[0][1].labels:
            continue
        is_preferred = own[0][0].rank < own[-1][0].rank
        if is_preferred or all(set(label.labels) & set(_NEVER_FILLED) for _, label in own):
            yield own[0][0], _Label()


def _tidied(detail: Detail) -> Detail | None:
    """Without its blanks, and None if that is all."""
    parts = {key: value.strip() for key, value in detail.parts.items()}
    parts = {key: _day(key, value) for key, value in parts.items() if value and value.lower() not in WORDS["blanks"]}
    if detail.is_address and len(parts) == 1 and re.search(r"\d.*[,\n]|[,\n].*\d", line := "".join(parts.values())):
        parts = {"Address": line}  # Some programs put all of it into whichever part they like.
    return replace(detail, parts=parts) if parts else None


def _day(key: str, value: str) -> str:
    """A date as YYYY-MM-DD, or as "23 April" where it has no year."""
    found = _DATE.fullmatch(value)
    if not found or not (meaning_of(plain_key(key)).kind == "bday" or folded(key) == "anniversary"):
        return value
    try:
        day = date(2000, int(found["month"]), int(found["day"]))
    except ValueError:
        return value
    if found["year"] in ("-", "0000", _APPLES_NO_YEAR):
        return f"{day.day} {day:%B}"
    return f"{found['year']}-{day:%m-%d}"
