"""When a login may be sent. One yes covers its user name, password and code, on however many pages of its site."""

from dataclasses import dataclass, field

from assistant.approval.gate import Entry, Permit
from assistant.approval.intent import Intent
from assistant.approval.sites import site_of
from assistant.approval.sources import Origin
from assistant.browser.tab import Tab
from assistant.errors import NeedsInputError
from assistant.events import Decision, Review
from assistant.guard.approvals import Approvals
from assistant.guard.credit import credit, reviewed
from assistant.guard.decisions import decide, declined, record
from assistant.secret_patterns import MASK
from assistant.store.permissions import Scope
from assistant.task.task import Task

_LEAVE, _RESEND = "Leave it", "Send it again"
_LATER_PAGES = "A yes also covers the password and one-time code that this site asks for next."


@dataclass
class Consent:
    task: Task
    reason: str = ""
    """Why no review is needed. Empty while one is."""
    interrupts: bool = False
    """The login comes in the middle of other work, whose values stay behind."""
    entries: list[Entry] = field(default_factory=list)
    _recorded: bool = False

    async def permit(self, tab: Tab, intent: Intent, due: list[Entry], *, is_name_only: bool = False) -> Permit | None:
        """None leaves it to an ordinary review: the form sends more than this login, or not to its own site."""
        self.entries += due
        form = intent.target.form if intent.target else None
        goes_home = not form or site_of(form.action) in ("", tab.site)
        if not goes_home or intent.stakes != "send" or self._has_other_values(tab, intent, due):
            return None
        if not self.reason and is_name_only:
            await self._ask(_review(self.task, tab.site, due, notes=(_LATER_PAGES,)))
        if self.reason and due and not self._recorded:
            await record(self.task, _review(self.task, tab.site, due), Decision(approved=True, reason=self.reason))
            self._recorded = True
        if self.reason:
            self.task.state(Approvals).given = []  # Logging in is no errand for the memory to note.
        return self.to_go_on(tab.site)

    async def require(self, site: str, due: list[Entry]) -> None:
        """For a login that has no form, and so meets no ordinary review."""
        review = _review(self.task, site, due)
        if self.reason:
            await record(self.task, review, Decision(approved=True, reason=self.reason))
        else:
            await self._ask(review)
        self.task.state(Approvals).given = []

    def to_go_on(self, site: str) -> Permit | None:
        if self.reason:
            return Permit(frozenset({site}), frozenset(self.entries))
        return None

    def given_in_review(self) -> None:
        self.reason, self._recorded = self.reason or "you approved the login", True

    async def _ask(self, review: Review) -> None:
        decision = await decide(self.task, review, [Scope("logging in")])
        if not decision:
            raise declined(self.task, review, decision, "Nothing was sent.")
        self.given_in_review()

    def _has_other_values(self, tab: Tab, intent: Intent, due: list[Entry]) -> bool:
        retyped = {entry.element for entry in due}
        same_login = {entry.source for entry in self.entries if entry.source.origin is Origin.STORED_LOGIN}
        unsent = self.task.browser.gate.unsent(tab.family)
        others = [e for e in unsent if not (e in self.entries or e.element in retyped or e.source in same_login)]
        if not self.interrupts:
            return bool(others)
        form = intent.target.form if intent.target else None
        return any(entry.element == box.id for entry in others for box in (form.fields if form else ()))


async def ask_to_resend(task: Task, site: str) -> None:
    happened = f"{site} answered that with its login page. I logged in again, and the form is filled in as before."
    question = f"{happened} It was most likely not taken, but only the site can tell."
    if await task.choose(question, _LEAVE, _RESEND) != _RESEND:
        raise NeedsInputError(f"{happened} It has not been sent again.", "If it did not go through, say “submit it”.")


def _review(task: Task, site: str, due: list[Entry], notes: tuple[str, ...] = ()) -> Review:
    shown = ((entry, MASK if entry.secret else entry.text) for entry in due)
    values = (
        reviewed(entry.label, text, credit(task, entry.source, text), secret=entry.secret) for entry, text in shown
    )
    return Review(site=site, action="Log in", destinations=(site,), values=tuple(values), notes=notes)
