"""Each request takes the lowest rung that understands all of it."""

from assistant.errors import AssistantError, ModelError, StepError
from assistant.planner.direct import as_meant, run_step
from assistant.planner.errand import Errand
from assistant.planner.grammar import Step, parse
from assistant.planner.guides.following import follow_guide
from assistant.planner.guides.requests import about_guides
from assistant.planner.learning import learn_in_passing, learn_with_model
from assistant.planner.routines.rung import routine_or
from assistant.planner.wishes import is_question
from assistant.skills.picking import NotFoundError
from assistant.skills.registry import Risk, all_skills
from assistant.skills.task import Task

_EXAMPLES = (
    "Without one I follow plain steps: “go to example.com”, “click Sign up”, “fill in this form”, “remember that …”."
)


async def carry_out(task: Task, address: str | None) -> str:
    """Do the task and return its answer. Anything short of success raises an `AssistantError`."""
    if address:
        await run_step(task, Step(f"Go to {address}", "open_page", {"address": address}))
    if answer := await about_guides(task):
        return answer
    if noted := await learn_in_passing(task):
        return noted
    return await routine_or(_climb, task)


async def _climb(task: Task) -> str:
    steps = parse(task.request)
    done: list[tuple[Step, str]] = []
    try:
        async for step in as_meant(task, steps or ()):
            done.append((step, str(await run_step(task, step))))
    except NotFoundError:
        if not await task.means.connection.is_ready():
            raise
    else:
        if steps:
            return _answer(done)
        try:
            model = await task.means.connection.model()
        except ModelError as error:
            return await _quote_page(task, ModelError(f"That needs a model. {error.problem}", error.remedy))
        if not model:
            return await _quote_page(task, StepError("That needs a model, and the model is set to “none”.", _EXAMPLES))
    await learn_with_model(task)
    return await follow_guide(task) or await (await Errand.begin(task)).run()


async def _quote_page(task: Task, otherwise: AssistantError) -> str:
    """With no model, a question about the open page is answered by the page's own passages."""
    if not (is_question(task.request) and (task.browser.current or task.means.settings.attach)):
        raise otherwise
    return str(await run_step(task, Step("Look for the answer on this page", "ask_page", {"question": task.request})))


def _answer(done: list[tuple[Step, str]]) -> str:
    """What the last step came to, after anything that earlier ones found out or left undone."""
    *earlier, (_, last) = done
    telling = (
        said
        for step, said in earlier
        if all_skills()[step.skill].risk in (Risk.READS, Risk.KEEPS) or step.skill == "fill_form"
    )
    return "\n".join([*telling, last])
