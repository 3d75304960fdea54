"""A request to put goods in the cart, or to buy them: one want for each, and how many of it."""

import re
from dataclasses import replace

from assistant.language.requests.deeds import deed_called
from assistant.language.requests.roles import Action, Phrase, Reading, Role
from assistant.language.requests.stated import Sort, Stated, words_before
from assistant.language.requests.wants import WORDS, Aim, Want, one_want
from assistant.language.values.days import COUNT, count_of
from assistant.text import holds, words

_A_COUNT = re.compile(rf"(?:x ?)?({COUNT})(?: ?x)?", re.I)
_BETWEEN_GOODS = re.compile(r"(?: \w+)?,? (?:and|plus) (?:\w+ ){0,4}")
_IS_UNWANTED = re.compile(r"\b(?:not|no|instead of|rather than) (?:the |an? )?$", re.I)
_MOST_WORDS_BETWEEN = 2
"""A count and its goods, as in "two copies of"."""


def for_each_of_the_goods(want: Want, reading: Reading) -> list[Want]:
    """They make one order, so all but the last only go in the cart."""
    named = [phrase for phrase in reading.phrases if phrase.role is Role.THING]
    goods = [one for one in named if not _IS_UNWANTED.search(want.said[: one.start])]
    want = _without(want, [one.text for one in named if one not in goods])
    counts = [phrase for phrase in reading.phrases if phrase.role is Role.VALUE and _A_COUNT.fullmatch(phrase.text)]
    own = {one: _count_before(want.said, one, counts) for one in goods}
    is_for_all = len(counts) == 1 and (len(goods) < 2 or holds(want.said, "each"))
    shared = counts[0] if is_for_all else None
    are_compared = want.extreme and goods and "of" in words_before(want.said, goods[0].start)[-2:]
    if are_compared or not _are_listed(want.said, goods, counts):
        return [_so_many(_as_read(want, reading), shared)]
    spans = [((own[one] or one).start, one.end) for one in goods]
    saids = [want.said[: spans[0][0]] + want.said[start:end] + want.said[spans[-1][1] :] for start, end in spans]
    wants = [_as_read(one_want(said, verb=want.verb), reading) for said in saids]
    if reading.action is Action.BUY:
        wants[:-1] = [one_want(f"Put {one.text} in my cart") for one in goods[:-1]]
    return [_so_many(each, own[one] or shared) for each, one in zip(wants, goods, strict=True)]


def _without(want: Want, unwanted: list[str]) -> Want:
    values = tuple(one for one in want.values if not any(holds(text, one.text) for text in unwanted))
    terms = _terms_beside(want, unwanted)
    return replace(want, values=values, terms=terms) if terms else want


def _terms_beside(want: Want, texts: list[str]) -> tuple[str, ...]:
    return tuple(term for term in want.terms if not any(holds(text, term) for text in texts))


def _count_before(said: str, goods: Phrase, counts: list[Phrase]) -> Phrase | None:
    before = [one for one in counts if one.end <= goods.start]
    between = words(said[before[-1].end : goods.start]) if before else []
    return before[-1] if before and len(between) <= _MOST_WORDS_BETWEEN and "and" not in between else None


def _are_listed(said: str, goods: list[Phrase], counts: list[Phrase]) -> bool:
    """Only "and" makes them several. After a comma alone may come an edition, and after "or" another choice."""
    between = said[goods[-2].end : goods[-1].start] if goods[1:] else ""
    return bool(_BETWEEN_GOODS.fullmatch(between)) or len(counts) == len(goods) > 1


def _as_read(want: Want, reading: Reading) -> Want:
    """With its deed, whatever the verb, with whoever is to get it, and with any word for the courier."""
    if not (want.deed and want.deed.name in (reading.action, "take_out")):
        terms = tuple(term for term in want.terms if not WORDS.is_exactly(term, "carts"))
        deed = deed_called(reading.action)
        want = replace(want, aim=Aim.DO, deed=deed, terms=terms, wants_a_record=False, asks_for="", noun="")
    texts = [phrase for phrase in reading.phrases if phrase.role is Role.TEXT and want.deed and want.deed.pays]
    notes = [one.text for one in texts if not any(holds(one.text, value.text) for value in want.values)]
    stated = (Stated(text, Sort.TEXT, words_before(want.said, want.said.find(text))) for text in notes)
    given = reading.texts(Role.VALUE) if any(one.sort is Sort.POSTAL for one in want.values) else []
    values = (
        replace(one, sort=Sort.VALUE) if one.sort is Sort.NAME and one.text in given else one for one in want.values
    )
    return replace(want, values=(*values, *stated), terms=_terms_beside(want, notes))


def _so_many(want: Want, count: Phrase | None) -> Want:
    if not (count and (figure := _A_COUNT.fullmatch(count.text))):
        return want
    terms = tuple(term for term in want.terms if term not in words(count.text))
    return replace(
        want, times=count_of(figure[1]), terms=terms, is_plural=want.is_plural and not want.count, count=None
    )
