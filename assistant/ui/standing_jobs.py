"""Schedules and watches in the chat: running them between requests, and telling what they have done."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from assistant.core import Assistant, Internals
from assistant.errors import StoreError
from assistant.jobs import runner
from assistant.planner.job_lines import HOW_TO_OPEN, report_line
from assistant.store.jobs import Job
from assistant.store.reports import Report, Reports
from assistant.text import clipped
from assistant.ui.transcript import Transcript

_MOST_TOLD = 8


class Chat(Protocol):
    me: Assistant
    transcript: Transcript

    @property
    def busy(self) -> bool: ...

    def fit_in(self, doing: str, work: Callable[[], Awaitable[object]]) -> None: ...


class StandingJobs:
    def __init__(self, chat: Chat) -> None:
        self._chat, self._runner = chat, runner.Runner(chat.me)
        self._reports = Reports(Internals(chat.me).parts.database)
        self._told: set[int] = set()

    async def start(self) -> None:
        """The chat opens with all that is waiting, and with whatever else is news."""
        with suppress(StoreError):  # The first task says what is wrong with the ledger.
            await self._runner.recover()
            reports = await asyncio.to_thread(self._reports.all)
            if due := [one for one in reports if one.state == "waiting" or not one.is_told]:
                self._chat.transcript.notice("While you were away:")
                await self._tell(due)
        self._chat.transcript.set_interval(runner.ROUND_S, self._round)

    async def _round(self) -> None:
        """Another process may have run a job too."""
        if self._chat.busy:
            return
        with suppress(StoreError):
            await self._runner.recover()
            await self._tell(await asyncio.to_thread(self._reports.untold))
            if jobs := await self._runner.due():
                self._chat.fit_in(f"Running “{clipped(jobs[0].title, 50)}”", partial(self._run, jobs[0]))

    async def _run(self, job: Job) -> None:
        with suppress(StoreError):
            await self._tell(await self._runner.run(job))

    async def _tell(self, reports: Sequence[Report]) -> None:
        transcript = self._chat.transcript
        new = [one for one in reports if one.id not in self._told]  # A full disk cannot mark them.
        self._told.update(one.id for one in new)
        waiting = [one for one in new if one.state == "waiting"]
        done = [one for one in new if one.state == "done"]
        left_out = done[:-_MOST_TOLD]
        if left_out:
            transcript.notice(f"Earlier runs that were done: {len(left_out)}. /waiting lists them.")
        for report in (one for one in new if one.state != "waiting" and one not in left_out):
            (transcript.error if report.state == "failed" else transcript.notice)(report_line(report))
        if waiting:
            transcript.notice("\n".join([*map(report_line, waiting), HOW_TO_OPEN]))
        if new:
            await asyncio.to_thread(self._reports.mark_told, new)
