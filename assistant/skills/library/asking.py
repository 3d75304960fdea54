"""Answering by quoting the library."""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime

from assistant.browser.passages import best_passages
from assistant.errors import StepError
from assistant.language.facts.questions import asked_for
from assistant.library.cutting import excerpts_of
from assistant.library.finding import Quotation, find, near_the_best
from assistant.library.naming import called
from assistant.library.shelves import Item
from assistant.memory.documents import Document
from assistant.reading.files import read
from assistant.skills.library.listing import HOW_TO_SAVE, on_shelves, saved_items
from assistant.task.policy import OnlyUser, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import clipped, listed

_MOST_FOUND = 3
_MOST_NAMED = 3


@skill(risk=Risk.READS, cues="", who=OnlyUser("search their library"))
async def search_library(task: Task, query: str) -> Outcome:
    """Quote the saved passages that best fit some words or a question. It needs no browser and no network."""
    if not (items := await saved_items(task)):
        raise StepError("Nothing is saved in your library yet.", HOW_TO_SAVE)
    found = await look_in(task, items, query, searching=True)
    # A title's words may be nowhere in the text.
    titled = [item for item in called(query, items) if item not in {one.item for one in found}][:_MOST_FOUND]
    found += await on_shelves(task, lambda shelves: [Quotation(item, shelves.opening(item)) for item in titled])
    if not found:
        raise _nothing(query, [])
    return quoted(found[:_MOST_FOUND])


async def answer_from_document(task: Task, document: Document, topic: str) -> Outcome:
    """A named document is read afresh, and nothing of it is put in the library."""
    reading = await asyncio.to_thread(read, document.path)
    excerpts = await asyncio.to_thread(excerpts_of, reading, task.parts.placeholders.scrub)
    kept = datetime.fromtimestamp(document.path.stat().st_mtime, UTC)
    item = Item(0, f"Your {document.title}", document.path.name, kept)
    if not (best := await asyncio.to_thread(best_passages, topic, excerpts, task.parts.embedder, None)):
        raise _nothing(topic, [item])
    return Outcome(str(Quotation(item, best[0])))


async def answer_from(task: Task, items: Sequence[Item], topic: str) -> Outcome:
    if not (found := await look_in(task, items, topic, searching=True)):
        raise _nothing(topic, items)
    return quoted(near_the_best(found))


async def look_in(task: Task, items: Sequence[Item], question: str, *, searching: bool = False) -> list[Quotation]:
    if not items:
        return []
    parts = task.parts
    found = await on_shelves(
        task,
        lambda shelves: parts.reranker.if_warm(
            lambda judge: find(shelves, question, items, parts.embedder, judge, searching=searching)
        ),
    )
    parts.reranker.warm_up()
    return found


async def saved_answer(task: Task, question: str) -> Outcome | None:
    """For a question that memory could not answer. A model gets none, as it might put the words into a form."""
    if task.authority.is_delegated or asked_for(question).kind:  # A saved page's phone number is not "my phone number".
        return None
    found = await look_in(task, await saved_items(task), question)
    return quoted(near_the_best(found)) if found else None


def quoted(quotations: Sequence[Quotation]) -> Outcome:
    return Outcome("\n\n".join(map(str, quotations)))


def _nothing(topic: str, items: Sequence[Item]) -> StepError:
    where = f" in {listed((f'“{item.title}”' for item in items), 'or')}" if 0 < len(items) <= _MOST_NAMED else ""
    return StepError(
        f"Nothing saved{where} says anything that I can match to “{clipped(topic, 100)}”.", "Try other words."
    )
