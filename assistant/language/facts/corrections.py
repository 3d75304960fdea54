"""Taking back a value: in the same breath ("LS1 4AD not LS1 4AB"), or in the next message ("no, it's 9")."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, get_close_matches

from assistant.language.facts.details import values_like
from assistant.language.facts.patterns import pattern
from assistant.language.keys import labels_in, meaning_of
from assistant.language.values.days import MONTH
from assistant.text import words

_MOST_WORDS = 6
_SECOND_THOUGHT = r"(?P<old>.+?)(?:[,.;!]+| [-–—]) (?:<mending>[,.!]* )+(?:it'?s |make that )?(?P<new>.+)"
_WITHOUT_A_PAUSE = r"(?P<old>.+?) (?:no wait|wait no|oops|i mean|no sorry|sorry(?= \S*[\d@])),? (?P<new>.+)"
_NOT_BUT = r"(?:not|isn'?t) (?P<old>.+?)(?:,? but|[,;.]? it'?s|[,;.] it is) (?P<new>.+)"
_THIS_NOT_THAT = r"(?P<new>.+?)(?:,? and|,| [-–—])? \(?(?:(?-i:not|NOT)|instead of|rather than) (?P<old>[^()]+)\)?"
_IT_IS = (
    r"(?:it'?s|it is|it was|(?:it |that )?should (?:be|say|have been)|make (?:it|that)|change (?:it|that) to"
    r"|use(?= \S*[\d@]))"
)
_FOLLOW_UP = rf"(?P<mending>(?:<mending>[,.!:]* )+|\*)?(?P<it>{_IT_IS}(?: actually| now| spel\w+)? )?(?P<value>.+?)"
_AFTER_AN_OBJECTION = (
    rf"[^\d@]{{0,40}}\b<objecting>\b[^\d@]{{0,20}}?(?:[,.;:!]+| [-–—]| (?={_IT_IS})) ?(?P<rest>{_IT_IS} .+|\S*[\d@].*)"
)
_AROUND_A_VALUE = (
    r"^(?:number (?=\d)|with(?:out)? an? \w[:,] )"
    r"|,? (?:no \w|sorry|actually|now|lol|my bad|instead|with(?:out)? (?:an?|one|two|the|double) \w(?:'?s)?)$"
)
_ADDING = r"(?P<and>(?:and|also|plus),? )*(?:to )?(?P<thing>[\w'-]+(?: [\w'-]+){0,2}?)(?P<too>,? (?:too|as well))?"
_RELABELLING = (
    r"(?:<mending>[,.!:]* )*(?:that'?s|that is|that was|that one'?s) my (?P<label>\w+) \w+(?: \w+)??(?:,? <asides>)?"
)
_DISOWNING = (
    r"(?:<mending>[,.!:]* |please )*(?:forget|delete|erase) (?:that|it|what i just (?:said|told you))(?:,? please)?"
)
_ANOTHERS = (
    r"(?:<mending>[,.!:]* )*(?:that'?s|that is|that was|that one(?:'?s| is)|it'?s) (?:not mine,? (?:it'?s |that'?s )?)?"
    r"(?P<owner>(?:my )?\w+)'?s(?: (?!not )[\w ]+?)?(?:,? not (?:mine|my \w+))?"
)
_JOKE = (
    r"(?:(?:lol|haha|<mending>),? )*"
    r"(?:jk|(?:i was )?(?:just |only )?(?:kidding|joking)|that was a joke|(?:scrap|ignore|cancel) that)(?: lol)?"
)


@dataclass(frozen=True)
class Correction:
    new: str
    old: str = ""
    """What was wrong, where the user repeats it."""
    is_explicit: bool = True
    """False for "no, blue", which is a correction only if it looks like the value that it follows."""

    def applied_to(self, value: str) -> str:
        """The whole value once this is put right: "21 not 12" mends one word of an address."""
        edge = r"(?<!\w)" if self.old[:1].isalnum() else ""  # ".com" follows a letter.
        wrong = re.search(rf"{edge}{re.escape(self.old)}(?!\w)", value, re.IGNORECASE) if self.old else None
        if wrong and self.old.casefold() != value.casefold() and len(self.new) < len(value):
            return value[: wrong.start()] + self.new + value[wrong.end() :]
        if "@" in value and re.fullmatch(r"@?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,3}", self.new):
            return f"{value.partition('@')[0]}@{self.new.lstrip('@')}"
        # A number alone is the year or the day of a date, or the number of a house.
        number = r"\b\d{4}\b" if len(self.new) == len("2000") else r"\b\d{1,3}(?:st|nd|rd|th)?\b"
        if self.new.isdigit() and re.search(r"[^\W\d]{3}", value) and re.search(number, value):
            return re.sub(number, self.new, value, count=1)
        # A day and a month keep the year.
        year = re.search(r",? \d{4}$", value)
        if year and pattern(rf"(?:\d\d?\w{{0,2}} (?:of )?(?:{MONTH})|(?:{MONTH}) \d\d?\w{{0,2}})").fullmatch(self.new):
            return self.new + year[0]
        # A word alone that is very like one word of a name respells that word.
        parts = value.split()
        alike = get_close_matches(self.new.title(), [part.title() for part in parts], n=1)
        if self.new.isalpha() and len(parts) > 1 and alike:
            return " ".join(self.new if part.title() in alike else part for part in parts)
        return self.new

    def likeness(self, value: str) -> float:
        """How surely this is about a value, from 0 to 1."""
        if self.old:
            return float(self.old.casefold() in value.casefold())
        return SequenceMatcher(None, self.applied_to(value).casefold(), value.casefold()).ratio()


def correction_within(value: str) -> Correction | None:
    """For a value that takes part of itself back."""
    for wording in (_NOT_BUT, _SECOND_THOUGHT, _WITHOUT_A_PAUSE):
        if said := pattern(wording).fullmatch(value):
            return Correction(Correction(said["new"]).applied_to(said["old"]), said["old"])
    said = pattern(_THIS_NOT_THAT).fullmatch(value)
    return Correction(said["new"], said["old"]) if said else None


def correction_in(message: str) -> Correction | None:
    """For a whole message that can only be about something said before."""
    plain = _plain(message)
    objection = pattern(_AFTER_AN_OBJECTION).fullmatch(plain)
    if objection and (pattern(_IT_IS).match(objection["rest"]) or _brings_in_nothing(plain[: objection.start("rest")])):
        plain = f"no, {objection['rest']}"
    elif afterwards := pattern(r"(.+?),? (?:actually|sorry|i mean|rather)").fullmatch(plain):
        plain = f"no {afterwards[1]}"
    said = pattern(_FOLLOW_UP).fullmatch(plain)
    if not said or "?" in message or pattern("(?:<mending>[,.!:]* ?)+").fullmatch(said["value"]):
        return None
    value = pattern(_AROUND_A_VALUE).sub("", said["value"])
    if pattern(r"(?:<subjects>|<requests>|<replies>)(?![\w@-]|\.\w)").match(value):
        return None
    if pause := pattern(r"not (?P<old>[^,]+), (?!it)(?P<new>[^,]+)").fullmatch(value):
        return Correction(pause["new"], pause["old"], is_explicit=False)
    if within := correction_within(value):
        is_short = max(len(within.new.split()), len(within.old.split())) <= _MOST_WORDS
        return replace(within, is_explicit=bool(said["mending"])) if is_short else None
    is_explicit = bool(said["it"] and said["mending"]) or bool(
        re.search(r"(?i)\bmeant?\b|should|\*|spel|change| with", message)
    )
    is_explicit |= bool(said["mending"]) and "," in said["mending"] and not value.islower()
    is_a_remark = pattern(r"(?:<remarks>|not)\b").match(value)
    if is_a_remark or not (said["mending"] or said["it"]):
        return None
    return Correction(value, is_explicit=is_explicit)


def replacement_in(message: str, key: str, value: str) -> Correction | None:
    """The one other value of this shape, in a message that says in any order that something is wrong or new."""
    plain = _plain(message)
    others = {found[0] for found in values_like(meaning_of(key, value).kind, plain)} - {value}
    if len(others) != 1 or not pattern(r"\b(?:<objecting>|<mending>|any ?more|instead|new one|old)\b").search(plain):
        return None
    new = others.pop()
    return Correction(new) if _brings_in_nothing(plain.replace(new, "").replace(value, ""), key) else None


def is_objection(message: str, key: str) -> bool:
    """ "That's not right", which gives nothing better. "My name is misspelled" may well be so on a page."""
    plain = _plain(message)
    rest, objections = pattern(r"\b<objecting>\b").subn("", plain)
    is_of_something_else = pattern(r"\b(?:my\b|not|no \w|\w+n'?t)").search(rest)
    return bool(objections) and not is_of_something_else and _brings_in_nothing(re.sub(r"(?<= is )\w$", "", plain), key)


def _brings_in_nothing(plain: str, key: str = "") -> bool:
    """Every word is about the detail that was just discussed."""
    rest = pattern(r"\b(?:<objecting>|<mending>|<around_a_correction>|<around_a_detail>)\b").sub("", plain)
    kind = meaning_of(key).kind
    return "?" not in plain and all(
        term in words(key) or (kind and meaning_of(term).kind == kind) for term in words(rest)
    )


def owner_in(message: str) -> str | None:
    """The "my wife" of "sorry, that's my wife's birthday"."""
    said = pattern(_ANOTHERS).fullmatch(_plain(message))
    is_an_owner = said and (said["owner"].lower().startswith("my ") or f"{said['owner']}'s" in said[0])
    return said["owner"] if said and is_an_owner else None


def key_objected_to(message: str) -> str | None:
    """The "name" of "you got my name wrong, it's Ada"."""
    plain = _plain(message)
    objection = pattern(_AFTER_AN_OBJECTION).fullmatch(plain)
    named = objection and pattern(r"\b(?:my|the) ((?:\w+ ?){1,3})").search(plain[: objection.start("rest")])
    terms = named[1].split() if named else []
    keys = (" ".join(terms[:length]) for length in (3, 2, 1))
    return next((key for key in keys if meaning_of(key).kind), None)


def label_in(message: str) -> str | None:
    """The "work" of "that's my work number"."""
    said = pattern(_RELABELLING).fullmatch(_plain(message))
    return said["label"].lower() if said and labels_in([said["label"].lower()]) else None


def addition_in(message: str) -> str | None:
    """The "walnuts" of "oh and walnuts"."""
    said = pattern(_ADDING).fullmatch(re.sub(r"(?i)^oh,? ", "", message.strip().rstrip(".!")))
    if not said or not (said["and"] or said["too"]):
        return None
    is_a_thing = not pattern(r"(?:<subjects>|<requests>|<replies>|<pointing>|<asking>|then|now|so)\b").match(
        said["thing"]
    )
    return said["thing"] if is_a_thing else None


def value_in(message: str) -> str | None:
    """What a reply to "I don't know that" gives: anything after "it's", or a bare number or email."""
    said = pattern(rf"{_IT_IS} (?P<told>[^?]+)|(?P<bare>(?:\S+ ){{0,2}}\S*[\d@][^?]*)").fullmatch(_plain(message))
    return said and (said["told"] or said["bare"])


def asks_to_forget_it(message: str) -> bool:
    return bool(pattern(_DISOWNING).fullmatch(_plain(message)))


def is_retraction(message: str) -> bool:
    return bool(pattern(_JOKE).fullmatch(_plain(message)))


def _plain(message: str) -> str:
    plain = " ".join(message.replace("’", "'").split()).rstrip(".!")
    return pattern(r"^(?:(?:<fillers>|<greetings>),? )+").sub("", plain)
