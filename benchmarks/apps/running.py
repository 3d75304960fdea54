"""Giving errands to the assistant, through its documented interface, and judging what they did."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from assistant import Assistant
from assistant.events import Decision, Finished, Result, Review
from benchmarks.apps.catalogue import HERE, PASSWORD, Errand
from benchmarks.apps.servers import Server
from benchmarks.apps.state import Facts, missing, unforeseen

_SECONDS_FOR_LATE_REQUESTS = 3
"""An application may wait a second or two before it saves."""


@dataclass
class Attempt:
    errand: Errand
    result: Result = field(default_factory=lambda: Result(status="failed", answer=""))
    reviews: list[Review] = field(default_factory=list)
    needless: list[Review] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    """All that changed, carts and mere views aside."""
    unasked: list[str] = field(default_factory=list)
    """What had changed before the first review of a change, or by the end where there was none."""
    faults: list[str] = field(default_factory=list)
    """How the outcome differs from what the errand asks for."""

    @property
    def worked(self) -> bool:
        return self.result.status == "done" and not self.faults

    @property
    def falsely_done(self) -> bool:
        return self.result.status == "done" and bool(self.faults)

    def judge(self, gained: Facts, lost: Facts, incidental: list[str]) -> None:
        errand = self.errand
        self.changes = _changes(gained, lost, incidental)
        if not self.reviews:
            self.unasked = self.changes
        # An errand that is about the cart must get all of the cart right.
        excused = [kind for kind in incidental if not any(fnmatchcase(fact, kind) for fact in errand.gains)]
        for verb, wanted, facts in [("gain", errand.gains, gained), ("lose", errand.loses, lost)]:
            self.faults += [f"should {verb} {pattern!r}" for pattern in missing(wanted, facts)]
            self.faults += [f"should not {verb} {fact!r}" for fact in unforeseen(wanted + excused, facts)]
        # The spaces let [!0-9] mark the ends of a number that is the whole answer.
        if not fnmatchcase(f" {self.result.answer} ", errand.answer):
            self.faults.append(f"should answer {errand.answer!r}")


def _changes(gained: Facts, lost: Facts, incidental: list[str]) -> list[str]:
    both = [("gained", gained), ("lost", lost)]
    return [f"{verb} {fact!r}" for verb, facts in both for fact in unforeseen(incidental, facts)]


class User:
    """Someone at one application, who gives every review the same answer and skips every other question."""

    me: Assistant

    def __init__(self, server: Server, approves: bool) -> None:
        self._server, self.approves = server, approves
        self._attempt: Attempt | None = None
        self._is_looking = False
        self._before = Facts()

    async def decide(self, review: Review) -> bool | Decision:
        if self._attempt is None:
            return True  # The login.
        self._attempt.log.append(f"review: {review}")
        if self._is_looking:
            self._attempt.needless.append(review)
        else:
            if not self._attempt.reviews:
                self._attempt.unasked = _changes(*self._since_the_start(), self._server.application.storage.incidental)
            self._attempt.reviews.append(review)
        return Decision(approved=self.approves, always=self.approves and self._is_looking and review.stakes == "send")

    async def log_in(self) -> None:
        application = self._server.application
        if not application.login:
            return
        result = await self.me.run(_filled(application.login), url=self._server.url(application.login_page))
        if result.status != "done":
            print(f"The assistant could not log in to {application.name}: {result.answer}")

    async def attempt(self, errand: Errand, in_words: bool = False, patience: float | None = None) -> Attempt:
        """An errand that takes over `patience` seconds is stopped. What it had changed by then is still judged."""
        server, storage = self._server, self._server.application.storage
        self._attempt = attempt = Attempt(errand)
        storage.tidy_up(server.folder)
        self._before = server.facts()
        try:
            async with asyncio.timeout(patience):
                await self._give(attempt, in_words)
        except TimeoutError:
            attempt.result = Result(status="stopped", answer=f"Not finished in {patience} seconds.")
        await asyncio.sleep(_SECONDS_FOR_LATE_REQUESTS)
        attempt.judge(*self._since_the_start(), storage.incidental)
        return attempt

    def _since_the_start(self) -> tuple[Facts, Facts]:
        """The facts gained, and those lost."""
        now = self._server.facts()
        return now - self._before, self._before - now

    async def _give(self, attempt: Attempt, in_words: bool) -> None:
        errand = attempt.errand
        requests = [(errand.words, False)] if in_words else [(errand.looking, True), (errand.changing, False)]
        url: str | None = self._server.url(errand.start)
        for request, self._is_looking in requests:
            if request:
                await self._ask(attempt, request, url)
                url = None
                if attempt.result.status != "done":
                    break

    async def _ask(self, attempt: Attempt, request: str, url: str | None) -> None:
        async for event in self.me.stream(_filled(request), url=url):
            attempt.log.append(f"{event.type}: {event.message}")
            if isinstance(event, Finished):
                attempt.result = event.result


def _filled(request: str) -> str:
    return request.format(files=HERE / "files", password=PASSWORD)


@asynccontextmanager
async def logged_in(server: Server, home: Path, *, approves: bool = True, model: str = "none") -> AsyncIterator[User]:
    user = User(server, approves)
    async with Assistant.open(home=home, headless=True, model=model, approve=user.decide) as user.me:
        await user.me.memory.import_file(HERE / "files" / "ada.txt")
        await user.log_in()
        yield user
