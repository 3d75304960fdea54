"""Logging in to a server that asks by HTTP authentication, and so has no form."""

from assistant.approval.gate import Entry
from assistant.approval.sources import Source
from assistant.browser.changes import Changes
from assistant.browser.http_auth import Challenge, answering
from assistant.errors import StepError
from assistant.guard.logins import Consent
from assistant.secrets import Secret
from assistant.skills.browsing.navigation import go_to
from assistant.skills.credentials.stored_logins import refuse_exposed
from assistant.task.task import Task


async def answer_challenge(
    task: Task, challenge: Challenge, login: Secret, source: Source, consent: Consent
) -> Changes:
    """Open the page again with the login, which is tried once."""
    tab = await task.tab()
    if not task.browser.is_chromium:
        raise StepError(f"{challenge.site} uses HTTP authentication.", "Use the chromium engine to log in there.")
    if login.site != challenge.site:
        raise StepError(f"The page is on {challenge.site}, and that login is for {login.site}.", "Log in again.")
    refuse_exposed(login, challenge.address)
    user, password = login.fields["username"], login.fields["password"]
    task.parts.placeholders.hide(password)
    await consent.require(
        challenge.site,
        [
            Entry("User name", user, source, tab.family, challenge.address, None),
            Entry("Password", password, source, tab.family, challenge.address, None, secret=True),
        ],
    )
    try:
        async with answering(tab.page, challenge, user, password):
            changes = (await go_to(task, challenge.address)).changes or Changes()
    except StepError:
        if not tab.challenge:
            raise
    if not tab.challenge:
        return changes
    if challenge.is_from(tab.challenge.address):
        raise StepError(f"The login to {challenge.site} did not work.", "Check the user name and password.")
    raise StepError(
        f"{challenge.site} led on to {tab.challenge.site}, which wants a login of its own.", "Say “log in”."
    )
