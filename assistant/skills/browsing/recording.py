"""Skills that start, end and cancel the recording of what the user does by hand."""

from assistant.errors import InputError
from assistant.task.policy import OnlyUser, Page, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task

_SIGN = "Recording what you do. To finish, say “save that as a routine called …” in the chat"
_TO_END = "Say “save that as a routine called NAME” to keep it, or “cancel the recording”."


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("start a recording"))
async def start_recording(task: Task) -> Outcome:
    """Record what you do in the browser, to save it as a routine."""
    browser = task.browser
    if task.parts.memory.private:
        raise InputError("This conversation is private, so nothing is recorded.", "Show it in an ordinary one.")
    if not browser.is_chromium:
        raise InputError("Recording needs Chrome, Chromium or Edge.", "Set `engine` to “chromium”.")
    if browser.is_recording:
        raise InputError("I am recording already.", _TO_END)
    await browser.start_recording(_SIGN)
    where = "Do it in the browser now."
    if not browser.has_window:
        where = (
            "The browser has no window, so only a program can act in it: to do it by hand, start without --headless."
        )
    return Outcome(f"Recording. {where} No password is kept.\n{_TO_END}")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("stop a recording"), page=Page.IGNORES)
async def stop_recording(task: Task) -> Outcome:
    """Stop recording, and hold on to what you did until you save it."""
    if not task.browser.recorder:
        raise InputError("Nothing is being recorded.", "Say “watch me do this” to start.")
    await task.browser.recorder.stop()
    return Outcome(f"Stopped recording. {_TO_END}")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("cancel a recording"), page=Page.IGNORES)
async def cancel_recording(task: Task) -> Outcome:
    """Stop recording, and keep nothing of it."""
    if not task.browser.recorder:
        raise InputError("Nothing is being recorded.", "Say “watch me do this” to start.")
    await task.browser.drop_recording()
    return Outcome("Cancelled the recording, and kept nothing. What you did on the site stays done.")
