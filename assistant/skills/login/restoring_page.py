"""Coming back to a page that a login interrupted, with its form as the assistant had left it."""

from typing import Any

from assistant.browser.snapshot import TICK_ROLES, Control, Snapshot
from assistant.errors import NeedsInputError
from assistant.skills.browsing.navigation import go_to
from assistant.skills.controls.basic import check, type_text
from assistant.skills.controls.lists import select_option
from assistant.task.task import Task
from assistant.text import listed


async def return_to(task: Task, old: Snapshot) -> None:
    tab, gate = await task.tab(), task.browser.gate
    entered = {entry.element: entry for entry in gate.entries if not entry.replaced}
    if tab.page.url != old.address:
        await go_to(task, old.address)
    lost = []
    for control in old.controls:
        if not (entry := entered.get(control.id)):
            continue
        twin = _twin(control, old, await tab.snapshot())
        if twin and twin.id == control.id and twin.value == control.value:
            continue  # The login was a dialog over the form.
        gate.supersede(control.id)
        if not twin or entry.secret or control.role == "file":
            lost.append(str(control))
        elif control.role in TICK_ROLES:
            await check(task, twin, on="checked" in control.states)
        else:
            await (type_text if entry.typed else select_option)(task, twin, entry.text)
    if lost:
        raise NeedsInputError(f"I logged in again, but could not put back {listed(lost)}.", "Fill the form in again.")


async def found_again(task: Task, argument: Any, old: Snapshot) -> Any:
    """A skill's argument, with the controls of the old page exchanged for those of the new."""
    if isinstance(argument, list | tuple):
        return type(argument)([await found_again(task, part, old) for part in argument])
    if not isinstance(argument, Control):
        return argument
    if twin := _twin(argument, old, await (await task.tab()).snapshot()):
        return twin
    raise NeedsInputError(f"I logged in again, but the page no longer has {argument}.", "Say what to do next.")


def _twin(control: Control, old: Snapshot, new: Snapshot) -> Control | None:
    def alike(page: Snapshot) -> list[Control]:
        return [
            c for c in page.controls if (c.role, c.name, c.context) == (control.role, control.name, control.context)
        ]

    before, now = [c.id for c in alike(old)], alike(new)
    if control.id in before and len(before) == len(now):
        return now[before.index(control.id)]
    return now[0] if len(now) == 1 and len(before) < 2 else None
