"""From all that was heard to the steps that were meant."""

from dataclasses import dataclass, replace

from playwright.async_api import Page

from assistant.browser.recorder.gestures import Gesture
from assistant.browser.recorder.recorder import Recorder
from assistant.guard.storable_urls import without_credentials
from assistant.planner.showing.secrecy import stored_secrets, with_logins, with_placeholders, without_keypads
from assistant.planner.showing.slips import without_slips
from assistant.secrets import Secret
from assistant.task.task import Task

OWN_TAB = "#"
"""Before a number: tabs are counted in the order in which the steps came to them, whatever others are open."""


@dataclass(frozen=True)
class Shown:
    steps: list[Gesture]
    """A secret in them is its placeholder."""
    stored: list[Secret]
    left_out: list[str]


async def steps_shown(task: Task, recorder: Recorder) -> Shown:
    await recorder.stop()
    left_out = set(recorder.left_out)
    stored = await stored_secrets(task, recorder.gestures)
    gestures = without_keypads(recorder.gestures)
    if len(gestures) < len(recorder.gestures):
        left_out.add("A code that was clicked in, character by character, is left out.")
    # Secrets go first, since a slip may be what shows that another entry holds one.
    meant = without_slips(with_placeholders(task, gestures, stored), recorder.last_page)
    steps = []
    for step in await with_logins(task, meant):
        if None in step.arguments.values():
            left_out.add("An entry in a field that has no name is left out.")
        elif step.skill == "select_option" and task.parts.placeholders.holds_one(step.text):
            left_out.add("A code that was chosen from lists, character by character, is left out.")
        else:
            steps.append(replace(step, address=without_credentials(step.address)))
    return Shown(_across_tabs(_without_idle_visits(steps)), stored, sorted(left_out))


def _without_idle_visits(steps: list[Gesture]) -> list[Gesture]:
    """An address counts if the user did something there, or ended on it."""
    kept = []
    for index, step in enumerate(steps):
        if step.skill not in ("open_page", "return") or step.is_said:
            kept.append(step)
            continue
        later = steps[index + 1 :]
        there = next((other for other in later if other.tab is step.tab), None)
        if (there and there.skill not in ("open_page", "return")) or (step.skill == "open_page" and not later):
            kept.append(replace(step, skill="open_page", arguments={"address": step.address}))
    return kept


def _across_tabs(steps: list[Gesture]) -> list[Gesture]:
    """With a step for each change of tab. A tab that a click opens is gone to without one."""
    tabs: list[Page] = [step.tab for step in steps[:1]]
    current, whole = next(iter(tabs), None), []
    for step in steps:
        if step.tab not in tabs:
            tabs.append(step.tab)
            address = step.arguments["address"] if step.skill == "open_page" else step.address
            whole.append(Gesture("open_page", {"address": address, "new_tab": True}, step.tab, step.address))
            if step.skill == "open_page":
                current = step.tab
                continue
        elif step.tab is not current:
            which = f"{OWN_TAB}{tabs.index(step.tab) + 1}"
            whole.append(Gesture("switch_tab", {"which": which}, step.tab, step.address))
        whole.append(step)
        current = step.opened or step.tab
        if current not in tabs:
            tabs.append(current)
    return whole
