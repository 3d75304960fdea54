"""The review that comes before a model's script runs in a page."""

from assistant.browser.tab import Tab
from assistant.errors import DeclinedError, StepError
from assistant.events import Review
from assistant.guard.decisions import decide
from assistant.guard.entering import remembered_in
from assistant.task.task import Task
from assistant.text import printable


async def approve_script(task: Task, tab: Tab, code: str) -> None:
    if printable(code) != code:
        raise StepError("The script holds characters that a review could not show.", "Write it in plain text.")
    review = Review(
        site=tab.site, action="Run a script that the model wrote", destinations=(), stakes="script", notes=(code,)
    )
    decision = await decide(task, review)
    if not decision:
        raise DeclinedError("The script was not approved, so it did not run.", reason=decision.reason)
    # Approving the code releases nothing: what it sends is stopped and reviewed like anything else.
    for entry in await remembered_in(task, tab, code, "Script"):
        entry.element = "script"
        task.browser.gate.entries.append(entry)
