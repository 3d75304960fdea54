"""Coming back from a wrong page, or from a click that only seemed to begin the deed."""

from dataclasses import dataclass, field
from urllib.parse import urldefrag

from assistant.browser.parts import Parts
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import found_in
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import SURE, Goal, Move, leads_away

_RESTORED = ("open_terms", "unused", "record", "is_listed", "has_begun", "awaits_a_yes", "is_looking", "trail")


@dataclass(frozen=True)
class Fork:
    """A page that was left, with the goal as it stood there."""

    page: Parts
    goal: Goal

    def is_at(self, address: str) -> bool:
        return urldefrag(address).url == urldefrag(self.page.snapshot.address).url


@dataclass
class WayBack:
    errand: Errand
    goal: Goal
    forks: list[Fork] = field(default_factory=list)
    """One for each page that was left on a guess."""
    before_the_start: Fork | None = None
    _has_started_over: bool = False

    async def to_the_last_fork(self) -> None:
        fork = self.forks.pop()
        await self.errand.signposts.keep(has_worked=False)
        await self.open(fork)
        self._restore(fork)

    def is_at_a_lookalike(self, page: Parts) -> bool:
        """The record was opened for a few of a question's words, and its page has none of the rest."""
        goal = self.goal
        is_a_guess = goal.record and goal.has_opened_one and goal.sought and not goal.is_it(goal.record.text)
        may_go_back = self.forks and not self.forks[-1].goal.record and goal.want.aim is Aim.ANSWER
        return bool(is_a_guess and may_go_back) and not found_in(goal.unfound, page.all_text)

    def from_a_lookalike(self) -> Move:
        return Move("Go back: this is another record", SURE, self.to_the_last_fork, goes_back=True)

    @property
    def may_start_over(self) -> bool:
        goal = self.goal
        is_before_it = any(not fork.goal.record for fork in self.forks)
        is_for_one = goal.record and goal.sought and goal.want.aim is Aim.DO and not goal.others
        is_under_way = goal.has_entered or goal.awaits_a_yes
        return bool(is_for_one and is_before_it) and not (is_under_way or self._has_started_over)

    async def start_over(self) -> None:
        """The record's pages have no way to do it. Another link to the same record may lead to its editor."""
        goal, record = self.goal, self.goal.record
        while self.forks[-1].goal.record:
            self.forks.pop()
        await self.to_the_last_fork()
        self._has_started_over, self.before_the_start = True, None
        goal.passed_over.discard(record.name if record else "")
        goal.tried.update(("", link.href) for link in (record.controls if record else ()) if leads_away(link))

    async def from_a_false_start(self, page: Parts, fork: Fork) -> None:
        self.before_the_start = None
        known = {control.id for control in fork.page.places}
        cancel = [one for one in page.places if one.id not in known and WORDS.is_exactly(one.name, "refusing")]
        if not fork.is_at(page.snapshot.address):
            await self.open(fork)
        elif cancel:
            await self.errand.do(f"Click {cancel[0]}", "click", target=cancel[0])
        else:
            await self.errand.do("Close it", "press", keys="Escape")
        self._restore(fork)

    async def open(self, fork: Fork) -> None:
        await self.errand.do("Go back", "open_page", address=fork.page.snapshot.address)

    def _restore(self, fork: Fork) -> None:
        for name in _RESTORED:
            setattr(self.goal, name, getattr(fork.goal, name))
