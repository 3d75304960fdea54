"""Skills that bring a new secret into the keyring."""

import re

from assistant.browser.tab import fields_by_frame
from assistant.events import Notice
from assistant.forms.recognition.login_words import way_to
from assistant.forms.recognition.whole_form import recognise
from assistant.skills.controls.basic import click
from assistant.skills.credentials.login_form import login_form_in
from assistant.skills.credentials.stored_logins import (
    keep,
    keep_confirmed,
    stored_logins,
)
from assistant.skills.forms.fill import fill
from assistant.skills.forms.submit import submit_form
from assistant.skills.login.log_in import reach_site
from assistant.task.policy import Page, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task

_THEN_SUBMITS = re.compile(r"\b(submit|send)( it| th\w+ form)?\W*$", re.I)


@skill(risk=Risk.ACTS, cues="", page=Page.LOGS_IN, replayable=False)
async def sign_up(task: Task, details: str, site: str = "") -> Outcome:
    """Fill in a site's sign-up form with a given or generated password, store that, and go on to the review."""
    await reach_site(task, site)
    await _open_sign_up(task)
    site = (await task.tab()).site
    task.notes.form_details = re.sub(r"(?i)\b(?<!new )(?=password\W+(is\W+)?\{secret)", "new ", details)
    filled = str(await fill(task))
    if _THEN_SUBMITS.search(task.request):
        return Outcome(filled)
    task.emit(Notice(message=filled))
    outcome = await submit_form(task)
    logins = await stored_logins(task, site)
    typed = {entry.text for entry in task.browser.gate.entries if entry.secret and entry.sent}
    said = ""
    for login in logins:
        if "unconfirmed" in login.fields and login.fields["password"] in typed:
            # A page's thanks is too little proof to drop an older password for. A login with the new one is enough.
            alone = len(await stored_logins(task, site, login.fields.get("username", ""))) == 1
            said = await (keep_confirmed if alone else keep)(task, login)
    return Outcome(f"{said} {outcome.summary}".strip(), outcome.changes)


async def _open_sign_up(task: Task) -> None:
    tab = await task.tab()
    fields = await fields_by_frame(tab)
    if any("new-password" in recognise(own).values() for own in fields.values()):
        return
    way = way_to(await tab.snapshot(), "sign_up")
    elsewhere = way and way.href and way.href != tab.page.url
    if way and (
        not fields or (elsewhere and (login_form_in(fields, headed=False) or sum(map(len, fields.values())) < 2))
    ):
        await click(task, way)
