"""Finding the part of a page that a request to watch it means."""

from collections.abc import Sequence

from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.language.requests.watches import Awaited, Condition
from assistant.planner.watching.prices import Price, place_of, price_at, prices_meant, prices_on
from assistant.planner.watching.sight import Sight, terms_of
from assistant.planner.watching.watch import (
    OF_PRICES,
    Beginning,
    Noted,
    furthest,
    is_lacking,
    is_met,
    mentions,
    offers,
    owners_about,
    part_of,
    quoted,
)
from assistant.planner.watching.wording import WORDS
from assistant.task.task import Task
from assistant.text import clipped, counted, listed

_MOST_OFFERED = 8
_NAME_IT = "Name it as the page does, or highlight it and say “this”."


class AlreadyError(Exception):
    """What is awaited is so now. Its text says what the page shows."""


class NoLackError(StepError):
    """Nothing on the page says that the thing is not to be had."""


async def noted_for(task: Task, condition: Condition, shown: Sight, beginning: Beginning) -> Noted:
    """`shown` is the page as the user has it, with what they have highlighted."""
    is_of_a_price = WORDS.mentions(condition.subject, "prices") and not condition.is_quoted
    if condition.awaited in OF_PRICES or (condition.awaited is Awaited.CHANGES and is_of_a_price):
        return await _of_a_price(task, condition, shown, beginning)
    sight = beginning.second
    texts = [line.text for line in sight.lines]
    if condition.awaited is Awaited.CHANGES:
        return _of_a_part(condition, shown, beginning)
    if condition.awaited is Awaited.AVAILABLE:
        return _of_a_lack(condition, shown, beginning)
    if not (terms_of(condition.subject) or condition.is_quoted or WORDS.mentions(condition.subject, "anything")):
        raise StepError(f"I cannot tell what “{condition.subject}” is.", "Give its words in quotation marks.")
    present = [text for text in texts if mentions(condition, text)]
    if condition.awaited is Awaited.GOES:
        if not present:
            raise AlreadyError(f"The page does not show “{condition.subject}” now.")
        return beginning.of_lines(quoted(present))
    if condition.is_quoted and (offered := [text for text in present if offers(condition, text)]):
        raise AlreadyError(f"The page says {quoted(offered)} now.")
    lacks = [text for text in texts if is_lacking(condition, text) and (text in present or not condition.is_quoted)]
    return beginning.of_lines(quoted(lacks or present) if lacks or present else f"no sign of “{condition.subject}”")


async def _of_a_price(task: Task, condition: Condition, shown: Sight, beginning: Beginning) -> Noted:
    prices, place = prices_on(beginning.second), None
    if WORDS.is_exactly(condition.subject, "anything"):
        price = furthest(condition, prices, condition.currency)
    elif meant := prices_meant(prices_on(shown), condition.subject):
        place = place_of(await _the_one(task, meant), prices_on(shown))
        if not (price := price_at(place, prices)):
            raise StepError("That price cannot be told from others when the page is opened afresh.", _NAME_IT)
    else:
        price = None
    if not price:
        named = f" for “{condition.subject}”" if terms_of(condition.subject, "prices") else ""
        raise StepError(f"I find no price{named} on this page.", _NAME_IT)
    if condition.currency not in ("", price.amount.currency):
        raise StepError(
            f"The page says “{price}”, and your limit is in {condition.currency}.", "Give it in the page's currency."
        )
    if is_met(condition, price.amount, price.amount):
        raise AlreadyError(f"It is so already: “{price}”.")
    return beginning.of_a_price(price, place)


async def _the_one(task: Task, prices: Sequence[Price]) -> Price:
    if len(prices) == 1:
        return prices[0]
    choices = {str(price): price for price in prices[:_MOST_OFFERED]}
    question = f"The page has {len(prices)} prices. Which one do you mean?"
    answer = (await task.ask(question, Blank(name="Price", choices=(*choices, "Another")))).get("Price")
    if answer not in choices:
        raise NeedsInputError(f"{question} {clipped(listed(choices, 'or'), 400)}.", _NAME_IT)
    return choices[answer]


def _of_a_part(condition: Condition, shown: Sight, beginning: Beginning) -> Noted:
    sight, label = beginning.second, ""
    owners: list[str] | None = None
    if terms_of(condition.subject) or condition.is_quoted:
        label = condition.subject if condition.is_quoted else WORDS.without(condition.subject, "pointing")
        named = owners_about(sight, condition.subject)
        has_own_line = any(not line.is_heading and line.owner not in named for line in part_of(sight, None, label))
        if named and not has_own_line:
            # The page's own heading stands for all of it.
            owners, label = None if named == [sight.heading] else named, ""
    elif highlighted := [line for line in shown.lines if line.is_highlighted]:
        owners = list(dict.fromkeys(line.owner for line in highlighted))
        lead, colon, _ = highlighted[0].text.partition(": ")
        label = lead if colon and len(highlighted) == 1 else ""
    if not (lines := part_of(sight, owners, label)):
        raise StepError(f"I find no “{condition.subject}” on this page.", _NAME_IT)
    is_whole = owners is None and not label
    summary = f"{counted(len(lines), 'line')} of “{clipped(sight.heading, 80)}”"
    return beginning.of_lines(summary if is_whole else quoted([line.text for line in lines]), owners, label)


def _of_a_lack(condition: Condition, shown: Sight, beginning: Beginning) -> Noted:
    """Of the thing that was named or highlighted, or else of the page's own, and not of those that it suggests."""
    sight = beginning.second
    owners = owners_about(sight, condition.subject) or [line.owner for line in shown.lines if line.is_highlighted]
    lacks = [line for line in part_of(sight, owners or None, "") if is_lacking(condition, line.text)]
    if not lacks and terms_of(condition.subject) and not any(line.in_record for line in part_of(sight, owners, "")):
        owners, lacks = [], [line for line in sight.lines if is_lacking(condition, line.text) and not line.in_record]
    if not (owners or terms_of(condition.subject)):
        lacks = [line for line in lacks if not line.in_record] or (lacks if len(lacks) == 1 else [])
        owners = [line.owner for line in lacks]
    if not lacks:
        raise NoLackError(
            "Nothing on this page says that it is unavailable, so I cannot tell when that ends.",
            "Say “tell me when” and the words that will appear or go, in quotation marks.",
        )
    return beginning.of_lines(quoted([line.text for line in lacks]), list(dict.fromkeys(owners)) or None)
