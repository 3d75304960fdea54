"""Running the jobs that are due, one at a time, each once however many processes have the profile open.

A process holds the profile's job lock for as long as a run lasts. The system frees that lock however the process ends,
so a job that is marked as running while the lock is free was cut short.
"""

import asyncio
import pkgutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta

from filelock import FileLock, Timeout
from playwright.async_api import Error as PlaywrightError

from assistant.core import Assistant, Internals
from assistant.errors import AssistantError, BrowserBusyError, StoreError
from assistant.jobs.desktop import notify
from assistant.jobs.run import Run
from assistant.store.database import explained
from assistant.store.jobs import ERRAND, Job, Jobs
from assistant.store.reports import Report, Reports
from assistant.store.running import cut_short, file_away

KINDS = {ERRAND: "assistant.jobs.errands:run", "watch": "assistant.jobs.watches:run"}
"""Each is an `async def (run: Run) -> None`."""
ROUND_S = 5
"""How often to look at the clock. A timer would stand still while the machine sleeps."""
_BROWSER_PATIENCE = timedelta(seconds=30)
_GLANCE_S = 0.2
"""Another process may hold the job lock only to see whether it is free."""
_CUT_SHORT = "It was cut short, and that run is not repeated."


class Runner:
    def __init__(self, me: Assistant, clock: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._internals, self._clock = Internals(me), clock
        self._parts = self._internals.parts
        self._jobs, self._reports = Jobs(self._parts.database), Reports(self._parts.database)
        self._refused_at: datetime | None = None

    @property
    def waits_for_browser(self) -> bool:
        """The user is showing something in it, or another process had it a moment ago."""
        if self._parts.browser.is_recording:
            return True
        return bool(self._refused_at and abs(self._clock() - self._refused_at) < _BROWSER_PATIENCE)

    @property
    def _must_wait(self) -> bool:
        """A private conversation has another browser, and a recording would take a run's steps for the user's."""
        return self._parts.memory.private or self.waits_for_browser

    async def keep_running(self, tell: Callable[[Report], None]) -> None:
        """Until cancelled."""
        while True:
            with suppress(StoreError):  # The next task says what is wrong with the ledger.
                for report in await self.run_due():
                    tell(report)
            await asyncio.sleep(ROUND_S)

    async def run_due(self) -> list[Report]:
        """Returns the new reports."""
        reports = await self.recover()
        for job in await self.due():
            reports += await self.run(job)
        return reports

    async def recover(self) -> list[Report]:
        """Report the runs whose process died."""
        reports = await asyncio.to_thread(self._recover)
        for report in reports:
            await self._announce(report)
        return reports

    async def due(self) -> list[Job]:
        """Those that this process could run now."""
        if self._must_wait:
            return []
        return await asyncio.to_thread(self._due)

    async def run(self, job: Job) -> list[Report]:
        """Nothing is done if it is no longer due, and it stays due while another process has the browser."""
        async with self._internals.turn():
            with self._alone() as is_alone:
                if not is_alone or self._must_wait:
                    return []
                reports = await self._run_in_browser(job)
        for report in reports:
            await self._announce(report)
        return reports

    async def _announce(self, report: Report) -> None:
        """Every new report passes here."""
        if self._parts.settings.notifications:
            await notify(report)

    async def _run_in_browser(self, job: Job) -> list[Report]:
        async with AsyncExitStack() as closing:
            trouble = ""
            try:
                await closing.enter_async_context(self._parts.browser.borrowed())
            except BrowserBusyError:
                self._refused_at = self._clock()
                return []
            except (AssistantError, PlaywrightError, OSError) as error:
                trouble = str(error) if isinstance(error, AssistantError) else "The browser could not be started."
            now, id = self._clock(), uuid.uuid4().hex
            claimed = await asyncio.to_thread(self._jobs.claim, job.id, id, now)
            if not claimed:
                return []
            run = Run(self._internals, claimed, id, now)
            try:
                await (self._report_once(run, trouble) if trouble else self._perform(run))
            finally:
                self._jobs.release(job.id)  # Not on a thread: a run that is being cancelled must still get here.
            return run.reports

    async def _perform(self, run: Run) -> None:
        try:
            await pkgutil.resolve_name(KINDS[run.job.kind])(run)
        except AssistantError as error:
            await self._report_once(run, str(error))
        except Exception as error:  # noqa: BLE001 - One job's fault must not end the others. Its text may hold a secret.
            await self._report_once(run, f"The assistant has a fault: {type(error).__name__}. Please report it.")

    async def _report_once(self, run: Run, trouble: str) -> None:
        """A frequent job would otherwise bury the user in one message."""
        earlier = [one for one in await asyncio.to_thread(self._reports.untold) if one.job == run.job.id]
        if not any(one.text == trouble for one in earlier):
            await run.report("failed", trouble)

    def _due(self) -> list[Job]:
        if not (jobs := [job for job in self._jobs.due(self._clock()) if job.kind in KINDS]):
            return []
        with self._alone() as is_alone:
            return jobs if is_alone else []

    def _recover(self) -> list[Report]:
        if not any(job.run for job in self._jobs.all()):
            return []
        with self._alone() as is_alone:
            abandoned = [job for job in self._jobs.all() if job.run] if is_alone else []
            return [report for job in abandoned if (report := self._file_away(job))]

    def _file_away(self, job: Job) -> Report | None:
        """A run that had only begun to look at a page is no news."""
        database, report = self._parts.database, None
        task = next((task for task in cut_short(database) if task.id == job.run), None)
        if task or job.kind == ERRAND:
            account = task.answer if task else "`assistant history` has anything that it did."
            report = self._reports.add(job, self._clock(), "failed", f"{_CUT_SHORT} {account}")
        if task:
            file_away(database, task)
        self._jobs.release(job.id)
        return report

    @contextmanager
    def _alone(self) -> Iterator[bool]:
        lock = FileLock(self._parts.profile.job_lock, timeout=_GLANCE_S, thread_local=False)
        with explained(self._parts.profile.job_lock), suppress(Timeout):
            lock.acquire()
        try:
            yield lock.is_locked
        finally:
            lock.release()
