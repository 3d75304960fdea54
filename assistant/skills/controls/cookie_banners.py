"""The skill that gets a cookie banner out of the way."""

from assistant.browser.snapshot import Control, Snapshot
from assistant.errors import StepError
from assistant.forms.recognition.page_phrases import PHRASES
from assistant.skills.controls.basic import click
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import words

_LINES_AFTER_NOTICE = 5
_LONGEST_NAME = 7


@skill(risk=Risk.ACTS, cues="cookie consent banner", who=Who.ANY_AGENT)
async def dismiss_cookies(task: Task, may_accept: bool = True) -> Outcome:
    """Close the cookie banner, rejecting cookies where it offers that."""
    tab = await task.tab()
    controls = _banner_controls(await tab.snapshot())
    button = _named(controls, "cookies_reject")
    if not button and (settings := _named([c for c in controls if c.role != "link"], "cookies_settings")):
        await click(task, settings)
        controls = _banner_controls(await tab.snapshot())
        # Saving the settings is a refusal only if nothing optional is switched on.
        consents = any("checked" in c.states and "disabled" not in c.states for c in controls)
        button = _named(controls, "cookies_reject") or (None if consents else _named(controls, "cookies_save"))
    verdict = "Rejected cookies"
    if not button and (button := _named(controls, "cookies_close")):
        verdict = "Closed the cookie banner"
    if not button and may_accept and (button := _named(controls, "cookies_accept")):
        verdict = "The banner offers no way to reject cookies, so I accepted them"
    if not button:
        if controls:
            raise StepError("The cookie banner offers no way to reject cookies.", "Name the button to click.")
        return Outcome("This page shows no cookie banner.")
    changes = (await click(task, button)).changes
    if any(control.id == button.id for control in (await tab.snapshot()).controls):
        raise StepError(f"The cookie banner is still there after clicking {button}.", "Name the button to click.")
    return Outcome(f"{verdict} with {button}.", changes)


def _banner_controls(snapshot: Snapshot) -> list[Control]:
    covering = [line for line in snapshot.lines if line.in_cover]
    if any(PHRASES.mentions(line.text, "cookies") for line in covering):
        return [control for line in covering for control in line.controls]
    # A notice in the flow of the page, or in a frame, has its buttons just after its words.
    notices = [
        index for index, line in enumerate(snapshot.lines) if line.on_screen and PHRASES.mentions(line.text, "cookies")
    ]
    near = (line for index in notices for line in snapshot.lines[index : index + _LINES_AFTER_NOTICE])
    controls = [control for line in near for control in line.controls if control.role == "button"]
    return controls if _named(controls, "cookies_accept") or _named(controls, "cookies_reject") else []


def _named(controls: list[Control], kind: str) -> Control | None:
    buttons = (c for c in controls if c.role in ("button", "clickable", "link") and len(words(c.name)) <= _LONGEST_NAME)
    fitting = [
        c for c in buttons if PHRASES.mentions(c.name, kind) or (kind == "cookies_close" and c.name in ("×", "✕", "X"))
    ]
    return min(fitting, key=lambda control: control.role != "button", default=None)
