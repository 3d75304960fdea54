"""What a key means: "my sister's work e-mail" is an email, labelled work, of the sister."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files

from assistant.text import folded, words

VOCABULARY = tomllib.loads(files(__package__).joinpath("keys.toml").read_text(encoding="utf-8"))


def word_list(text: str) -> frozenset[str]:
    return frozenset(map(folded, text.split(",")))


def _meanings(table: str) -> dict[str, str]:
    """Synonyms, without their spaces so that "post code" is "postcode", and what each means."""
    return {term.replace(" ", ""): name for name, terms in VOCABULARY[table].items() for term in word_list(terms)}


_KINDS, _LABELS, _PEOPLE = _meanings("kinds"), _meanings("labels"), _meanings("people")
COMMON_WORDS = word_list(VOCABULARY["common"])
_FILLERS = word_list(VOCABULARY["fillers"])
_SEVERAL = word_list(VOCABULARY["several"])
_SOLE = word_list(VOCABULARY["sole"])
GROUPS = {name: word_list(members) for name, members in VOCABULARY["groups"].items()}
PETS = GROUPS["pet"] | {"pet"}
_MOST_WORDS_OF_A_SYNONYM = 10
_POSSESSIVE = re.compile(r"(?P<owner>.+)(?:['’]s|(?<=s)['’]) (?P<rest>.+)", re.IGNORECASE)


@dataclass(frozen=True)
class Meaning:
    topic: str
    """The kind, or for a key outside the vocabulary its own words. Empty if the key only names someone."""
    kind: str | None
    labels: tuple[str, ...]
    person: str | None

    @property
    def has_several_values(self) -> bool:
        return self.topic in _SEVERAL or f"{self.person} {self.topic}" in _SEVERAL


def meaning_of(key: str, value: str | None = None) -> Meaning:
    """Read a key. Given its value too, a kind is only recognised if the value could be one."""
    person, terms = _split_person(key)
    kind, qualifiers = _find_kind(terms)
    if kind == "honorific-prefix" and value and not _fits(kind, value):
        kind = "organization-title"  # "Title: Engineer"
    if kind and value is not None and not _fits(kind, value):
        kind = None
    if kind is None:
        qualifiers = [term for term in terms[:-1] if term in _LABELS]
    elif kind == "tel":
        qualifiers = terms  # In "mobile number", one word is both the kind and the label.
    topic = kind or " ".join(term for term in terms if term not in _FILLERS and term not in qualifiers)
    return Meaning(topic, kind, labels_in(qualifiers), person)


def relation_named(phrase: str) -> str | None:
    """The relation that a phrase ends in: "sister" for "little sisters"."""
    terms = words(phrase)
    if "s" in terms[:-1]:
        return None  # "My sister's dog" is not the user's.
    return next(filter(None, (_relation(terms[-length:]) for length in (2, 1))), None)


def may_be_several(person: str | None) -> bool:
    return person in _PEOPLE.values() and person not in _SOLE


def is_among(person: str | None, asked: str | None) -> bool:
    """Whether a question about `asked` is about this person. "Leo", "son" and "child" all ask about "son leo"."""
    if not person or not asked:
        return person == asked
    names = {person, *person.split()}
    return {*asked.split()} <= names or not names.isdisjoint(GROUPS.get(asked.removesuffix("s"), ()))


def keywords(query: str) -> list[str]:
    """The words worth searching for, each quoted so that FTS5 takes none for syntax."""
    return [f'"{term}"' for term in dict.fromkeys(words(query)) if term not in COMMON_WORDS]


def labels_in(terms: list[str]) -> tuple[str, ...]:
    found = {_LABELS[term] for term in terms if term in _LABELS}
    return tuple(label for label in VOCABULARY["labels"] if label in found)


def _fits(kind: str, value: str) -> bool:
    return bool(re.search(VOCABULARY["shapes"].get(kind, ""), value, re.IGNORECASE))


def _split_person(key: str) -> tuple[str | None, list[str]]:
    if owned := _POSSESSIVE.fullmatch(key):
        owner = [term for term in words(owned["owner"]) if term not in _FILLERS]
        rest = words(owned["rest"])
        # "Driver's licence" is the user's own.
        if owner and ("".join(owner) in _PEOPLE or not {"licence", "license", "degree"} & {*rest}):
            return _relation(owner) or " ".join(owner), rest
    terms = words(key)
    start = 1 if terms[:1] == ["my"] else 0
    person, length = _leading_relation(terms[start:])
    rest = terms[start + length :]
    # "Dog food" is not about a person, as "Dog name" is.
    return (person, rest) if person and (not rest or _find_kind(rest)[0]) else (None, terms)


def _relation(terms: list[str]) -> str | None:
    """A last "s" is a plural, or a possessive without its apostrophe."""
    joined = "".join(terms)
    return _PEOPLE.get(joined) or _PEOPLE.get(joined.removesuffix("s"))


def _leading_relation(terms: list[str]) -> tuple[str | None, int]:
    for length in range(min(len(terms), _MOST_WORDS_OF_A_SYNONYM), 0, -1):
        if found := _relation(terms[:length]):
            return found, length
    return None, 0


def _find_kind(terms: list[str]) -> tuple[str | None, list[str]]:
    """The longest synonym with only labels and fillers around it, and those words."""
    telling = [at for at, term in enumerate(terms) if term not in _LABELS and term not in _FILLERS]
    first, end = (telling[0], telling[-1] + 1) if telling else (len(terms), 0)  # A synonym has to cover them all.
    for length in range(min(len(terms), _MOST_WORDS_OF_A_SYNONYM), max(end - first, 1) - 1, -1):
        for start in range(min(first, len(terms) - length), max(end - length, 0) - 1, -1):
            if not (kind := _KINDS.get("".join(terms[start : start + length]))):
                continue
            around = terms[:start] + terms[start + length :]
            if kind == "name" and labels_in(around) not in ((), ("billing",), ("shipping",)):
                continue  # A school's name is not the user's.
            return kind, around
    return None, []
