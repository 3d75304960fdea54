"""Logging in: on one page, or with user name, password and code asked one after another."""

import asyncio
from dataclasses import dataclass, field, replace

from assistant.approval.gate import Entry, Permit
from assistant.approval.intent import Intent
from assistant.approval.sites import site_of
from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.browser.snapshot import Snapshot
from assistant.browser.tab import Tab
from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank, Decision, Review, ReviewedValue
from assistant.secrets import Secret, one_time_code
from assistant.skills.accounts import chosen_login, keep_confirmed, new_login, stored_logins
from assistant.skills.act import click
from assistant.skills.forms import fields_by_frame
from assistant.skills.guard import Action, inspect, perform
from assistant.skills.login_forms import LoginForm, is_headed_as_login, login_form_in, sender_among, speaks_of, way_to
from assistant.skills.move import open_page
from assistant.skills.picking import NotFoundError
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.reviewing import record
from assistant.skills.secret_fields import Box, check_place, enter_all
from assistant.skills.task import Task
from assistant.store.sensitive import MASK
from assistant.text import clipped, folded

_MOST_LINKS = 2


@skill(risk=Risk.ACTS, cues="log sign account")
async def log_in(task: Task, site: str = "", user: str = "", password: str = "") -> Outcome:
    """Log in to a site, or to the current one. The user's stored login is used if no password is given."""
    if task.by_model and password and not task.means.placeholders.holds_one(password):
        raise StepError("Only the user can give a password.", "Log in without one, and they will be asked.")
    meant = await reach_site(task, site)
    form = await _find_form(task)
    tab = await task.tab()
    if not form:
        if way_to(await tab.snapshot(), "log_out"):
            return Outcome(f"You are already logged in to {tab.site}.")
        raise NotFoundError(f"I found no login form on {tab.site}.", "Open its login page, then say “log in”.")
    if password:
        secret = task.means.placeholders.reveal(password, tab.site)
        visit = _Visit(task, new_login(tab.site, {"username": user, "password": secret}), "your request")
    elif stored := await chosen_login(task, tab.site, user):
        visit = _Visit(task, stored, f"keyring: {stored.name}", stored=True)
        visit.approved = not task.by_model and tab.site == meant
    else:
        visit = _Visit(task, new_login(tab.site, {"username": user}), "your answer")
    return await visit.see_through(form)


async def reach_site(task: Task, said: str) -> str:
    """Go to the site that these words mean, unless it is open, and return it."""
    current = task.browser.current.site if task.browser.current else ""
    if not said:
        return (await task.tab()).site
    if not any(mark in said for mark in ".:/") and said != "localhost":
        logins = [s for s in await asyncio.to_thread(task.means.secrets.all) if s.kind == "login" and s.site]
        names = [(login.site or "", name) for login in logins for name in (login.name, login.site or "")]
        sites = {site for site, name in names if folded(said) == folded(name.partition(".")[0])}
        # Anyone can register a known name under another ending, so a stored login's site comes before the open one.
        sites = sites or ({current} if folded(said) == folded(current.partition(".")[0]) else set())
        if len(sites) != 1:
            raise NotFoundError(f"I don't know which site “{said}” is.", "Give its address.")
        said = sites.pop()
    if said.lower().removeprefix("www.") != current:
        await open_page(task, said)
    return site_of(said)


async def _form_on(tab: Tab, page: Snapshot) -> LoginForm | None:
    return login_form_in(await fields_by_frame(tab), headed=is_headed_as_login(page))


async def _find_form(task: Task) -> LoginForm | None:
    for links_left in reversed(range(_MOST_LINKS + 1)):
        tab = await task.tab()
        page = await tab.snapshot()
        if form := await _form_on(tab, page):
            return form
        way = way_to(page, "log_in") or way_to(page, "account")
        if not (way and links_left) or way_to(page, "log_out"):
            break
        await click(task, way)
    return None


def _news(page: Snapshot, before: set[str]) -> list[str]:
    return [line.text for line in page.lines if line.text and line.text not in before and not line.controls]


@dataclass
class _Visit:
    task: Task
    login: Secret
    source: str
    stored: bool = False
    approved: bool = False
    """The user's own step named this site, and this is its stored login."""
    _entries: list[Entry] = field(default_factory=list)

    async def see_through(self, form: LoginForm | None) -> Outcome:
        stages: list[str] = []
        while form:
            stages.append(form.stage)
            before = {line.text for line in (await (await self.task.tab()).snapshot()).lines}
            try:
                outcome = await self._answer(form)
            except StepError as error:
                news = _news(await (await self.task.tab()).snapshot(), before)
                if not news:
                    raise
                raise self._refusal(news, error.problem) from error
            tab = await self.task.tab()
            page = await tab.snapshot()
            form = await _form_on(tab, page)
            news = _news(page, before)
            refusals = [text for text in news if speaks_of(text, "refused") and len(text) < 200]
            if way_to(page, "log_out") and not (form and form.code):
                break
            went_back = form and (form.stage in stages or form.stage == "user")
            if refusals or went_back or (not form and stages == ["user"]):
                raise self._refusal(refusals or news)
        user = self.login.fields.get("username")
        said = [f"Logged in to {self.login.site}{f' as {user}' if user else ''}.", await self._offer_to_keep()]
        return replace(outcome, summary=" ".join(said).strip())

    def _refusal(self, site_says: list[str], cause: str = "") -> StepError:
        words = clipped(" ".join(text for text in site_says if text not in cause), 300)
        said = (f"The login to {self.login.site} did not work.", words and f"The site says: “{words}”.", cause)
        return StepError(" ".join(filter(None, said)), "Check the login, or finish by hand with `assistant login`.")

    async def _answer(self, form: LoginForm) -> Outcome:
        task, tab = self.task, await self.task.tab()
        for box in form.boxes:
            await check_place(tab, box, self.login)
        code = await self._ask_for_the_rest(form)
        for box in form.boxes:  # Again, since the page may have changed while the user answered.
            await check_place(tab, box, self.login)
        known = self.login.fields
        due = [(form.user, form.user.entry(tab, known["username"], self.source, secret=False))] if form.user else []
        if form.password:
            due.append((form.password, form.password.entry(tab, known["password"], self.source)))
        if form.code:
            code = code or one_time_code(known["totp"])
            pieces = [code] if len(form.code) == 1 else list(code)
            due += [(box, box.entry(tab, text, self.source)) for box, text in zip(form.code, pieces, strict=False)]
        self._entries += [entry for _, entry in due]
        intent, action = await self._sending(form.boxes[-1])
        permit = await self._permit(tab, intent, [entry for _, entry in due])
        # Many code boxes send themselves with the last digit.
        changes = await enter_all(task, tab, due, permit if form.code else None)
        if not (changes.sent or changes.new_document):
            intent, action = await self._sending(form.boxes[-1])
            changes = await perform(task, form.boxes[-1].frame, intent, action, permit=permit)
        return Outcome("", changes)

    async def _ask_for_the_rest(self, form: LoginForm) -> str:
        """Ask for what this page wants and the login lacks. Returns the one-time code, if that was among it."""
        known, site = self.login.fields, self.login.site
        wanted = {
            "username": (form.user, Blank(name="User name")),
            "password": (form.password, Blank(name="Password", secret=True)),
            "totp": (form.code, Blank(name="One-time code", secret=True)),
        }
        blanks = {part: blank for part, (box, blank) in wanted.items() if box and part not in known}
        answers = await self.task.ask(f"Log in to {site}.", *blanks.values()) if blanks else {}
        if lacking := [blank.name.lower() for blank in blanks.values() if blank.name not in answers]:
            raise NeedsInputError(
                f"I have no {' or '.join(lacking)} for {site}.", f"Store the login with `assistant secret add {site}`."
            )
        given = {part: answers[blank.name] for part, blank in blanks.items()}
        code = given.pop("totp", "")
        self.login = replace(self.login, fields={**known, **given})
        return "".join(code.split())

    async def _sending(self, last: Box) -> tuple[Intent, Action]:
        if button := sender_among(await call(last.frame, "senders", last.field.id)):
            element = Element(last.frame, str(button["id"]), f"“{button['name']}”")
            return Intent(f"Click {element.name}", "click", await inspect(element)), element.click

        async def press_enter() -> None:
            await last.element.call("focus")
            await last.frame.page.keyboard.press("Enter")

        return Intent(f"Press Enter in {last.element.name}", "enter", await inspect(last.element)), press_enter

    async def _permit(self, tab: Tab, intent: Intent, due: list[Entry]) -> Permit | None:
        """The user's step is their yes, if the form sends this login, to its own site, and nothing else."""
        form = intent.target.form if intent.target else None
        goes_home = not form or site_of(form.action) in ("", tab.site)
        retyped = {entry.element for entry in due}
        unsent = self.task.browser.gate.unsent(tab.family)
        others = [e for e in unsent if e not in self._entries and e.element not in retyped and e.source != self.source]
        if not (self.approved and goes_home and intent.stakes == "send") or others:
            return None
        values = (
            ReviewedValue(field=e.label, value=MASK if e.secret else e.text, source=e.source, secret=e.secret)
            for e in due
        )
        review = Review(site=tab.site, action="Log in", destinations=(tab.site,), values=tuple(values))
        await record(self.task, review, Decision(approved=True, reason="you asked to log in"))
        return Permit(frozenset({tab.site}), frozenset(self._entries))

    async def _offer_to_keep(self) -> str:
        task, known = self.task, self.login.fields
        if self.stored:
            return await keep_confirmed(task, self.login) if "unconfirmed" in known else ""
        stored = await stored_logins(task, self.login.site or "", known.get("username", ""))
        if "password" not in known or any(login.fields.get("password") == known["password"] for login in stored):
            return ""
        question = f"{'Replace the stored' if stored else 'Store this'} login for {self.login.site}?"
        answer = await task.ask(question, Blank(name="Store", choices=("Yes", "No")))
        return await keep_confirmed(task, self.login) if answer.get("Store", "").lower() == "yes" else ""
