"""Understanding what the user says about themselves, with no model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from assistant.approval.sites import site_of
from assistant.errors import InputError
from assistant.language.facts.corrections import correction_within
from assistant.language.facts.house_moves import NEXT_ADDRESS, Move, move_in, unbroken
from assistant.language.facts.household import NAMED_RELATIVE, introduced
from assistant.language.facts.patterns import pattern
from assistant.language.keys import VOCABULARY, meaning_of, relation_named, word_list
from assistant.language.values.days import MONTH
from assistant.language.values.id_numbers import paper_details
from assistant.language.values.names import is_surname
from assistant.language.values.streets import is_address
from assistant.language.values.towns import is_place, key_of_place
from assistant.secret_patterns import MASK, holds_secret
from assistant.text import folded, printable, words

# The kinds of the free memories that are about a site, which is their label.
SITE_NOTE, SUBMISSION = "site-note", "errand"
MOST_CHARACTERS = 2000
_MOST_KEY_WORDS = 6
_OFTEN_DESCRIBED = word_list(VOCABULARY["often_described"])
_OPENING = re.compile(r"^(?:please )?(?:remember(?: that\b|:|,)? |that (?=(?:my|our|i|we)\b))", re.IGNORECASE)
_NEXT_STATEMENT = re.compile(
    r"(?:,? and(?: that)?|[,;]|(?<=[.!])) (?!i mean\b)(?=(?:my|i)\b|(?:\w+ ){1,3}is )", re.IGNORECASE
)
_SENTENCE_END = re.compile(
    r"""(?<!\S)(?!(?:[^\W\d]{1,3}|(?:\w\.)+\w|Prof|Capt|Asst|Assoc|Exec|Corp|Dept|Univ|Inst|Bros|Intl|Natl|Govt
        |Blvd|Terr|Cres|Gdns|Bldg)\.)\S+[.!]\         # No abbreviation,
    (?!\S+\ (?:upon|on|under|de|number|floor)\b)      # no more of an address,
    (?=[A-Z][\w'’]*\ [a-z]{2}.*[.!]$)                 # and then prose.""",
    re.VERBOSE,
)
# A colon inside a time or a web address separates nothing.
_PAIR = re.compile(r"(?P<key>[^:=\t：]+?) *(?:(?<!\d):(?!//)|:(?!\d\d(?!\d)|//)|[=\t：])[\s:=]*(?P<value>.+)")
_LOOSE_PAIR = re.compile(r"(?P<key>.+?)(?P<separator> ?[;,|] ?| [-–—] | is )(?P<value>.+)")
_MY = re.compile(r"(?:my|our) (?P<key>.+?) (?:is|are|has changed to)(?: now)?:? (?P<value>.+)", re.IGNORECASE)
_GIVING = r"(?P<opening>(?:my|our) .+? (?:is|are) |(?:i|we) (?:\w+ ){1,2}?(?:at|in|for|on|as) )(?P<value>.+)"
_SITE = r"(?:on|at|for) (?:https?://)?((?:[\w-]+\.)+[a-z]{2,}|localhost|\d+(?:\.\d+){3})(?::\d+)?/?"
_SITE_NOTE = re.compile(rf"{_SITE}[,:]? .+|(?:always|never) .+ {_SITE}[.!]?", re.IGNORECASE)
_SENTENCES = {
    re.compile(rf"(?:{opening}) (?P<value>.+)", re.IGNORECASE): key for opening, key in VOCABULARY["sentences"].items()
}
_ENDINGS = {re.compile(ending, re.IGNORECASE): fact for ending, fact in VOCABULARY["endings"].items()}
_LIVED = re.compile(r"i (?:used to live|previously lived) at (?P<value>.+)", re.IGNORECASE)
_DENIAL = re.compile(r"(?:(?<=^i )|(?<= is ))(?:no longer|don't|do not|not) ", re.IGNORECASE)
_ABBREVIATION = re.compile(r" (?:inc|ltd|co|corp|jr|sr|\w\.\w)\.$", re.IGNORECASE)
_A_DAY = rf"(?:\d\d?\w{{0,2}} (?:of )?(?:{MONTH})|(?:{MONTH}) \d\d?\w{{0,2}})(?:,? \d{{4}})?"
_AFTER_A_PLACE = re.compile(r" (?:and (?=[a-z])|(?:with|but|since|for|from|because|near|to|in) )")
_AFTER_A_DETAIL = re.compile(r" (?:as an?|with my|since) ")
_AFTER_A_VALUE = re.compile(r",? (?:but|because|although|which|in case) ")
_QUOTED = re.compile(r"""["“'<]([^"“”]+)["”'>]""")
_SPELLED_OUT = {"i'm": "i am", "i've": "i have", "can't": "can not", "cannot": "can not", "dont": "do not"}
_DENIED_CLAIM = r"(?:(?:do|does) not|not|no longer|never|always|do|really|now|still|also|actually)"
_SUBJECT = r"(?:i|we|my \w+)"
_FRAME = re.compile(
    rf"(?:(?P<subject>{_SUBJECT}) )?(?:{_DENIED_CLAIM} )*(?P<verb>\S+) (?:{_DENIED_CLAIM} )*(?P<rest>.+?)"
    r"(?: (?:any ?more|any longer|now|these days|nowadays|at all|again|after all))?"
)
_FEELING = re.compile(r"(?:like|love|prefer|enjoy|hate|dislike)s?")
_PREFERENCE = re.compile(r"i (?:now |usually |always )?prefer (?:an? |the )?(?:\S+ )+?(?P<thing>\S+?)s?(?: now)?")


@dataclass(frozen=True)
class Statement:
    """One thing to remember. A keyed fact has a key and a value; a free memory has only text."""

    text: str
    key: str | None = None
    value: str | None = None
    kind: str | None = None
    label: str | None = None
    person: str | None = None
    since: str | None = None
    details: dict[str, Any] = field(default_factory=dict, compare=False)
    is_change: bool = field(default=False, compare=False)
    """The user said that this is a change, in words that the text has lost."""
    replaces: tuple[str, ...] = field(default=(), compare=False)
    """The ids of memories that it takes the place of, whatever their slots."""
    is_one_of_several: bool = field(default=False, compare=False)

    @property
    def is_sentence(self) -> bool:
        """As opposed to "Key: value", which sets the key's value."""
        return not self.text.startswith(f"{self.key}: ")

    @cached_property
    def slot(self) -> str:
        """What this is about. Of statements with one slot, only the latest is true."""
        if self.kind == NEXT_ADDRESS:
            return f"move/{self.person or ''}/{self.label or 'home'}"
        if self.key is None:
            note = re.sub(rf"(?i)^{_SITE}[,:]? | {_SITE}[.!]?$", "", self.text) if self.kind == SITE_NOTE else None
            return f"site/{self.label}/{claim(note)}" if note else f"text/{claim(self.text)}"
        meaning = meaning_of(self.key, self.value)
        slot = f"fact/{meaning.person or ''}/{' '.join(meaning.labels)}/{meaning.topic}"
        return f"{slot}/{folded(self.value or '')}" if meaning.has_several_values or self.is_one_of_several else slot


def understand(text: str) -> list[Statement]:
    """The statements in some text: one, unless it joins several, as in "my name is Ada and I live at…"."""
    text = printable(text).strip()
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"That is too long for one memory: over {MOST_CHARACTERS} characters.", "Split it up.")
    if MASK in text:
        raise InputError("That holds a mask in place of a value.", "Type the value itself.")
    if holds_secret(text) or holds_secret(_one_line(text)):
        raise InputError(
            "That looks like a password or a card number, and memory is not the place for those.",
            "Keep it in the keyring with `assistant secret add`.",
        )
    text = _OPENING.sub("", text)
    if not words(text):
        raise InputError("There is nothing to remember.", "Say, for example: my email is ada@example.com")
    if note := _SITE_NOTE.fullmatch(_one_line(text)):
        return [Statement(note[0], kind=SITE_NOTE, label=site_of(f"https://{note[1] or note[2]}"))]
    lines = [_fact(line.strip()) for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and all(lines):
        return [line for line in lines if line]
    text = re.sub(r",?\s*\n\s*", ", ", re.sub(r":\s*\n", ": ", text))
    parts = {part: _facts(part) for clause in _clauses(text) for part in _sentences(clause) if words(part)}
    if any(parts.values()):
        return [one for part, facts in parts.items() for one in facts or [Statement(_one_line(part))]]
    return [Statement(_one_line(text))]


def denied_by(statement: Statement) -> Statement | None:
    """The fact that a statement such as "I no longer work at Acme" says is false."""
    if statement.key:
        return None
    text = statement.text.replace("’", "'")
    for ending, fact in _ENDINGS.items():
        if ended := ending.fullmatch(text):
            return _from_sentence(ended.expand(fact))
    affirmed, denials = _DENIAL.subn("", text, count=1)
    return _from_sentence(re.sub(r" any ?more\W*$", "", affirmed)) if denials else None


def is_remark(value: str) -> bool:
    """ "Due for its MOT" says how a car is, and not which it is. A capital makes a name of any word."""
    return value[:1].islower() and bool(pattern(r"<remarks>(?![\w@-]|\.\w)").match(value))


def keyed(key: str, value: str, text: str | None = None) -> Statement:
    key, value = _one_line(key), _one_line(value)
    if quoted := _QUOTED.fullmatch(value):
        value = quoted[1]
    meaning = meaning_of(key, value)
    label = meaning.labels[0] if meaning.labels else None
    return Statement(_one_line(text or f"{key}: {value}"), key, value, meaning.kind, label, meaning.person)


def stated(move: Move, text: str | None = None) -> Statement:
    """A day is always spelled out, since "next Monday" would mean another one tomorrow."""
    fact = keyed(move.key, move.address, text if text and not (move.day or move.is_ahead or move.left) else str(move))
    fact = replace(fact, since=move.day.isoformat() if move.day else None)
    if move.is_ahead:
        return replace(fact, key=move.next_key, kind=NEXT_ADDRESS, details={"becomes": move.key})
    return fact


def corrected_address(key: str, address: str) -> Statement:
    """One that was mistyped before, so that the old one was never a home, however unlike the two are."""
    return replace(keyed(key, address, f"Corrected {key}: {address}"), details={"corrected": True})


def _clauses(text: str) -> Iterator[str]:
    start = 0
    for joint in _NEXT_STATEMENT.finditer(unbroken(text)):
        rest = text[joint.end() :]
        if rest.lower().startswith(("my ", "i ", "i'", "i’")) or meaning_of(rest.partition(" is ")[0]).kind:
            yield text[start : joint.start()]
            start = joint.end()
    yield text[start:]


def _sentences(text: str) -> Iterator[str]:
    """What follows "My name is Ada King." is no part of the name. A motto or a note may well have two sentences."""
    while end := _SENTENCE_END.search(text):
        sentence = text[: end.end()].rstrip()
        fact = _from_sentence(sentence)
        if not (fact and fact.kind):
            break
        yield sentence
        text = text[end.end() :]
    yield text


def _facts(text: str) -> list[Statement]:
    if (move := move_in(text)) and move.left and not move.is_ahead and move.key == "address":
        return [stated(move), keyed("Previous address", move.left)]
    if (before := _LIVED.fullmatch(text)) and is_address(before["value"]):
        return [keyed("Previous address", _value(before["value"]), text)]
    if people := introduced(text):
        own_words = text if len(people) == 1 else None
        return [keyed(f"{who}'s name", name, own_words or f"My {who}'s name is {name}") for who, name in people]
    if not (fact := _fact(text)):
        return []
    my = "My " if text.lower().startswith("my ") else ""
    details = paper_details(fact.key or "", fact.value or "")
    return [keyed(key, value, f"{my}{key} is {value}") for key, value in details.items()] or [fact]


def _fact(text: str) -> Statement | None:
    if move := move_in(text):
        return stated(move, text)
    return _corrected(text) or _from_sentence(text) or _from_pair(text)


def _corrected(text: str) -> Statement | None:
    """Of "my postcode is LS1 4AD not LS1 4AB", only what is meant. "My motto is deeds not words" is meant whole."""
    said = pattern(_GIVING).fullmatch(_one_line(text).replace("’", "'").replace(" isn't ", " is not "))
    if not said or not (correction := correction_within(_value(said["value"]))):
        return None
    fact = _from_sentence(said["opening"] + correction.new) or _from_pair(said["opening"] + correction.new)
    if not fact:
        return None
    is_plain = fact.kind or re.search(r"\d|,", said["value"]) or pattern("<keys>").fullmatch(fact.key or "")
    return replace(fact, is_change=True) if is_plain else None


def _from_sentence(text: str) -> Statement | None:
    sentence = re.sub(r"(?i)^(i [a-z ]+ (?:at|in|for|as|on|to)) ?: ?", r"\1 ", _one_line(text).replace("’", "'"))
    said = _MY.fullmatch(sentence)
    if said and _could_be_key(said["key"]) and not said["value"].lower().startswith(("not ", "no longer ")):
        key, value = said["key"], _value(said["value"])
        if meaning_of(f"{key} address").labels and is_address(value) and "address" not in words(key):
            key = f"{key} address"  # "My office is at …"
        if meaning_of(key).kind:
            value = _AFTER_A_VALUE.split(value)[0]
        fact = keyed(f"other {key}", value[5:], text) if value.startswith("also ") else keyed(key, value, text)
        return None if _only_describes(fact) else fact
    for wording, key in _SENTENCES.items():
        if said := wording.fullmatch(sentence):
            value, *part_time = pattern(r",? <part_time>\b").split(_value(said["value"]), maxsplit=1)
            if key == "Employer" and (part_time or sentence.lower().startswith("i also ")):
                key = "Other employer"
            elif part_time:
                return None  # A bed for weekdays is not the home address.
            if key == "Place":
                return _home(value, text)
            fact = keyed(key, _AFTER_A_DETAIL.split(value)[0], text)
            if fact.kind == "street-address" and " moved " in sentence and not is_address(value):
                return None  # People move to Windows 11 too.
            return fact if fact.kind == meaning_of(key).kind else None
    return None


def _home(place: str, text: str) -> Statement | None:
    """People also move to Gmail and live in hope. Only a name that they live in or move house to is trusted."""
    if _AFTER_A_PLACE.search(place) and not is_place(place):  # Barrow in Furness is one.
        place = _AFTER_A_PLACE.split(place)[0]
    if not (place[:1].isupper() and re.search("(?i) (?:live in|moved house)", text)) and not is_place(place):
        return None
    name = place.partition(",")[0]
    return keyed(key_of_place(name), name, text)


def _from_pair(text: str) -> Statement | None:
    if pair := _PAIR.fullmatch(text):
        key, value = pair["key"].strip('*_" '), pair["value"].removeprefix("** ")
        if value and _could_be_key(key):
            return keyed(_usual_key(key, value), value)
    # These separators also occur in prose, so it takes a known key or a spreadsheet's bare semicolon.
    pair = None if _MY.fullmatch(text) else _LOOSE_PAIR.fullmatch(text)
    if pair and _could_be_key(key := pair["key"].strip('"')):
        in_prose = pair["separator"] == " is "
        fact = keyed(key, _without_full_stop(pair["value"]) if in_prose else pair["value"])
        of_another = in_prose and fact.person and re.search(r"\d|^[A-Z]", fact.value or "")
        if pair["separator"] == ";" or ((fact.kind or of_another) and not _only_describes(fact)):
            return fact
    return None


def _usual_key(key: str, value: str) -> str:
    """Some keys need their value: "Family: King" is a surname, and "Family: two sons" is not."""
    if folded(key) in ("lives in", "live in", "living in", "based in"):
        return "Address" if re.search(r"\d", value) else key_of_place(value)
    if folded(key) == "family" and is_surname(value) and value.split()[-1][0].isupper():
        return "Family name"
    return key


def _only_describes(fact: Statement) -> bool:
    """In "my sister is a vet", "my email is down" and "my flat is small", no value should replace another."""
    key = meaning_of(fact.key or "")
    in_plain_words = folded(fact.key or "") in _OFTEN_DESCRIBED and re.fullmatch(r"[a-z ]{3,}", fact.value or "")
    if pattern(NAMED_RELATIVE).fullmatch(fact.key or "") and relation_named(words(fact.key or "")[0]):
        return True
    is_no_detail = key.kind and (not fact.kind or is_remark(fact.value or ""))
    return bool(not key.topic or is_no_detail or in_plain_words)


def _could_be_key(text: str) -> bool:
    terms = words(text)
    if not 0 < len(terms) <= _MOST_KEY_WORDS or re.search(r"[:=\t]", text):
        return False
    return not {"i", "is", "we"} & {*terms} and folded(text) not in ("note", "notes", "nb", "ps", "tip", "reminder")


def _value(said: str) -> str:
    """Without what people add after it, or the "on" of a day and the "at" of an address."""
    value = pattern(r"(?:,? (?=(?-i:[^A-Z])|i )(?:<asides>|<after_a_detail>))+$").sub("", _without_full_stop(said))
    bare = pattern(r"^(?:on(?: the)?|at) ").sub("", value)
    return bare if is_address(bare) or pattern(_A_DAY).fullmatch(bare) else value


def _without_full_stop(value: str) -> str:
    return value if _ABBREVIATION.search(value) else value.rstrip(".!") or value


def _one_line(text: str) -> str:
    return " ".join(text.split())


def claim(text: str) -> str:
    """The same for "I like tea" and "I don't like tea any more": a sentence less whether it says yes or no."""
    plain = _plain(text)
    if not (said := _FRAME.fullmatch(plain)):
        return plain
    verb = "like" if _FEELING.fullmatch(said["verb"]) else said["verb"]
    if (said["subject"] or "").startswith("my "):
        verb = verb.removesuffix("s")  # "She eats" and "she does not eat".
    rest = re.sub(r"^an? ", "", said["rest"]) if verb == "am" else said["rest"]
    return " ".join(filter(None, (said["subject"], verb, rest)))


def preferred_thing(text: str) -> str | None:
    """The "seat" of "I prefer aisle seats". Two preferences among one thing may be a change of mind, or may not."""
    said = _PREFERENCE.fullmatch(_plain(text))
    return said["thing"] if said else None


def _plain(text: str) -> str:
    # Not `words`, to which C++ and C# are the same.
    terms = text.casefold().replace("’", "'").rstrip(".!").split()
    return " ".join(_SPELLED_OUT.get(term, term.replace("n't", " not")) for term in terms)
