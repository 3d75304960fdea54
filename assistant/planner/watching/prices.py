"""Which amount on a page is the price that was meant, and finding that one again on another day."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.browser.content import ContentLine
from assistant.language.terms import stems
from assistant.language.values.amounts import AMOUNT, Amount, amounts_in
from assistant.planner.watching.sight import Sight, terms_of
from assistant.planner.watching.wording import WORDS
from assistant.text import clipped, folded, words

_WORDS_BEFORE, _WORDS_AFTER = 3, 2
_LONGEST_LABEL = 60


@dataclass(frozen=True)
class Place:
    """How a price is known again. Its amount is no part of that."""

    owner: str
    label: str
    path: str
    is_marked: bool
    """The page calls it a price, and nothing else under that owner."""


@dataclass(frozen=True)
class Price:
    amount: Amount
    written: str
    line: ContentLine
    label: str
    is_another_figure: bool

    def __str__(self) -> str:
        name = self.line.owner if self.line.in_record or not self.label else f"{self.line.owner} {self.label}"
        return f"{clipped(name, 80)}: {self.written}".lstrip(": ")


def prices_on(sight: Sight) -> list[Price]:
    """One for each line that has an amount."""
    prices = []
    for before, line in zip([None, *sight.lines], sight.lines, strict=False):
        found = list(re.finditer(AMOUNT, line.text))
        if not found:
            continue
        own = [one for one in found if not _is_another_figure(line.text, one, found)]
        label = _label(line.text)
        if not label and before and _may_label(before, line):
            label = _label(before.text)
            own = [] if WORDS.mentions(label, "other_figures") else own
        written = (own or found)[0][0]
        prices.append(Price(amounts_in(written)[0], written, line, label, is_another_figure=not own))
    return prices


def prices_meant(prices: Sequence[Price], subject: str) -> list[Price]:
    """Several, where the page does not settle it."""
    if terms := terms_of(subject, "prices"):
        prices = [one for one in prices if terms <= set(stems(f"{one.line.owner} {one.label} {one.line.text}"))]
        prices = [one for one in prices if terms == terms_of(one.line.owner)] or prices
        prices = [one for one in prices if terms <= set(stems(one.label))] or prices
    elif highlighted := [one for one in prices if one.line.is_highlighted]:
        prices = highlighted
    else:
        prices = [one for one in prices if not one.is_another_figure]
    prices = [one for one in prices if not one.is_another_figure] or prices
    if own := [one for one in prices if not one.line.in_record]:
        foremost = max((one.line.is_marked_price, one.line.size) for one in own)
        prices = [one for one in own if (one.line.is_marked_price, one.line.size) == foremost]
    return list({str(one): one for one in reversed(prices)}.values())[::-1]


def place_of(price: Price, prices: Sequence[Price]) -> Place:
    marked = [one for one in prices if one.line.owner == price.line.owner and _is_marked(one)]
    return Place(price.line.owner, price.label, price.line.path, is_marked=marked == [price])


def price_at(place: Place, prices: Sequence[Price]) -> Price | None:
    """None rather than a neighbour's: when the price has gone, the cost of delivery is not a bargain."""
    owned = [one for one in prices if folded(one.line.owner) == folded(place.owner)]
    found = [one for one in owned if one.label == place.label]
    if place.is_marked:
        found = [one for one in found if one.line.is_marked_price] or [one for one in owned if _is_marked(one)]
    found = [one for one in found if not one.is_another_figure] or [
        one for one in found if WORDS.mentions(place.label, "other_figures")
    ]
    found = [one for one in found if one.line.path == place.path] or found
    return found[0] if len({one.amount for one in found}) == 1 else None


def _is_marked(price: Price) -> bool:
    return price.line.is_marked_price and not price.is_another_figure


def _is_another_figure(text: str, amount: re.Match[str], others: Sequence[re.Match[str]]) -> bool:
    """In "Was £50, now £35" the words before an amount are its own. Those after it are, if no amount follows."""
    start = max((one.end() for one in others if one.end() <= amount.start()), default=0)
    before = words(text[start : amount.start()])[-_WORDS_BEFORE:]
    after = re.match(r"[^\w(,.+]*(\w+(?: \w+)?)?", text[amount.end() :])
    closing = " ".join(words(after[1] or "")[:_WORDS_AFTER]) if after and amount is others[-1] else ""
    if (
        before[-1:]
        and WORDS.is_exactly(before[-1], "beside_a_price")
        and not WORDS.mentions(" ".join(before[-2:]), "other_figures")
    ):
        before = []
    return WORDS.mentions(" ".join(before), "other_figures") or WORDS.starts_with(closing, "other_figures")


def _label(text: str) -> str:
    """The words before its first amount."""
    lead = re.split(AMOUNT, text, maxsplit=1)[0]
    label = WORDS.without(re.sub(r"\d+ ?%", "", lead), "beside_a_price")
    return "" if label == "was" else clipped(label, _LONGEST_LABEL)


def _may_label(before: ContentLine, line: ContentLine) -> bool:
    """As a term labels its definition."""
    is_short = len(before.text) <= _LONGEST_LABEL and not re.search(AMOUNT, before.text)
    is_bare = not WORDS.without(re.sub(AMOUNT, "", line.text), "beside_a_price")
    return is_short and is_bare and not (before.is_heading or line.is_marked_price) and before.owner == line.owner
