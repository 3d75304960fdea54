"""The skill that chooses in a list."""

from dataclasses import replace

from assistant.approval.gate import Stopped
from assistant.approval.intent import Intent, Target, stakes_of
from assistant.approval.sites import site_of
from assistant.browser.element import Element, is_same_value
from assistant.browser.lists import choose
from assistant.errors import StepError
from assistant.guard.entering import new_entry, note_choice, remembered_in, source_of, watch_choice
from assistant.guard.perform import inspect, perform
from assistant.guard.secret_texts import NoSecret, refuse_secret
from assistant.guard.sensitive_facts import ask_before_entering
from assistant.task.policy import Risk, Who
from assistant.task.skill import ListField, Outcome, skill
from assistant.task.task import Task


@skill(risk=Risk.ACTS, who=Who.ANY_AGENT)
async def select_option(task: Task, field: ListField, option: str) -> Outcome:
    """Choose an option in a list, native or custom."""
    refuse_secret(task, option, NoSecret.LIST)
    tab, element = await task.tab(), Element.of(field)
    target = await inspect(element)
    is_menu = field.role in ("button", "clickable")
    noted = not (target.in_search or (stakes_of(option) and is_menu))
    source = await source_of(task, option)
    await ask_before_entering(
        task, site_of(field.frame.url) or tab.site, [new_entry(tab, element, field.name, option, source)]
    )
    choice = note_choice(task, tab, element, field.name, option, source) if noted else None
    private = await remembered_in(task, tab, option, field.name) if field.role != "select" else []
    shown, failure, searched = "", None, False

    async def watch_search(text: str) -> None:
        nonlocal searched
        searched = True
        while private:
            task.browser.gate.enter(private.pop())
        if choice:
            watch_choice(task, choice, text)

    def is_needless(stop: Stopped) -> bool:
        """The option was found without this request, so it was a tracker's and no look-up."""
        return not failure and stop.request.kind != "page" and stop.carried == (choice,)

    async def choose_it() -> None:
        nonlocal shown, failure
        try:
            shown, failure = await choose(element, option, before_typing=watch_search), None
        except StepError as error:  # Its search may have been stopped, which the user is asked about first.
            failure = error

    intent = opening(f"Choose “{option}” in {field}", target, option if is_menu else "")
    changes = await perform(
        task, field.frame, intent, choose_it, is_needless=is_needless, lacks_options=lambda: searched and bool(failure)
    )
    if field.role == "select" and not failure and not changes.new_document:
        held = await element.held(or_else=shown)
        if not is_same_value(held, shown):
            failure = StepError(f"{field} went back to “{held}”. {changes}".strip(), "Choose another option.")
    elif not (failure or shown or changes.arrived or (is_menu and str(changes))):
        failure = StepError(f"{field} does not show “{option}” as chosen. {changes}".strip(), "Check the page.")
    if failure:
        if noted:
            task.browser.gate.supersede(element.id)
        raise failure
    changes.omit_value(field)
    return Outcome(f"Chose “{shown or option}” in {field}.", changes)


def opening(action: str, target: Target, command: str = "") -> Intent:
    """Opening a list or picker is a click, and so is picking a menu's `command`: either may be one that commits."""
    if stakes_of(command):
        return Intent(action, "click", replace(target, name=command, role="menuitem", field=None))
    return Intent(action, "click" if not target.field and stakes_of(target.name) else "choose", target)
