"""Each request takes the lowest rung that understands all of it."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from assistant.browser.passages import sentences
from assistant.errors import AssistantError, BrowserError, InputError, ModelError, StepError
from assistant.forms.answers.details import Details, remembered
from assistant.forms.answers.people import People
from assistant.guard.after_sending import note_errand
from assistant.guard.other_agents import admit_page, ask_permission
from assistant.guard.perform import send_late_requests
from assistant.guard.proof import require_sent
from assistant.language.facts.in_passing import facts_in_request
from assistant.language.requests.party import ME
from assistant.language.requests.reader import Request, may_mean_more
from assistant.language.requests.roles import Action
from assistant.language.requests.steps import Step, parse
from assistant.language.requests.wants import WORDS, Aim, is_question, points_back, wants_in
from assistant.language.values.days import has_an_uncertain_day, written_in
from assistant.memory.submissions import things_asked_about
from assistant.planner.about_assistant import set_answer
from assistant.planner.by_model.checklist import wants_of
from assistant.planner.by_model.loop import ModelLoop
from assistant.planner.direct import UnfinishedError, follow
from assistant.planner.guides.requests import about_guides
from assistant.planner.guides.signposts import with_guide
from assistant.planner.in_passing import learning_in_passing
from assistant.planner.library_answers import from_library, from_named_reading, nothing_saved
from assistant.planner.memory_answers import asks_about_another, from_memory, from_memory_by_model, not_in_memory
from assistant.planner.my_sites import on_the_site_meant
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.routines.matching import name_to_run, name_to_save
from assistant.planner.routines.rung import routine_or
from assistant.planner.schedules import about_schedules
from assistant.planner.steps.running import run_step
from assistant.planner.understanding import asks_for_a_summary, by_asking, may_be_for_the_page, surely_meant
from assistant.planner.watching.making import about_watches
from assistant.task.authority import Chooser
from assistant.task.choosing import NotFoundError
from assistant.task.task import Task
from assistant.text import folded, holds

Rung = Callable[[Task], Awaitable[str | None]]
"""It gives the answer, or None to pass the request up."""
_EXAMPLES = (
    "Without one I follow plain steps: “go to example.com”, “click Sign up”, “fill in this form”, “remember that …”."
)


class _Rungs(NamedTuple):
    """Each list is tried in order. They are written out at the end of this file."""

    first: tuple[Rung, ...]
    before_the_model: tuple[Rung, ...]
    in_place_of_a_model: tuple[Rung, ...]


async def carry_out(task: Task, address: str | None) -> str:
    """Do the task and return its answer. Anything short of success raises an `AssistantError`."""
    if address:
        await run_step(task, Step(f"Go to {address}", "open_page", {"address": address}))
    try:
        if task.authority.caller:
            answer = await _second_hand(task)
        else:
            answer = await _first_hand(task, has_an_address=bool(address))
        late = await send_late_requests(task)
        require_sent(task)
        return f"{answer} {late}" if late else answer
    finally:
        await note_errand(task)


async def _first_hand(task: Task, *, has_an_address: bool) -> str:
    country = await _users_country(task) if has_an_uncertain_day(task.request) else None
    with written_in(country):
        go_on = partial(routine_or, _climb)
        if task.authority.is_stored:
            return await go_on(task)
        if answer := await about_watches(task) or await about_schedules(task, carry_out):
            return answer
        if request := await _only_sounds_like_a_fact(task):
            return await (go_on(task) if request.is_sure else follow(task, request))
        if await _is_for_the_site(task):
            return await go_on(task)
        if has_an_address and await _gives_a_new_detail(task):
            await learning_in_passing(_nothing_more, task)
            return await go_on(task)
        return await about_guides(task) or await learning_in_passing(go_on, task)


async def _gives_a_new_detail(task: Task) -> bool:
    """Sent with a page's address, "my number has changed to…" is news for that site as well as for the memory."""
    if parse(task.request) or not WORDS.mentions(task.request, "news") or facts_in_request(task.request).rest:
        return False
    wants = await wants_of(task, task.request) if await task.parts.connection.is_ready() else []
    return any(want.action is Action.SET and any(value.field for value in want.values) for want in wants)


async def _nothing_more(_: Task) -> str:
    return ""


async def _is_for_the_site(task: Task) -> bool:
    """ "Change my name to Ada in the settings" tells the open site something, and not the memory.

    Nor does a remark that says which record is meant.
    """
    if not task.browser.current or parse(task.request):
        return False
    names_a_place = WORDS.mentions(task.request, "for_the_user", "of_the_site")
    heard = facts_in_request(task.request)
    claims = heard.claims
    is_to_be_done = WORDS.mentions(task.request, "to_be_done")
    is_news = WORDS.mentions(task.request, "news") and not WORDS.mentions(task.request, "first_person")
    if not ((names_a_place or claims or is_to_be_done or is_news) and await task.parts.connection.is_ready()):
        return False
    for want in await wants_of(task, task.request):
        would_be_kept = want.sought and (want.kind or want.values) and any(holds(claim, want.verb) for claim in claims)
        if want.verb and want.action in (Action.SET, Action.RENAME) and (names_a_place or would_be_kept):
            return True
        if is_to_be_done and want.deed and want.verb and want.sought:
            return True
        is_a_change = (want.action is Action.RENAME and want.kind) or (want.action is Action.SET and is_news)
        if is_a_change and await _is_in_sight(task, want.sought):
            return True
        names = [one.text for one in want.values if want.deed and not one.is_entered]
        tells_the_record = any(holds(claim, word) for claim in claims for word in (*want.kind, *want.sought, *names))
        is_a_reason = tells_the_record and len(list(sentences(task.request))) > 1
        if not heard.statements and (is_a_reason or (want.sought and WORDS.mentions(" ".join(claims), "forgotten"))):
            return True
    return False


async def _is_in_sight(task: Task, words: Sequence[str]) -> bool:
    shown = (await (await task.tab()).snapshot()).text
    return bool(words) and all(holds(shown, word) for word in words)


async def _only_sounds_like_a_fact(task: Task) -> Request | None:
    """Beside a box of that name, "I don't want the newsletter" is a step, and no taste to remember."""
    if parse(task.request):
        return None
    heard = facts_in_request(task.request)
    return await may_be_for_the_page(task, task.request) if heard.statements or heard.claims else None


async def _users_country(task: Task) -> str | None:
    own = People(await task.parts.memory.all()).memories_of(ME)
    return Details(remembered(own), [], None, insist=False).country


async def _second_hand(task: Task) -> str:
    """Another agent's request teaches nothing in passing, and is matched with no routine."""
    if answer := await about_schedules(task, carry_out):
        return answer
    if name_to_save(task.request):
        raise InputError("Only the user saves a routine.", "They can do the task in the chat, and save it there.")
    if name_to_run(task.request):
        await ask_permission(task, "run one of your routines", {"request": task.request})
        return await routine_or(_climb, task)
    return await _climb(task)


async def _climb(task: Task) -> str:
    """Whether there is a model is asked only once the rungs that need none have passed."""
    placed = await on_the_site_meant(task)
    if isinstance(placed, str):
        return placed
    task = placed
    rungs = _FOR_ANOTHER_AGENT if task.authority.caller else _FOR_THE_USER
    try:
        answer = await _first_answer(task, rungs.first)
        if answer:
            return answer
        lack = await _lack_of_a_model(task)
        if lack:
            return await _without_model(task, rungs.in_place_of_a_model, lack)
        answer = await _first_answer(task, rungs.before_the_model)
        if answer:
            return answer
    except NotFoundError as error:  # A step names what is not there. A model takes over from what has been done.
        if not await task.parts.connection.is_ready():
            raise
        return await _by_model(task, error.left if isinstance(error, UnfinishedError) else ())
    return await _by_model(await _plainly_worded(task))


async def _plainly_worded(task: Task) -> Task:
    """The model's loop knows a request for a summary by its verb, which "tldr" lacks."""
    has_the_verb = any(want.aim is Aim.SUM_UP for want in wants_in(task.request))
    if has_the_verb or task.authority.caller or not await asks_for_a_summary(task):
        return task
    return task.reworded(f"Summarise this page: {task.request}")


async def _first_answer(task: Task, rungs: tuple[Rung, ...]) -> str | None:
    for rung in rungs:
        if answer := await rung(task):
            return answer
    return None


async def _lack_of_a_model(task: Task) -> AssistantError | None:
    try:
        model = await task.parts.connection.model()
    except ModelError as error:
        return ModelError(f"That needs a model. {error.problem}", error.remedy)
    return None if model else StepError("That needs a model, and the model is set to “none”.")


async def _without_model(task: Task, rungs: tuple[Rung, ...], lack: AssistantError) -> str:
    answer = await _first_answer(task, rungs)
    if answer:
        return answer
    lack = type(lack)(lack.problem, f"{lack.remedy} {_EXAMPLES}".strip())
    if task.authority.caller:
        raise lack
    raise await nothing_saved(task, lack)


async def _by_model(task: Task, left: Sequence[Step] = ()) -> str:
    if task.authority.caller:
        await admit_page(task)
    models_task = task.chosen_by(Chooser.MODEL)
    try:
        loop = await ModelLoop.begin(models_task, await with_guide(models_task), left)
        return await loop.run()
    except (StepError, BrowserError, ModelError) as error:
        # With no network a model finds nothing, and what is saved may still answer.
        if task.authority.caller:
            raise
        answer = await from_library(task)
        if answer:
            return f"{error.problem}\n\nYour library has this:\n{answer}"
        raise


async def _about_the_assistant(task: Task) -> str | None:
    return set_answer(task, "always")


async def _exact_wording(task: Task) -> str | None:
    steps = parse(task.request)
    if not steps or (may_mean_more(steps) and not task.authority.caller):
        return None
    if things_asked_about(task.request) and not task.authority.caller and await asks_about_another(task):
        return None
    return await follow(task, Request(tuple(steps), task.request))


def _is_about_what_was_said(task: Task) -> bool:
    """After "the fax is gone", "delete its page" is not about the page that happens to be open."""
    if not task.notes.just_said:
        return False
    deeds = [want.deed for want in wants_in(task.request) if want.deed and points_back(want.said)]
    return any(deed.in_menu and deed.verb not in ("submit", "save") for deed in deeds)


async def _everyday_wording(task: Task) -> str | None:
    if _is_about_what_was_said(task):
        return None
    request = await surely_meant(task, task.request)
    skill = request.steps[0].skill if request else ""
    if (skill == "recall" and await asks_about_another(task)) or (skill == "remember" and await _is_for_the_site(task)):
        return None
    return await follow(task, request) if request else None


async def _wording_to_confirm(task: Task) -> str | None:
    if _is_about_what_was_said(task):
        return None
    request = await by_asking(task, task.request)
    return await follow(task, request) if request else None


async def _wording_unless_an_errand(task: Task) -> str | None:
    """Only the model's loop looks for a record, and checks a choice of goods against the user's conditions."""
    wants = await wants_of(task, task.request)
    if any((want.deed and want.leaves_the_choice) or (want.sought and task.browser.current) for want in wants):
        return None
    return await _wording_to_confirm(task)


async def _small_talk(task: Task) -> str | None:
    return set_answer(task, "without_a_model")


async def _name_of_a_routine(task: Task) -> None:
    for name in RoutineFolder(task.parts.profile.routines).names():
        if folded(task.request).removeprefix("run ") == folded(name):
            raise StepError(f"Did you mean “run routine {name}”?", "Nothing was done. If so, say it that way.")


async def _on_the_page(task: Task) -> str | None:
    if not (is_question(task.request) and (task.browser.current or task.parts.settings.attach)):
        return None
    return str(await run_step(task, Step("Look for the answer on this page", "ask_page", {"question": task.request})))


_FOR_THE_USER = _Rungs(
    first=(
        _about_the_assistant,
        _exact_wording,
        from_named_reading,
        _everyday_wording,
        from_memory,
    ),
    before_the_model=(
        partial(from_library, only_if_sure=True),
        from_memory_by_model,
        _wording_unless_an_errand,
    ),
    in_place_of_a_model=(
        _small_talk,
        from_library,
        _name_of_a_routine,
        _wording_to_confirm,
        _on_the_page,
        not_in_memory,
    ),
)
# Another agent is told nothing of the library or the profile unless it asks by name, and the user agrees.
_FOR_ANOTHER_AGENT = _Rungs(first=(_exact_wording,), before_the_model=(), in_place_of_a_model=(_on_the_page,))
