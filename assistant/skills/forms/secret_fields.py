"""The passwords and cards of a form that is being filled. They go in last."""

import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import groupby

from playwright.async_api import Frame

from assistant.approval.gate import Entry
from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field, read_fields
from assistant.errors import NeedsInputError, StepError
from assistant.forms import kinds
from assistant.forms.answers.details import kind_of_key
from assistant.forms.recognition.login_challenges import code_prompt
from assistant.forms.recognition.whole_form import recognise
from assistant.language.requests.secrets import read_confided
from assistant.secrets import Secret
from assistant.skills.credentials.cards import card_text, chosen_card
from assistant.skills.credentials.login_form import login_form_in
from assistant.skills.credentials.one_time_codes import fresh_code
from assistant.skills.credentials.passwords import fits, generate_password
from assistant.skills.credentials.stored_logins import (
    chosen_login,
    is_exposed,
    keep_unconfirmed,
    new_login,
    stored_logins,
)
from assistant.skills.credentials.typing_secrets import Box, check_place, enter_all
from assistant.skills.forms.entering_plan import Filling
from assistant.task.task import Task
from assistant.text import listed

_SECRET_CARD_KINDS = ("cc-number", "cc-csc", "cc-exp")


def plain_details(task: Task) -> str:
    """What the request says about the form, less its secrets, which must not go the way of other values."""
    rest = read_confided(task.notes.form_details).rest
    refuse_stray_secrets(task, rest)
    return rest


def refuse_stray_secrets(task: Task, *values: str) -> None:
    if any(map(task.parts.placeholders.holds_one, values)):
        raise StepError(
            "I cannot tell which field that secret is for, so I filled nothing.",
            "Say “with password …”, “card number …” or “CVC …”, or type it into a field by name.",
        )


@asynccontextmanager
async def secrets_last(filling: Filling, fields: Mapping[Frame, Sequence[Field]]) -> AsyncIterator[None]:
    """Fill the other fields inside this. The account is settled first, since it decides the user name."""
    task = filling.task
    # A model could pass a password off as a card's, which may go to another site. So only the user's words count.
    secrets = _FormSecrets(
        filling, read_confided(task.own_request if task.authority.is_delegated else task.notes.form_details).parts
    )
    await secrets.choose_account(fields)
    yield
    await secrets.fill()


@dataclass
class _FormSecrets:
    filling: Filling
    said: dict[str, str]
    _login: Secret | None = None
    _filled: list[Box] = field(default_factory=list)

    @property
    def _wants_new(self) -> bool:
        return "new password" in self.said or "generated" in self.said

    async def choose_account(self, fields: Mapping[Frame, Sequence[Field]]) -> None:
        task, tab, told = self.filling.task, self.filling.tab, self.filling.instructions
        has_password = any(field.type == "password" for own in fields.values() for field in own)
        if not has_password or told.person or not await stored_logins(task, tab.site):
            return
        form = login_form_in(fields, headed=False)
        if not form or not form.password or (form.user and ("password" in self.said or self._wants_new)):
            return
        given = (value for key, value in told.values.items() if kind_of_key(key) in ("email", "username"))
        in_the_form = form.user.field.value if form.user else ""
        try:
            if login := await chosen_login(task, tab.site, next(given, in_the_form)):
                await check_place(tab, form.password, login)
        except (NeedsInputError, StepError) as error:
            self.filling.notes.append(str(error))
            return
        self._login = login
        if login and form.user and (user := login.fields.get("username")):
            told.values[form.user.field.label] = user
            told.sources[form.user.field.label] = Source(Origin.STORED_LOGIN, login.name)

    async def fill(self) -> None:
        boxes = [Box(frame, *secret) for frame, plan in self.filling.plans.items() for secret in plan.secrets]
        for fill_some in (self._passwords, self._card) if boxes else ():
            try:
                await fill_some(boxes)
            except StepError as error:
                if self.said:
                    raise
                self.filling.notes.append(str(error))
        self.filling.secrets += [box.field.label for box in self._filled]
        if empty := [box.field.label for box in boxes if box not in self._filled]:
            self.filling.notes.append(f"Secret fields left empty: {listed(empty)}.")

    async def _passwords(self, boxes: list[Box]) -> None:
        current, new, codes = (
            [box for box in boxes if box.kind == kind] for kind in ("current-password", "new-password", "one-time-code")
        )
        given = self.said.get("password")
        if self._wants_new and not new:
            current, new = [], current
        if given and new and not self._wants_new:
            self.said["new password"], given = given, None
        if new and self._wants_new:
            await self._new_password(new)
            current = [box for box in current if box.field.form == new[0].field.form]
        tab = self.filling.tab
        if given and current:
            login = new_login(tab.site, {"password": self._revealed(given)})
            await self._type_login(current, login, login.fields["password"], Source(Origin.REQUEST))
        elif self._login:
            stored, source = self._login.fields, Source(Origin.STORED_LOGIN, self._login.name)
            await self._type_login(current, self._login, stored["password"], source)
            if "totp" in stored and len(codes) == 1 and await self._is_for_authenticator(codes[0]):
                await self._type_login(codes, self._login, await fresh_code(self.filling.task, stored["totp"]), source)

    async def _is_for_authenticator(self, box: Box) -> bool:
        return code_prompt(await self.filling.tab.snapshot(), box.field.label).origin != "message"

    async def _new_password(self, boxes: list[Box]) -> None:
        task, tab = self.filling.task, self.filling.tab
        user = await self._user_name(boxes[0])
        if "new password" in self.said:
            password, origin = self._revealed(self.said["new password"]), "given"
        else:
            password, origin = await self._generated(boxes, user), "generated"
        login = new_login(
            tab.site, {**(self._login.fields if self._login else {}), "username": user, "password": password}
        )
        for box in boxes:
            await check_place(tab, box, login)
        self.filling.notes.append(await keep_unconfirmed(task, login, origin))
        await self._type_login(
            boxes, login, password, Source(Origin.REQUEST if origin == "given" else Origin.GENERATED)
        )

    async def _generated(self, boxes: list[Box], user: str) -> str:
        """A second try uses the password of the first, which the site may have taken."""
        fields = [box.field for box in boxes]
        for login in await stored_logins(self.filling.task, self.filling.tab.site, user):
            if login.fields.get("unconfirmed") == "generated" and fits(login.fields["password"], fields):
                return login.fields["password"]
        least = await (await boxes[0].element.handle()).get_attribute("minlength") or ""
        return generate_password(fields, int(least) if re.fullmatch(r"\d{1,3}", least) else 0)

    async def _user_name(self, beside: Box) -> str:
        fields = await read_fields(beside.frame)
        kind_of = recognise(fields)
        own = [field for field in fields if field.value and field.form == beside.field.form]
        names = [field.value for kind in ("username", "email") for field in own if kind_of[field.id] == kind]
        # An earlier page of the form may have asked for it.
        unsent = self.filling.task.browser.gate.unsent(self.filling.tab.family)
        names += [entry.text for entry in unsent if "@" in entry.text and not entry.secret]
        return self._login.fields.get("username", "") if self._login else next(iter(names), "")

    async def _type_login(self, boxes: list[Box], login: Secret, text: str, source: Source) -> None:
        tab = self.filling.tab
        for box in boxes:
            await check_place(tab, box, login)
        await self._enter([(box, box.entry(tab, text, source)) for box in boxes])

    async def _card(self, boxes: list[Box]) -> None:
        task, tab = self.filling.task, self.filling.tab
        boxes = [box for box in boxes if box.kind in kinds.CARD]
        card: dict[str, str] = {
            part: self._revealed(self.said[part]) for part in ("number", "expiry", "cvc") if part in self.said
        }
        source = Source(Origin.GIVEN_CARD, basis=Source(Origin.REQUEST))
        wants_stored = "number" not in card and any(box.kind in ("cc-number", "cc-csc") for box in boxes)
        if wants_stored and (stored := await chosen_card(task, tab.site, self.said.get("card", ""))):
            card, source = {**stored.fields, **card}, Source(Origin.STORED_CARD, stored.name)
        if card and any(is_exposed(address) for box in boxes for address in (tab.page.url, box.frame.url)):
            raise StepError("This form uses plain http, where others could read the card.", "Open its https address.")
        numbers = [box for box in boxes if box.kind == "cc-number" and box.field.max_length in (4, 5, 6)]
        digits, due = re.sub(r"\D", "", card.get("number", "")), []
        for box in boxes:
            if box in numbers:  # The number is spread over several boxes.
                text: str | None = digits[: box.field.max_length]
                digits = digits[box.field.max_length :]
            else:
                text = card_text(card, box.field, box.kind)
            if text and box.field.type != "combobox":
                due.append((box, box.entry(tab, text, source, secret=box.kind in _SECRET_CARD_KINDS)))
        await self._enter(due)

    async def _enter(self, due: list[tuple[Box, Entry]]) -> None:
        for _, in_frame in groupby(due, key=lambda pair: pair[0].frame):
            some = list(in_frame)
            self.filling.notes += (await enter_all(self.filling.task, self.filling.tab, some)).notes
            self._filled += [box for box, _ in some]

    def _revealed(self, text: str) -> str:
        return self.filling.task.parts.placeholders.reveal(text, self.filling.tab.site)
