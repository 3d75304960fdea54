"""Reading what is bought out of the parts of a page that hold a price."""

import re
from collections.abc import Sequence

from assistant.approval.outcome_words import OUTCOME_WORDS
from assistant.approval.prices import AMOUNT
from assistant.approval.wording import is_exactly, mentions
from assistant.browser.surroundings import PricedPart
from assistant.events import Detail
from assistant.text import clipped

# "2 x Trowel" or "Trowel x 2", but not a size such as "10 x 15".
_TIMES = re.compile(r"(?<![\w.,])(\d{1,3}) ?[×x](?= |$)(?! \d+(?:[cm]m|in)?\b)|(?<!\d )(?<!\S)[×x] ?(\d{1,3})$")
_COUNT = re.compile(r"(?:^|[ ,(])([^\W\d]+)\.?:? ?(\d{1,3})\)?$")
_MOST_WORDS_OF_A_CHARGE = 4


def items_in(priced: Sequence[Sequence[PricedPart]]) -> list[Detail]:
    """The items and the charges on top of them. Totals are left out, and so is what the shop only offers."""
    parts: dict[str, PricedPart] = {}
    for holders in priced:
        named = next((part for part in holders if _name(part)), None)
        if named:
            parts[named.id] = named
    details = [_detail(part) for part in parts.values() if _is_bought(part)]
    return [detail for detail in details if detail]


def _is_bought(part: PricedPart) -> bool:
    is_offered = OUTCOME_WORDS.mentions(part.under, "suggestions")
    can_be_added = any(mentions(button, "adding_to_cart") for button in part.buttons)
    # In a sentence, as "Free delivery over £50 this week", the price is nobody's.
    has_own_price = any(_stands_apart(text) for text in part.texts)
    return has_own_price and not (part.declined or is_offered or can_be_added)


def _stands_apart(text: str) -> bool:
    *_, after = AMOUNT.split(text)
    return after != text and not OUTCOME_WORDS.without(after, "price_words") and not text.endswith(("?", "!", "."))


def _detail(part: PricedPart) -> Detail | None:
    name = _name(part)
    price = [amount.strip() for text in part.texts for amount in AMOUNT.findall(text)][-1]
    is_label = name != part.title and len(name.split()) <= _MOST_WORDS_OF_A_CHARGE + 2
    is_total = mentions(name, "total", "final_total") or _is_subtotal(name)
    if (is_label and is_total) or any(is_exactly(name, kind) for kind in ("total", "final_total", "part_total")):
        return None
    if any(OUTCOME_WORDS.is_exactly(text, kind) for text in (name, *part.texts) for kind in ("amount", "payee")):
        return None
    if is_label and len(name.split()) <= _MOST_WORDS_OF_A_CHARGE and OUTCOME_WORDS.mentions(name, "charges"):
        return Detail(kind="charge", name=clipped(name, 40), text=price)
    quantity = _quantity(part)
    counted = f"{quantity} × {name}" if quantity else name
    return Detail(kind="item", name="Item", text=f"{clipped(counted, 90)}, {price}")


def _is_subtotal(name: str) -> bool:
    return len(name.split()) <= 2 and mentions(name, "part_total")


def _name(part: PricedPart) -> str:
    """Its title, or else the first of its texts that is more than a price, a quantity and the words for them."""
    titles = [part.title] if any(part.title in text for text in part.texts) and not _is_command(part.title) else []
    for text in [*titles, *part.texts]:
        name = _without_quantity(AMOUNT.sub("", text).strip(" :–—-|·,@"))[0]
        if re.search(r"[^\W\d]{2}", OUTCOME_WORDS.without(name, "price_words", "quantity")):
            return name
    return ""


def _is_command(text: str) -> bool:
    return len(text.split()) <= 2 and OUTCOME_WORDS.starts_with(text, "commands")


def _quantity(part: PricedPart) -> str:
    texts = [AMOUNT.sub("", text).strip(" :–—-|·,@") for text in part.texts]
    quantities = [_without_quantity(text)[1] for text in texts]
    stated = list(filter(None, quantities))
    # A number before the name is the line's position, unless there is no other.
    bare = [text for text in texts if text.isdigit() and len(text) <= 3]
    return next(iter(stated or bare[-1:]), "")


def _without_quantity(text: str) -> tuple[str, str]:
    found = _COUNT.search(text)
    if found and OUTCOME_WORDS.is_exactly(found[1], "quantity"):
        return text[: found.start()].strip(" ,"), found[2]
    found = _TIMES.search(text)
    if found:
        return " ".join(text.replace(found[0], " ", 1).split()), found[1] or found[2]
    return text, ""
