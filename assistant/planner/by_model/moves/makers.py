"""Which of a page's controls make the kind of thing that is wanted."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from assistant.approval.intent import stakes_of
from assistant.browser.parts import Parts
from assistant.browser.snapshot import Control
from assistant.language.requests.deeds import deed_in
from assistant.language.requests.wants import WORDS
from assistant.language.synonyms import other_words_for
from assistant.language.terms import found_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, leads_away
from assistant.planner.by_model.moves.finishing import is_called
from assistant.planner.by_model.moves.values import named_terms
from assistant.planner.by_model.moves.ways import without_count
from assistant.text import words

_LEAST_LIKENESS = 0.35


async def makers_of_other_things(errand: Errand, goal: Goal, names: Sequence[str]) -> set[str]:
    """ "New repository" is no way to make a label. A site that makes one kind of thing may call it anything."""
    kinds = {}
    for name in names:
        own = WORDS.without(without_count(name).partition(" ")[2], "empty", "of_any_record")
        is_its_kind = stems(own)[-1:] and (stems(own)[-1] in goal.want.stems or names_its_kind(goal, own.split()[-1]))
        if is_called(name, goal.deed.names) and own and not is_its_kind:
            kinds[name] = own.split()[-1]
    goal.other_kinds.update(kinds.values())
    has_its_own_place = bool(found_in(goal.want.head_of_its_kind, " ".join(names)))
    makes_several = len(goal.other_kinds) > 1 or has_its_own_place or goal.has_looked_around
    if not (goal.deed.makes and goal.want.kind and kinds and makes_several) or goal.has_entered:
        return set()
    likeness = await errand.likeness(goal.want.kind[-1], list(kinds.values()))
    return {one for one, like in zip(kinds, likeness, strict=True) if like < max(_LEAST_LIKENESS, max(likeness) - 0.1)}


def is_for_keeping_order(goal: Goal) -> bool:
    """A site may call a bug a ticket. It never calls a category or a milestone by the name of what those hold."""
    return any(WORDS.is_exactly(word, "keeping_order") for word in goal.want.kind[-1:])


def names_its_kind(goal: Goal, text: str) -> bool:
    kinds = [name for word in goal.want.kind[-1:] for name in (word, *other_words_for(word))]
    return bool(found_in(stems(" ".join(kinds)), text))


def may_make_another_kind(goal: Goal, page: Parts, link: Control) -> bool:
    """As a bare "New" on the front page would, where a category is wanted."""
    is_a_maker = leads_away(link) and is_called(link.name, goal.deed.begins)
    about = " ".join([link.name, link.context, *urlsplit(link.href)[2:4], page.subject, *goal.trail[-1:]])
    return is_a_maker and is_for_keeping_order(goal) and not names_its_kind(goal, about)


def is_a_card_for_it(goal: Goal, control: Control) -> bool:
    """A button that is only called after the kind of thing that it makes, or that stands under that name."""
    kind = goal.want.head_of_its_kind
    is_named = found_in(kind, control.name) and named_terms(control.name) <= goal.want.stems
    stands_under_it = kind and stems(control.context)[:1] == kind and not deed_in(control.name)
    is_a_card = control.role == "button" and not (control.href or stakes_of(control.name))
    return goal.deed.makes and is_a_card and bool(is_named or stands_under_it)


def leads_to_a_maker(link: Control, verbs: Sequence[str]) -> bool:
    """Its name may be the site's own word, where its address has the usual one."""
    last = urlsplit(link.href).path.rstrip("/").rpartition("/")[2]
    is_named = deed_in(link.name) or is_called(link.name, verbs)
    return leads_away(link) and not (is_named or link.context) and not {"add", "new"}.isdisjoint(words(last))


def menus_for_its_kind(goal: Goal, page: Parts) -> list[Control]:
    """On a page of contacts, "Create" makes a contact, and a group is made under "Group options"."""
    if goal.is_of_its_kind(page):
        return []
    kind = goal.want.head_of_its_kind
    return [one for one in page.places if "collapsed" in one.states and found_in(kind, one.name)]


def is_for_its_kind(goal: Goal, maker: Control) -> bool:
    """A bare "Add" may say what it adds by its row, or by its address."""
    address = urlsplit(maker.href)
    return bool(found_in(goal.want.head_of_its_kind, f"{maker.context} {address.path} {address.query}"))
