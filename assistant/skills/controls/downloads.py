"""The skill that saves a file, also one that the page would only show."""

from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from assistant.approval.intent import Intent
from assistant.browser.changes import Changes
from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.browser.snapshot import Control
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.guard.perform import perform
from assistant.skills.controls.basic import click
from assistant.task.policy import Risk, Who
from assistant.task.skill import AnyControl, Outcome, skill
from assistant.task.task import Task

_PATIENCE_MS = 10_000


@skill(risk=Risk.ACTS, cues="download save export", who=Who.ANY_AGENT)
async def download(task: Task, target: AnyControl) -> Outcome:
    """Save the file behind a link or button."""
    tab = await task.tab()
    await Element.of(target).call("saveOnClick")
    try:
        changes = (await click(task, target)).changes or Changes()
        if not changes.downloads:
            changes = await _save_shown(task, tab, target, changes) or changes
    finally:
        with suppress(PlaywrightError):
            await call(target.frame, "releaseBlobs")
    if not changes.downloads:
        raise StepError(f"{target} gave no file. {changes}".strip(), "Name the link to the file itself.")
    return Outcome("", changes)


async def _save_shown(task: Task, origin: Tab, target: Control, clicked: Changes) -> Changes | None:
    """Save the file that the click put on show, and return to where the click was."""
    viewer = await task.tab()
    if viewer is not origin:
        with suppress(
            PlaywrightTimeoutError
        ):  # A tab is often opened empty, and pointed at the file once that is made.
            await viewer.page.wait_for_url(lambda url: url != "about:blank", wait_until="commit", timeout=_PATIENCE_MS)
        await viewer.wait_until_loaded()
    elif not (clicked.new_document or clicked.covers):
        return None
    frame = viewer.page.main_frame
    if not (address := await call(frame, "shownFile")):
        return None

    async def save() -> None:
        with suppress(PlaywrightTimeoutError):
            async with viewer.page.expect_download(timeout=_PATIENCE_MS):
                await call(frame, "saveFile", address, target.name)

    downloads = (await perform(task, frame, Intent(f"Save the file of {target}", "move"), save)).downloads
    if not downloads:
        return None
    if viewer is not origin:
        await task.browser.close_tab(viewer)
        await task.browser.switch_to(origin)
    elif clicked.new_document:
        await perform(task, None, Intent("Go back", "move"), lambda: origin.page.go_back(wait_until="commit"))
    return Changes(downloads=downloads)
