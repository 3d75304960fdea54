"""Messages that mean something only after what was just told to memory, or asked of it."""

from dataclasses import replace

from assistant.errors import InputError
from assistant.events import Blank
from assistant.language.facts import corrections
from assistant.language.facts.endings import ending_in
from assistant.language.facts.in_passing import facts_in_request
from assistant.language.facts.own_words import without_opening
from assistant.language.facts.statements import Statement
from assistant.language.requests.steps import Step, parse
from assistant.memory.discussed import Discussed, as_anothers, relabelled
from assistant.planner.steps.running import run_step
from assistant.task.remembering import confirmation, learn
from assistant.task.task import Task
from assistant.text import holds, listed, words

_BETTER = Blank(name="Value")


async def follow_up(task: Task, before: Discussed) -> str | None:
    """None unless the request is such a message."""
    if task.parts.placeholders.holds_one(task.request):
        return None
    if (key := corrections.key_objected_to(task.request)) and (before.memories or not task.browser.current):
        before = Discussed(memories=await task.parts.memory.recall(f"What is my {key}?"))
    if before.unknown:
        return await _fill_the_gap(task, before.unknown)
    if not before.memories:
        return None
    for act in (_take_back, _reassign, _add_to, _end, _correct, _withdraw):
        if answer := await act(task, before):
            return answer
    return None


async def _fill_the_gap(task: Task, key: str) -> str | None:
    if not (value := corrections.value_in(task.request)) or parse(task.request):
        return None
    heard = facts_in_request(f"my {key} is {value}")
    return await _keep(task, *heard.statements) if heard.statements and not heard.rest else None


async def _take_back(task: Task, before: Discussed) -> str | None:
    is_to_forget = corrections.asks_to_forget_it(task.request)
    # Forgetting would also erase the value that the new one has replaced.
    is_to_undo = corrections.is_retraction(task.request) or (is_to_forget and before.have_replaced)
    if is_to_undo and before.are_new and len(before.memories) == 1:
        return str(await run_step(task, Step("Undo", "undo", {})))
    if is_to_forget:
        ids = " ".join(memory.id for memory in before.memories)
        return str(await run_step(task, Step("Forget that", "forget", {"what": ids})))
    return None


async def _reassign(task: Task, before: Discussed) -> str | None:
    """ "That's my wife's birthday", or "that's my work number"."""
    mistaken, *others = before.memories
    if others or not mistaken.key:
        return None
    if owner := corrections.owner_in(task.request):
        fact = as_anothers(mistaken, owner)
    elif mistaken.kind and not mistaken.person and (label := corrections.label_in(task.request)):
        fact = relabelled(mistaken, label)
    else:
        return None
    if before.are_new:
        await task.parts.memory.undo()
        return await _keep(task, fact)
    return await _keep(task, replace(fact, replaces=(mistaken.id,)))


async def _add_to(task: Task, before: Discussed) -> str | None:
    thing = corrections.addition_in(task.request)
    if thing and not parse(thing) and (statement := before.added(thing)):
        return await _keep(task, statement)
    return None


async def _end(task: Task, before: Discussed) -> str | None:
    """ "I sold it", or "I don't work there any more"."""
    said = without_opening(task.request)
    if not (ending := ending_in(said)) or len(before.memories) > 1 or not words(ending.thing):
        return None
    [memory], (*verb, thing) = before.memories, words(ending.thing)
    if thing == "it" and ending.is_owned:
        fits = bool(memory.key) and not memory.kind
    else:
        fits = thing in ("it", "there") and bool(verb) and holds(memory.text, " ".join(verb))
        fits |= (verb, memory.kind) == (["work"], "organization")
    text = f"{said} ({memory.key})" if memory.key else said
    return await _keep(task, Statement(text, replaces=(memory.id,))) if fits else None


async def _correct(task: Task, before: Discussed) -> str | None:
    correction = corrections.correction_in(task.request)
    corrected = before.corrected(correction) if correction else None
    if not corrected and len(before.memories) == 1 and not facts_in_request(task.request).statements:
        [memory] = before.memories
        by_shape = corrections.replacement_in(task.request, memory.key or "", memory.value or "")
        corrected = before.corrected(by_shape) if by_shape else None
    if parse(task.request) and (task.browser.current or not corrected):  # "Change it to blue" may be about the page.
        return None
    if corrected:
        return await _keep(task, corrected)
    if correction and correction.is_explicit:
        known = listed(f"“{memory.text}”" for memory in before.memories)
        raise InputError(f"I cannot tell what to change, so I still have {known}.", "Say the whole sentence again.")
    return None


async def _withdraw(task: Task, before: Discussed) -> str | None:
    """A value that the user calls wrong must not go on filling forms, though they give no better one."""
    [memory, *others] = before.memories
    if others or parse(task.request) or not corrections.is_objection(task.request, memory.key or ""):
        return None
    if facts_in_request(task.request).statements:
        return None
    answers = await task.ask(f"What should your {memory.key} be?", _BETTER) if memory.key else {}
    if (better := answers.get(_BETTER.name)) and (corrected := before.corrected(corrections.Correction(better))):
        return await _keep(task, corrected)
    step = Step("Undo", "undo", {}) if before.are_new else Step("Forget that", "forget", {"what": memory.id})
    return str(await run_step(task, step))


async def _keep(task: Task, *statements: Statement) -> str:
    return confirmation(await learn(task, statements, "you said"))
