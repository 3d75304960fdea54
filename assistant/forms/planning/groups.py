"""A group of fields that is bound to one record: a person, an address at some time, a job or a course of study."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from assistant.browser.fields import Field
from assistant.forms import kinds
from assistant.forms.answers.details import kind_of_key
from assistant.forms.answers.other_questions import topic
from assistant.forms.answers.values import Answer
from assistant.forms.recognition.whole_form import recognise
from assistant.language.keys import meaning_of
from assistant.text import folded

if TYPE_CHECKING:
    from assistant.memory import Memory


class About(Enum):
    """What a group is about, which decides how an answer for it can be remembered."""

    SPEAKER = auto()
    """The user, or whoever the request fills the form for."""
    NAMED = auto()
    """A person or an address that the group's labels name, and will name again on another form."""
    TRAVELLER = auto()
    """A "Passenger 2", who lasts only under their own name."""
    PASSING = auto()
    """A "job 2" or a new contact, which will be another one next time."""


@dataclass(frozen=True)
class Group:
    fields: Sequence[Field]
    """As they would be on a form about this record alone."""
    about: About
    memories: Sequence[Memory] = ()
    """The record, worded as if it were the user's own today."""
    recall: Callable[[Field], Answer | None] | None = None
    """In place of `memories`, for a record that does not consist of personal details."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """By id, what a question or a review calls the fields. Every group has a "City", and they must be told apart."""
    prefixes: Sequence[str] = ()
    """The names by which a value is addressed to this group: "Tom" in "Tom's meal"."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """Further keys that mean this group, and what it calls each: "old address" is its "address"."""
    credit: str = ""
    """Whose the memories are, if a review must say so."""
    moot: frozenset[str] = frozenset()
    """The ids of the fields that are rightly empty, as the end of a present job is."""

    @cached_property
    def kind_of(self) -> dict[str, str]:
        return {one.id: kinds.OTHER for one in self.fields} if self.recall else recognise(self.fields)

    def shown(self, one: Field) -> Field:
        return replace(one, label=self.labels.get(one.id, one.label))

    def asks_for(self, key: str) -> bool:
        kind = kind_of_key(key)
        if kind and any(kinds.family(kind) == kinds.family(own) for own in self.kind_of.values()):
            return True
        return bool(topic(key)) and any(topic(key) <= topic(one.caption or one.label) for one in self.fields)

    def own_key(self, key: str) -> str | None:
        """The key without the words that address it to this group. None if it has none."""
        if key in self.keys:
            return self.keys[key]
        plain = folded(key)
        for prefix in map(folded, self.prefixes):
            rest = plain.removeprefix(f"{prefix} ")
            if rest != plain and (rest.startswith("s ") or kind_of_key(rest)):
                return rest.removeprefix("s ")
        return next((one.label for one in self.fields if self._is_labelled(one, plain)), None)

    def _is_labelled(self, one: Field, label: str) -> bool:
        return self.about is not About.SPEAKER and one.id in self.labels and folded(self.labels[one.id]) == label


def share_out(given: Mapping[str, str], groups: Sequence[Group]) -> list[dict[str, str]]:
    """Each group's part of the request's values and the user's answers.

    A value goes to the group that its key names, else to the speaker. Only if the speaker is asked for no such thing
    does it go to the first other group that is.
    """
    shares: list[dict[str, str]] = [{} for _ in groups]
    speakers = [place for place, group in enumerate(groups) if group.about is About.SPEAKER]
    for key, value in given.items():
        addressed = {place: own for place, group in enumerate(groups) if (own := group.own_key(key))}
        for place, own in addressed.items():
            shares[place][own] = value
        if addressed:
            continue
        takers = speakers
        if not any(groups[place].asks_for(key) for place in speakers):
            asking = [place for place, group in enumerate(groups) if group.asks_for(key)]
            # "My wife's passport number" is never the speaker's.
            takers = asking[:1] or ([] if meaning_of(key).person else speakers)
        for place in takers:
            shares[place].setdefault(key, value)
    return shares
