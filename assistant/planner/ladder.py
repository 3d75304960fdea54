"""Each request takes the lowest rung that understands all of it."""

from collections.abc import Awaitable, Callable

from assistant.errors import ModelError, StepError
from assistant.models.chat import ChatModel
from assistant.planner.direct import NotFoundError, run_step
from assistant.planner.errand import Errand
from assistant.planner.grammar import Step, parse
from assistant.skills.registry import Risk, all_skills
from assistant.skills.task import Task

_EXAMPLES = (
    "Without one I follow plain steps: “go to example.com”, “click Sign up”, “fill in this form”, “remember that …”."
)


async def carry_out(task: Task, address: str | None, connect: Callable[[], Awaitable[ChatModel | None]]) -> str:
    """Do the task and return its answer. Anything short of success raises an `AssistantError`."""
    if address:
        await run_step(task, Step(f"Go to {address}", "open_page", {"address": address}))
    steps = parse(task.request)
    done: list[tuple[Step, str]] = []
    try:
        for step in steps or ():
            done.append((step, str(await run_step(task, step))))
    except NotFoundError as missed:
        try:
            model = await connect()
        except ModelError:
            model = None
        if not model:
            raise missed from None
    else:
        if steps:
            return _answer(done)
        try:
            model = await connect()
        except ModelError as error:
            raise ModelError(f"That needs a model. {error.problem}", error.remedy) from error
        if not model:
            raise StepError("That needs a model, and the model is set to “none”.", _EXAMPLES)
    return await Errand(task, model, [f"{step.said}: {outcome}" for step, outcome in done]).run()


def _answer(done: list[tuple[Step, str]]) -> str:
    """What the last step came to, after anything that earlier ones found out or left undone."""
    *earlier, (_, last) = done
    telling = (
        said
        for step, said in earlier
        if all_skills()[step.skill].risk in (Risk.READS, Risk.KEEPS) or step.skill == "fill_form"
    )
    return "\n".join([*telling, last])
