"""Telling from a snapshot that a page may want a login before anything else. It is cheap enough for every step."""

from assistant.browser.snapshot import TEXT_ROLES, Snapshot
from assistant.skills.challenges import sentences
from assistant.skills.login_words import LOGIN_WORDS, headings, way_to
from assistant.skills.task import Task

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


def was_thrown_out(task: Task) -> bool:
    """Has the last action ended at the login page of a site that was logged in to?"""
    tab = task.browser.current
    return bool(tab and tab.latest and tab.site in task.means.sessions.by_site and may_be_wall(tab.latest))
