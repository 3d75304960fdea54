"""A look at the page after a change. A site that takes a form has not always done what was meant by it."""

from assistant.browser.parts import Parts
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort
from assistant.language.requests.wants import WORDS
from assistant.language.terms import share_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, UnprovenError
from assistant.planner.steps.waiting import changes_of
from assistant.text import clipped

_LONGEST_NOTICE = 160
_LEAST_SHOWN = 0.7
"""Of a text's words. Its markup is gone, and a page may cut it short."""


async def require_outcome(errand: Errand, goal: Goal) -> None:
    if not (goal.want.deed and goal.want.is_tagged and (page := await errand.look())):
        return
    if goal.deed.makes and (step := _step_left(goal, page)):
        raise UnprovenError(f"That much is done, but not “{clipped(step, 60)}”, which you may have meant too.")
    last = errand.progress.last
    messages = last.changes.messages if last and last.changes else []
    if any(map(_says_it_worked, messages)) or not _doubt(goal, page):
        return
    async for _ in changes_of(await errand.task.tab()):  # It may still be drawing the change.
        pass
    if doubt := _doubt(goal, await errand.look()):
        raise UnprovenError(f"{doubt} Check the page before you ask again.")


def _says_it_worked(text: str) -> bool:
    return len(text) < _LONGEST_NOTICE and WORDS.mentions(text, "success") and not WORDS.mentions(text, "not_said")


def _step_left(goal: Goal, page: Parts) -> str:
    """A control that is called after words of the request which nothing has been done with."""
    want = goal.want
    left = goal.open_terms - set(stems(" ".join([*want.sought, *want.kind, *want.places])))
    left &= set(stems(" ".join(want.fields)))
    names = [one.name for one in page.places if one.role == "button"]
    names += [item for menu in page.menus for item in menu.slot.options]
    return next((name for name in names if len(left & set(stems(name))) > 1), "")


def _doubt(goal: Goal, page: Parts | None) -> str:
    """Only the record's own page can speak against the change, and only if the site has not said that it worked."""
    if not (page and goal.record and goal.sought and goal.is_subject_of(page)):
        return ""
    if any(_says_it_worked(line.text) for line in page.snapshot.lines if line.text not in goal.times_seen):
        return ""
    name = clipped(goal.record.name, 70)
    if goal.want.action is Action.DELETE:
        is_gone = WORDS.mentions(page.snapshot.text, "gone")
        return "" if is_gone or not goal.has_opened_one else f"“{name}” is still there."
    if goal.want.action not in (Action.COMMENT, Action.APPEND, Action.RENAME) or goal.deed.keeps_unsent:
        return ""
    for value in goal.want.values:
        wanted = set(stems(value.text))
        if value.sort in (Sort.TEXT, Sort.TITLE) and wanted and share_in(wanted, page.all_text) < _LEAST_SHOWN:
            return f"It was sent, but “{name}” does not show “{clipped(value.text, 60)}”."
    return ""
