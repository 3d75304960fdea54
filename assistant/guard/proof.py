"""A yes is not a success. Whether what was approved really happened."""

from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from assistant.approval.gate import Permit
from assistant.approval.intent import Intent
from assistant.browser.changes import Changes
from assistant.browser.element import Element
from assistant.errors import StepError
from assistant.text import listed


class RefusedError(StepError):
    """A submitted form came back with complaints."""


async def check_sent(
    frame: Frame | None, intent: Intent, permit: Permit, changes: Changes, *, was_stopped: bool
) -> None:
    """A yes is not a success: the browser, the page or the server may still have refused."""
    changes.sent = permit.used
    if (
        frame
        and intent.target
        and not permit.used
        and not changes.arrived
        and (intent.target.submits or intent.gesture == "enter")
    ):
        with suppress(StepError, PlaywrightError):
            changes.errors += await Element(frame, intent.target.id, "").call("complaints")
    if changes.errors and (intent.target and intent.target.form):
        raise RefusedError(f"The form was not accepted. {changes}", "Correct it and submit it again.")
    if was_stopped and not permit.used:
        raise StepError(
            "You approved, but the page did not send it when the action was repeated.", "Finish it by hand."
        )
    if permit.used:
        changes.notes.append(f"Sent to {listed(sorted(permit.reached))}, as approved.")
