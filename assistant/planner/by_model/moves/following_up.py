"""What is left of a want where the site works in stages: a new thing's name and text, or emptying the trash."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.approval.effects import may_act
from assistant.browser.parts import Form, Parts, Takes
from assistant.language.requests.roles import Action
from assistant.language.requests.sequels import about, to_give
from assistant.language.requests.stated import Sort, Stated
from assistant.language.requests.wants import WORDS, Aim, Want
from assistant.language.terms import share_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, Move, UnprovenError, leads_away
from assistant.planner.by_model.moves.finishing import is_called
from assistant.planner.by_model.moves.values import label_fit
from assistant.planner.by_model.moves.ways import without_count
from assistant.planner.steps.waiting import changes_of
from assistant.text import folded, holds, listed

_BELOW_ANY_MAKER, _ABOVE_ANY_MAKER = 1.6, 5.0


def _makes_a_record(goal: Goal) -> bool:
    return goal.want.action is Action.CREATE or goal.deed.name == "duplicate"


def put_off_its_text(goal: Goal, form: Form) -> None:
    """A form with no field for the text makes the thing empty, and the text is added next."""
    texts = [one for one in goal.unused if one.sort is Sort.TEXT]
    if goal.want.action is not Action.CREATE or len(texts) != 1 or not goal.title:
        return
    names = [slot.label for slot in form.slots]
    has_room = any(slot.takes is Takes.LONG_TEXT for slot in form.slots)
    has_room |= any(
        label_fit(name, texts[0].field) or WORDS.mentions(name, "of_a_body", "commenting") for name in names
    )
    if not has_room:
        goal.others = [to_give(texts[0], goal.title)]
        goal.unused = [one for one in goal.unused if one is not texts[0]]


def in_the_trash_too(goal: Goal, page: Parts | None) -> list[Want]:
    """What is to go for good is deleted once more, where the site has a place for deleted things."""
    want = goal.want
    if not (page and goal.record and want.action is Action.DELETE and WORDS.mentions(want.said, "for_good")):
        return []
    is_done_with = WORDS.mentions(" ".join([page.subject, goal.record.name, *goal.trail]), "trash", "for_good")
    if is_done_with or WORDS.mentions(want.said, "not_for_good"):
        return []
    bins = [without_count(one.name) for one in page.places if leads_away(one) and not may_act(one.href)]
    trash = next((folded(name) for name in bins if WORDS.is_exactly(name, "trash")), "")
    again = Want(f"Delete “{goal.record.name}” from the {trash}", Aim.DO, want.deed, "delete", action=Action.DELETE)
    return [about(replace(again, wording=trash, terms=(trash,), places=(trash,)), goal.record.name)] if trash else []


def adding_moves(goal: Goal, page: Parts) -> Iterator[Move]:
    """What is added to "my jobs" is a new record if that page can make one, and otherwise a line of its text."""
    want, values = goal.want, [one for one in goal.unused if one.is_entered]
    is_there = share_in(set(stems(" ".join(want.places))), goal.subject_of(page)) == 1

    async def read_it_so() -> None:
        goal.want = to_give(Stated(values[0].text, Sort.TEXT), " ".join(want.places))
        goal.unused = list(goal.want.values)

    if want.action is Action.CREATE and is_there and len(values) == 1 and not (want.kind or goal.has_begun):
        score = _ABOVE_ANY_MAKER if _makes_nothing_of_its_own(goal, page) else _BELOW_ANY_MAKER
        yield Move("Add it to this page's text", score, read_it_so, checks_itself=True)


def _makes_nothing_of_its_own(goal: Goal, page: Parts) -> bool:
    """It can be edited, and what it offers to make is a page, as the page before did."""
    makers = [one for one in page.places if is_called(one.name, goal.deed.begins)]
    elsewhere = {one.href for one in goal.earlier.places if one.href} if goal.earlier else set()
    can_be_edited = any(is_called(one.name, ["edit"]) and not one.context for one in page.places)
    return can_be_edited and all(one.href in elsewhere and WORDS.mentions(one.name, "pages") for one in makers)


async def hand_on(errand: Errand, goal: Goal, before: Parts) -> bool:
    """If a record has appeared, its name and its text become the next wants."""
    if goal.has_entered or not _makes_a_record(goal):
        return False
    name = _new_name(before, await errand.look())
    if not name and goal.unused:  # A list may be drawn again only after the site has answered.
        async for _ in changes_of(await errand.task.tab()):
            pass
        name = _new_name(before, await errand.look())
    left = goal.unused_on(before)
    if not name:
        return False
    if others := [f"“{one.text}”" for one in left if one.sort not in (Sort.TITLE, Sort.TEXT)]:
        raise UnprovenError(f"The site has made “{name}”, but nothing has been done with {listed(others)}.")
    goal.made = name
    sequels = []
    for value in sorted(left, key=lambda one: one.sort is Sort.TEXT):
        sequels.append(to_give(value, name))
        name = value.text if value.sort is Sort.TITLE else name
    goal.others = [*goal.others, *sequels]
    goal.unused = []
    return True


def _new_name(before: Parts, page: Parts | None) -> str:
    """That of the one new row, or what a field holds that has appeared in order to be typed over."""
    if not page:
        return ""
    earlier = {one.id for one in before.places}
    opened = [slot for form in page.forms for slot in form.slots if slot.control.id not in earlier]
    if sum(slot.takes is Takes.TEXT and slot not in page.search_boxes for slot in opened) > 2:
        return ""  # The site keeps a draft of the form that it has opened.
    known = {form.slots[0].control.id for form in before.forms}
    for form in page.forms:
        slot = form.slots[0]
        if slot.control.id not in known and form.senders:
            return ""  # It has only asked for the details.
        is_for_a_name = slot.control.id not in known and slot.takes is Takes.TEXT
        if is_for_a_name and slot.value and not holds(before.all_text, slot.value):
            return slot.value
    names = {row.name for listing in page.lists[:1] for row in listing.rows}
    new = [name for name in names if not holds(before.snapshot.text, name)]
    return new[0] if len(new) == 1 and before.lists else ""
