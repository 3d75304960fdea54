"""One login from start to end: answering page after page until the site lets the user in, or refuses."""

import asyncio
import time
from dataclasses import dataclass, field, replace

from assistant.approval.gate import Entry
from assistant.approval.intent import Intent
from assistant.approval.sources import Origin, Source
from assistant.browser.changes import Changes, place_of
from assistant.browser.element import Element
from assistant.browser.script import call
from assistant.browser.snapshot import Control, Snapshot
from assistant.browser.tab import Tab, fields_by_frame
from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.forms.recognition.login_challenges import (
    MethodChoice,
    PhoneWait,
    TrustOffer,
    challenge_on,
    code_prompt,
    is_second_step,
    is_unanswered,
    sentences,
)
from assistant.forms.recognition.login_pages import is_headed_as_login
from assistant.forms.recognition.login_secrets import PASSWORD
from assistant.forms.recognition.login_words import LOGIN_WORDS, way_to
from assistant.guard.attempts import Action
from assistant.guard.logins import Consent
from assistant.guard.perform import inspect, perform
from assistant.secrets import Secret
from assistant.skills.credentials.login_form import LoginForm, login_form_in, sender_among
from assistant.skills.credentials.one_time_codes import Codes
from assistant.skills.credentials.typing_secrets import Box, check_place, enter_all
from assistant.skills.login.account import completed
from assistant.skills.login.phone_approval import wait_for_phone
from assistant.task.task import Task
from assistant.text import clipped, listed

_MOST_CODES = 3
_SLOW_PAGE_S, _PAUSE_S = 4, 0.2
_METHOD = "Method"
Prompt = LoginForm | MethodChoice | PhoneWait | TrustOffer


@dataclass
class Visit:
    task: Task
    login: Secret
    source: Source
    consent: Consent
    codes: Codes
    method: str = ""
    """The second factor to choose, in the site's words."""
    _stages: list[str] = field(default_factory=list)
    _complaint: str = ""

    async def see_through(self, prompt: Prompt | None) -> Changes:
        """Returns what the last page's answer changed."""
        changes = Changes()
        while prompt:
            self._stages.append(prompt.stage)
            before, failure = await self._page(), None
            try:
                changes = await self._answer(prompt)
            except StepError as error:
                if isinstance(prompt, PhoneWait):
                    raise
                failure = error
            page, following = await self._following(prompt, before, patient=not failure)
            self._judge(page, following, _news(page, before), failure)
            if not following and way_to(page, "log_out"):
                changes.held_back = False  # Being let in is the proof.
            if page.address != before.address and changes.arrived != place_of(page):
                changes = Changes(arrived=place_of(page), new_document=True)
            prompt = following
        return changes

    async def _page(self) -> Snapshot:
        return await (await self.task.tab()).snapshot()

    async def _following(self, answered: Prompt, before: Snapshot, *, patient: bool) -> tuple[Snapshot, Prompt | None]:
        """The next page and what it asks. A script may take its time to show it, or to complain."""
        deadline = time.monotonic() + _SLOW_PAGE_S * patient
        while True:
            page = await self._page()
            prompt = await prompt_on(await self.task.tab(), page, after=answered.stage)
            if way_to(page, "log_out") and isinstance(prompt, LoginForm) and not prompt.code:
                return page, None
            unmoved = prompt and prompt.stage == answered.stage and page.document == before.document
            in_between = not page.controls and not prompt and page.text.rstrip().endswith(("…", "..."))
            if not (unmoved or in_between) or _complaints(page) or time.monotonic() > deadline:
                return page, prompt
            await asyncio.sleep(_PAUSE_S)

    def _judge(self, page: Snapshot, following: Prompt | None, news: list[str], failure: StepError | None) -> None:
        """Raise unless the login has got further, or a refused code may be tried again."""
        wants_another_code = following and following.stage == self._stages[-1] == "code"
        if wants_another_code and (news or self._complaint or not failure):
            if self._stages.count("code") == _MOST_CODES:
                raise self._refusal(_complaints(page) or news)
            self._complaint = f"That code was not accepted. {_quoted(_complaints(page) or news)}".strip()
            return
        if not following and way_to(page, "log_out"):
            return  # Even if nothing was seen to be sent: some pages check the login themselves.
        if failure:
            raise self._refusal(news, failure.problem) if news else failure
        refusals = list(filter(_refuses, news))
        is_stuck = following.stage in (*self._stages, "user") if following else self._stages == ["user"]
        if refusals or is_stuck:
            raise self._refusal(refusals or news)
        if not following and is_unanswered(page):
            raise NeedsInputError(
                f"{self.login.site} wants a check that I cannot do. {_quoted(news[:3])}".strip(),
                "Finish by hand with `assistant login`.",
            )

    def _refusal(self, site_says: list[str], cause: str = "") -> StepError:
        words = _quoted([text for text in site_says if text not in cause])
        said = (f"The login to {self.login.site} did not work.", words, cause)
        return StepError(" ".join(filter(None, said)), "Check the login, or finish by hand with `assistant login`.")

    async def _answer(self, prompt: Prompt) -> Changes:
        if isinstance(prompt, LoginForm):
            return await self._fill(prompt)
        site = (await self.task.tab()).site
        if isinstance(prompt, PhoneWait):
            return await wait_for_phone(
                self.task, prompt, lambda: self.consent.to_go_on(site) if site == self.login.site else None
            )
        return await self._pick(prompt.refusal if isinstance(prompt, TrustOffer) else await self._chosen(prompt))

    async def _fill(self, form: LoginForm) -> Changes:
        task, tab, last = self.task, await self.task.tab(), form.boxes[-1]
        for box in form.boxes:
            await check_place(tab, box, self.login)
        self.login = await completed(task, self.login, user=bool(form.user), password=form.wants_password)
        known, consent = self.login.fields, self.consent
        due = [(form.user, form.user.entry(tab, known["username"], self.source, secret=False))] if form.user else []
        if form.password:
            due.append((form.password, form.password.entry(tab, known["password"], self.source)))
        if form.parts:
            due += await self._parts(form, tab)
            if form.stage != "password" and not consent.reason:
                consent = replace(consent, reason="you gave the secret")
        if form.code:
            wanted = code_prompt(await self._page(), last.field.label)
            code, source = await self.codes.next(self.login, wanted, len(form.code), self._complaint)
            task.parts.placeholders.hide(code)
            pieces = [code] if len(form.code) == 1 else list(code)
            due += [(box, box.entry(tab, text, source)) for box, text in zip(form.code, pieces, strict=True)]
            if source.origin is Origin.ANSWER and form.stage == "code" and not consent.reason:
                consent = replace(consent, reason="you gave the code")  # That is no yes to a password after it.
        for box in form.boxes:  # Again, since the page may have changed while the user answered.
            await check_place(tab, box, self.login)
        intent, action = await _sending(last.element)
        permit = await consent.permit(tab, intent, [entry for _, entry in due], is_name_only=form.stage == "user")
        if self._complaint:  # With a refused code still in them, the boxes would be full at the first new digit.
            await call(last.frame, "empty", [box.field.id for box in form.code])
        # Many code boxes send themselves with the last digit.
        changes = await enter_all(task, tab, due, permit if form.code else None)
        if not (changes.sent or changes.new_document):
            intent, action = await _sending(last.element)
            changes = await perform(task, last.frame, intent, action, permit=permit)
        if changes.sent and not permit:
            self.consent.given_in_review()
        return changes

    async def _parts(self, form: LoginForm, tab: Tab) -> list[tuple[Box, Entry]]:
        """A second secret is asked for, and kept nowhere. The password never stands in for it."""
        site, names = self.login.site, list(dict.fromkeys(p.secret for _, p in form.parts if p.secret != PASSWORD))
        wanted = listed(f"“{name}”" for name in names)
        question = (
            f"{site} asks for {wanted}. Give all of it: the site gets only what it asks for, and nothing is kept."
        )
        answers = await self.task.ask(question, *(Blank(name=name, secret=True) for name in names)) if names else {}
        if not all(map(answers.get, names)):
            raise NeedsInputError(f"{site} asks for {wanted} too, and I have none.", "Say “log in” to give it.")
        due = []
        for box, part in form.parts:
            is_password = part.secret == PASSWORD
            whole = self.login.fields["password"] if is_password else answers[part.secret]
            self.task.parts.placeholders.hide(whole)
            text = part.text_from(whole)
            if text and box.field.options:
                offered = [option.label for option in box.field.options]
                text = text if text in offered else next((one for one in offered if one.lower() == text.lower()), None)
            if not text:
                raise NeedsInputError(
                    f"{site} asks for a character that the {part.secret} does not have, so nothing was sent.",
                    "Check that it is the right one.",
                )
            due.append((box, box.entry(tab, text, self.source if is_password else Source(Origin.ANSWER))))
        return due

    async def _chosen(self, choice: MethodChoice) -> Control:
        """The method that needs nobody, else the one chosen last time, else the user's pick."""
        if "totp" in self.login.fields and choice.authenticator:
            return choice.authenticator
        options = {option.name: option for option in choice.options}
        if len(options) == 1:
            return choice.options[0]
        if self.method not in options:
            question = f"How should {self.login.site} check that it is you?"
            self.method = (await self.task.ask(question, Blank(name=_METHOD, choices=tuple(options)))).get(_METHOD, "")
        if self.method not in options:
            raise NeedsInputError(
                f"{self.login.site} offers {listed(map(str, choice.options), 'or')}.", "Say “log in” to choose one."
            )
        return options[self.method]

    async def _pick(self, control: Control) -> Changes:
        task, tab, element = self.task, await self.task.tab(), Element.of(control)
        if tab.site != self.login.site:
            raise StepError(f"The page has moved to {tab.site}.", "Finish by hand with `assistant login`.")
        intent = Intent(f"Click {control}", "click", await inspect(element))
        action: Action = element.click
        if control.role == "radio":
            permit = await self.consent.permit(tab, intent, [])
            changes = await perform(
                task, control.frame, replace(intent, gesture="type"), lambda: element.tick(True), permit=permit
            )
            if changes.sent or changes.new_document:
                return changes
            intent, action = await _sending(element)
        return await perform(task, control.frame, intent, action, permit=await self.consent.permit(tab, intent, []))


async def _sending(last: Element) -> tuple[Intent, Action]:
    if button := sender_among(await call(last.frame, "senders", last.id)):
        element = Element(last.frame, str(button["id"]), f"“{button['name']}”")
        return Intent(f"Click {element.name}", "click", await inspect(element)), element.click

    async def press_enter() -> None:
        await last.call("focus")
        await last.frame.page.keyboard.press("Enter")

    return Intent(f"Press Enter in {last.name}", "enter", await inspect(last)), press_enter


def _news(page: Snapshot, before: Snapshot) -> list[str]:
    old = {line.text for line in before.lines}
    return [line.text for line in page.lines if line.text and line.text not in old and not line.controls]


def _refuses(text: str) -> bool:
    return len(text) < 200 and LOGIN_WORDS.mentions(text, "refused")


def _complaints(page: Snapshot) -> list[str]:
    return [line.text for line in page.lines if line.text and (line.kind == "!" or _refuses(line.text))]


def _quoted(texts: list[str]) -> str:
    return f"The site says: “{clipped(' '.join(texts), 300)}”" if texts else ""


async def prompt_on(tab: Tab, page: Snapshot, *, after: str = "", headed: bool = False) -> Prompt | None:
    """`after` is the stage just answered. With a login under way, less evidence will do."""
    is_due = bool(after) or is_second_step(page)
    is_retry = after == "code" and not way_to(page, "log_out")
    wants_code = is_due and (is_retry or is_second_step(page) or code_prompt(page, "").origin != "unknown")
    headed = headed or is_headed_as_login(page)
    fields = await fields_by_frame(tab)
    form = login_form_in(fields, headed=headed, wants_code=wants_code, sentences=sentences(page), after=after)
    return form or (challenge_on(page) if is_due else None)
