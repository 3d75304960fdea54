"""Taking every secret out of a recording, before anything is made of it."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from assistant.approval.sites import site_of
from assistant.browser.recorder.gestures import Gesture
from assistant.browser.snapshot import Snapshot
from assistant.forms import kinds
from assistant.forms.recognition.login_pages import is_headed_as_login
from assistant.forms.recognition.login_secrets import names_password, names_second_secret
from assistant.forms.recognition.login_words import LOGIN_WORDS, way_to
from assistant.forms.recognition.whole_form import recognise
from assistant.secret_patterns import holds_secret, names_secret
from assistant.secrets import Secret
from assistant.skills.credentials.stored_logins import stored_logins
from assistant.task.task import Task
from assistant.text import holds

_SECRET_PARTS = ("password", "number", "cvc", "value")
_CODE = re.compile(r"\d{3,4}[ -]?\d{1,4}")
_LEAST_TELLING = 6
_LEAST_STORED = 4
_LEAST_ON_A_KEYPAD = 3


async def stored_secrets(task: Task, gestures: Sequence[Gesture]) -> list[Secret]:
    """Those that the user may have typed: the logins of these sites, and what belongs to no site."""
    secrets, sites = task.parts.secrets, {site_of(one.address) for one in gestures if one.text}

    def read() -> list[Secret]:
        found = (secrets.get(label.name) for label in secrets.labels() if not label.site or label.site in sites)
        return [secret for secret in found if secret]

    return await asyncio.to_thread(read) if sites else []


def part_typed(secret: Secret, text: str) -> str | None:
    """Which of its parts the text is. A card's number may be typed in groups."""
    for part, value in secret.fields.items():
        is_regrouped = secret.kind == "card" and value.replace(" ", "") == re.sub("[ -]", "", text)
        if part in (*_SECRET_PARTS, "expiry") and (value == text or is_regrouped):
            return part
    return None


def with_placeholders(task: Task, gestures: Sequence[Gesture], stored: Sequence[Secret]) -> list[Gesture]:
    """A secret is known by its field, or else by itself: a password that slipped into another field is one too."""
    placeholders = task.parts.placeholders
    typed = [gesture for gesture in gestures if gesture.text and not gesture.is_said]
    secret = {gesture for gesture in typed if _asks_for_secret(gesture) or holds_secret(gesture.text)}
    known = [gesture.text for gesture in secret]
    known += [value for one in stored for part, value in one.fields.items() if part in _SECRET_PARTS]
    for gesture in typed:
        is_echo = any(value in gesture.text for value in known if len(value) >= _LEAST_TELLING)
        is_stored = len(gesture.text) >= _LEAST_STORED and gesture.text in known
        if is_echo or is_stored or placeholders.scrub(gesture.text) != gesture.text:
            secret.add(gesture)
    held = []
    for gesture in gestures:
        arguments = dict(gesture.arguments)
        if gesture in secret and gesture.text_argument:
            arguments[gesture.text_argument] = placeholders.hold(gesture.text, {site_of(gesture.address)})
        held.append(replace(gesture, arguments=arguments))
    return held


def _kind(gesture: Gesture) -> str:
    return recognise(gesture.fields).get(gesture.control.id, "") if gesture.control else ""


def _asks_for_secret(gesture: Gesture) -> bool:
    control = gesture.control
    if gesture.skill == "answer_prompt":
        return _names_a_code(gesture.before or "", gesture.text)
    if not control or gesture.skill not in ("type_text", "select_option"):
        return gesture.is_masked
    if gesture.skill == "select_option":
        return len(gesture.text) == 1 and _speaks_of_secrets(gesture.page)
    field = next((field for field in gesture.fields if field.id == control.id), None)
    if field and (names_password(field) or names_second_secret(field) or field.max_length == 1):
        return True
    kind = _kind(gesture)
    if gesture.is_masked or control.role == "password" or kind in kinds.SECRET - {"cc-name"}:
        return True
    return kind not in kinds.PERSONAL and _names_a_code(" ".join([control.name, *control.aliases]), gesture.text)


def _names_a_code(label: str, text: str) -> bool:
    return names_secret(label) or (holds(label, "code") and bool(_CODE.fullmatch(text.strip())))


def _speaks_of_secrets(page: Snapshot | None) -> bool:
    return bool(page and (is_headed_as_login(page) or names_secret(page.text)))


def without_keypads(gestures: Sequence[Gesture]) -> list[Gesture]:
    """A PIN may be clicked on a keypad, and the steps would spell it."""

    def is_one_character(gesture: Gesture) -> bool:
        is_key = gesture.skill == "click" and gesture.control and len(gesture.control.name) == 1
        return bool(is_key and _speaks_of_secrets(gesture.page))

    kept: list[Gesture] = []
    for are_keys, members in groupby(gestures, is_one_character):
        run = list(members)
        if not are_keys or len(run) < _LEAST_ON_A_KEYPAD:
            kept += run
    return kept


async def with_logins(task: Task, gestures: Sequence[Gesture]) -> list[Gesture]:
    """A login becomes the one step "log in", which uses the keyring, and is passed over if there is no need of it."""
    holds_one = task.parts.placeholders.holds_one
    kept, waiting = list[Gesture](), list(gestures)
    while waiting:
        gesture = waiting.pop(0)
        if not (holds_one(gesture.text) and _is_at_a_login(gesture)):
            kept.append(gesture)
            continue
        first, user = gesture, ""
        while kept and _leads_up_to_login(kept[-1], first, has_user=bool(user)):
            first = kept.pop()
            user = user or ("" if holds_one(first.text) else first.text)
        while waiting and _goes_on_with_login(waiting[0], gesture, is_secret=holds_one(waiting[0].text)):
            gesture = waiting.pop(0)
        is_one_of_several = user and len(await stored_logins(task, site_of(gesture.address))) > 1
        arguments = {"user": user} if is_one_of_several else {}
        kept.append(Gesture("log_in", arguments, first.tab, first.address, wrote=True))
    return kept


def _is_at_a_login(gesture: Gesture) -> bool:
    page = gesture.page
    if not page or gesture.is_said or _kind(gesture) in ("new-password", *kinds.CARD) or way_to(page, "log_out"):
        return False
    has_button = any(one.role == "button" and LOGIN_WORDS.mentions(one.name, "log_in") for one in page.controls)
    return is_headed_as_login(page) or (has_button and gesture.is_masked)


def _leads_up_to_login(earlier: Gesture, first: Gesture, *, has_user: bool) -> bool:
    if earlier.tab is not first.tab or earlier.skill in ("open_page", "return", "go_back"):
        return False
    if earlier.skill == "log_in":  # A try that failed.
        return True
    if earlier.skill == "click" and earlier.control and LOGIN_WORDS.mentions(earlier.control.name, "log_in"):
        return True
    if not (earlier.page and first.page):
        return False
    is_entry = earlier.skill == "check" or (earlier.skill == "type_text" and not has_user)
    if is_entry and earlier.page.document == first.page.document:
        return True
    return is_headed_as_login(earlier.page) and not has_user


def _goes_on_with_login(following: Gesture, last: Gesture, *, is_secret: bool) -> bool:
    """The rest of its form, its button, and a one-time code on the next page."""
    if following.tab is not last.tab or not (following.page and last.page):
        return False
    if last.skill not in ("click", "press"):
        return following.page.document == last.page.document
    if is_secret:
        return _kind(following) not in ("new-password", *kinds.CARD) and not way_to(following.page, "log_out")
    is_still_there = following.page.document == last.page.document and not last.fetched
    return is_still_there and is_headed_as_login(following.page)
