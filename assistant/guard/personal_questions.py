"""Keeping a model's own answers out of the questions about pay, the right to work and diversity."""

from dataclasses import replace

from assistant.approval.intent import Intent
from assistant.approval.sources import Origin
from assistant.errors import StepError
from assistant.forms.planning.instructions import Instructions
from assistant.forms.planning.plan import FillPlan
from assistant.forms.recognition.personal_questions import asks_delicately, is_delicate
from assistant.task.task import Task

_OPTIONS = ("option", "menuitem", "menuitemradio")


def without_guesses(plan: FillPlan, told: Instructions) -> FillPlan:
    """Such a field stays unanswered, so that the user is asked."""
    drafted = (entry for entry in plan.entries if told.source_of(entry).origin is Origin.DRAFTED)
    guessed = [entry for entry in drafted if is_delicate(entry.field)]
    empty = [entry.field for entry in guessed if not entry.field.has_value]
    return replace(
        plan,
        entries=[entry for entry in plan.entries if entry not in guessed],
        missing=[*plan.missing, *(field for field in empty if field.required)],
        unfilled=[*plan.unfilled, *(field for field in empty if not field.required)],
    )


async def refuse_guess(task: Task, intent: Intent) -> None:
    """Stop a step that a model chose from entering there what the user has not said."""
    target = intent.target
    if not task.is_improvised or not target or target.in_search:
        return
    if target.role in _OPTIONS and not task.user_said(target.name):
        for name in await _open_lists(task):
            if asks_delicately(name):
                raise _refusal(name)
    question = target.field.label if target.field else target.name  # A drawn list is no field.
    entry = next((e for e in reversed(task.browser.gate.entries) if e.element == target.id and e.unsent), None)
    is_named = target.field and target.field.type in ("radio", "checkbox") and task.user_said(target.name)
    if entry and asks_delicately(question) and not task.user_said(entry.text) and not is_named:
        entry.replaced = True
        raise _refusal(question)


async def _open_lists(task: Task) -> list[str]:
    seen = await (await task.tab()).snapshot()
    return [control.name for control in seen.controls if "expanded" in control.states]


def _refusal(question: str) -> StepError:
    return StepError(f"Only the user answers “{question}”.", "Ask them.")
