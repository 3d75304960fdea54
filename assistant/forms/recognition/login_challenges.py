"""Reading what a site wants after the password: which kind of code, a choice of method, or a yes on the phone."""

import re
from dataclasses import dataclass
from typing import ClassVar, Literal

from assistant.browser.snapshot import FIELD_ROLES, Control, Snapshot
from assistant.forms.recognition.login_words import LOGIN_WORDS, headings, way_to
from assistant.text import clipped

_MOST_LINES = 40
_LONGEST_SENTENCE = 200
_NUMBER_TO_MATCH = re.compile(
    r"(?:^|\b(?:number|tap|enter|select|choose|code|zahl)(?: is)?:? )(\d{2,3})(?=\.?$| (?:in|on|to)\b)", re.I
)


@dataclass(frozen=True)
class CodePrompt:
    origin: Literal["app", "message", "unknown"]
    words: str = ""
    """The site's sentence about it."""


@dataclass(frozen=True)
class MethodChoice:
    stage: ClassVar[str] = "method"
    options: tuple[Control, ...]

    @property
    def authenticator(self) -> Control | None:
        """An authenticator app can also be sent a notification, which no stored key answers."""
        apps = (option for option in self.options if LOGIN_WORDS.mentions(option.name, "app"))
        return next((app for app in apps if not LOGIN_WORDS.mentions(app.name, "push")), None)


@dataclass(frozen=True)
class PhoneWait:
    stage: ClassVar[str] = "phone"
    words: str
    number: str


@dataclass(frozen=True)
class TrustOffer:
    stage: ClassVar[str] = "trust"
    refusal: Control


def sentences(page: Snapshot) -> list[str]:
    """What the page states, without its links and buttons."""
    texts = (" ".join(part for part in line.parts if isinstance(part, str)) for line in page.lines)
    found = (sentence.strip() for text in texts for sentence in re.split(r"(?<=[.?!])\s+", text))
    return [sentence for sentence in found if 0 < len(sentence) <= _LONGEST_SENTENCE]


def code_prompt(page: Snapshot, label: str) -> CodePrompt:
    """Pages mention the methods that they are not using too, so the plainest statement decides."""
    said = [text for text in (*_statements(page), label) if LOGIN_WORDS.mentions(text, "code", "app")]
    for text in sorted(said, key=lambda text: not LOGIN_WORDS.mentions(text, "code")):
        if LOGIN_WORDS.mentions(text, "sent"):
            return CodePrompt("message", text)
        if LOGIN_WORDS.mentions(text, "app"):
            return CodePrompt("app", text)
    hints = [text for text in said if LOGIN_WORDS.mentions(text, "message")]
    hints += [text for text in _statements(page) if LOGIN_WORDS.mentions(text, "sent")]
    return CodePrompt("message", hints[0]) if hints else CodePrompt("unknown")


def is_second_step(page: Snapshot) -> bool:
    return any(LOGIN_WORDS.mentions(text, "second_step") for text in headings(page))


def denial_on(page: Snapshot) -> str:
    return next((text for text in _statements(page) if LOGIN_WORDS.mentions(text, "denied")), "")


def is_unanswered(page: Snapshot) -> bool:
    """Is the site still checking who this is, perhaps with a passkey or an emailed link?"""
    passed = way_to(page, "log_out") or any(LOGIN_WORDS.mentions(text, "passed") for text in headings(page))
    return is_second_step(page) and not passed


def challenge_on(page: Snapshot) -> MethodChoice | PhoneWait | TrustOffer | None:
    """What a page with no login form wants. Pages behind a login use such words too, but are long or let you out."""
    if not is_second_step(page) and (len(page.lines) > _MOST_LINES or way_to(page, "log_out")):
        return None
    asks_to_trust = any(LOGIN_WORDS.mentions(text, "trust") and "?" in text for text in sentences(page))
    if asks_to_trust and (no := way_to(page, "not_now")):
        return TrustOffer(no)
    options = tuple(control for control in page.usable_controls if _is_method(control))
    invited = any(LOGIN_WORDS.mentions(text, "choose") for text in sentences(page))
    if (wait := _phone_wait(page)) and not (invited and len(options) > 1 and not wait.number):
        return wait
    if len(options) > 1 and (invited or is_second_step(page)):
        return MethodChoice(options)
    return MethodChoice((send,)) if (send := way_to(page, "send_code")) and is_second_step(page) else None


def _statements(page: Snapshot) -> list[str]:
    return [text for text in sentences(page) if not text.endswith("?") and not LOGIN_WORDS.mentions(text, "aside")]


def _is_method(control: Control) -> bool:
    pickable = control.role == "radio" or control.role not in FIELD_ROLES
    return pickable and LOGIN_WORDS.mentions(control.name, "app", "message", "push")


def _phone_wait(page: Snapshot) -> PhoneWait | None:
    statements = _statements(page)
    if not (asking := [text for text in statements if LOGIN_WORDS.mentions(text, "awaiting")]):
        return None
    number = next((found[1] for text in statements if (found := _NUMBER_TO_MATCH.search(text))), "")
    return PhoneWait(clipped(max(asking, key=len), 160), number)
