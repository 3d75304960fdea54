"""Each request takes the lowest rung that understands all of it."""

from dataclasses import replace
from functools import partial

from assistant.errors import AssistantError, BrowserError, InputError, ModelError, StepError
from assistant.guard.after_sending import note_errand
from assistant.guard.other_agents import admit_page, ask_permission
from assistant.guard.perform import send_late_requests
from assistant.guard.proof import require_sent
from assistant.language.requests.kind import is_question
from assistant.language.requests.steps import Step, parse
from assistant.planner.by_model.loop import PlanLoop
from assistant.planner.guides.requests import about_guides
from assistant.planner.guides.rung import follow_guide
from assistant.planner.in_passing import learn_with_model, learning_in_passing
from assistant.planner.library_answers import from_library, from_named_reading, nothing_saved
from assistant.planner.routines.matching import name_to_run, name_to_save
from assistant.planner.routines.rung import routine_or
from assistant.planner.steps.running import as_meant, run_step
from assistant.planner.suggestions import set_answer, step_meant
from assistant.skills.recipes.update_address import old_address_hint
from assistant.skills.registry import all_skills
from assistant.task.choosing import NotFoundError
from assistant.task.skill import Outcome, Risk
from assistant.task.task import Task

_EXAMPLES = (
    "Without one I follow plain steps: “go to example.com”, “click Sign up”, “fill in this form”, “remember that …”."
)


async def carry_out(task: Task, address: str | None) -> str:
    """Do the task and return its answer. Anything short of success raises an `AssistantError`."""
    if address:
        await run_step(task, Step(f"Go to {address}", "open_page", {"address": address}))
    try:
        if task.caller:
            answer = await _second_hand(task)
        else:
            answer = await about_guides(task) or await learning_in_passing(partial(routine_or, _climb, task), task)
        late = await send_late_requests(task)
        require_sent(task)
        return f"{answer} {late}" if late else answer
    finally:
        await note_errand(task)


async def _second_hand(task: Task) -> str:
    """Another agent's request teaches nothing in passing, and is matched with no routine."""
    if name_to_save(task.request):
        raise InputError("Only the user saves a routine.", "They can do the task in the chat, and save it there.")
    if name_to_run(task.request):
        await ask_permission(task, "run one of your routines", {"request": task.request})
        return await routine_or(_climb, task)
    return await _climb(task)


async def _climb(task: Task) -> str:
    if answer := set_answer(task, "always"):
        return answer
    steps = parse(task.request)
    done: list[tuple[Step, Outcome]] = []
    try:
        async for step in as_meant(task, steps or ()):
            done.append((step, await run_step(task, step)))
    except NotFoundError as error:
        if not await task.means.connection.is_ready():
            if len(steps or ()) == 1 and (meant := await step_meant(task)):
                raise NotFoundError(error.problem, f"Did you mean “{meant}”?") from error
            raise
    else:
        if steps:
            return _answer(done) + await old_address_hint(task)
        if not task.caller and (answer := await from_named_reading(task)):
            return answer
        try:
            model = await task.means.connection.model()
        except ModelError as error:
            return await _without_model(task, ModelError(f"That needs a model. {error.problem}", error.remedy))
        if not model:
            return await _without_model(task, StepError("That needs a model, and the model is set to “none”."))
        if answer := await _from_library(task, only_if_sure=True):
            return answer
    return await _by_model(task)


async def _by_model(task: Task) -> str:
    await (admit_page(task) if task.caller else learn_with_model(task))
    try:
        return await follow_guide(task) or await (await PlanLoop.begin(task)).run()
    except (StepError, BrowserError, ModelError) as error:
        # With no network a model finds nothing, and what is saved may still answer.
        if answer := await _from_library(replace(task, by_model=False)):
            return f"{error.problem}\n\nYour library has this:\n{answer}"
        raise


async def _without_model(task: Task, lack: AssistantError) -> str:
    """A question is answered by the passages of the open page or of the library. Anything else is shown a way on."""
    if answer := set_answer(task, "without_a_model") or await _from_library(task):
        return answer
    if is_question(task.request) and (task.browser.current or task.means.settings.attach):
        looking = Step("Look for the answer on this page", "ask_page", {"question": task.request})
        return str(await run_step(task, looking))
    if meant := await step_meant(task):
        raise StepError(f"Did you mean “{meant}”?", "As it stands, that needs a model, and there is none.")
    lack = type(lack)(lack.problem, f"{lack.remedy} {_EXAMPLES}".strip())
    raise lack if task.caller else await nothing_saved(task, lack)


async def _from_library(task: Task, *, only_if_sure: bool = False) -> str | None:
    """The library holds the user's own files, so another agent must ask for it by name, and get a yes."""
    return None if task.caller else await from_library(task, only_if_sure=only_if_sure)


def _answer(done: list[tuple[Step, Outcome]]) -> str:
    """What the last step came to, after anything that earlier ones found out, sent or left undone."""
    *earlier, (_, last) = done
    telling = []
    for step, outcome in earlier:
        if all_skills()[step.skill].risk in (Risk.READS, Risk.KEEPS) or step.skill == "fill_form":
            telling.append(str(outcome))
        elif outcome.changes and outcome.changes.outcome:
            telling.append(outcome.changes.achievement)
    return "\n".join([*telling, str(last)])
