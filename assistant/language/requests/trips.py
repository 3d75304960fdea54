"""What a request says of a trip: "flights to Lisbon next Friday, back on Sunday, for me and Sam"."""

import re
from dataclasses import dataclass, field
from datetime import date, timedelta

from assistant.language.requests.party import ME, SOMEONE, party_in
from assistant.language.values.days import COUNT, count_of, days_in

_DAY = "\0"
_OPENING = re.compile(
    r"(?:(?P<seats>two|\d) |(?:an?|some) )?(?P<kind>.*?)"
    r"\b(?:flights?|trains?|bus(?:es)?|coach(?:es)?|ferry|ferries|\w+ tickets?)(?= (?:to|from|for) )",
    re.I,
)
_CABIN = re.compile(r",? ?\b(?:in )?(premium economy|economy|business|first(?= class))(?: class)?\b", re.I)
_WAY = re.compile(r",? ?\b(?:(?P<one>one[- ]way|single)|round[- ]trip|^ ?return)\b", re.I)
_STAY = re.compile(
    rf",? (?:(?:and )?(?:for|staying(?: for)?) (?P<count>{COUNT}) (?P<unit>day|night|week)s?"
    rf"|(?:and )?(?:coming back|returning|back) (?P<after>{COUNT}) (?P<later>day|week)s? later)\b",
    re.I,
)
_DATED = re.compile(
    rf",? (?:and )?(?:(?:leaving|departing|going|out|returning|return|coming back|back|until|till|from|to|for|[-–]) )?"
    rf"(?:on )?(?:the )?{_DAY}",
    re.I,
)
_PART = re.compile(r",? ?\b(to|from|for|with) (.+?)(?=,? (?:to|from|for|with) |$)", re.I)
_HEADS = re.compile(
    rf"(?:the )?(?P<adults>{COUNT})(?: (?:people|persons?|adults?|passengers?|travell?ers?|of us))?"
    rf"(?:(?:,| and) (?P<children>{COUNT}) (?:child|children|kids?))?",
    re.I,
)
_NO_PLACE = re.compile(
    r"\d|\b(?:next|this|on|in|at|by|or|before|after|week|weekend|month|morning|evening|direct)\b", re.I
)


@dataclass
class Trip:
    destination: str = ""
    origin: str = ""
    leaving: list[date] = field(default_factory=list)
    """Each day that the words can mean."""
    back: str = ""
    """As it was said, since "Sunday" depends on the day of leaving."""
    stay: int | None = None
    returns: bool | None = None
    party: list[str] = field(default_factory=list)
    children: int = 0
    cabin: str = ""

    def day_back(self, leaving: date) -> date | None:
        if self.stay is not None:
            return leaving + timedelta(self.stay)
        from_today = re.search(r"tomorrow|today|^in ", self.back, re.I)
        return next((day for _, day in days_in(self.back, None if from_today else leaving)), None)


def read_trip(text: str, today: date) -> Trip | None:
    """None unless every word is understood."""
    trip, opening = Trip(), _OPENING.match(text)
    text = f" {opening['kind']}{text[opening.end() :]}" if opening else f" {text}"
    if cabin := _CABIN.search(text):
        trip.cabin, text = cabin[1], _CABIN.sub("", text)
    if way := _WAY.search(text.strip()):
        trip.returns, text = not way["one"], f" {_WAY.sub('', text.strip())}"
    if stay := _STAY.search(text):
        weeks = "week" in (stay["unit"], stay["later"])
        trip.stay, text = count_of(stay["count"] or stay["after"]) * (7 if weeks else 1), _STAY.sub("", text)
    said = [phrase for phrase, _ in days_in(text, today)]
    for phrase in said:
        text = text.replace(phrase, _DAY, 1)
    if len(said) > 2 or not _read_parts(trip, _DATED.sub("", text).strip(" ,")):
        return None
    trip.leaving = meanings(said[0], today) if said else []
    trip.back = said[1] if len(said) == 2 else ""
    if trip.back or trip.stay is not None:
        trip.returns = True
    if not trip.party:
        trip.party = [ME, *[SOMEONE] * (count_of(opening["seats"]) - 1 if opening and opening["seats"] else 0)]
    return trip


def meanings(phrase: str, today: date) -> list[date]:
    """Said on a Tuesday, "next Friday" is this week's to some people and next week's to others."""
    days = [day for _, day in days_in(phrase, today)][:1]
    in_this_week = days and days[0].isocalendar()[:2] == today.isocalendar()[:2]
    return [*days, days[0] + timedelta(7)] if in_this_week and phrase.lower().startswith("next ") else days


def _read_parts(trip: Trip, text: str) -> bool:
    if _PART.sub("", text).strip() or _DAY in text:
        return False
    for word, said in _PART.findall(text):
        word, said = word.lower(), said.strip(' ,"“”')
        if word in ("to", "from"):
            if _NO_PLACE.search(said) or (trip.destination if word == "to" else trip.origin):
                return False
            if word == "to":
                trip.destination = said
            elif not re.fullmatch(r"(?:my |our )?(?:home|(?:home|usual|nearest) airport)", said, re.I):
                trip.origin = said
        elif heads := _HEADS.fullmatch(re.sub(r"^(?:us both|both of us)$", "two", said)):
            trip.children = count_of(heads["children"]) if heads["children"] else 0
            trip.party = [ME, *[SOMEONE] * (count_of(heads["adults"]) + trip.children - (word == "for"))]
        elif (party := party_in(said)) and not _NO_PLACE.search(said):
            trip.party = list(dict.fromkeys([ME, *trip.party, *party])) if word == "with" else party
        else:
            return False
    return bool(trip.destination)
