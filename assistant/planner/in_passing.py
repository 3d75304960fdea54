"""Learning from what the user says in passing, before the task goes on with the rest."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from pydantic import BaseModel, ConfigDict, Field

from assistant.errors import InputError, ModelError
from assistant.language.facts.in_passing import facts_in_request
from assistant.language.facts.statements import Statement, understand
from assistant.skills.registry import all_skills
from assistant.task.model_calls import think
from assistant.task.remembering import confirmation, learn
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.task.skill import Risk
from assistant.task.task import Task
from assistant.text import folded

_SHORTEST_QUOTATION = 3


class Lasting(BaseModel):
    model_config = ConfigDict(extra="forbid")
    quotations: list[str] = Field(max_length=3)


async def learning_in_passing(go_on: Callable[[], Awaitable[str]], task: Task) -> str:
    """Keep the request's lasting statements and cut them from it, then go on with whatever is left."""
    heard = facts_in_request(task.request)
    if not heard.statements:
        return await go_on()
    if not task.means.learns:
        # The request stays whole: what it states is not in memory, and may matter to the task.
        why = "This conversation is private" if task.means.memory.private else "Learning is off"
        return await go_on() if heard.rest else f"{why}, so I have not kept that."
    changes = await learn(task, heard.statements, "you said")
    if not heard.rest:
        return "Noted." if any(changes) else "I knew that already."
    task.answers += [statement.text for statement in heard.statements]
    task.just_said = [change.memory for change in changes]
    task.request = heard.rest
    answer = await go_on()
    # An answer that confirms one fact would seem to have missed the others.
    confirms = any(all_skills()[done_step.skill].risk is Risk.KEEPS for done_step in task.done_steps)
    return f"{confirmation(changes)}\n{answer}" if confirms else answer


async def learn_with_model(task: Task) -> None:
    """For a request that needs the model anyway. It costs a call only where a statement was left unclear."""
    if not (task.means.learns and (unclear := facts_in_request(task.request).unclear)):
        return
    with suppress(ModelError):  # The task itself will report a model that does not work.
        for quotation in (await think(task, "learn", "\n".join(unclear), Lasting)).quotations:
            if said := _as_said(quotation, unclear):
                with suppress(InputError):
                    # A model's judgement never replaces a name or an address: it is kept as words beside them.
                    statements = [Statement(one.text) if one.key else one for one in understand(said)]
                    await learn(task, statements, "you said, picked out by the model")


def _as_said(quotation: str, clauses: list[str]) -> str | None:
    """The clause that a quotation begins. It is kept whole, since "I eat meat" is not "I eat meat only on Sundays"."""
    quoted = folded(quotation)
    if len(quoted.split()) < _SHORTEST_QUOTATION:
        return None
    fitting = (clause for clause in clauses if f"{folded(clause)} ".startswith(f"{quoted} "))
    return next((clause for clause in fitting if not PLACEHOLDER.search(clause)), None)
