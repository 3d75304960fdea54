"""What a request says about how to fill a form: "with my work email, for 2 guests, and accept the terms"."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from phonenumbers import PhoneNumberMatcher

from assistant.approval.sources import Origin, Source
from assistant.forms import kinds
from assistant.forms.answers.details import LABELS, Details, kind_of_key, remembered, requested
from assistant.forms.answers.other_questions import topic
from assistant.forms.answers.people import People
from assistant.forms.planning.plan import Entry
from assistant.forms.planning.several_addresses import time_named
from assistant.language.requests.party import ME, party_in
from assistant.language.values.emails import EMAIL
from assistant.language.values.quotations import QUOTED, unquoted
from assistant.memory import Memory
from assistant.text import folded, holds

_JOINT = re.compile(
    rf"({QUOTED.pattern})|(?:[,;]\s+(?:and\s+)?|\s+and\s+|^(?:and\s+)?)(?:(?:with|using|use|for|from|as|set)\s+)?", re.I
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_EVERYTHING = r"(?:details|information|info|data)"
_OWN_THINGS = r"(?:cv|resume|passport|profile|address)"  # Any other word after "my" is taken for a person.
_CONSENT = re.compile(
    r"(?P<no>do not |don't |without )?(?:accept(?:ing)?|agree(?:ing)? (?:to|with)|subscrib(?:e|ing) (?:me )?to"
    r"|sign(?:ing)? (?:me )?up (?:for|to)|opt(?:ing)? in(?: to|to)|tick(?:ing)?) (?:the |their )?(?P<what>.+)",
    re.I,
)
_PARTY = re.compile(r"for (.+?)(?:,? (?:and )?(?=(?:with|using|accept|agree|do not|don't) )|$)", re.I)


@dataclass
class Instructions:
    values: dict[str, str] = field(default_factory=dict)
    sources: dict[str, Source] = field(default_factory=dict)
    """By key, for the values that the user did not type into the request."""
    label: str | None = None
    person: str | None = None
    party: tuple[str, ...] = ()
    """Who travels, in the order of the form's passengers."""
    copy_from: str | None = None
    """"highlighted", or the words that name another tab."""
    copied: dict[Source, str] = field(default_factory=dict)
    """The page text that `copy_from` has led to, by its source."""
    is_of_a_stranger: bool = False
    """The request or that text names somebody, so the form is not about the user."""
    unknown: list[str] = field(default_factory=list)
    """Details that the request calls for and the memory lacks."""
    unclear: list[str] = field(default_factory=list)

    def source_of(self, entry: Entry) -> Source:
        """The plan knows answers, copied text and a model's drafts only as "the request"."""
        return entry.source.with_each_part(lambda part: self._told(entry) if part.origin is Origin.REQUEST else part)

    def unplaced(self, entries: Sequence[Entry]) -> list[str]:
        """What the request gave a value for, and no entry stems from."""
        own = [entry for entry in entries if Source(Origin.REQUEST) in entry.source.parts]
        placed = {key for entry in own for key in self._keys_behind(entry)}
        kinds = {entry.kind.partition("-")[0] for entry in own}  # A date or phone number may have been respelled.
        return [
            key
            for key, value in self.values.items()
            if key not in self.sources or self.sources[key].origin is Origin.DRAFTED
            if key not in placed and folded(value) not in ("no", "off")
            if (kind_of_key(key) or key).partition("-")[0] not in kinds
        ]

    def _told(self, entry: Entry) -> Source:
        request = Source(Origin.REQUEST)
        if keys := self._keys_behind(entry):
            return self.sources.get(keys[0], request)
        return next(iter(self.sources.values()), request) if self.copy_from else request

    def _keys_behind(self, entry: Entry) -> list[str]:
        named = [key for key in self.values if topic(key) and topic(key) <= topic(entry.field.label)]
        whole = [key for key, value in self.values.items() if holds(value, entry.value)]
        within = [key for key, value in self.values.items() if entry.source.others and holds(entry.value, value)]
        return [*named, *whole, *within]


def read_instructions(text: str, labels: Collection[str], memories: Sequence[Memory]) -> Instructions:
    """`labels` are the form's own, and show where a key ends and its value begins."""
    found = Instructions()
    if named := _PARTY.match(text.strip()):
        party = party_in(named[1])
        if len(party) > 1 and _are_people(party, memories):
            found.party, text = tuple(party), text.strip()[named.end() :]
    pieces = _JOINT.sub(lambda joint: joint[1] or "\0", text.strip()).split("\0")
    last_key = None
    for piece in filter(None, map(str.strip, pieces)):
        before = set(found.values)
        if _read_piece(piece, labels, memories, found):
            last_key = next(iter(found.values.keys() - before), None)
        elif last_key and kind_of_key(last_key) == "street-address":
            found.values[last_key] += f", {piece}"  # An address has commas of its own.
        else:
            found.unclear.append(piece)
    if not (found.person or found.party):
        _note_stranger(found, People(memories))
    return found


def _note_stranger(found: Instructions, people: People) -> None:
    """Another name, with an email or a phone of its own, is another person. A name alone may be the user's alias."""
    told = Details([], requested(found.values, {}), None, insist=False).values()
    if not told.keys() & kinds.NAME:
        return
    own = Details(remembered(people.own(ME)), [], None, insist=False).values()
    own_name = folded(" ".join(value for kind, value in own.items() if kind in kinds.NAME | {"nickname"}))
    given, family = (folded(told.get(kind, "")) for kind in ("given-name", "family-name"))
    if not (given and family and own_name) or holds(own_name, given) or family + given in own_name:
        return
    if family == folded(own.get("family-name", "")) and folded(own.get("given-name", "")).startswith(given[0]):
        return  # "Addie" for "Ada".
    if people.memories_of(f"{given} {family}"):
        found.person = f"{given} {family}"
    elif any(kind in told and told[kind] != own.get(kind) for kind in ("email", "tel")):
        found.is_of_a_stranger = True


def _are_people(party: Sequence[str], memories: Sequence[Memory]) -> bool:
    """Not so in "for Monday and Tuesday"."""
    return ME in party or any(People(memories).memories_of(who) for who in party)


def _read_piece(piece: str, labels: Collection[str], memories: Sequence[Memory], found: Instructions) -> bool:
    plain = folded(piece)
    whose = re.fullmatch(rf"(?:my )?(.+?)(?: s {_EVERYTHING})?", plain)
    if re.fullmatch(
        rf"me|myself|memory|(?:my|our) (?:own |usual )?(?:{_EVERYTHING}|{_OWN_THINGS}(?: {_EVERYTHING})?)", plain
    ):
        pass
    elif re.fullmatch(r"(?:the |my )?(?:highlighted|selected) \w+|(?:the|my) selection", plain):
        found.copy_from = "highlighted"
    elif tab := re.fullmatch(rf"(?:the {_EVERYTHING} (?:in|from|on) )?(?:tab (\d+)|(?:the )?(.+) tab)", plain):
        found.copy_from = tab[1] or tab[2]
    elif consent := _CONSENT.fullmatch(piece):
        found.values[consent["what"]] = "no" if consent["no"] else "yes"
    elif time := time_named(plain):
        found.label = time
    elif labelled := re.fullmatch(rf"my ({'|'.join(LABELS)}) (\D+)", plain):
        return _use_labelled(labelled[1], labelled[2], memories, found)
    elif whose and whose[1] in {folded(memory.person) for memory in memories if memory.person}:
        found.person = whose[1]
    elif pair := _pair(piece, labels):
        found.values[_as_labelled(pair[0], labels)] = unquoted(pair[1])
    elif whose and (plain.startswith("my ") or " s " in plain) and len(whose[1].split()) == 1:
        found.person = whose[1]  # Nothing is known of them, so their details will be asked for.
    else:
        return False
    return True


def _as_labelled(key: str, labels: Collection[str]) -> str:
    """ "Coach seat" means the field "Seat", unless a field fits better. A standard detail's name is never stretched."""
    said, head = topic(key), topic(key.rpartition(" ")[2])
    if any(said <= topic(label) for label in labels):
        return key
    shorter = [label for label in labels if head and head <= topic(label) < said and not kind_of_key(label)]
    return shorter[0] if len(shorter) == 1 else key


def _use_labelled(label: str, what: str, memories: Sequence[Memory], found: Instructions) -> bool:
    """ "My work email" changes the email alone; "my work address" and "my work details" change all that has one."""
    kind = kind_of_key(what)
    if kind == "street-address" or re.fullmatch(_EVERYTHING, what):
        found.label = label
    elif not kind:
        return False
    elif memory := next((m for m in memories if (m.kind, m.label, m.person) == (kind, label, None)), None):
        found.values[what], found.sources[what] = memory.value or "", Source(Origin.MEMORY, memory.key or "")
    else:
        found.unknown.append(f"{label} {what}")
    return True


def _pair(piece: str, labels: Collection[str]) -> tuple[str, str] | None:
    piece = re.sub(r"^(?:the|an?|my) ", "", piece, flags=re.I)
    if match := re.fullmatch(rf"([^\"“:=]+?)(?:\s*[:=]\s*| (?:is|to) | (?=(?:{QUOTED.pattern})$))(.+)", piece, re.S):
        return match[1], match[2]
    if match := re.fullmatch(r"(.+) as (?:the |my )?(\D+)", piece, re.S):
        return match[2], match[1]
    if match := re.fullmatch(rf"(\d+|{'|'.join(_NUMBERS)}) ([^\W\d]+)", piece, re.I):
        number = match[1].lower()
        return match[2], number if number.isdigit() else str(_NUMBERS.index(number) + 1)
    parts, asked = piece.split(), [topic(label) for label in labels]
    for cut in reversed(range(1, min(len(parts), 5))):
        key = " ".join(parts[:cut])
        is_label = topic(key) and any(topic(key) <= label for label in asked) and folded(parts[cut - 1]).isalpha()
        if (is_label or kind_of_key(key)) and not re.search(r"[\d@{]", key):
            return key, " ".join(parts[cut:])
    return None


def details_in(text: str) -> dict[str, str]:
    """The values in a piece of page text: its `Key: value` lines and rows, and its only email and phone number."""
    values = {
        pair[1].strip(): pair[2].strip()
        for line in text.splitlines()
        if (pair := re.fullmatch(r"[-#\s]*([^\W\d][^:|\t]{1,40}?)\s*(?::\s|:?\s*[|\t])\s*([^|]{1,300})", line))
    }
    stated = set(map(kind_of_key, values))
    spotted = {"email": set(EMAIL.findall(text)), "tel": {m.raw_string for m in PhoneNumberMatcher(text, None)}}
    return values | {kind: only.pop() for kind, only in spotted.items() if len(only) == 1 and kind not in stated}
