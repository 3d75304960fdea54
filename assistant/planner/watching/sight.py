"""One look at a watched page, and the troubles that keep a look from telling anything."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum

from assistant.browser.content import ContentLine, content_of
from assistant.errors import StepError
from assistant.forms.recognition.login_pages import may_be_wall
from assistant.forms.recognition.login_words import way_to
from assistant.language.terms import stems
from assistant.planner.steps.waiting import changes_of
from assistant.planner.watching.wording import WORDS
from assistant.skills.browsing.navigation import go_to
from assistant.task.task import Task
from assistant.text import printable

TIME = re.compile(
    r"(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)(?P<seconds>:\d\d(?:\.\d+)?)?"
    r"(?: ?[apAP][mM]\b)?(?P<zone> [A-Z]{1,3}T\b)?"
)
_PASSING = re.compile(
    r"\b(?:about )?(?:\d+|an?|a few) ?[a-z]+ ago\b|\bjust now\b|^now$|\byesterday\b|\blast (?:week|month|year)\b"
    r"|\b[\d,.]+k? (?:\w+ ){0,2}(?:viewing|views|visitors|online now)\b",
    re.I,
)
_STAMP = re.compile(r"\d+(?:[:/.T-]\d+)+Z?(?: ?[ap]m\b)?|\d+ ?(?:[dhms]|ms|(?:day|hour|min|sec)\w*)\b", re.I)
_CLOCK_IS_OFF_BY = 2
"""Minutes."""


class Trouble(StrEnum):
    NO_NETWORK = "no network"
    UNREACHABLE = "unreachable"
    LOGIN = "login"
    SHAPE = "shape"


class CannotTellError(StepError):
    def __init__(self, trouble: Trouble, problem: str, remedy: str = "") -> None:
        super().__init__(problem, remedy)
        self.trouble = trouble


def lost_login() -> CannotTellError:
    return CannotTellError(Trouble.LOGIN, "The site wants you to log in again.", "Open it, and say “log in”.")


@dataclass(frozen=True)
class Sight:
    lines: Sequence[ContentLine]
    title: str
    is_a_wall: bool
    is_logged_in: bool
    offers_login: bool
    has_cookies: bool
    at: datetime

    @property
    def heading(self) -> str:
        return next((line.text for line in self.lines if line.is_heading), self.title)

    @property
    def may_be_personal(self) -> bool:
        """A way to log out is often folded into a menu, so any page that knows this browser may be."""
        return self.is_logged_in or (self.has_cookies and not self.offers_login)

    def steady(self, text: str) -> str:
        """A line without what only tells the time. Two readings of a clock are equal in this form."""
        text = _PASSING.sub("(passing)", text)
        if WORDS.mentions(text, "stamps"):
            text = _STAMP.sub("(time)", text)

        def unless_a_clock(time: re.Match[str]) -> str:
            minutes = 60 * int(time["hour"]) + int(time["minute"])
            period = 60 if time["zone"] else 12 * 60  # In another zone, only the minutes show that it is now.
            offsets = [(minutes - 60 * now.hour - now.minute) % period for now in (self.at, self.at.astimezone(UTC))]
            is_now = any(min(offset, period - offset) <= _CLOCK_IS_OFF_BY for offset in offsets)
            return "(time)" if time["seconds"] or is_now else time[0]

        day = self.at
        today = rf"{day:%Y-%m-%d}|{day:%d[/.]%m[/.]%Y}|{day:%m/%d/%Y}"
        today += rf"|(?:{day:%a}\w*,? )?(?:0?{day.day} {day:%b}\w*|{day:%b}\w* 0?{day.day}\b),?(?: {day.year})?"
        return re.sub(rf"\b(?:{today})", "(today)", TIME.sub(unless_a_clock, text))


async def sight_of(task: Task) -> Sight:
    """Of the open page."""
    tab = await task.tab()
    page, scrub = await tab.snapshot(), task.parts.placeholders.scrub
    lines = [
        replace(line, text=printable(scrub(line.text)), owner=printable(scrub(line.owner)))
        for line in await content_of(tab.page.main_frame)
    ]
    return Sight(
        lines=lines,
        title=printable(scrub(page.title)),
        is_a_wall=may_be_wall(page),
        is_logged_in=bool(way_to(page, "log_out")),
        offers_login=bool(way_to(page, "log_in")),
        has_cookies=bool(await tab.page.context.cookies(tab.page.url)),
        at=datetime.now().astimezone(),
    )


async def fresh_sight(task: Task, address: str) -> Sight:
    """Load the page in the current tab, and let it finish drawing itself."""
    tab = await task.browser.tab()
    if "#" in address:  # Going to where it is would load nothing.
        await tab.page.goto("about:blank")
    await go_to(task, address)
    async for _ in changes_of(await task.tab()):
        pass
    return await sight_of(task)


def terms_of(subject: str, *besides: str) -> set[str]:
    """The stems by which a subject is found. None, where it only points at the page."""
    return set(stems(WORDS.without(subject, *besides, "pointing")))
