"""The ladder's first rung: save the last task, run a routine by name, or offer the one that a request is like."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from urllib.parse import urlsplit

from assistant.approval.sites import site_of
from assistant.errors import InputError
from assistant.events import Notice
from assistant.language.requests.each_row import each_row_in
from assistant.language.requests.steps import parse
from assistant.planner.routines import matching
from assistant.planner.routines.each_row import for_each_row
from assistant.planner.routines.folder import RoutineFolder, name_from
from assistant.planner.routines.making import record
from assistant.planner.routines.replay import Replay
from assistant.planner.routines.routine import Routine
from assistant.planner.routines.shown import add_steps_said, routine_shown, steps_in_words
from assistant.planner.routines.templates import filled, pieces_of, references_to, slots_in
from assistant.planner.routines.trace import Trace
from assistant.planner.routines.values import Values
from assistant.skills.registry import all_skills
from assistant.task.policy import Risk
from assistant.task.task import Task
from assistant.text import counted, listed, words

_USE, _AFRESH = "Run the routine", "Do it afresh"
_KEEP, _REPLACE = "Keep the old one", "Replace it"


async def routine_or(climb: Callable[[Task], Awaitable[str]], task: Task) -> str:
    """Do the task as a routine, or else by the rungs above, and hold on to it in case it is to be saved."""
    parts, shelf = task.parts, RoutineFolder(task.parts.profile.routines)
    if name := matching.name_to_save(task.request):
        return await _save(task, shelf, name)
    task.conversation.last_task = None
    trace, was_private = Trace.of(task), parts.memory.private
    answer = await _replayed(trace, shelf)
    recorder = None if task.authority.unattended else task.browser.recorder
    if answer is not None and recorder and recorder.is_on:
        recorder.left_out.add("The steps of a routine that ran meanwhile are left out.")
    if answer is None:
        answer = await climb(trace.task)
        if recorder and recorder.is_on:
            add_steps_said(recorder, trace)
        elif recorder and any(all_skills()[step.skill].risk is Risk.ACTS for step in task.done_steps):
            await task.browser.drop_recording()  # It was stopped and not saved, and "that" is now this task.
        if not (was_private or parts.memory.private or task.notes.off_record):
            trace.look()
            trace.memories = await parts.memory.all()
            task.conversation.last_task = trace
    return answer


async def _save(task: Task, shelf: RoutineFolder, said: str) -> str:
    if task.parts.memory.private:
        raise InputError("This conversation is private, so no routine is saved.", "Do the task in an ordinary one.")
    name, trace, details = name_from(said), task.conversation.last_task, list[str]()
    if recorder := task.browser.recorder:
        routine, left_out = await routine_shown(task, recorder, name)
        details = ["", steps_in_words(routine), *(f"\n{sentence}" for sentence in left_out)]
    elif isinstance(trace, Trace):
        routine = record(trace)
    else:
        raise InputError("There is no task to save.", "Say this right after one that succeeded without a routine.")
    if name in shelf.names():
        answer = await task.choose(f"There is a routine called “{name}”.", _KEEP, _REPLACE)
        if answer != _REPLACE:
            raise InputError(f"There is already a routine called “{name}”.", "Choose another name, or delete it.")
    shelf.save(name, routine)
    await task.browser.drop_recording()
    taking = f" It takes {listed(routine.names)}." if routine.names else ""
    saved = f"Saved “{name}”, with {counted(len(routine.steps), 'step')}.{taking} Say “run routine {name}”."
    return "\n".join([saved, *details])


async def _replayed(trace: Trace, shelf: RoutineFolder) -> str | None:
    task = trace.task
    has_address = trace.first > 0

    async def replay(name: str, routine: Routine, given: Mapping[str, str], *, is_here: bool) -> str:
        task.emit(Notice(message=f"Running the routine “{name}”."))
        again = Replay(trace, shelf, name, routine, Values(task, routine, given))
        return await again.run(from_start=not is_here)

    if rows := each_row_in(task.request):
        return await for_each_row(trace, shelf, rows)
    if asked := matching.name_to_run(task.request):
        name, details = asked
        if name_from(whole := f"{name} with {details}") in shelf.names():
            name, details = whole, ""
        routine = shelf.read(name)
        return await replay(name_from(name), routine, matching.given_in(details, routine.names), is_here=has_address)
    if not shelf.names():
        return None
    references = references_to(await task.parts.memory.all())
    for is_same, name, routine, given in sorted(_like(task, shelf, references), key=lambda like: not like[0]):
        is_here = not routine.start or _is_at(task, routine.start)
        # "Click Next" and "fill in this form" mean the open page, wherever they were once said.
        if not is_here and (has_address or parse(task.request) or matching.points_at_the_page(task.request)):
            continue
        tab = task.browser.current
        leaves_site = not is_here and tab and tab.site and tab.site != site_of(routine.start)
        if task.authority.ask and (leaves_site or not is_same):
            shown = listed(f"{key}: {value}" for key, value in given.items() if key in routine.parameters)
            question = f"This is like your routine “{name}”{f', with {shown}' if shown else ''}."
            if await task.choose(question, _USE, _AFRESH) != _USE:
                return None
        elif leaves_site:
            continue
        return await replay(name, routine, given, is_here=is_here)
    return None


def _like(
    task: Task, shelf: RoutineFolder, references: Mapping[str, str]
) -> Iterator[tuple[bool, str, Routine, dict[str, str]]]:
    """Each routine that fits the request, and whether the request is the very same."""
    for name, routine in shelf.all():
        if not isinstance(routine, Routine):
            task.emit(Notice(message=f"The routine “{name}” is passed over. {routine}"))
        elif (given := matching.values_in(task.request, routine, references)) is not None:
            saved = {key: text for key, text in routine.parameters.items() if key in given}
            is_same = all(
                all(slot.name in references for slot in slots_in(text))
                and filled(text, references).lower() == given[key].lower()
                for key, text in saved.items()
            )
            if is_same or any(isinstance(piece, str) and words(piece) for piece in pieces_of(routine.request)):
                yield is_same, name, routine, given


def _is_at(task: Task, start: str) -> bool:
    tab = task.browser.current
    return bool(tab and urlsplit(tab.page.url)[1:3] == urlsplit(start)[1:3])
