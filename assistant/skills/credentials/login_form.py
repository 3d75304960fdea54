"""Finding a page's login form, and the button that sends it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from playwright.async_api import Frame

from assistant.approval.wording import mentions
from assistant.browser.fields import Field
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.forms.recognition.whole_form import recognise
from assistant.skills.credentials.typing_secrets import Box

_TYPED = ("text", "email", "tel", "number", "password")
_CODE_LENGTHS = range(4, 11)


@dataclass(frozen=True)
class LoginForm:
    """A site may ask for these on one page, or one after another."""

    user: Box | None
    password: Box | None
    code: tuple[Box, ...]
    """One box, or one for each digit."""

    @property
    def boxes(self) -> list[Box]:
        return [box for box in (self.user, self.password, *self.code) if box]

    @property
    def stage(self) -> str:
        return "password" if self.password else "code" if self.code else "user"


def login_form_in(
    fields: Mapping[Frame, Sequence[Field]], *, headed: bool, wants_code: bool = False
) -> LoginForm | None:
    """`headed` says that the page calls itself a login, so that a lone email box is not a newsletter's."""
    forms = [form for frame, own in fields.items() for form in _forms(frame, own, headed, wants_code)]
    return min(forms, key=lambda form: ("password", "code", "user").index(form.stage), default=None)


def _forms(frame: Frame, fields: Sequence[Field], headed: bool, wants_code: bool) -> Iterator[LoginForm]:
    kind_of = recognise(fields)
    for _, members in groupby(fields, key=lambda field: field.form):
        boxes = [Box(frame, f, kind_of[f.id]) for f in members if f.type in _TYPED and kind_of[f.id] != "search"]
        if not boxes:
            continue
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
            yield LoginForm(next(iter(named or before[-1:]), None), passwords[0], tuple(code))
        elif code and not new:
            yield LoginForm(None, None, tuple(code))
        elif (
            named
            and len(boxes) == 1
            and (LOGIN_WORDS.mentions(purpose, "log_in") or (headed and not LOGIN_WORDS.mentions(purpose, "news")))
        ):
            yield LoginForm(named[0], None, ())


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
