"""Which of a page's controls make the kind of thing that is wanted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import urlsplit

from assistant.approval.intent import stakes_of
from assistant.browser.parts import Parts
from assistant.browser.snapshot import Control
from assistant.language.requests.deeds import deed_in
from assistant.language.requests.roles import Action
from assistant.language.requests.wants import WORDS
from assistant.language.synonyms import other_words_for
from assistant.language.terms import found_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, Move, UnprovenError, leads_away
from assistant.planner.by_model.moves.finishing import is_called
from assistant.planner.by_model.moves.values import named_terms
from assistant.planner.by_model.moves.ways import without_count
from assistant.planner.by_model.questions import Asking
from assistant.text import folded, holds, listed, words

_LEAST_LIKENESS, _SURE_OF_A_KIND = 0.35, 0.6
_MOST_KINDS, _MOST_WORDS_OF_A_KIND = 20, 3
_BEFORE_ANY_MAKER = 7.0


async def makers_of_other_things(errand: Errand, goal: Goal, names: Sequence[str]) -> set[str]:
    """ "New repository" is no way to make a label. A site that makes one kind of thing may call it anything."""
    kinds = {}
    for name in names:
        own = WORDS.without(without_count(name).partition(" ")[2], "empty", "of_any_record")
        is_its_kind = stems(own)[-1:] and (stems(own)[-1] in goal.want.stems or names_its_kind(goal, own.split()[-1]))
        if is_called(name, goal.deed.names) and own and not is_its_kind:
            kinds[name] = own.split()[-1]
    goal.other_kinds.update(kinds.values())
    unlike = await _of_unlike_kinds(errand, goal, names, kinds)
    may_be_a_message = not goal.want.kind or WORDS.mentions(" ".join(goal.want.kind), "messages", "commenting")
    if goal.want.action is not Action.CREATE or may_be_a_message:
        return unlike
    return unlike | {name for name, kind in kinds.items() if folded(kind) in ("message", "mail")}


async def _of_unlike_kinds(errand: Errand, goal: Goal, names: Sequence[str], kinds: dict[str, str]) -> set[str]:
    has_its_own_place = bool(found_in(goal.want.head_of_its_kind, " ".join(names)))
    makes_several = len(goal.other_kinds) > 1 or has_its_own_place or goal.has_looked_around
    if not (goal.deed.makes and goal.want.kind and kinds and makes_several) or goal.has_entered:
        return set()
    likeness = await errand.likeness(goal.want.kind[-1], list(kinds.values()))
    return {one for one, like in zip(kinds, likeness, strict=True) if like < max(_LEAST_LIKENESS, max(likeness) - 0.1)}


def kind_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    """The page has an "Add" for each kind of record. Only knowledge of the world says that a cat is among Pets."""
    if not goal.deed.makes or goal.has_begun or not goal.want.is_tagged or is_for_keeping_order(goal):
        return
    makers = [one for one in page.places if one.context and leads_away(one) and folded(one.name) in goal.deed.begins]
    kinds = list(dict.fromkeys(filter(None, (WORDS.without(one.context, "managing") for one in makers))))
    is_an_index = len(kinds) > 1 and all(len(kind.split()) <= _MOST_WORDS_OF_A_KIND for kind in kinds)

    async def settle() -> None:
        picked = await errand.pick(Asking.NEW_KIND, kinds, least=_SURE_OF_A_KIND)
        if picked is None:
            raise UnprovenError(f"I cannot tell which to add it to: {listed(kinds)}. Ask again, and name it.")
        own = tuple(kinds[picked].split())
        goal.want = replace(goal.want, kind=own, terms=(*goal.want.terms, *own))

    has_its_link = any(names_its_kind(goal, one.name) for one in page.places if leads_away(one))
    has_its_link |= any(is_for_its_kind(goal, one) for one in makers)
    if is_an_index and len(kinds) <= _MOST_KINDS and not has_its_link:
        yield Move("Work out what kind of thing it is", _BEFORE_ANY_MAKER, settle, checks_itself=True)


def is_for_keeping_order(goal: Goal) -> bool:
    """A site may call a bug a ticket. It never calls a category or a milestone by the name of what those hold."""
    return any(WORDS.is_exactly(word, "keeping_order") for word in goal.want.kind[-1:])


def names_its_kind(goal: Goal, text: str) -> bool:
    kinds = [name for word in goal.want.kind[-1:] for name in (word, *other_words_for(word))]
    return bool(found_in(stems(" ".join(kinds)), text))


def may_make_another_kind(goal: Goal, page: Parts, link: Control) -> bool:
    """As a bare "New" on the front page would, where a category is wanted, and "New folder" where a file is."""
    makes_a_folder = is_called(link.name, goal.deed.begins) and holds(link.name, "folder")
    if makes_a_folder and goal.want.kind and not is_for_keeping_order(goal):
        return True
    is_a_maker = leads_away(link) and is_called(link.name, goal.deed.begins)
    about = " ".join([link.name, link.context, *urlsplit(link.href)[2:4], page.subject])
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
