"""The record that a request mentions in passing, as in "Joy is locked out, so reset her password".

A reading may take its name for chat, or for a value. The site's own lists show that it is a name.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from assistant.browser.parts import Parts
from assistant.language.requests.sequels import about
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import Want
from assistant.language.terms import found_in, share_in, stems
from assistant.language.values.emails import EMAIL
from assistant.language.values.quotations import QUOTED
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.values import named_terms
from assistant.text import holds, words


def notice_a_mention(goal: Goal, page: Parts) -> None:
    """From here on the want is about that record, if the page has just one that is mentioned most fully."""
    want = goal.want
    is_under_way = goal.record or goal.has_begun or goal.has_entered
    if is_under_way or want.sought or goal.deed.makes or not (want.is_tagged and _speaks_of_another(want)):
        return
    places = set(stems(" ".join(want.places))) & goal.open_terms
    if places and share_in(places, page.all_text) <= 1 / 2:  # It lies in a place that has yet to be found.
        return
    names = [row.name for listing in page.lists for row in listing.rows]
    mentions = sorted(set(_mentions_in(want, names)), key=_length, reverse=True)
    if mentions and not (mentions[1:] and _length(mentions[1]) == _length(mentions[0])):
        _make_it_about(goal, mentions[0])


def _speaks_of_another(want: Want) -> bool:
    """Than the open page or the user."""
    is_the_users = want.says("ours") and not want.places
    return want.says("pointing_back") and not (want.says("this_one") or is_the_users)


def _length(name: str) -> int:
    return len(words(name))


def _mentions_in(want: Want, names: list[str]) -> Iterator[str]:
    """An email, or a run of words of one of the names. A lone word has to be written as a name, and to begin it."""
    entered = [value for value in want.values if value.is_entered]
    said = QUOTED.sub(",", want.said)
    for value in (one for one in entered if one.sort is Sort.TEXT or not entered[1:]):
        said = said.replace(value.text, ",")
    yield from (email[0] for email in EMAIL.finditer(said) if any(holds(name, email[0]) for name in names))
    spoken_for = named_terms(" ".join([*want.kind, *want.places, *want.fields, want.verb]))
    pieces = re.findall(r"\w+|[,.?!]", EMAIL.sub(",", said))
    telling = {piece: named_terms(piece) - spoken_for for piece in pieces if not piece.isdigit()}
    for name in names:
        own = {piece for piece, terms in telling.items() if found_in(terms, name)}
        for is_named, (first, *rest) in groupby(pieces, key=own.__contains__):
            if is_named and (rest or (first.istitle() and words(first) == words(name)[:1])):
                yield " ".join([first, *rest])


def _make_it_about(goal: Goal, name: str) -> None:
    values = tuple(value for value in goal.want.values if not holds(value.text, name))
    remarks = goal.want.remarks.difference(words(name))
    goal.want = about(replace(goal.want, values=values, remarks=remarks), name)
    goal.unused = [value for value in goal.unused if value in goal.want.values]
    goal.open_terms |= set(stems(name))
