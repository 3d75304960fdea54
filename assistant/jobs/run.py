"""One run of a standing job, and what its kind can do in it."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from assistant.core import Internals, Work
from assistant.errors import OfflineError
from assistant.events import Result
from assistant.planner.ladder import carry_out
from assistant.store.history import keepable
from assistant.store.jobs import Job, Jobs
from assistant.store.reports import Report, Reports, State
from assistant.store.timing import in_words
from assistant.task.authority import Unattended
from assistant.task.task import Task

_LATE = timedelta(minutes=15)
_LONGEST_REPORT = 4000


class Run:
    """The job is claimed, its next run is set, and the browser has a tab for it."""

    def __init__(self, internals: Internals, job: Job, id: str, now: datetime) -> None:
        self.job, self.now, self.parts = job, now, internals.parts
        self.reports: list[Report] = []
        self._internals, self._id = internals, id
        self._jobs = Jobs(self.parts.database)

    async def look(self, work: Work) -> Result:
        """An unattended task that stays out of the history."""
        return await self._internals.run_unattended("", work, Unattended())

    async def errand(
        self, request: str, address: str = "", *, hosts: Sequence[str] = (), may_put_off: bool = False
    ) -> Report | None:
        """Do a request unattended, and report it as done, failed or waiting.

        `hosts` are private ones that the user has named for it. With `may_put_off`, an errand that cannot begin
        for lack of a network is not reported, and this gives None.
        """
        unattended, tasks = Unattended(), list[Task]()
        is_offline = False

        async def work(task: Task) -> str:
            nonlocal is_offline
            tasks.append(task)
            task.answers.extend(hosts)
            try:
                return await carry_out(task, address or None)
            except OfflineError:
                is_offline = not task.done_steps and not str(task.outbox)
                task.notes.off_record = is_offline and may_put_off
                raise

        def ended(result: Result) -> Report:
            sent = str(tasks[0].outbox) if tasks else ""
            state, text = _outcome(result, unattended, sent, is_offline=is_offline)
            return self._add(state, f"{text}{self._lateness()}", request=request, address=address)

        try:
            result = await self._internals.run_unattended(request, work, unattended, id=self._id)
        except asyncio.CancelledError:
            ended(Result(status="stopped", answer="Stopped."))
            raise
        return None if is_offline and may_put_off else ended(result)

    async def report(self, state: State, text: str, *, brief: str = "") -> Report:
        await self.parts.masker.catch_up(self.parts.database)
        return await asyncio.to_thread(self._add, state, text, brief=brief)

    async def note(self, seen: Mapping[str, Any]) -> None:
        """The next run finds this as `job.seen`."""
        await asyncio.to_thread(self._jobs.note, self.job.id, seen)

    async def again_in(self, delay: timedelta) -> None:
        """In place of the next run by the job's timing."""
        await asyncio.to_thread(self._jobs.set_due, self.job.id, self.now + delay)

    async def finish(self) -> None:
        """This run is the job's last."""
        await asyncio.to_thread(self._jobs.set_due, self.job.id, None)

    def _add(self, state: State, text: str, *, request: str = "", address: str = "", brief: str = "") -> Report:
        text = keepable(self.parts.masked(text))[:_LONGEST_REPORT]
        report = Reports(self.parts.database).add(self.job, self.now, state, text, request=request, address=address)
        report = replace(report, brief=keepable(self.parts.masker.mask(brief)))
        self.reports.append(report)
        return report

    def _lateness(self) -> str:
        due, timing = self.job.due, self.job.timing
        if not due or timing.seconds or self.now - due < _LATE:
            return ""
        return f" It was due on {in_words(due, timing.zone)}."


def _outcome(result: Result, unattended: Unattended, sent: str, *, is_offline: bool) -> tuple[State, str]:
    """No value of a review is kept: opening the item writes a new one."""
    if review := unattended.review:
        total = f", for {review.total}" if review.total else ""
        return (
            "waiting",
            f"It needs your yes to: {review.action} on {review.site}{total}. {sent or 'Nothing was sent.'}",
        )
    if result.status == "done":
        return "done", result.answer
    if result.status == "stopped":
        return "waiting", f"It was stopped. {sent or 'Nothing was sent.'}"
    text = result.answer if sent in result.answer else f"{result.answer} {sent}"
    needs_the_user = result.status == "needs_input" or unattended.has_a_question
    return "waiting" if needs_the_user or is_offline else "failed", text
