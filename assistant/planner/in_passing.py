"""Learning from what the user says in passing, before the task goes on with the rest."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, ConfigDict, Field

from assistant.errors import ModelError
from assistant.language.facts.in_passing import Heard, Settled, as_statements, is_off_the_record, told_outright
from assistant.language.facts.lasting import POSSIBLE, PROBABLE, SURE, how_lasting
from assistant.language.facts.proper_names import names_given
from assistant.language.facts.questions import asked_in_full
from assistant.language.requests.steps import parse
from assistant.memory.discussed import Discussed
from assistant.planner.doubts import NOT_KEPT, is_somebody_else, offer, without_remarks
from assistant.planner.follow_ups import follow_up
from assistant.planner.life_changes import life_changes
from assistant.skills.registry import all_skills
from assistant.task.model_calls import think
from assistant.task.policy import Risk
from assistant.task.remembering import confirmation, learn
from assistant.task.task import Task
from assistant.text import folded

_SHORTEST_QUOTATION = 3


class Lasting(BaseModel):
    model_config = ConfigDict(extra="forbid")
    quotations: list[str] = Field(max_length=3)


async def learning_in_passing(go_on: Callable[[Task], Awaitable[str]], task: Task) -> str:
    """Keep the request's lasting statements and cut them from it, then go on with whatever is left."""
    exchanges = task.conversation.exchanges
    before = task.conversation.discussed.begin(task.request)
    if not exchanges or exchanges[-1][0] != before.request:
        before = Discussed()
    return await follow_up(task, before) or await _learn_and_go_on(partial(_going_on, go_on), task, before)


async def _going_on(go_on: Callable[[Task], Awaitable[str]], task: Task) -> str:
    try:
        return await go_on(task)
    finally:
        # After anything else, "no, it's …" may be about the page.
        if task.usage.model_calls or any(step.skill not in ("remember", "recall") for step in task.done_steps):
            task.conversation.discussed.begin("")


async def _learn_and_go_on(go_on: Callable[[Task], Awaitable[str]], task: Task, before: Discussed) -> str:
    if is_off_the_record(task.request):
        task.notes.off_record = True
        return await go_on(task) if parse(task.request) else f"{NOT_KEPT} It is not in the history either."
    if (told := told_outright(task.request)) and not parse(task.request):
        task = task.reworded(f"remember that {told}")
    if before.memories or before.unknown:
        task = task.reworded(asked_in_full(task.request, before.person))
    hear = partial(before.heard_in, task.request, beside_a_page=bool(task.browser.current))
    heard = hear({})
    if not task.parts.learns:
        # The request stays whole: what it states is not in memory, and may matter to the task.
        why = "This conversation is private" if task.parts.memory.private else "Learning is off"
        return await go_on(task) if heard.rest else f"{why}, so I have not kept that."
    if await is_somebody_else(task, heard):
        return await go_on(task) if heard.rest else NOT_KEPT
    news = await life_changes(task, heard)
    if news:
        heard = hear(news)
    lasting, declined = await _judged(task, heard)
    if lasting:
        heard = hear({**lasting, **news})
    is_left_out = declined or (news and not any(news.values()))
    is_all = is_left_out and not hear({**declined, **lasting, **news}).rest
    statements = [before.mended_by(one) if heard.is_mending else one for one in heard.statements]
    if statements and not heard.is_mending:
        statements = await without_remarks(task, statements)
    if not statements:
        return NOT_KEPT if is_all or heard.is_all_read else await go_on(task)
    changes = await learn(task, statements, "you said")
    if is_all:
        return f"{confirmation(changes)}\nNothing was kept of the rest."
    if not heard.rest:
        return "Noted." if any(changes) else "I knew that already."
    task.answers.extend(statement.text for statement in statements)
    task.notes.just_said = [change.memory for change in changes]
    task = task.reworded(heard.rest)
    answer = await go_on(task)
    # An answer that confirms one fact would seem to have missed the others.
    confirms = any(all_skills()[done_step.skill].risk is Risk.KEEPS for done_step in task.done_steps)
    return f"{confirmation(changes)}\n{answer}" if confirms else answer


async def _judged(task: Task, heard: Heard) -> tuple[Settled, Settled]:
    """The claims that are to be kept, and those that were offered and declined."""
    claims = {claim: statements for claim in heard.claims if (statements := as_statements(claim))}
    if not claims or parse(heard.rest):
        return {}, {}
    try:
        scores = await asyncio.to_thread(how_lasting, list(claims), task.parts.embedder)
    except ModelError:  # Without the embedding model, only a chat model can tell.
        scores = dict.fromkeys(claims, POSSIBLE)
    else:
        names = await asyncio.to_thread(names_given, list(claims), task.parts.embedder)
        claims |= names
        scores |= dict.fromkeys(names, SURE)
    placed = dict(zip(claims, await task.parts.memory.replacing([one[0] for one in claims.values()]), strict=True))
    sure = [claim for claim in claims if scores[claim] >= SURE or placed[claim].replaces]
    probable = [claim for claim in claims if claim not in sure and scores[claim] >= PROBABLE]
    possible = [claim for claim in heard.unclear if claim in claims and POSSIBLE <= scores[claim] < PROBABLE]
    sure += await picked_by_model(task, [claim for claim in probable + possible if claim not in sure])
    probable = [claim for claim in probable if claim not in sure]
    if not probable or not task.authority.ask:
        probable = []
    elif await offer(task, probable):
        sure, probable = sure + probable, []
    return {claim: claims[claim] for claim in sure}, {claim: claims[claim] for claim in probable}


async def picked_by_model(task: Task, claims: list[str]) -> list[str]:
    """One question about the claims that are in doubt. Whatever the reply, only the user's own clauses come back."""
    if claims and await task.parts.connection.is_ready():
        with suppress(ModelError):  # A task that needs the model will report one that does not work.
            reply = await think(task, "learn", "\n".join(claims), Lasting)
            return list(filter(None, (_as_said(quotation, claims) for quotation in reply.quotations)))
    return []


def _as_said(quotation: str, clauses: list[str]) -> str | None:
    """The clause that a quotation begins. It is kept whole, since "I eat meat" is not "I eat meat only on Sundays"."""
    quoted = folded(quotation)
    if len(quoted.split()) < _SHORTEST_QUOTATION:
        return next((clause for clause in clauses if folded(clause) == quoted), None)
    return next((clause for clause in clauses if f"{folded(clause)} ".startswith(f"{quoted} ")), None)
