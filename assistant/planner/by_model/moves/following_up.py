"""What is left of a want once the site has made its thing, but empty and under a name of its own."""

from assistant.browser.parts import Parts
from assistant.language.requests.roles import Action
from assistant.language.requests.sequels import to_give
from assistant.language.requests.stated import Sort
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, UnprovenError
from assistant.text import holds, listed


def makes_a_record(goal: Goal) -> bool:
    return goal.want.action is Action.CREATE or goal.deed.name == "duplicate"


async def hand_on(errand: Errand, goal: Goal, before: Parts) -> bool:
    """If a record has appeared, its name and its text become the next wants."""
    page = await errand.look() if makes_a_record(goal) and not goal.has_entered else None
    name = _new_name(before, page) if page else ""
    left = goal.unused_on(before)
    if not name:
        return False
    if others := [f"“{one.text}”" for one in left if one.sort not in (Sort.TITLE, Sort.TEXT)]:
        raise UnprovenError(f"The site has made “{name}”, but nothing has been done with {listed(others)}.")
    errand.last_record = name
    sequels = []
    for value in sorted(left, key=lambda one: one.sort is Sort.TEXT):
        sequels.append(to_give(value, name))
        name = value.text if value.sort is Sort.TITLE else name
    errand.checklist.add_next(sequels)
    goal.unused = []
    return True


def _new_name(before: Parts, page: Parts) -> str:
    """That of the one new row, or what a lone field holds that is ready to be typed over."""
    known = {form.slots[0].control.id for form in before.forms}
    for form in page.forms:
        slot = form.slots[0]
        if slot.control.id not in known and form.senders:
            return ""  # It has only asked for the details.
        if "focused" in slot.control.states and slot.value and not holds(before.snapshot.text, slot.value):
            return slot.value
    names = {row.name for listing in page.lists[:1] for row in listing.rows}
    new = [name for name in names if not holds(before.snapshot.text, name)]
    return new[0] if len(new) == 1 and before.lists else ""
