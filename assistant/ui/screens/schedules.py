"""Two screens about standing jobs: those that there are, and what they have left waiting or done."""

import asyncio
from datetime import UTC, datetime
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from assistant.planner.job_lines import NO_JOBS, next_run
from assistant.store.jobs import Job, Jobs
from assistant.store.reports import Report, Reports
from assistant.ui.screens.listing import ListScreen, Row, action, card, when

_MARKS = {"waiting": "●", "done": "✓", "failed": "✗", "news": "!"}
_LATEST = 5


class SchedulesScreen(ListScreen[Job]):
    HEADING = "Schedules and watches"
    EMPTY = NO_JOBS
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "pause", "Pause or resume", id="schedules.pause"),
        Binding("d", "delete", "Delete", id="schedules.delete"),
    ]

    @property
    def _jobs(self) -> Jobs:
        return Jobs(self.parts.database)

    async def rows(self) -> list[Row[Job]]:
        jobs = await asyncio.to_thread(self._jobs.all)
        return [Row(job, f"{job.id}. {job.title}", "paused" if job.is_paused else job.timing.words) for job in jobs]

    async def describe(self, thing: Job) -> Content:
        reports = [one for one in await asyncio.to_thread(Reports(self.parts.database).all) if one.job == thing.id]
        latest = [f"{_MARKS[one.state]} {when(one.at)} {one.text}" for one in reversed(reports[-_LATEST:])]
        facts = ("Runs", thing.timing.words), ("Starts at", thing.data.get("address", ""))
        return card(f"{thing.title}\n{next_run(thing)}", *facts, text="\n".join(latest))

    @action
    async def action_pause(self) -> None:
        if job := self.chosen:
            if job.is_paused:
                job = await asyncio.to_thread(self._jobs.resume, job.id, datetime.now(UTC))
            else:
                job = await asyncio.to_thread(self._jobs.pause, job.id)
            self.say(next_run(job))
            self.reload()

    @action
    async def action_delete(self) -> None:
        if (job := self.chosen) and await self.confirm_deleting(job.title, "Its reports and waiting items go with it."):
            await asyncio.to_thread(self._jobs.delete, job.id)
            self.say(f"Deleted {job.noun} {job.id}.")
            self.reload()


class WaitingScreen(ListScreen[Report]):
    HEADING = "Waiting and done"
    EMPTY = "No schedule or watch has anything to tell."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "prepare", "Open", id="waiting.open"),
        Binding("d", "drop", "Dismiss", id="waiting.dismiss"),
    ]

    async def rows(self) -> list[Row[Report]]:
        reports = await asyncio.to_thread(Reports(self.parts.database).all)
        reports.sort(key=lambda one: (one.state == "waiting", one.id), reverse=True)
        return [Row(one, f"{_MARKS[one.state]} {when(one.at)} {one.title}", one.state) for one in reports]

    async def describe(self, thing: Report) -> Content:
        return card(thing.title, (thing.state.capitalize(), when(thing.at)), text=thing.text)

    def on_option_list_option_selected(self) -> None:
        self.action_prepare()

    def action_prepare(self) -> None:
        if (item := self._waiting_item()) and self.app.screen is self:
            self.dismiss()
            self.chat.queue(f"open waiting item {item.id}")

    @action
    async def action_drop(self) -> None:
        if (item := self._waiting_item()) and await self.confirm_deleting(item.title, "This run will not be done."):
            await asyncio.to_thread(Reports(self.parts.database).take, item.id)
            self.say("Dismissed.")
            self.reload()

    def _waiting_item(self) -> Report | None:
        if self.chosen and self.chosen.state != "waiting":
            self.say("That one is not waiting.")
            return None
        return self.chosen
