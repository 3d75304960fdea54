"""Doing a request as direct steps, and reading a step again when its exact wording leads nowhere."""

import re
from collections.abc import Iterator, Sequence

from assistant.errors import StepError
from assistant.events import Notice
from assistant.language.requests.reader import Request
from assistant.language.requests.steps import Step
from assistant.planner.steps.repeats import times_of
from assistant.planner.steps.running import as_meant, run_step
from assistant.planner.understanding import by_asking, risk_of, surely_meant
from assistant.skills.recipes.update_address import old_address_hint
from assistant.skills.registry import all_skills
from assistant.task.choosing import NotFoundError
from assistant.task.policy import Risk
from assistant.task.skill import Outcome
from assistant.task.task import Task
from assistant.text import holds

_Done = list[tuple[Step, Outcome]]

_OWNER = re.compile(r"(.+)['’]s ")


class UnfinishedError(NotFoundError):
    """A step names what is not there. A model can go on from that step."""

    def __init__(self, error: NotFoundError, left: Sequence[Step]) -> None:
        super().__init__(error.problem, error.remedy)
        self.left = left


async def follow(task: Task, request: Request) -> str:
    """Raises `NotFoundError` if a step names what is not there, however it is read."""
    for step in request.steps:
        times_of(step)  # Too many rounds are refused before anything is done.
    if request.note:
        task.emit(Notice(message=request.note))
    done: _Done = []
    for steps in _runs(request.steps):
        done_before, reported_before = len(task.done_steps), len(done)
        try:
            await _run(task, steps, done)
        except NotFoundError as error:
            may_read_again = len(steps) == 1 and len(task.done_steps) == done_before and not request.intent
            other = await _read_again(task, steps[0]) if may_read_again else None
            if not other or (other.steps[0].skill == "remember" and await _is_for_the_site(task, request)):
                raise UnfinishedError(error, _left(request.steps, steps, done[reported_before:])) from None
            await _run(task, other.steps, done)
    return _answer(done) + await old_address_hint(task)


async def _is_for_the_site(task: Task, request: Request) -> bool:
    """Amid steps on a page, "set my email to …" is about a field, even if that is missing.

    So it is where a model can look for the field, and the request came with an address or names somebody on the page.
    """
    if len(request.steps) > 1:
        return True
    if not (task.browser.current and await task.parts.connection.is_ready()):
        return False
    owner = _OWNER.match(str(request.steps[0].arguments.get("field", "")))
    return bool(task.done_steps or (owner and holds((await (await task.tab()).snapshot()).text, owner[1])))


def _left(every: Sequence[Step], run: Sequence[Step], done: _Done) -> Sequence[Step]:
    """From the step that failed. Empty where the page changed how the steps were read, so that this is unclear."""
    is_clear = len(done) < len(run) and all(step is run[place] for place, (step, _) in enumerate(done))
    if not is_clear or run[len(done)].body:
        return ()
    failed = next(place for place, step in enumerate(every) if step is run[len(done)])
    return every[failed:]


async def _run(task: Task, steps: Sequence[Step], done: _Done) -> None:
    async for step in as_meant(task, steps):
        outcome = await run_step(task, step)
        if step.must_change and outcome.is_idle and not (outcome.changes and outcome.changes.requests):
            raise StepError(f"That did not work. {outcome}", "The page may want a choice first, such as a size.")
        done.append((step, outcome))


def _runs(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """One step at a time, but a click stays with the next: "Review and submit" may be one button."""
    run: list[Step] = []
    for step in steps:
        run.append(step)
        if not (step.skill == "click" and step.joint):
            yield run
            run = []
    if run:
        yield run


async def _read_again(task: Task, step: Step) -> Request | None:
    """ "Check out" is worded like a tick, and on a page without such a box it means the way to pay."""
    if task.authority.caller or risk_of(step) is Risk.READS:  # Finding nothing is an answer too.
        return None
    if other := await surely_meant(task, step.said, exactly=False):
        return other
    if await task.parts.connection.is_ready():
        return None
    if step.may_be_an_inquiry:
        raise NotFoundError("That needs a model, and there is none.", "To tick a box, say “tick” and its name.")
    return await by_asking(task, step.said, exactly=False)


def _answer(done: _Done) -> str:
    """What the last step came to, after anything that earlier ones found out, sent or left undone."""
    *earlier, (_, last) = done
    telling = []
    for step, outcome in earlier:
        skill = all_skills()[step.skill]
        if skill.risk in (Risk.READS, Risk.KEEPS) or skill.delivers:
            telling.append(str(outcome))
        elif outcome.changes and outcome.changes.outcome:
            telling.append(outcome.changes.achievement)
    return "\n".join([*telling, str(last)])
