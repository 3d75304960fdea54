"""What a watch notes of its page at first, and what it makes of each later look."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from assistant.browser.content import ContentLine
from assistant.errors import InputError, StoreError
from assistant.language.requests.watches import Awaited, Condition
from assistant.language.terms import has_phrase, stems
from assistant.language.values.amounts import Amount
from assistant.planner.watching.lines import Kept, difference, kept, restless_between
from assistant.planner.watching.prices import Place, Price, price_at, prices_on
from assistant.planner.watching.sight import TIME, CannotTellError, Sight, Trouble, lost_login, terms_of
from assistant.planner.watching.wording import WORDS
from assistant.text import clipped, folded, holds, words

KIND = "watch"
FORMAT = 1
OF_PRICES = (Awaited.UNDER, Awaited.OVER, Awaited.CHEAPER)
_MOST_LINES = 3000
_MOST_QUOTED = 4
_LONGEST_STATUS = 160
_DENIAL_REACH = 3


@dataclass(frozen=True)
class News:
    before: str
    after: str

    def __str__(self) -> str:
        return f"Before: {self.before}\nNow: {self.after}"


@dataclass(frozen=True)
class Noted:
    """The page as it was when the watch began."""

    heading: str
    was_logged_in: bool
    was_a_wall: bool
    summary: str
    """The part that is watched, to say back."""
    lines: Sequence[Kept] = ()
    """Of the part that is watched."""
    landmarks: Sequence[Kept] = ()
    """Some lines of the whole page, by which it is still known once its heading has changed."""
    restless: Sequence[str] = ()
    owners: Sequence[str] | None = None
    """The headings and rows under which the watched lines stand. None is the whole page."""
    label: str = ""
    """The words by which a single line is watched."""
    place: Place | None = None
    amount: Amount | None = None
    trouble: str = ""
    """What the user was last told is in the way."""

    def is_of_the_same_part(self, other: "Noted") -> bool:
        """Whatever that part said at the time."""
        return (self.owners, self.label, self.place) == (other.owners, other.label, other.place)

    def stored(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self)}

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Noted":
        own = dict(stored)
        if own.pop("format") > FORMAT:
            raise StoreError("This watch was made by a newer version.", "Upgrade the assistant.")
        own |= {name: [Kept(**line) for line in own[name]] for name in ("lines", "landmarks")}
        own |= {"place": own["place"] and Place(**own["place"]), "amount": own["amount"] and Amount(**own["amount"])}
        return cls(**own)


@dataclass(frozen=True)
class Watch:
    condition: Condition
    noted: Noted

    def news_in(self, sights: Sequence[Sight]) -> News | None:
        """What all of these looks agree on. Raises `CannotTellError` if one shows some other page."""
        for sight in sights:
            self._require_the_page(sight)
        if self.noted.amount:
            found = [self._of_the_price(sight) for sight in sights]
            return found[-1] if all(found) else None
        differences = [difference(self.noted.lines, sight, self._part(sight), self.noted.restless) for sight in sights]
        gone = [old for old in differences[0].gone if all(old in other.gone for other in differences)]
        lasting = set.intersection(*({line.text for line in one.come} for one in differences))
        come = [line for line in differences[-1].come if line.text in lasting]
        if self._is_an_excuse(gone, come):
            raise _changed_shape(f"It now says {quoted([line.text for line in come])}.")
        match self.condition.awaited:
            case Awaited.CHANGES if gone or come:
                return News(quoted([old.text for old in gone]), quoted([line.text for line in come]))
            case Awaited.GOES if not any(mentions(self.condition, one.text) for seen in sights for one in seen.lines):
                return News(self.noted.summary, quoted([line.text for line in come]))
            case Awaited.APPEARS | Awaited.AVAILABLE:
                return self._of_an_arrival(gone, come)
        return None

    def _is_an_excuse(self, gone: Sequence[Kept], come: Sequence[ContentLine]) -> bool:
        """ "Something went wrong" in the place of what was there. A status that turns to "failed" is a change."""
        if self.condition.awaited is Awaited.CHANGES and (self.noted.label or len(gone) <= len(come)):
            return False
        return bool(gone) and len(come) <= _MOST_QUOTED and any(WORDS.mentions(one.text, "failing") for one in come)

    def _require_the_page(self, sight: Sight) -> None:
        noted = self.noted
        is_logged_out = noted.was_logged_in and sight.offers_login and not sight.is_logged_in
        if is_logged_out or (sight.is_a_wall and not noted.was_a_wall):
            raise lost_login()
        if not sight.lines:
            raise _changed_shape("It is empty.")
        if _without_figures(sight.heading) == _without_figures(noted.heading) or noted.place:
            return  # A price is known by its own place.
        lost = difference(noted.landmarks, sight, sight.lines, ()).gone
        if 2 * len(lost) > len(noted.landmarks):
            raise _changed_shape(f"It was “{clipped(noted.heading, 80)}”, and is now “{clipped(sight.heading, 80)}”.")

    def _part(self, sight: Sight) -> list[ContentLine]:
        lines = part_of(sight, self.noted.owners, self.noted.label)
        if not lines:
            raise _changed_shape(f"The part that I watch is gone. It said {self.noted.summary}.")
        return lines

    def _of_the_price(self, sight: Sight) -> News | None:
        noted, prices = self.noted, prices_on(sight)
        assert noted.amount
        if noted.place:
            price = price_at(noted.place, prices)
        else:
            price = furthest(self.condition, prices, noted.amount.currency)
        if not price:
            raise _changed_shape(f"I no longer find the price. It was {noted.summary}.")
        if price.amount.currency != noted.amount.currency:
            raise _changed_shape(f"The price is now in another currency: {price.written}.")
        return News(noted.summary, f"“{price}”") if is_met(self.condition, price.amount, noted.amount) else None

    def _of_an_arrival(self, gone: Sequence[Kept], come: Sequence[ContentLine]) -> News | None:
        """A slot seldom calls itself one. It shows as a time, or in the place of "No slots"."""
        condition = self.condition
        fresh = [line for line in come if not is_lacking(condition, line.text)]
        if condition.is_quoted and condition.awaited is Awaited.APPEARS:
            found = [line for line in come if offers(condition, line.text)]
            return News(self.noted.summary, quoted([line.text for line in found])) if found else None
        lifted = [old.text for old in gone if is_lacking(condition, old.text)]
        if len(lifted) > len(come) - len(fresh) and (fresh or condition.awaited is Awaited.AVAILABLE):
            return News(quoted(lifted), quoted([line.text for line in fresh]))
        if condition.awaited is Awaited.AVAILABLE and self.noted.owners is not None:
            return None
        is_timed = WORDS.mentions(condition.subject, "timed")
        is_anything = WORDS.mentions(condition.subject, "anything") and not terms_of(condition.subject)
        found = [
            line
            for line in fresh
            if mentions(condition, line.text)
            or (is_timed and TIME.search(line.text))
            or (is_anything and line.in_record)
        ]
        return News(self.noted.summary, quoted([line.text for line in found])) if found else None


@dataclass
class Beginning:
    """Two loads of a page, from which a watch learns what is steady on it."""

    first: Sight
    second: Sight
    mask: Callable[[str], str]
    _restless: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self._restless = restless_between(self.first, self.second)

    def of_a_price(self, price: Price, place: Place | None) -> Noted:
        return replace(self._page(f"“{price}”"), place=place, amount=price.amount)

    def of_lines(self, summary: str, owners: Sequence[str] | None = None, label: str = "") -> Noted:
        lines = part_of(self.second, owners, label)
        if len(lines) > _MOST_LINES:
            raise InputError(f"The page has over {_MOST_LINES:,} lines.", "Highlight the part to watch, or name it.")
        return replace(self._page(summary), lines=self._steady(lines), owners=owners, label=label)

    def _page(self, summary: str) -> Noted:
        sight = self.second
        return Noted(
            heading=self.mask(sight.heading),
            was_logged_in=sight.is_logged_in,
            was_a_wall=sight.is_a_wall,
            summary=self.mask(summary),
            landmarks=self._steady(sight.lines[:20]),
            restless=sorted(self._restless),
        )

    def _steady(self, lines: Sequence[ContentLine]) -> list[Kept]:
        passing = difference(kept(self.first, self.first.lines), self.second, lines, ()).come
        return kept(self.second, [one for one in lines if one not in passing or one.path in self._restless], self.mask)


def part_of(sight: Sight, owners: Sequence[str] | None, label: str) -> list[ContentLine]:
    """A label that stands alone has its value on the next line."""
    names = {_without_figures(owner) for owner in owners or ()}
    lines = [line for line in sight.lines if owners is None or _without_figures(line.owner) in names]
    if not label:
        return lines
    found = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if has_phrase(line.text, label):
            is_alone = len(words(line.text)) <= len(words(label)) + 1 and not re.search(r"\d|:\s*\S", line.text)
            found += [line, following] if following and is_alone else [line]
    return found


def mentions(condition: Condition, text: str) -> bool:
    if condition.is_quoted:
        return holds(text, condition.subject)
    terms = terms_of(condition.subject)
    return bool(terms) and terms <= set(stems(text))


def offers(condition: Condition, text: str) -> bool:
    """ "Not in stock" does not show "in stock"."""
    is_itself_a_lack = WORDS.mentions(condition.subject, "lacking", "denying")
    return mentions(condition, text) and (is_itself_a_lack or not is_lacking(condition, text))


def is_lacking(condition: Condition, text: str) -> bool:
    """Does this line say that there is none?"""
    if len(text) > _LONGEST_STATUS:
        return False
    if WORDS.mentions(text, "lacking"):
        return True
    wanted = {
        *stems(condition.subject if condition.is_quoted else ""),
        *terms_of(condition.subject),
        *stems("available"),
    }
    said = words(text)
    denials = [place for place, word in enumerate(said) if WORDS.is_exactly(word, "denying")]
    return any(wanted & set(stems(" ".join(said[max(at - 1, 0) : at + 1 + _DENIAL_REACH]))) for at in denials)


def owners_about(sight: Sight, subject: str) -> list[str]:
    """The headings and rows that the subject names."""
    terms = terms_of(subject)
    owners = dict.fromkeys(line.owner for line in sight.lines)
    return [owner for owner in owners if terms and terms <= set(stems(owner))]


def furthest(condition: Condition, prices: Sequence[Price], currency: str) -> Price | None:
    """For "when anything is under £40"."""
    own = [one for one in prices if not one.is_another_figure and currency in ("", one.amount.currency)]
    choose = max if condition.awaited is Awaited.OVER else min
    return choose(own, key=lambda one: one.amount.value, default=None)


def is_met(condition: Condition, now: Amount, at_first: Amount) -> bool:
    if condition.limit is None:
        return now != at_first if condition.awaited is Awaited.CHANGES else now.value < at_first.value
    if now.value == condition.limit:
        return condition.takes_the_limit
    return (now.value < condition.limit) == (condition.awaited is Awaited.UNDER)


def quoted(texts: Sequence[str]) -> str:
    shown = [f"“{clipped(text, 160)}”" for text in texts[:_MOST_QUOTED]]
    more = [f"and {len(texts) - _MOST_QUOTED} more lines"] * (len(texts) > _MOST_QUOTED)
    return ", ".join([*shown, *more]) or "nothing there"


def _without_figures(text: str) -> str:
    """ "Inbox (3)" is still the inbox, while "Room 3" is not "Room 4"."""
    return folded(re.sub(r"\(\d+\)", "", text))


def _changed_shape(how: str) -> CannotTellError:
    return CannotTellError(Trouble.SHAPE, f"The page has changed shape. {how}", "If it stays so, ask for a new watch.")
