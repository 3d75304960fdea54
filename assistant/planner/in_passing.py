"""Learning from what the user says in passing, before the task goes on with the rest."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import BaseModel, ConfigDict, Field

from assistant.errors import InputError, ModelError
from assistant.events import Blank, Notice
from assistant.language.facts.corrections import correction_in, is_retraction, owner_in
from assistant.language.facts.in_passing import Heard, as_statements, facts_in_request, is_off_the_record, told_outright
from assistant.language.facts.lasting import PROBABLE, SURE, how_lasting
from assistant.language.facts.statements import Statement, understand
from assistant.language.requests.steps import Step, parse
from assistant.memory.discussed import Discussed, as_anothers
from assistant.memory.superseding import contradicted, is_plain_change, names_another
from assistant.planner.steps.running import run_step
from assistant.skills.registry import all_skills
from assistant.task.model_calls import think
from assistant.task.remembering import confirmation, learn
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.task.skill import Risk
from assistant.task.task import Task
from assistant.text import folded, listed

_SHORTEST_QUOTATION = 3
_OFFER = Blank(name="Remember", choices=("No", "Yes"))
_OFFERING = "Remember this?"
_NOT_KEPT = "Nothing was remembered."


class Lasting(BaseModel):
    model_config = ConfigDict(extra="forbid")
    quotations: list[str] = Field(max_length=3)


async def learning_in_passing(go_on: Callable[[], Awaitable[str]], task: Task) -> str:
    """Keep the request's lasting statements and cut them from it, then go on with whatever is left."""
    means = task.means
    before = means.discussed.begin(task.request)
    if not means.conversation or means.conversation[-1][0] != before.request:
        before = Discussed()
    try:
        return await _follow_up(task, before) or await _learn_and_go_on(go_on, task, before)
    finally:
        # After anything else, "no, it's …" may be about the page.
        if task.model_calls or any(step.skill not in ("remember", "recall") for step in task.done_steps):
            means.discussed.begin("")


async def _follow_up(task: Task, before: Discussed) -> str | None:
    """Act on a message that puts right what was just said, if this is one."""
    if not before.memories or task.means.placeholders.holds_one(task.request):
        return None
    if before.are_new and len(before.memories) == 1 and is_retraction(task.request):
        return str(await run_step(task, Step("Undo", "undo", {})))
    if (owner := owner_in(task.request)) and len(before.memories) == 1 and before.memories[0].key:
        [mistaken] = before.memories
        if before.are_new:
            await task.means.memory.undo()
        fact = replace(as_anothers(mistaken, owner), corrects=None if before.are_new else mistaken.id)
        return confirmation(await learn(task, [fact], "you said"))
    if not (correction := correction_in(task.request)) or parse(task.request):
        return None
    if corrected := before.corrected(correction):
        return confirmation(await learn(task, [corrected], "you said"))
    if correction.is_explicit:
        known = listed(f"“{memory.text}”" for memory in before.memories)
        raise InputError(f"I cannot tell what to change, so I still have {known}.", "Say the whole sentence again.")
    return None


async def _learn_and_go_on(go_on: Callable[[], Awaitable[str]], task: Task, before: Discussed) -> str:
    if is_off_the_record(task.request):
        task.off_record = True
        return await go_on() if parse(task.request) else f"{_NOT_KEPT} It is not in the history either."
    if (told := told_outright(task.request)) and not parse(task.request):
        task.request = f"remember that {told}"
    heard = before.heard_in(task.request)
    if not task.means.learns:
        # The request stays whole: what it states is not in memory, and may matter to the task.
        why = "This conversation is private" if task.means.memory.private else "Learning is off"
        return await go_on() if heard.rest else f"{why}, so I have not kept that."
    if await _is_somebody_else(task, heard):
        return await go_on() if heard.rest else _NOT_KEPT
    lasting, declined = await _judged(task, heard)
    if lasting:
        heard = before.heard_in(task.request, lasting)
    is_all = declined and not before.heard_in(task.request, lasting + declined).rest
    if not heard.statements:
        return _NOT_KEPT if is_all else await go_on()
    statements = [before.mended_by(one) if heard.is_mending else one for one in heard.statements]
    changes = await learn(task, statements, "you said")
    if is_all:
        return f"{confirmation(changes)}\nNothing was kept of the rest."
    if not heard.rest:
        return "Noted." if any(changes) else "I knew that already."
    task.answers += [statement.text for statement in statements]
    task.just_said = [change.memory for change in changes]
    task.request = heard.rest
    answer = await go_on()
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
    known = contradicted(doubted, await task.means.memory.all())
    is_a_stranger = any(names_another(one, known) for one in doubted if one.kind == "name")
    if not known or not (is_a_stranger or (heard.rest and not parse(heard.rest))):
        return False
    question = f"These may be somebody else's words, since I have {_quoted([one.text for one in known])}. {_OFFERING}"
    if await _agrees(task, question, [one.text for one in heard.statements]):
        return False
    task.not_to_learn += heard.claims
    task.emit(Notice(message=f"{_NOT_KEPT} To change a detail, say “remember that …”."))
    return True


async def _judged(task: Task, heard: Heard) -> tuple[list[str], list[str]]:
    """The claims that are to be kept, and those that were offered and declined."""
    if not heard.claims or parse(heard.rest):
        return [], []
    try:
        scores = await asyncio.to_thread(how_lasting, heard.claims, task.means.embedder)
    except ModelError:  # Without the embedding model, only the plain statements are learned.
        return [], []
    claims = [claim for claim in heard.claims if as_statements(claim)]
    sure = [claim for claim in claims if scores[claim] >= SURE]
    probable = [claim for claim in claims if PROBABLE <= scores[claim] < SURE]
    if not probable or not task.means.ask:
        return sure, []
    if await _agrees(task, _OFFERING, probable):
        return sure + probable, []
    task.not_to_learn += probable
    return sure, probable


async def _agrees(task: Task, question: str, texts: Sequence[str]) -> bool:
    answers = await task.ask(f"{question} {_quoted(texts)}", _OFFER)
    return answers.get(_OFFER.name, "").lower() == "yes"


def _quoted(texts: Sequence[str]) -> str:
    return listed(f"“{text}”" for text in texts)


async def learn_with_model(task: Task) -> None:
    """For a request that needs the model anyway. It costs a call only where a statement was left unclear."""
    unclear = [claim for claim in facts_in_request(task.request).unclear if claim not in task.not_to_learn]
    if not (task.means.learns and unclear) or task.off_record:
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
