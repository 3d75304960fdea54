"""Learning from what the user says in passing, before the task goes on with the rest."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, ConfigDict, Field

from assistant.errors import ModelError
from assistant.events import Blank, Notice
from assistant.language.facts.in_passing import Heard, as_statements, is_off_the_record, told_outright, with_my
from assistant.language.facts.lasting import POSSIBLE, PROBABLE, SURE, how_lasting
from assistant.language.facts.own_words import is_first_person
from assistant.language.facts.questions import asked_in_full
from assistant.language.requests.steps import parse
from assistant.memory.discussed import Discussed
from assistant.memory.superseding import contradicted, is_plain_change, names_another
from assistant.planner.follow_ups import follow_up
from assistant.skills.registry import all_skills
from assistant.task.model_calls import think
from assistant.task.policy import Risk
from assistant.task.remembering import confirmation, learn
from assistant.task.task import Task
from assistant.text import folded, listed

_SHORTEST_QUOTATION = 3
_OFFER = Blank(name="Remember", choices=("No", "Yes"))
_OFFERING = "Remember this?"
_NOT_KEPT = "Nothing was remembered."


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
        return await go_on(task) if parse(task.request) else f"{_NOT_KEPT} It is not in the history either."
    if (told := told_outright(task.request)) and not parse(task.request):
        task = task.reworded(f"remember that {told}")
    if before.memories or before.unknown:
        task = task.reworded(asked_in_full(task.request, before.person))
    if not task.browser.current:  # On a page, "email is …" may be meant for its form.
        task = task.reworded(with_my(task.request))
    heard = before.heard_in(task.request)
    if not task.parts.learns:
        # The request stays whole: what it states is not in memory, and may matter to the task.
        why = "This conversation is private" if task.parts.memory.private else "Learning is off"
        return await go_on(task) if heard.rest else f"{why}, so I have not kept that."
    if await _is_somebody_else(task, heard):
        return await go_on(task) if heard.rest else _NOT_KEPT
    lasting, declined = await _judged(task, heard)
    if lasting:
        heard = before.heard_in(task.request, lasting)
    is_all = declined and not before.heard_in(task.request, lasting + declined).rest
    if not heard.statements:
        return _NOT_KEPT if is_all else await go_on(task)
    statements = [before.mended_by(one) if heard.is_mending else one for one in heard.statements]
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


async def _is_somebody_else(task: Task, heard: Heard) -> bool:
    """Pasted words read just like the user's own. Two signs are worth a question: another name, and a known detail
    that is contradicted amid text that is not understood.
    """
    doubted = [one for one in heard.statements if one.kind and not one.person and not is_plain_change(one)]
    is_all_said = len(heard.statements) == 1 and not heard.rest and heard.statements[0].text.lower().startswith("my ")
    if heard.is_mending or is_all_said or not doubted:
        return False
    known = contradicted(doubted, await task.parts.memory.all())
    is_a_stranger = any(names_another(one, known) for one in doubted if one.kind == "name")
    is_a_card = "\n" not in task.request and not any(
        is_first_person(one.text) or one.kind == "nickname" for one in doubted
    )
    if not known or not (is_a_stranger or is_a_card or (heard.rest and not parse(heard.rest))):
        return False
    question = f"These may be somebody else's words, since I have {_quoted([one.text for one in known])}. {_OFFERING}"
    if await _agrees(task, question, [one.text for one in heard.statements]):
        return False
    task.emit(Notice(message=f"{_NOT_KEPT} To change a detail, say “remember that …”."))
    return True


async def _judged(task: Task, heard: Heard) -> tuple[list[str], list[str]]:
    """The claims that are to be kept, and those that were offered and declined."""
    claims = {claim: statements[0] for claim in heard.claims if (statements := as_statements(claim))}
    if not claims or parse(heard.rest):
        return [], []
    try:
        scores = await asyncio.to_thread(how_lasting, list(claims), task.parts.embedder)
    except ModelError:  # Without the embedding model, only a chat model can tell.
        scores = dict.fromkeys(claims, POSSIBLE)
    placed = dict(zip(claims, await task.parts.memory.replacing(list(claims.values())), strict=True))
    sure = [claim for claim in claims if scores[claim] >= SURE or placed[claim].replaces]
    probable = [claim for claim in claims if claim not in sure and scores[claim] >= PROBABLE]
    possible = [claim for claim in heard.unclear if claim in claims and POSSIBLE <= scores[claim] < PROBABLE]
    sure += await picked_by_model(task, [claim for claim in probable + possible if claim not in sure])
    probable = [claim for claim in probable if claim not in sure]
    if not probable or not task.authority.ask:
        return sure, []
    return (sure + probable, []) if await _agrees(task, _OFFERING, probable) else (sure, probable)


async def _agrees(task: Task, question: str, texts: Sequence[str]) -> bool:
    answers = await task.ask(f"{question} {_quoted(texts)}", _OFFER)
    return answers.get(_OFFER.name, "").lower() == "yes"


def _quoted(texts: Sequence[str]) -> str:
    return listed(f"“{text}”" for text in texts)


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
