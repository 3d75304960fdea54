"""Reading a move out of a sentence: whose address changes, to what, and from which day."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from assistant.language.keys import meaning_of
from assistant.language.values.days import ANY_DAY, MONTH, days_in
from assistant.language.values.streets import is_address
from assistant.text import spelled

NEXT_ADDRESS = "next-address"
"""The kind of an address that has not started."""

_LATELY = timedelta(90)  # "From 1 March", said in April, does not mean next year.
_SEASON = r"spring|summer|autumn|fall|winter"
_PART_OF = r"(?:the )?(?:end|start|beginning|middle) of"
_VAGUE = (
    rf"(?:next|this|last|{_PART_OF}(?: the| next| this)?) (?:week|weekend|month|year|{_SEASON})"
    rf"|(?:in|early|mid|late|next|last|{_PART_OF})[ -](?:the )?(?:{MONTH}|{_SEASON})(?: \d{{4}})?"
    rf"|(?<=since )(?:(?:{MONTH}) )?\d{{4}}|(?:(?<=since )|(?<=from ))(?:{MONTH})|in \d{{4}}|in a (?:few|couple of) \w+"
    r"|(?:a few|\w+) (?:day|week|month|year)s? ago|(?<=on )\d\d?/\d\d?(?:/\d\d)?|soon|shortly|recently|now(?: on)?"
)
_FROM = r"on|at|by|from|since|as of|as from|(?:starting|beginning|effective)(?: on| from)?|with effect from"
WHEN = rf"(?:(?:{_FROM}) )?(?:(?:the )?(?:{ANY_DAY})|the \d\d?(?:st|nd|rd|th)|{_VAGUE})"
_MOVES = (
    r"(?:'ve|'m|'re|'s|'ll| have| has| am| are| is| will)?(?: just| now| recently| finally| be| going to| about to)*"
    r" (?:mov|relocat)(?:ed|ing|es?)(?: house| home)?"
)
_CHANGES = r"(?:is|will be|becomes|(?:has changed|changed|changes|is changing|will change) to)(?: now)?:?"
_LEAD_IN = rf"(?:(?:i|we){_MOVES}(?: {WHEN})?|{WHEN})(?:[,.:;!]|,? and|,? so| [-–—])?"
_NEWS = (
    rf"(?:(?:i|we)(?:{_MOVES}|(?: have|'ve got| have got) a new address)"
    r"|(?:my|our) address (?:has changed|changed|is changing))"
)
_IT_IS = r"(?:(?:i'm|i am|we're|we are)(?: now)? at|it's|it is|it'll be|it will be|(?:the )?new address(?::| is))"
_TAIL = r"(?: (?:with (?:my|our)|for (?:work|my|a)|because) [^,]+?)?"
_AFTERTHOUGHT = r"(?:,? (?:instead|please|thanks|by the way|btw|fyi))?"
_END = rf"{_TAIL}(?:,? \(?(?P<after>{WHEN})(?: on| onwards?)?\)?)?{_TAIL}{_AFTERTHOUGHT}[.!]*"
_WORDINGS = [
    re.compile(rf"(?P<before>{_LEAD_IN} )?{wording}{_END}", re.IGNORECASE)
    for wording in (
        rf"{_NEWS}(?P<during> {WHEN})?(?:[,.:;!]|,? and| [-–—])? (?:now )?{_IT_IS}(?: now)? (?P<address>.+?)",
        rf"(?P<who>i|we|my \w+){_MOVES}(?P<during> {WHEN})?(?: from (?P<left>.+?))? (?:in ?)?to:? (?P<address>.+?)",
        r"(?:i|we)(?: have|'ve got| have got) a (?P<key>new address)(?:[,:]| [-–—])? (?:it's )?(?P<address>.+?)",
        rf"(?P<key>(?:[\w'-]+ ){{0,4}}address)(?P<during> {WHEN})?(?: {_CHANGES}|:) (?P<address>.+?)",
        r"(?P<who>i|we)(?: now|'ll| will)? (?:live|be living) at (?P<address>.+?)",
    )
]
_BEFORE_AN_ADDRESS = re.compile(
    rf"\b{_LEAD_IN} (?=(?:my|our|the) (?:\w+ ){{0,2}}address\b"
    rf"|(?:i|we)(?:{_MOVES}|(?:'ll| will| now)? (?:live|be living) at))"
    rf"|\b{_NEWS}(?: {WHEN})?(?:[,.:;!]|,? and| [-–—]) (?=(?:now )?{_IT_IS})",
    re.IGNORECASE,
)
_PROSE = re.compile(
    r"\b(?:i|my|is|was|not|but|so|if|unless|until|maybe|please|then|it|me|you)\b(?<![A-Z])|[?\"]|\bI[ ']"
    r"|(?:,| and) (?:find|fill|go|open|update|book|search|show|tell|what|which|where|can)\b|\b(?:this|that) "
)
_AHEAD = re.compile(r"\b(?:will|moving|relocating|going to|about to|changing|next|future|soon)\b|'ll\b", re.IGNORECASE)
_BEHIND = re.compile(r"\b(?:moved|relocated|changed|since|ago|last|recently|now)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Move:
    key: str
    """Whose address, and which: "address", "work address", "sister's address"."""
    address: str
    day: date | None
    is_ahead: bool
    left: str | None = None
    """The address that was left, where the sentence names it."""

    @property
    def next_key(self) -> str:
        """The key until the move has happened: "sister's next address"."""
        owner = re.match(r"(?:.+'s? )?", self.key)
        assert owner
        return f"{owner[0]}next {self.key[owner.end() :]}"

    def __str__(self) -> str:
        """In words that mean the same on any later day."""
        whose = self.key if re.match(r"[A-Z]\w*'", self.key) else f"my {self.key}"
        if not self.day:
            return f"{whose[0].upper()}{whose[1:]} {'will be' if self.is_ahead else 'is now'} {self.address}"
        return f"{'From' if self.is_ahead else 'Since'} {spelled(self.day)} {whose} is {self.address}"


def move_in(sentence: str, today: date | None = None) -> Move | None:
    """None unless the whole sentence tells of a move. A plain "my address is …" does not."""
    sentence, today = " ".join(sentence.replace("’", "'").split()), today or date.today()
    said = next(filter(None, (wording.fullmatch(sentence) for wording in _WORDINGS)), None)
    if not said or not is_address(address := said["address"].rstrip(",")) or _PROSE.search(address):
        return None
    parts = said.groupdict()
    frame = sentence.replace(address, "").replace(parts.get("left") or "\0", "")
    timing = " ".join(filter(None, (parts["before"], parts.get("during"), parts["after"])))
    is_behind, is_ahead = bool(_BEHIND.search(frame)), bool(_AHEAD.search(frame))
    if not (key := _key(parts)) or not (timing or is_ahead or is_behind or re.search(r"(?i)\b(?:new|moves?)\b", frame)):
        return None
    day = day_in(timing, today, behind=is_behind and not is_ahead, ahead=is_ahead)
    if "," not in address:
        address = address.replace(" in ", ", ", 1)
    left = parts.get("left")
    if not (left and is_address(left)):
        left = None
    return Move(key, address, day, day > today if day else is_ahead or (bool(timing) and not is_behind), left)


def day_in(text: str, today: date, *, behind: bool = False, ahead: bool = False) -> date | None:
    """The day that some words name. The sentence's tense says which "1 March" or "Friday" is meant."""
    if ago := re.search(r"(?i)(\w+) (day|week)s? ago", text):
        later = day_in(f"in {ago[1]} {ago[2]}s", today) if "few" not in ago[1] else None
        return later and today - (later - today)
    if found := next(days_in(text, today), None):
        phrase, day = found
        if day <= today or re.search(r"(?i)\d{4}|next|tomorrow|^in ", phrase):
            return day
        earlier = day - (relativedelta(years=1) if re.search(r"\d", phrase) else relativedelta(weeks=1))
        return earlier if behind or (not ahead and day - today > timedelta(365) - _LATELY) else day
    if nth := re.search(r"(?i)the (\d\d?)(?:st|nd|rd|th)(?! \w*[a-z]{3})", text):
        days = (today + timedelta(-n if behind else n) for n in range(62))
        return next((day for day in days if day.day == int(nth[1])), None)
    return None


def unbroken(text: str) -> str:
    """The same length of text, in which "From Monday, my address is …" no longer looks like two clauses."""
    return _BEFORE_AN_ADDRESS.sub(lambda lead: re.sub(r"[,.:;!–—-]|\b(?:and|so)\b", _blank, lead[0]), text)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _key(parts: dict[str, str | None]) -> str | None:
    who = (parts.get("who") or "").lower().removeprefix("my ")
    if who in ("office", "company", "work", "business"):
        return "work address"
    if who and who not in ("i", "we"):
        if meaning_of(who).person:
            return f"{who}'s address"
        return f"{who}' address" if who == "parents" else None
    if re.match(r"(?i)the .*'", parts.get("key") or ""):
        return None  # The restaurant's new address is nobody's whom the user keeps track of.
    key = re.sub(r"(?i)\b(?:my|our|the|new|next|future) ", "", parts.get("key") or "address")
    meaning = meaning_of(key)
    return key if meaning.kind == "street-address" and "old" not in meaning.labels else None
