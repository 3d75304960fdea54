"""Telling from a snapshot that a page may want a login before anything else. It is cheap enough for every step."""

from assistant.browser.snapshot import TEXT_ROLES, Snapshot
from assistant.forms.recognition.login_challenges import sentences
from assistant.forms.recognition.login_words import LOGIN_WORDS, headings, way_to

_MOST_BOXES = 4
_MOST_SENTENCES = 60


def is_headed_as_login(page: Snapshot) -> bool:
    return any(LOGIN_WORDS.mentions(text, "log_in") for text in headings(page))


def says_expired(page: Snapshot) -> bool:
    return any(LOGIN_WORDS.mentions(text, "expired") for text in sentences(page)[:_MOST_SENTENCES])


def has_password(page: Snapshot) -> bool:
    return any(control.role == "password" for control in page.controls)


def may_be_wall(page: Snapshot) -> bool:
    boxes = sum(control.role in TEXT_ROLES for control in page.usable_controls)
    if not 0 < boxes <= _MOST_BOXES or not (is_headed_as_login(page) or says_expired(page)):
        return False
    return not way_to(page, "log_out") or (has_password(page) and says_expired(page))
