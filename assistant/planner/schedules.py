"""Making a schedule from a request for later, and pausing, resuming and deleting one."""

import asyncio
import re
from collections.abc import Sequence
from datetime import UTC, datetime

from assistant.approval.sites import origin_of
from assistant.errors import InputError, NeedsInputError
from assistant.events import Blank
from assistant.guard.hosts import ask_about_private_host, local_place, web_address
from assistant.guard.other_agents import admit_page, ask_permission
from assistant.guard.standing_jobs import admit_job, refuse_secrets_in_job
from assistant.guard.storable_urls import keepable_address
from assistant.language.requests.each_row import each_row_in
from assistant.language.requests.schedules import Later, Upkeep, later_in, may_be_for_later, upkeep_in
from assistant.language.requests.steps import Step, parse
from assistant.language.requests.wants import is_question
from assistant.planner.job_lines import HOW_TO_OPEN, NO_JOBS, NOTHING_WAITS, job_line, next_run, waiting_line
from assistant.planner.routines import matching
from assistant.planner.routines.folder import RoutineFolder, name_from
from assistant.planner.routines.routine import Routine
from assistant.planner.routines.templates import references_to
from assistant.planner.understanding import surely_meant
from assistant.planner.waiting_items import CarryOut, open_waiting_item
from assistant.skills.registry import all_skills
from assistant.store.jobs import ERRAND, Jobs
from assistant.store.reports import Reports
from assistant.store.timing import local_zone
from assistant.task.authority import Chooser
from assistant.task.policy import Page
from assistant.task.task import Task
from assistant.text import clipped

_SCHEDULE, _NOW = "Schedule it", "Do it now, as written"
_GOES_SOMEWHERE = ("open_page", "open_site", "open_bookmark", "web_search")
_NAMES_A_SITE = re.compile(r"https?://|(?<![\w@.-])[\w-]+\.(?:[\w-]+\.)*(?!pdf|csv|txt|json)[a-z]{2,}\b(?!@)", re.I)
_WHILE_AWAY = (
    "It runs while the chat or `assistant serve` is open; `assistant schedule install` covers other times. "
    "Whatever needs a review waits for you, unless you always allow it."
)


async def about_schedules(task: Task, carry_out: CarryOut) -> str | None:
    """None for a request that is for now, and about something else."""
    if upkeep := upkeep_in(task.request):
        if upkeep.verb == "open":
            return await open_waiting_item(task, upkeep.number, carry_out)
        if task.authority.caller:
            await ask_permission(task, "see or change your schedules", {"request": task.request})
        return await asyncio.to_thread(_kept_up, task, upkeep)
    if not may_be_for_later(task.request) or _names_a_routine_whole(task):
        return None
    later = later_in(task.request, datetime.now(UTC), local_zone())
    return await _schedule(task, later) if later and await _is_meant(task, later) else None


def _kept_up(task: Task, upkeep: Upkeep) -> str:
    jobs, reports = Jobs(task.parts.database), Reports(task.parts.database)
    match upkeep.verb:
        case "pause":
            return f"Paused “{jobs.pause(upkeep.number).title}”."
        case "resume":
            job = jobs.resume(upkeep.number, datetime.now(UTC))
            return f"Resumed “{job.title}”. {next_run(job)}"
        case "delete":
            return f"Deleted “{jobs.delete(upkeep.number).title}”."
        case "dismiss":
            return f"Dismissed “{reports.take(upkeep.number).title}”. It was not done."
        case "waiting":
            items = reports.waiting()
            return "\n".join([*map(waiting_line, items), HOW_TO_OPEN]) if items else NOTHING_WAITS
    return "\n".join(map(job_line, jobs.all())) or NO_JOBS


def _names_a_routine_whole(task: Task) -> bool:
    """A routine may be called "backup daily"."""
    asked = matching.name_to_run(task.request)
    return bool(asked and not asked[1] and name_from(asked[0]) in RoutineFolder(task.parts.profile.routines).names())


async def _is_meant(task: Task, later: Later) -> bool:
    if later.is_sure or task.authority.caller:
        return later.is_likely
    question = f"Is “{later.said}” when I should do this, or part of what you are asking for?"
    choice = await task.choose(question, _SCHEDULE, _NOW)
    return choice == _SCHEDULE if choice else later.is_likely


async def _schedule(task: Task, later: Later) -> str:
    request, timing = later.request, later.when.timing
    refuse_secrets_in_job(task, request)
    routine = await _routine_for(task, request)
    address = await _start(task, request, routine)
    starting = f", starting at {address}" if address else ""
    hosts = await _local_hosts(task, routine) if routine else []
    await admit_job(task, f"{later.said}: {request}{starting}", request, address)
    jobs, data = Jobs(task.parts.database), {"request": request, "address": address, "hosts": hosts}
    for job in await asyncio.to_thread(jobs.all):  # Two alike would send everything twice.
        is_at_the_same_time = job.timing.is_as_often_as(timing) and (timing.repeats or job.due == later.when.first)
        if job.kind == ERRAND and job.data == data and is_at_the_same_time:
            return f"That is schedule {job.id} already. {next_run(job)}"
    title = clipped(task.parts.masker.mask(request), 200)
    job = await asyncio.to_thread(jobs.add, ERRAND, title, timing, data, due=later.when.first)
    return f"Schedule {job.id}: “{title}”, {timing.words}{starting}. {next_run(job)}\n{_WHILE_AWAY}"


async def _start(task: Task, request: str, routine: Routine | None) -> str:
    """The page that the request means, or none if it finds its own way. One that could never run is refused now."""
    if routine.start if routine else matching.name_to_run(request):
        return ""
    first, said = (routine.steps[0].do, "") if routine else await _first_step(task, request)
    skill = all_skills().get(first)
    if first in _GOES_SOMEWHERE or _NAMES_A_SITE.search(said) or (skill and skill.page is Page.IGNORES):
        return ""
    if task.browser.current:
        await admit_page(task)
        if address := await keepable_address(task, task.browser.current):
            return address
    if not (skill and skill.needs_page):
        return ""
    answer = await task.ask(f"On which page does “{clipped(request, 100)}” start?", Blank(name="Address"))
    if "Address" not in answer:
        raise NeedsInputError(
            "That names no site, and no page is open, so nothing was scheduled.",
            "Open the page first, or begin with it: “every Monday at 9, go to example.com and …”.",
        )
    return web_address(answer["Address"])


async def _first_step(task: Task, request: str) -> tuple[str, str]:
    """Its skill, and those of its words that may name a site. For a model's errand, no skill and the whole request."""
    steps: Sequence[Step] = parse(request) or ()
    if not (steps or task.authority.caller) and (meant := await surely_meant(task, request)):
        steps = meant.steps
    if steps:
        skill = all_skills().get(steps[0].skill)
        return steps[0].skill, "" if skill and skill.needs_page else steps[0].said
    if not (is_question(request) or await task.parts.connection.is_ready()):
        raise InputError(
            f"“{clipped(request, 100)}” needs a model, and there is none, so nothing was scheduled.",
            "Do it once in plain steps, say “save that as NAME”, and schedule “run routine NAME”.",
        )
    return "", request


async def _routine_for(task: Task, request: str) -> Routine | None:
    """By its name, or by the words that it was saved with. A wrong name or parameter raises."""
    if task.authority.caller:  # An error would tell another agent what routines there are.
        return None
    shelf = RoutineFolder(task.parts.profile.routines)
    if rows := each_row_in(request):
        routine = shelf.read(rows.routine)
        matching.refuse_secrets_for_later(routine, rows.given)
        return routine
    if asked := matching.name_to_run(request):
        name, details = asked
        if name_from(whole := f"{name} with {details}") in shelf.names():
            return shelf.read(whole)
        routine = shelf.read(name)
        matching.refuse_secrets_for_later(routine, details)
        return routine
    if parse(request) or matching.points_at_the_page(request):  # These mean the open page, as they do for now.
        return None
    references = references_to(await task.parts.memory.all())
    routines = (routine for _, routine in shelf.all() if isinstance(routine, Routine))
    return next((one for one in routines if matching.values_in(request, one, references) is not None), None)


async def _local_hosts(task: Task, routine: Routine) -> list[str]:
    """A routine opens a private host only on the user's word, which they will not be there to give."""
    addresses = [routine.start, *(str(step.arguments.get("address", "")) for step in routine.steps)]
    hosts = {origin_of(address) for address in addresses if address.startswith("http")} - {""}
    local = sorted(host for host in hosts if local_place(host))
    for host in local:
        await ask_about_private_host(task.chosen_by(Chooser.ROUTINE), host)
    return local
