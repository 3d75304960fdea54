"""Settling what a loosely worded request means: by the reader, by one question to the model, or by asking the user."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from assistant.errors import ModelError, StepError, StoreError
from assistant.events import Notice
from assistant.language.requests.matching import LIKELY
from assistant.language.requests.reader import Reader, Request
from assistant.language.requests.steps import Step, parse
from assistant.language.requests.wants import is_question
from assistant.planner.one_of import one_of
from assistant.planner.scenes import scene_of
from assistant.skills.registry import all_skills
from assistant.store.phrasings import learn_phrasing, read_phrasings
from assistant.task.policy import Risk
from assistant.task.task import Task
from assistant.text import folded, listed

_YES, _NO = "Yes", "No"


async def surely_meant(task: Task, text: str, *, exactly: bool = True) -> Request | None:
    """What the text means beyond doubt, on the page as it is now, whether or not there is a model."""
    reader = Reader(await scene_of(task, has_model=True), _learned(task))
    found = await asyncio.to_thread(reader.read, text, exactly=exactly)
    return found[0] if found and found[0].is_sure else None


async def asks_for_a_summary(task: Task) -> bool:
    """Of the open page, in any of the ways that the reader knows."""
    reader = Reader(await scene_of(task, has_model=False), {})
    found = await asyncio.to_thread(reader.read, task.request)
    return bool(found) and found[0].is_sure and found[0].intent == "sum_up"


async def may_be_for_the_page(task: Task, text: str) -> Request | None:
    """Beside a list of sizes, "I take a large" may be a step and no fact. In doubt, the user is asked which."""
    reader = Reader(await scene_of(task, has_model=False), _learned(task))
    found = await asyncio.to_thread(reader.read, text)
    found = [one for one in found if all(step.skill not in ("remember", "recall") for step in one.steps)]
    if not found or found[0].is_sure:
        return found[0] if found else None
    return None if task.parts.placeholders.holds_one(text) else await _confirmed(task, found)


async def by_asking(task: Task, text: str, *, exactly: bool = True) -> Request | None:
    """The guess that the model or the user confirms. None leaves the request to the rungs above."""
    if task.parts.placeholders.holds_one(text):  # A secret is not said back.
        return None
    has_model, learned = await task.parts.connection.is_ready(), {}
    with suppress(StoreError):  # `surely_meant` has reported it.
        learned = read_phrasings(task.parts.profile.phrasings)
    reader = Reader(await scene_of(task, has_model=has_model), learned)
    guesses = await asyncio.to_thread(reader.read, text, exactly=exactly)
    if exactly and not guesses:
        with suppress(ModelError):  # Without the embedder there are no guesses, and the rest still works.
            guesses = await asyncio.to_thread(reader.guess, text, task.parts.embedder)
    if not exactly or parse(text):  # It has been tried in just these words.
        guesses = [guess for guess in guesses if folded(guess.wording) not in (folded(text), folded(task.request))]
    if not guesses:
        return None
    if has_model:
        picked = await _picked_by_model(task, text, [guess for guess in guesses if guess.likeness >= LIKELY])
        if picked and any(risk_of(step) is Risk.KEEPS for step in picked.steps):
            return await _confirmed(task, [picked])  # No review stands between a model's pick and the memory.
        return picked
    if guesses[0].is_sure:
        return guesses[0]
    return None if is_question(text) else await _confirmed(task, guesses)


def risk_of(step: Step) -> Risk | None:
    """None for a step such as "open", whose skill is settled only once the page is seen."""
    skill = all_skills().get(step.skill)
    return skill.risk if skill else None


async def _picked_by_model(task: Task, text: str, guesses: Sequence[Request]) -> Request | None:
    if not guesses:
        return None
    question = f"Request: {text}\nWhich step does exactly that, no more and no less?"
    picked = await one_of(task, question, [guess.wording for guess in guesses])
    return None if picked is None else guesses[picked]


async def _confirmed(task: Task, guesses: Sequence[Request]) -> Request | None:
    """Enter takes the first choice. With no answer, the question is the task's answer."""
    question = f"Did you mean {listed((f'“{_plain(guess)}”' for guess in guesses), 'or')}?"
    choices = {_YES: guesses[0]} if len(guesses) == 1 else {_plain(guess): guess for guess in guesses}
    answer = await task.choose(question, *choices, _NO)
    if answer == _NO:
        return None
    if answer not in choices:
        raise StepError(question, "Nothing was done. If so, say it that way.")
    chosen = choices[answer]
    if chosen.phrasing and task.parts.learns:
        try:
            await asyncio.to_thread(learn_phrasing, task.parts.profile.phrasings, chosen.phrasing, chosen.intent)
        except StoreError as error:
            task.emit(Notice(message=f"That wording was not learned. {error}"))
    return chosen


def _plain(request: Request) -> str:
    """In words that can be typed. Quotation marks stay only where they are needed."""
    bare = request.wording.replace("“", "").replace("”", "")
    return bare if parse(bare) else request.wording.replace("“", '"').replace("”", '"')


def _learned(task: Task) -> dict[str, str]:
    try:
        return read_phrasings(task.parts.profile.phrasings)
    except StoreError as error:
        task.emit(Notice(message=f"Your own wordings are passed over. {error}"))
        return {}
