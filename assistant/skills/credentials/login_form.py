"""Finding a page's login form, and the button that sends it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from playwright.async_api import Frame

from assistant.approval.wording import mentions
from assistant.browser.fields import Field
from assistant.forms.recognition.login_secrets import (
    PASSWORD,
    SecretBox,
    character_boxes,
    names_password,
    names_second_secret,
)
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.forms.recognition.whole_form import recognise
from assistant.skills.credentials.typing_secrets import Box

_TYPED = ("text", "email", "tel", "number", "password")
_CODE_LENGTHS = range(4, 11)
_MOST_BOXES = 4


@dataclass(frozen=True)
class LoginForm:
    """A site may ask for these on one page, or one after another."""

    user: Box | None
    password: Box | None
    code: tuple[Box, ...]
    """One box, or one for each digit."""
    parts: tuple[tuple[Box, SecretBox], ...] = ()
    """The boxes for a second secret, and for single characters of that or of the password."""

    @property
    def boxes(self) -> list[Box]:
        return [box for box in (self.user, self.password, *(box for box, _ in self.parts), *self.code) if box]

    @property
    def wants_password(self) -> bool:
        return bool(self.password) or any(part.secret == PASSWORD for _, part in self.parts)

    @property
    def stage(self) -> str:
        if self.wants_password:
            return "password"
        if self.parts:
            return f"secret: {self.parts[0][1].secret}"
        return "code" if self.code else "user"


def login_form_in(
    fields: Mapping[Frame, Sequence[Field]],
    *,
    headed: bool,
    wants_code: bool = False,
    sentences: Sequence[str] = (),
    after: str = "",
) -> LoginForm | None:
    """`headed` says that the page calls itself a login, so that a lone email box is not a newsletter's.

    `sentences` are what the page says, and `after` is the stage of this login that was answered last.
    """
    forms = []
    for frame, own in fields.items():
        kind_of = recognise(own)
        for _, members in groupby(own, key=lambda field: field.form):
            boxes = [Box(frame, f, kind_of[f.id]) for f in members if kind_of[f.id] != "search"]
            parts = _parts_among(boxes, sentences, after, headed=headed)
            taken = [box for box, _ in parts]
            boxes = [box for box in boxes if box.field.type in _TYPED and box not in taken]
            form = _with_parts(boxes, parts) if parts else _form(boxes, headed, wants_code)
            if form:
                forms.append(form)
    return min(forms, key=lambda form: (not form.wants_password, not form.parts, not form.code), default=None)


def _parts_among(
    boxes: list[Box], sentences: Sequence[str], after: str, *, headed: bool
) -> list[tuple[Box, SecretBox]]:
    """A site's only secret is its password, even if it calls that a PIN."""
    if not (after or headed or LOGIN_WORDS.mentions(boxes[0].field.form_purpose if boxes else "", "log_in")):
        return []
    password_sent = after not in ("", "user")
    parts = character_boxes([box.field for box in boxes], sentences, password_sent=password_sent)
    typed = [box for box in boxes if box.field.type in _TYPED and all(part.field != box.field for part in parts)]
    has_password = any(part.secret == PASSWORD for part in parts) or any(names_password(box.field) for box in typed)
    has_user = any(box.kind in ("username", "email") for box in typed)
    is_first_secret = not (password_sent or has_password) and (has_user or after == "user")
    if is_first_secret:
        parts = [replace(part, secret=PASSWORD) for part in parts]
    for box in () if is_first_secret or len(typed) > _MOST_BOXES else typed:
        is_masked = box.field.type == "password" and not names_password(box.field)
        is_another = names_second_secret(box.field) or (is_masked and password_sent and len(typed) == 1)
        is_code = box.kind == "one-time-code" or box.field.max_length == 1
        if is_another and not is_code:
            parts.append(SecretBox(box.field, box.field.label))
    by_id = {box.field.id: box for box in boxes}
    return [(by_id[part.field.id], part) for part in parts]


def _with_parts(boxes: list[Box], parts: list[tuple[Box, SecretBox]]) -> LoginForm:
    password = next((box for box in boxes if box.field.type == "password" and box.kind != "one-time-code"), None)
    plain = [box for box in boxes if box.field.type != "password" and box.kind != "one-time-code"]
    named = [box for box in plain if box.kind in ("username", "email")]
    code = [box for box in boxes if box.kind == "one-time-code"][:1]
    form = LoginForm(next(iter(named), None), password, tuple(code), tuple(parts))
    return replace(form, user=plain[0]) if form.wants_password and not named and len(plain) == 1 else form


def _form(boxes: list[Box], headed: bool, wants_code: bool) -> LoginForm | None:
    if not boxes:
        return None
    purpose = boxes[0].field.form_purpose
    code = _code_among(boxes, wants_code)
    passwords = [box for box in boxes if box.kind == "current-password" and box not in code]
    new = [box for box in boxes if box.kind == "new-password" and box not in code]
    # Some logins call their password new, to keep browsers from filling it.
    if (
        len(new) == 1
        and len(boxes) <= 2
        and LOGIN_WORDS.mentions(purpose, "log_in")
        and not LOGIN_WORDS.mentions(purpose, "sign_up")
    ):
        passwords, new = passwords or new, []
    code = [replace(box, kind="one-time-code") for box in code]
    before = boxes[: boxes.index(passwords[0])] if passwords else boxes
    named = [box for box in before if box.kind in ("username", "email")]
    if passwords:
        return LoginForm(next(iter(named or before[-1:]), None), passwords[0], tuple(code))
    if code and not new:
        return LoginForm(None, None, tuple(code))
    if (
        named
        and len(boxes) == 1
        and (LOGIN_WORDS.mentions(purpose, "log_in") or (headed and not LOGIN_WORDS.mentions(purpose, "news")))
    ):
        return LoginForm(named[0], None, ())
    return None


def _code_among(boxes: list[Box], wants_code: bool) -> list[Box]:
    digits = [box for box in boxes if box.field.max_length == 1]
    # Where a whole code may be pasted into any box, none is limited to one digit.
    is_row = wants_code or all(box.kind == "one-time-code" for box in boxes)
    alike = len({re.sub(r"\d", "", box.field.caption) for box in boxes[1:]}) == 1
    if len(boxes) in _CODE_LENGTHS and is_row and alike:
        return boxes
    if len(digits) in _CODE_LENGTHS:
        return digits
    if wants_code and len(boxes) == 1 and LOGIN_WORDS.mentions(f"{boxes[0].field.label} {boxes[0].field.name}", "code"):
        return boxes
    return [box for box in boxes if box.kind == "one-time-code"][:1]


def sender_among(buttons: Sequence[Mapping[str, object]]) -> Mapping[str, object] | None:
    def rank(button: Mapping[str, object]) -> tuple[int, int]:
        name = str(button["name"])
        goes_on = LOGIN_WORDS.mentions(name, "log_in", "verify") or mentions(name, "onward", "sending")
        return (2 * goes_on + bool(button["submits"])) * (not LOGIN_WORDS.mentions(name, "other_way")), -len(name)

    return max((button for button in buttons if rank(button)[0]), key=rank, default=None)
