"""What is left of a want once the site has made its thing, but empty and under a name of its own."""

from assistant.browser.parts import Parts, Takes
from assistant.language.requests.roles import Action
from assistant.language.requests.sequels import to_give
from assistant.language.requests.stated import Sort
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, UnprovenError
from assistant.planner.steps.waiting import changes_of
from assistant.text import holds, listed


def _makes_a_record(goal: Goal) -> bool:
    return goal.want.action is Action.CREATE or goal.deed.name == "duplicate"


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
    errand.checklist.add_next(sequels)
    goal.unused = []
    return True


def _new_name(before: Parts, page: Parts | None) -> str:
    """That of the one new row, or what a field holds that has appeared in order to be typed over."""
    if not page:
        return ""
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
