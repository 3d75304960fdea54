"""A login that expires in the middle of a task is made again, and the step that it interrupted goes on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from assistant.approval.sites import site_of
from assistant.browser.changes import Changes
from assistant.browser.http_auth import Challenge
from assistant.browser.snapshot import Control, Snapshot
from assistant.errors import AssistantError, NeedsInputError, StepError
from assistant.events import Notice
from assistant.forms.recognition.login_pages import has_password, may_be_wall, says_expired
from assistant.forms.recognition.login_words import LOGIN_WORDS, way_to
from assistant.guard.approvals import Approvals
from assistant.guard.logins import ask_to_resend
from assistant.skills.browsing.navigation import go_to
from assistant.skills.credentials.login_form import LoginForm
from assistant.skills.credentials.stored_logins import stored_logins
from assistant.skills.login.attempt import prompt_on
from assistant.skills.login.log_in import log_in_again, log_in_by_http
from assistant.skills.login.restoring_page import found_again, return_to
from assistant.skills.login.step_requests import Traffic, place_of
from assistant.task.policy import Page, Risk
from assistant.task.skill import Outcome, Skill
from assistant.task.task import Task


@dataclass
class _Renewals:
    left: int = 3
    """How often this task may still make an expired login again."""


@dataclass(frozen=True)
class _Wall:
    """A page that wants a login before anything else."""

    address: str
    form: LoginForm
    says_expired: bool

    @property
    def site(self) -> str:
        return site_of(self.address)


@dataclass(frozen=True)
class _Step:
    skill: Skill
    arguments: Mapping[str, Any]
    before: Snapshot | None
    traffic: Traffic

    @property
    def _controls(self) -> list[Control]:
        return [value for value in self.arguments.values() if isinstance(value, Control)]

    @property
    def follows_a_link(self) -> bool:
        return self.skill.risk is Risk.MOVES or any(control.href for control in self._controls)

    def speaks_of(self, *kinds: str) -> bool:
        names = [str(self.arguments.get("address", "")).partition("?")[0].rstrip("/").rpartition("/")[2]]
        names += [control.name for control in self._controls]
        return any(LOGIN_WORDS.mentions(name, *kinds) for name in names)


async def stay_logged_in(task: Task) -> None:
    """Before a step: the page may have put up its login by itself since the last one."""
    sessions, tab = task.parts.sessions, task.browser.current
    if not (tab and (left := sessions.last_page) and tab.site in sessions.by_site) or _is_users_affair(task):
        return
    if not (wall := await _wall_on(task, await tab.snapshot())):
        return
    if not (wall.says_expired or task.done_steps):
        del sessions.by_site[wall.site]  # Between tasks and without a word: the user has logged out by hand.
        return
    await _renew(task, wall)
    if site_of(left.address) == (await task.tab()).site:
        await return_to(task, left)
    await _check_let_in(task)


async def run_logged_in(task: Task, skill: Skill, arguments: Mapping[str, Any]) -> Outcome:
    """Run a skill. If that ends at the login page of a site that the user was logged in to, log in and finish it."""
    tab, sessions, approvals = task.browser.current, task.parts.sessions, task.state(Approvals).given
    if skill.page is Page.LOGS_IN or skill.risk in (Risk.READS, Risk.KEEPS):
        return await skill.run(task, **arguments)
    before, challenge = (tab.latest, tab.challenge) if tab else (None, None)
    if tab and not before and sessions.by_site and skill.needs_page:
        before = await tab.snapshot()
    step = _Step(skill, arguments, before, Traffic(tab.page if tab else None))
    try:
        with step.traffic.listening():
            outcome = await skill.run(task, **arguments)
    except StepError:
        if (now := task.browser.current) and now.challenge and now.challenge is not challenge:
            return await _meet(task, now.challenge)
        if not (wall := await _in_the_way(task, step)):
            raise
    else:
        if step.speaks_of("log_out", "switch"):
            sessions.by_site.pop(site_of(before.address if before else step.traffic.wanted), None)
            task.state(_Renewals).left = 0
        if not (wall := await _in_the_way(task, step)):
            return outcome
    outcome = await _finish(task, step, wall, was_reviewed=task.state(Approvals).given is not approvals)
    await _check_let_in(task)
    return replace(outcome, summary=f"Logged in again. {outcome.summary}".strip())


async def _meet(task: Task, challenge: Challenge) -> Outcome:
    """The step has led to a server that asks by HTTP authentication. A stored login is offered in a review."""
    wants = f"{challenge.site} asks for a user name and password."
    if _is_users_affair(task):
        return Outcome(wants)
    if not (task.state(_Renewals).left and await stored_logins(task, challenge.site)):
        raise NeedsInputError(wants, "Say “log in”.")
    task.state(_Renewals).left -= 1
    try:
        return await log_in_by_http(task, challenge, asked_for=False)
    except StepError as error:  # A model would try again.
        raise NeedsInputError(error.problem, error.remedy) from error


async def _finish(task: Task, step: _Step, wall: _Wall, *, was_reviewed: bool) -> Outcome:
    """Log in, and do what is left of the step. Whatever the site may have taken is not sent again."""
    traffic, page = step.traffic, (await task.tab()).page
    with (since := Traffic(page)).listening():
        changes = await _renew(task, wall)
    if not traffic.page:  # It opened the browser's first page, and the site knows best where that was.
        return Outcome("", changes)
    # What a page reports in the background when a link is followed is not the step's own doing.
    only_opened = not was_reviewed and (step.follows_a_link or not traffic.writes)
    if only_opened and traffic.wanted and not _is_door(task, traffic.wanted, wall.site):
        is_back = since.reached(traffic.wanted) or page.url == traffic.wanted
        return Outcome("", changes) if is_back else await go_to(task, traffic.wanted)
    if not (step.before and traffic.turned_away(wall.address)) or (was_reviewed and not traffic.writes):
        raise NeedsInputError(
            f"The login to {wall.site} expired during that step, and I logged in again. {changes}".strip(),
            "The site may have taken what was sent, so I did not send it again. Check before you repeat it.",
        )
    await return_to(task, step.before)
    if was_reviewed:
        await ask_to_resend(task, wall.site)
    arguments = {name: await found_again(task, value, step.before) for name, value in step.arguments.items()}
    return await step.skill.run(task, **arguments)


async def _in_the_way(task: Task, step: _Step) -> _Wall | None:
    """The login page that the step has ended at, unless that is where it meant to go."""
    sessions, tab, before = task.parts.sessions, task.browser.current, step.before
    if not tab or not (page := tab.latest):
        return None
    if not (wall := await _wall_on(task, page)):
        sessions.last_page = page if sessions.by_site else None
        return None
    sessions.last_page = None
    if _is_users_affair(task) or step.speaks_of("log_in", "log_out", "switch"):
        return None
    opens_address = "address" in step.arguments
    # After a form with a password in it, the stored one may be out of date.
    if before and not opens_address and (may_be_wall(before) or has_password(before)):
        return None
    was_in = before and not opens_address and site_of(before.address) == wall.site and way_to(before, "log_out")
    if wall.site in sessions.by_site:
        redirected = len(step.traffic.pages) > 1 and _is_door(task, wall.address, wall.site)
        return wall if wall.says_expired or was_in or redirected else None
    return (
        wall
        if (wall.says_expired or was_in) and task.state(_Renewals).left and await stored_logins(task, wall.site)
        else None
    )


async def _wall_on(task: Task, page: Snapshot) -> _Wall | None:
    if not may_be_wall(page):
        return None
    form = await prompt_on(await task.tab(), page, headed=True)
    return (
        _Wall(page.address, form, says_expired(page)) if isinstance(form, LoginForm) and form.stage != "code" else None
    )


def _is_door(task: Task, address: str, site: str) -> bool:
    session = task.parts.sessions.by_site.get(site)
    is_known = bool(session and place_of(session.door) == place_of(address))
    return is_known or LOGIN_WORDS.mentions(urlsplit(address).path, "log_in")


def _is_users_affair(task: Task) -> bool:
    """A login that the request has yet to make may be as someone else."""
    return LOGIN_WORDS.mentions(task.request, "log_in") and not any(
        done_step.skill == "log_in" for done_step in task.done_steps
    )


async def _renew(task: Task, wall: _Wall) -> Changes:
    """A failure is no `StepError`, after which a model would try again and might lock the account."""
    if not task.state(_Renewals).left:
        raise _keeps_expiring(task, wall.site)
    task.state(_Renewals).left -= 1
    task.emit(Notice(message=f"The login to {wall.site} has expired. Logging in again."))
    try:
        return await log_in_again(task, wall.form)
    except AssistantError as error:
        task.parts.sessions.by_site.pop(wall.site, None)
        if isinstance(error, StepError):
            raise NeedsInputError(f"The login expired. {error.problem}", error.remedy) from error
        raise


async def _check_let_in(task: Task) -> None:
    page = await (await task.tab()).snapshot()
    if wall := await _wall_on(task, page):
        raise _keeps_expiring(task, wall.site)
    task.parts.sessions.last_page = page


def _keeps_expiring(task: Task, site: str) -> NeedsInputError:
    task.parts.sessions.by_site.pop(site, None)
    return NeedsInputError(f"{site} keeps asking for the login, so I stopped.", "Try by hand with `assistant login`.")
