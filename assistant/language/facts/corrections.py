"""Taking back a value: in the same breath ("LS1 4AD not LS1 4AB"), or in the next message ("no, it's 9")."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from assistant.language.facts.patterns import pattern

_MOST_WORDS = 6
_SECOND_THOUGHT = r"(?P<old>.+?)(?:[,.;!]+| [-–—]) (?:<mending>[,.!]* )+(?:it'?s |make that )?(?P<new>.+)"
_WITHOUT_A_PAUSE = r"(?P<old>.+?) (?:no wait|wait no|oops|i mean|no sorry),? (?P<new>.+)"
_NOT_BUT = r"(?:not|isn'?t) (?P<old>.+?)(?:,? but|[,;.]? it'?s|[,;.] it is) (?P<new>.+)"
_THIS_NOT_THAT = r"(?P<new>.+?)(?:,? and|,| [-–—])? \(?(?:(?-i:not|NOT)|instead of|rather than) (?P<old>[^()]+)\)?"
_IT_IS = (
    r"(?:it'?s|it is|it was|(?:it |that )?should (?:be|say|have been)|make (?:it|that)|change (?:it|that) to"
    r"|use(?= \S*[\d@]))"
)
_FOLLOW_UP = rf"(?P<mending>(?:<mending>[,.!:]* )+|\*)?(?P<it>{_IT_IS}(?: actually| now| spel\w+)? )?(?P<value>.+?)"
_ANOTHERS = (
    r"(?:<mending>[,.!:]* )*(?:that'?s|that is|that was|it'?s) (?:not mine,? (?:it'?s |that'?s )?)?"
    r"(?P<owner>(?:my )?\w+)'?s(?: (?!not )[\w ]+?)?(?:,? not (?:mine|my \w+))?"
)
_JOKE = r"(?:(?:lol|haha|no|sorry),? )*(?:jk|(?:i was )?(?:just |only )?(?:kidding|joking)|that was a joke)(?: lol)?"


@dataclass(frozen=True)
class Correction:
    new: str
    old: str = ""
    """What was wrong, where the user repeats it."""
    is_explicit: bool = True
    """False for "no, blue", which is a correction only if it looks like the value that it follows."""

    def applied_to(self, value: str) -> str:
        """The whole value once this is put right: "21 not 12" mends one word of an address."""
        wrong = re.search(rf"(?<!\w){re.escape(self.old)}(?!\w)", value, re.IGNORECASE) if self.old else None
        if wrong and self.old.casefold() != value.casefold() and len(self.new) < len(value):
            return value[: wrong.start()] + self.new + value[wrong.end() :]
        # A number alone is the year or the day of a date, or the number of a house.
        number = r"\b\d{4}\b" if len(self.new) == len("2000") else r"\b\d{1,3}(?:st|nd|rd|th)?\b"
        if self.new.isdigit() and re.search(r"[^\W\d]{3}", value) and re.search(number, value):
            return re.sub(number, self.new, value, count=1)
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
    said = pattern(_FOLLOW_UP).fullmatch(_plain(message))
    if not said or "?" in message or pattern("(?:<mending>[,.!:]* ?)+").fullmatch(said["value"]):
        return None
    value = pattern(r",? (?:sorry|actually|now|lol|my bad|instead)$").sub("", said["value"])
    if pattern(r"(?:<subjects>|<requests>|<replies>)(?![\w@-]|\.\w)").match(value):
        return None
    if pause := pattern(r"not (?P<old>[^,]+), (?!it)(?P<new>[^,]+)").fullmatch(value):
        return Correction(pause["new"], pause["old"], is_explicit=False)
    if within := correction_within(value):
        is_short = max(len(within.new.split()), len(within.old.split())) <= _MOST_WORDS
        return replace(within, is_explicit=bool(said["mending"])) if is_short else None
    is_explicit = bool(said["it"] and said["mending"]) or bool(re.search(r"(?i)\bmeant?\b|should|\*", message))
    is_explicit |= bool(said["mending"]) and "," in said["mending"] and not value.islower()
    is_a_remark = pattern(r"(?:<remarks>|not)\b").match(value)
    if is_a_remark or not (said["mending"] or said["it"]):
        return None
    return Correction(value, is_explicit=is_explicit)


def owner_in(message: str) -> str | None:
    """The "my wife" of "sorry, that's my wife's birthday"."""
    said = pattern(_ANOTHERS).fullmatch(_plain(message))
    is_an_owner = said and (said["owner"].lower().startswith("my ") or f"{said['owner']}'s" in said[0])
    return said["owner"] if said and is_an_owner else None


def is_retraction(message: str) -> bool:
    return bool(pattern(_JOKE).fullmatch(_plain(message)))


def _plain(message: str) -> str:
    plain = " ".join(message.replace("’", "'").split()).rstrip(".!")
    return pattern(r"^(?:(?:<fillers>|<greetings>),? )+").sub("", plain)
