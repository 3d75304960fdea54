"""The skill that lets a page send what it has been kept waiting with."""

from assistant.guard.drafts import allow_drafts, drafts_in
from assistant.guard.perform import send_late_requests
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task


@skill(risk=Risk.ACTS, cues="draft suggestions autosave", who=Who.ANY_AGENT)
async def let_page_send(task: Task) -> Outcome:
    """Ask the user about the drafts, suggestions and changes that the page is waiting to send."""
    tab = await task.tab()
    changes = await send_late_requests(task)
    if drafts_in(task, tab):
        changes = await allow_drafts(task, tab)
    return Outcome("The page has gone on." if changes else "The page is not waiting to send anything.", changes)
