"""Beginning a watch on the open page, and ending it."""

import asyncio
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from assistant.errors import InputError, StepError
from assistant.guard.standing_jobs import admit_job
from assistant.guard.storable_urls import keepable_address
from assistant.language.requests.reader import Request
from assistant.language.requests.steps import parse
from assistant.language.requests.watches import WatchRequest, asks_to_stop_watching, watch_in
from assistant.language.values.intervals import how_often
from assistant.language.values.timings import LEAST_MINUTES
from assistant.planner.direct import follow
from assistant.planner.routines import matching
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.watching.choosing import AlreadyError, NoLackError, noted_for
from assistant.planner.watching.lines import difference, kept
from assistant.planner.watching.sight import Sight, fresh_sight, sight_of
from assistant.planner.watching.watch import FORMAT, KIND, Beginning, Noted
from assistant.store.jobs import Jobs
from assistant.store.timing import Timing
from assistant.task.task import Task
from assistant.text import clipped

USUAL_INTERVAL, LEAST_INTERVAL = timedelta(minutes=30), timedelta(minutes=LEAST_MINUTES)
_LONGEST_INTERVAL = timedelta(weeks=52)
_MOST_MISSING, _MOST_MISSING_IF_TRIMMED = 0.5, 0.1


async def about_watches(task: Task) -> str | None:
    """None for a request that is about something else."""
    if asks_to_stop_watching(task.request):
        return await _stop(task)
    asked = watch_in(task.request)
    if not asked or (asked.may_be_a_question and not (asked.first or task.browser.current)):
        return None
    _check_routine(task, asked.then)
    if steps := parse(asked.first):
        await follow(task, Request(tuple(steps), asked.first))
    try:
        return await _begin(task, asked)
    except AlreadyError as already:
        return f"{already} No watch was made{', and the routine was not run' if asked.then else ''}."
    except NoLackError:
        if asked.may_be_a_question and not asked.first:
            return None
        raise


async def _begin(task: Task, asked: WatchRequest) -> str:
    tab = await task.tab()
    address = await keepable_address(task, tab)
    if not address:
        raise StepError("This is not a web page whose address can be kept.", "Open the page to watch first.")
    is_trimmed = address != tab.page.url.rstrip("?#")
    await task.parts.masker.catch_up(task.parts.database)
    shown = await sight_of(task)
    fresh = await _in_another_tab(task, address)
    _require_alike(shown, fresh, is_trimmed=is_trimmed)
    noted = await noted_for(task, asked.condition, shown, Beginning(shown, fresh, task.parts.masker.mask))

    wanted = timedelta(seconds=asked.seconds) if asked.seconds is not None else USUAL_INTERVAL
    interval = min(max(wanted, LEAST_INTERVAL), _LONGEST_INTERVAL)
    title = f"When {asked.words} on {tab.site}" + (f", {asked.then}" if asked.then else "")
    await admit_job(task, f"{title} ({address})", task.request, address)
    data = {"format": FORMAT, "address": address, "condition": asdict(asked.condition), "then": asked.then}
    jobs = Jobs(task.parts.database)
    for job in await asyncio.to_thread(jobs.all):  # Two alike would run their routine twice.
        if job.kind == KIND and job.data == data and noted.is_of_the_same_part(Noted.read(job.seen)):
            return f"That is watch {job.id} already."
    seconds = int(interval.total_seconds())
    timing = Timing(words=how_often(seconds), seconds=seconds)
    title, due = clipped(task.parts.masker.mask(title), 200), datetime.now(UTC) + interval
    job = await asyncio.to_thread(jobs.add, KIND, title, timing, data, due=due, seen=noted.stored())
    then = f", and then {asked.then}" if asked.then else ""
    least = ", which is the most often that I will" if wanted < LEAST_INTERVAL else ""
    return (
        f"Watch {job.id}: I will tell you once, when {asked.words}{then}. Now: {noted.summary}.\n"
        f"I look at {address} {timing.words}{least}, while the chat or `assistant serve` is open. "
        f"“Stop watch {job.id}” ends it."
    )


async def _in_another_tab(task: Task, address: str) -> Sight:
    """As every later look will see it. The user's own tab is left as it is."""
    own = await task.tab()
    other = await task.browser.new_tab()
    try:
        return await fresh_sight(task, address)
    finally:
        await task.browser.close_tab(other)
        await task.browser.switch_to(own)


def _require_alike(shown: Sight, fresh: Sight, *, is_trimmed: bool) -> None:
    """The results of a form may have no address of their own, and a watch of the empty form would never report."""
    missing = difference(kept(shown, shown.lines), fresh, fresh.lines, ()).gone
    most = _MOST_MISSING_IF_TRIMMED if is_trimmed else _MOST_MISSING
    if not fresh.lines or len(missing) > most * len(shown.lines):
        why = " once its private parts are left out" if is_trimmed else ""
        raise StepError(
            f"This page's address does not lead back to what it shows now{why}, so I cannot watch it.",
            "Watch a page that can be bookmarked. Or save the steps to this one as a routine, and schedule that.",
        )


def _check_routine(task: Task, request: str) -> None:
    """A wrong name is found now, and not on the day."""
    if asked := matching.name_to_run(request):
        routine = RoutineFolder(task.parts.profile.routines).read(asked[0])
        matching.refuse_secrets_for_later(routine, asked[1])


async def _stop(task: Task) -> str:
    jobs, tab = Jobs(task.parts.database), task.browser.current
    watches = [job for job in await asyncio.to_thread(jobs.all) if job.kind == KIND]
    address = await keepable_address(task, tab) if tab else ""
    meant = [job for job in watches if job.data["address"] == address] or watches
    if not meant:
        return "I am watching nothing."
    if len(meant) > 1:
        raise InputError(
            "\n".join(["Which one?", *(f"{job.id}. {job.title}" for job in meant), ""]),
            "Say “stop watch” and its number.",
        )
    return f"Stopped watching: {(await asyncio.to_thread(jobs.delete, meant[0].id)).title}."
