"""A yes is not a success. Whether what was approved really happened."""

import re
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Frame

from assistant.approval.effects import stakes_of_request
from assistant.approval.gate import Permit
from assistant.approval.intent import Intent
from assistant.approval.outgoing import Outgoing
from assistant.approval.refusals import says_no
from assistant.browser.changes import Changes
from assistant.browser.element import Element
from assistant.browser.exchanges import Exchange, the_sending
from assistant.browser.script import call
from assistant.errors import NeedsInputError, StepError
from assistant.task.task import Task
from assistant.text import holds

_QUOTED = re.compile(r'“[^”]*”|"[^"]*"|«[^»]*»')


class RefusedError(StepError):
    """The page or its server said no."""


class NothingSentError(RefusedError):
    """The action was approved and done, and the page did nothing about it."""


async def check_sent(
    frame: Frame | None, intent: Intent, permit: Permit, changes: Changes, *, was_stopped: bool
) -> None:
    """The browser, the page or the server may still have refused. A failed request is left in `changes.failures`."""
    changes.sent = permit.used
    sending = the_sending(changes.exchanges, lambda request: _carries(request, permit))
    changes.blame(sending)
    if any(300 <= one.status < 400 and stakes_of_request(one.request) == "deletion" for one in sending):
        # The site has sent the browser back to the page of what it has just deleted.
        gone = [one.problem for one in changes.exchanges if one.navigates and one.status in (404, 410)]
        changes.failures = [failure for failure in changes.failures if failure not in gone]
    if frame and not (permit.used or changes.arrived):
        changes.errors += await _browsers_complaints(frame, intent)
    needs_proof = intent.sends and not (permit.only_looks_up or intent.searches or _is_gone(sending))
    form = intent.target.form if intent.target else None
    if changes.errors and form and (form.real or permit.entries) and not _is_gone(sending):
        raise RefusedError(f"The form was not accepted. {changes}", "Correct it and submit it again.")
    if needs_proof and (changes.refusal or await _page_refuses(frame, permit, changes)):
        raise RefusedError(f"The site did not accept it. {changes}", "Check the page before you try again.")
    if was_stopped and not permit.used:
        raise StepError("You approved, but the page did not send it after all.", "Finish it by hand.")
    if permit.used:
        changes.reached = sorted(permit.reached)
    elif needs_proof and frame and intent.gesture != "choose" and not _has_other_proof(frame, permit, changes, sending):
        if not changes.is_visible:
            raise NothingSentError(
                "You approved, but the page sent nothing and looks the same.", "Check what it still needs."
            )
        changes.held_back = True


def check_unasked(intent: Intent, changes: Changes) -> None:
    """A "Delete" is asked about only once it tries to send. One that never does has deleted nothing on the site."""
    if not intent.names_a_change or changes.requests or changes.failures or changes.dialog or changes.arrived:
        return
    if not changes.is_visible:
        raise NothingSentError(f"{intent.action} sent nothing and changed nothing.", "Check what the page needs first.")
    changes.notes.append("Nothing was sent, so that is only on this page.")


def require_sent(task: Task) -> None:
    """At a task's end. An approved click may only lead to the step that sends, but then that step must follow."""
    steps = [step.changes for step in task.done_steps if step.changes]
    approved = [place for place, changes in enumerate(steps) if changes.sent or changes.held_back]
    if not approved or not steps[approved[-1]].held_back:
        return
    last, *since = steps[approved[-1] :]
    sent = [changes.achievement for changes in steps if changes.outcome]
    if last.dialog and not any(changes.covers or changes.arrived for changes in since):
        problem = " ".join([*sent, f"This is not done yet. The page says: “{last.dialog}”"])
        raise NeedsInputError(problem, "Say which of its buttons to click.")
    problem = " ".join([*sent, f"You approved, but this is not done. {last}"])
    raise StepError(problem, "Check the page for a step that is left.")


def _carries(request: Outgoing, permit: Permit) -> bool:
    return any(request.contents.hold(entry.marks) for entry in permit.entries)


def _is_gone(sending: list[Exchange]) -> bool:
    """The server's word that it has deleted something counts for more than a page that stumbles over the answer."""
    return bool(sending) and all((one.request.method, one.status) == ("DELETE", 204) for one in sending)


async def _browsers_complaints(frame: Frame, intent: Intent) -> list[str]:
    if intent.target and (intent.target.submits or intent.gesture == "enter"):
        with suppress(StepError, PlaywrightError):
            return list(await Element(frame, intent.target.id, "").call("complaints"))
    return []


async def _page_refuses(frame: Frame | None, permit: Permit, changes: Changes) -> bool:
    """Pages seldom mark a refusal as an error, so it is also known by its words."""
    if changes.failures:  # That says enough, and the page may still be waiting for its server.
        return False
    if changes.errors and not changes.arrived:
        return True
    said = dict.fromkeys([*changes.errors, *changes.messages, *await _announcements(frame, changes)])
    refusals = [text for text in said if says_no(_pages_own(text, permit))]
    if refusals:
        changes.errors, changes.appeared = refusals, []
    return bool(refusals)


async def _announcements(frame: Frame | None, changes: Changes) -> list[str]:
    if not frame or changes.closed:
        return []
    with suppress(PlaywrightError):
        texts = await call(frame.page.main_frame if frame.is_detached() else frame, "announcements")
        return [text for text in texts if changes.new_document or any(text in line for line in changes.appeared)]
    return []


def _pages_own(message: str, permit: Permit) -> str:
    """A page that shows the user's "The upload failed" back to them has refused nothing."""
    for entry in permit.entries:
        if holds(entry.text, message):
            return ""
        if says_no(entry.text):
            message = message.replace(entry.text, "")
    return _QUOTED.sub("", message)


def _has_other_proof(frame: Frame, permit: Permit, changes: Changes, sending: list[Exchange]) -> bool:
    """The gate does not count a link or a GET that carries nothing, and a local file has no server to tell."""
    if changes.new_document or changes.opened or changes.closed or changes.downloads or changes.failures:
        return True
    if changes.dialog:
        return False
    has_values = any(entry.marks for entry in permit.entries)
    return frame.url.startswith("file:") or any(exchange.writes or not has_values for exchange in sending)
