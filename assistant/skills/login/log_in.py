"""Logging in: finding the form and the account, and remembering both in case the login expires."""

import asyncio
from collections.abc import Awaitable

from assistant.approval.sites import site_of
from assistant.approval.sources import Origin, Source
from assistant.browser.changes import Changes
from assistant.browser.http_auth import Challenge
from assistant.browser.script import call
from assistant.browser.snapshot import Control, Snapshot
from assistant.browser.tab import Tab, fields_by_frame
from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.forms.recognition.accounts import account_named, shows_account
from assistant.forms.recognition.login_challenges import denial_on
from assistant.forms.recognition.login_words import LOGIN_WORDS, way_to, ways_on
from assistant.guard.delegated import refuse_invented_secrets
from assistant.guard.logins import Consent
from assistant.secrets import Secret
from assistant.skills.browsing.navigation import go_to, open_page
from assistant.skills.controls.basic import click
from assistant.skills.credentials.one_time_codes import Codes
from assistant.skills.credentials.stored_logins import chosen_login, keep_confirmed, stored_logins
from assistant.skills.login.account import account_for, completed
from assistant.skills.login.attempt import Prompt, Visit, prompt_on
from assistant.skills.login.http_login import answer_challenge
from assistant.task.choosing import NotFoundError
from assistant.task.open_logins import Session
from assistant.task.policy import Page, Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import folded

_MOST_LINKS = 2
_FIRST_STAGES = ("user", "password")


@skill(risk=Risk.ACTS, cues="log sign account", who=Who.ANY_AGENT, page=Page.LOGS_IN)
async def log_in(task: Task, site: str = "", user: str = "", password: str = "", code: str = "") -> Outcome:
    """Log in to a site, or to the current one. The user's stored login is used if no password is given."""
    placeholders, sessions = task.parts.placeholders, task.parts.sessions
    refuse_invented_secrets(task, password, code)
    meant = await reach_site(task, site)
    is_bare_code = code and not LOGIN_WORDS.mentions(task.request, "log_in")
    prompt = await _find_prompt(task, 0 if is_bare_code else _MOST_LINKS)
    tab = await task.tab()
    if tab.challenge:
        asked_for = not task.authority.is_delegated and tab.challenge.site == meant
        return await log_in_by_http(task, tab.challenge, user, password, asked_for=asked_for)
    if is_bare_code and not (prompt and prompt.stage == "code"):
        raise NotFoundError("This page asks for no login code.", "Say which field to type it into.")
    if not prompt:
        return await _already_in(task, user)
    door, asked_for = tab.page.url, not task.authority.is_delegated and tab.site == meant
    begun = sessions.begun_on(tab.site)
    if begun and prompt.stage not in _FIRST_STAGES:
        login, door, source = begun.login, begun.door, Source(Origin.ANSWER)
    else:
        login, source = await account_for(task, tab.site, user, password)
    is_covered = asked_for and (source.origin is Origin.STORED_LOGIN or prompt.stage not in _FIRST_STAGES)
    consent = Consent(task, "you asked to log in" if is_covered else "")
    visit = Visit(task, login, source, consent, Codes(task, placeholders.reveal(code, tab.site)))
    changes = await _see_through(visit, prompt, Session(login, door, asked_for))
    user = visit.login.fields.get("username", "")
    said = f"Logged in to {login.site}{f' as {user}' if user else ''}."
    return Outcome(f"{said} {await _offer_to_keep(task, visit.login)}".strip(), changes)


async def log_in_by_http(
    task: Task, challenge: Challenge, user: str = "", password: str = "", *, asked_for: bool
) -> Outcome:
    """As with a form, only a stored login that the user asked for goes without a review."""
    login, source = await account_for(task, challenge.site, user, password)
    login = await completed(task, login, user=True, password=True)
    consent = Consent(task, "you asked to log in" if asked_for and source.origin is Origin.STORED_LOGIN else "")
    changes = await answer_challenge(task, challenge, login, source, consent)
    said = f"Logged in to {login.site} as {login.fields['username']}."
    return Outcome(f"{said} {await _offer_to_keep(task, login)}".strip(), changes)


async def log_in_again(task: Task, prompt: Prompt) -> Changes:
    """As the same account. Only a stored login that the user asked for goes without a review."""
    tab = await task.tab()
    session = task.parts.sessions.by_site.get(tab.site)
    user = session.login.fields.get("username", "") if session else ""
    stored = await chosen_login(task, tab.site, user)
    if not (login := stored or (session and session.login)):
        raise NeedsInputError(f"I have no login for {tab.site}.", "Say “log in”.")
    session = session or Session(login, tab.page.url, asked_for=False)
    reason = "you asked to log in, and the login had expired" if stored and session.asked_for else ""
    source = Source(Origin.STORED_LOGIN, login.name) if stored else Source(Origin.LAST_LOGIN)
    visit = Visit(task, login, source, Consent(task, reason, interrupts=True), Codes(task), session.method)
    return await _see_through(visit, prompt, session)


async def reach_site(task: Task, said: str) -> str:
    """Go to the site that these words mean, unless it is open, and return it."""
    current = task.browser.current.site if task.browser.current else ""
    if not said:
        tab = await task.tab()
        return tab.challenge.site if tab.challenge else tab.site
    if not any(mark in said for mark in ".:/") and said != "localhost":
        logins = [s for s in await asyncio.to_thread(task.parts.secrets.labels) if s.kind == "login" and s.site]
        names = [(login.site or "", name) for login in logins for name in (login.name, login.site or "")]
        sites = {site for site, name in names if folded(said) == folded(name.partition(".")[0])}
        # Anyone can register a known name under another ending, so a stored login's site comes before the open one.
        sites = sites or ({current} if folded(said) == folded(current.partition(".")[0]) else set())
        if len(sites) != 1:
            raise NotFoundError(f"I don't know which site “{said}” is.", "Give its address.")
        said = sites.pop()
    if said.lower().removeprefix("www.") != current:
        await _unless_challenged(task, open_page(task, said))
    return site_of(said)


async def _find_prompt(task: Task, most_links: int) -> Prompt | None:
    for links_left in reversed(range(most_links + 1)):
        tab = await task.tab()
        if tab.challenge:
            break
        page = await tab.snapshot()
        begun = task.parts.sessions.begun_on(tab.site)
        prompt = await prompt_on(tab, page, after="password" if begun else "")
        if begun and links_left and denial_on(page) and (not prompt or prompt.stage == "phone"):
            await go_to(task, begun.door)  # That request is dead, and only a new login makes another.
            continue
        if prompt:
            return prompt
        if not links_left or way_to(page, "log_out") or not (way := await _way_in(tab, page)):
            break
        await _unless_challenged(task, click(task, way))
    return None


async def _unless_challenged(task: Task, step: Awaitable[Outcome]) -> None:
    """A page that does not open because it wants a login is just what is being looked for."""
    try:
        await step
    except StepError:
        if not (task.browser.current and task.browser.current.challenge):
            raise


async def _way_in(tab: Tab, page: Snapshot) -> Control | None:
    """A link or button that leads to the login. The button of a form that was not understood would send it empty."""
    senders, has_password = set[str](), False
    for frame, fields in (await fields_by_frame(tab)).items():
        for field in (field for field in fields if field.type not in ("search", "checkbox")):
            has_password |= field.type == "password"
            buttons = await call(frame, "senders", field.id)
            senders |= {button["id"] for button in buttons if button["submits"] or field.type == "password"}
    ways = [way for way in ways_on(page) if way.id not in senders]
    for kind in ("log_in", "account"):
        if named := [way for way in ways if LOGIN_WORDS.mentions(way.name, kind)]:
            return min(named, key=lambda way: len(way.name))
    if has_password and way_to(page, "log_in"):
        raise NeedsInputError(
            f"I cannot tell what the login form on {tab.site} wants, so I sent nothing.",
            "Finish by hand with `assistant login`.",
        )
    return None


async def _already_in(task: Task, user: str) -> Outcome:
    """Somebody is logged in. That will do only if it is the account that was asked for."""
    tab = await task.tab()
    page = await tab.snapshot()
    if not (way_out := way_to(page, "log_out")):
        raise NotFoundError(f"I found no login form on {tab.site}.", "Open its login page, then say “log in”.")
    session = task.parts.sessions.by_site.get(tab.site)
    last = session.login.fields.get("username", "") if session else ""
    current = account_named(page, way_out) or last
    # A page may greet "Ada" where the user name is a customer number, so this run's own login counts as well.
    is_ours = session and user.casefold() in (last.casefold(), session.login.name.casefold())
    if user and not is_ours:
        logins = await stored_logins(task, tab.site, user)
        if not shows_account(page, way_out, [user, *(login.fields.get("username", "") for login in logins)]):
            other = f"You are logged in to {tab.site} as {current}, not as {user}."
            unknown = f"Somebody is logged in to {tab.site}, and the page does not show that it is {user}."
            raise NeedsInputError(other if current else unknown, f"Say “click {way_out.name}” first.")
    account = f" as {current or user}" if current or user else ""
    return Outcome(f"You are already logged in to {tab.site}{account}.")


async def _see_through(visit: Visit, prompt: Prompt, session: Session) -> Changes:
    sessions, site = visit.task.parts.sessions, visit.login.site or ""
    sessions.by_site.pop(site, None)
    sessions.begun = session
    try:
        changes = await visit.see_through(prompt)
    finally:
        session.login, session.method = visit.login, visit.method
    sessions.by_site[site], sessions.begun = session, None
    sessions.last_page = (await visit.task.tab()).latest
    return changes


async def _offer_to_keep(task: Task, login: Secret) -> str:
    known = login.fields
    if "unconfirmed" in known:
        return await keep_confirmed(task, login)
    stored = await stored_logins(task, login.site or "", known.get("username", ""))
    if "password" not in known or any(other.fields.get("password") == known["password"] for other in stored):
        return ""
    question = f"{'Replace the stored' if stored else 'Store this'} login for {login.site}?"
    answer = await task.ask(question, Blank(name="Store", choices=("Yes", "No")))
    return await keep_confirmed(task, login) if answer.get("Store", "").lower() == "yes" else ""
