"""A planner that is stuck asks the user to show it the step that it lacks."""

from dataclasses import dataclass

from assistant.browser.recorder.gestures import Gesture
from assistant.events import StepFinished, StepStarted
from assistant.planner.showing.steps import steps_shown
from assistant.planner.showing.wording import in_words
from assistant.task.task import DoneStep, Task

_GIVE_UP, _SHOW = "Stop here", "I will show you"
_GO_ON, _FINISHED = "Go on from here", "That finished it"
_SIGN = "Recording. Do the missing step, then answer in the chat"


@dataclass(frozen=True)
class Lesson:
    steps: list[str]
    has_changed_something: bool
    is_finished: bool
    """The user says that nothing is left of what the planner was stuck at."""


async def ask_to_be_shown(task: Task, problem: str) -> Lesson | None:
    """None where nobody can show it, or they would rather not."""
    browser = task.browser
    can_be_shown = browser.has_window and browser.is_chromium and browser.current and not browser.recorder
    if not (can_be_shown and task.authority.ask) or task.authority.caller:
        return None
    offer = f"I am stuck. {problem} If you show me the missing step in the browser, I will go on from there."
    if await task.choose(offer, _GIVE_UP, _SHOW) != _SHOW:
        return None
    try:
        recorder = await browser.start_recording(_SIGN)
        question = "I am recording. Do the step in the browser, and then answer here."
        answer = await task.choose(question, _GO_ON, _FINISHED, _GIVE_UP)
        steps = (await steps_shown(task, recorder)).steps
    finally:
        await browser.drop_recording()
    if answer not in (_GO_ON, _FINISHED):
        return None
    told = [_note(task, step) for step in steps]
    if steps:
        ended_in = steps[-1].opened or steps[-1].tab
        if tab := next((tab for tab in browser.tabs if tab.page is ended_in), None):
            browser.loss = None  # The tab that they closed on their way is not missed.
            await browser.switch_to(tab)
    if browser.current:
        browser.current.forget_snapshot()
    has_changed = any(step.wrote or step.text_argument or step.skill == "check" for step in steps)
    return Lesson(told, has_changed, is_finished=answer == _FINISHED)


def _note(task: Task, step: Gesture) -> str:
    """As a step of the task, so that a routine which is saved from the task has it too."""
    told = in_words(step.skill, step.arguments)
    if task.browser.current:
        task.browser.current.latest = step.page
    if step.text:
        task.picks.append(step.text)  # A page can rewrite what is typed, so it allows nothing.
    task.emit(StepStarted(message=told))
    task.done_steps.append(DoneStep(step.skill, step.arguments, step.address, f"You did this: {told}."))
    task.emit(StepFinished(message="You did this.", ok=True))
    return told
