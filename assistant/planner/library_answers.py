"""When a plain question is answered from the library, and when it is left to the open page or to a model."""

import asyncio
import re
from collections.abc import Sequence

from assistant.browser.failures import is_an_error_page
from assistant.browser.passages import best_passages, passages_of
from assistant.browser.relevance import similarities
from assistant.errors import AssistantError, ModelError, StepError
from assistant.language.requests.wants import is_question
from assistant.library.finding import SURE_FIT, Quotation, near_the_best
from assistant.library.naming import called, meant_by, pointed
from assistant.memory.documents import Documents
from assistant.planner.steps.running import reported
from assistant.skills.library.asking import answer_from, answer_from_document, look_in, quoted
from assistant.skills.library.listing import HOW_TO_SAVE, saved_items
from assistant.task.skill import Outcome
from assistant.task.task import Task

_STEP = "Look in your library"
_ABOUT_THE_PAGE = re.compile(r"\b(?:this|the|that) (?:page|site|website|tab|form)\b|\bthis article\b|\bhere\b", re.I)
_WANTS_THE_LATEST = re.compile(r"https?://|\b(?:web|online|today|tonight|tomorrow|now|current(?:ly)?|latest)\b", re.I)
_A_FAVOUR = re.compile(r"\W*(?:please|(?:can|could|would|will) you)\b", re.I)
_CLEARLY_CLOSER = 0.05


async def from_named_reading(task: Task) -> str | None:
    """The answer to "what does my lease say about pets?", if a lease is saved."""
    if not (asked := pointed(task.request)):
        return None
    items, embedder = await saved_items(task), task.parts.embedder
    named = called(asked.name, items)
    if not named and asked.is_own:
        if kept := Documents(task.parts.profile.documents).named(asked.name):
            return str(await reported(task, f"Read your {kept.title}", answer_from_document(task, kept, asked.topic)))
        # "The BBC" must be there by name, but "my lease" may be called "Tenancy agreement".
        named = await asyncio.to_thread(meant_by, asked.name, items, embedder)
    return str(await reported(task, _STEP, answer_from(task, named, asked.topic))) if named else None


async def from_library(task: Task, *, only_if_sure: bool = False) -> str | None:
    """The saved answer to a question, unless the open page has as good a one."""
    request = task.request
    if not _is_asking(request) or pointed(request) or _ABOUT_THE_PAGE.search(request):
        return None
    if only_if_sure and _WANTS_THE_LATEST.search(request):
        return None
    found = await look_in(task, await saved_items(task), request)
    if not found or (only_if_sure and found[0].fit < SURE_FIT) or await _page_answers_too(task, found[0]):
        return None
    return str(await reported(task, _STEP, _told(found)))


async def nothing_saved(task: Task, otherwise: AssistantError) -> AssistantError:
    """What to say of a request that had only the library to turn to."""
    items, asked = await saved_items(task), pointed(task.request)
    if asked and asked.is_own:
        if items:
            return StepError(f"Nothing in your library is called “{asked.name}”.", "Say “list my library”.")
        return StepError("Nothing is saved in your library yet.", HOW_TO_SAVE)
    if items and _is_asking(task.request):
        if isinstance(otherwise, ModelError):
            return ModelError(f"Nothing saved says. {otherwise.problem}", otherwise.remedy)
        return StepError("Nothing saved says, and there is no model to ask.", "Try other words, or open a page on it.")
    return otherwise


def _is_asking(request: str) -> bool:
    """ "Am I covered?" is a question. "Can you book it?" is not."""
    return is_question(request) or (request.rstrip().endswith("?") and not _A_FAVOUR.match(request))


async def _told(found: Sequence[Quotation]) -> Outcome:
    return quoted(near_the_best(found))


async def _page_answers_too(task: Task, saved: Quotation) -> bool:
    tab, embedder = task.browser.current, task.parts.embedder
    if not tab or is_an_error_page(tab.page.url):
        return False
    passages = passages_of((await tab.snapshot()).lines)
    best = await asyncio.to_thread(best_passages, task.request, passages, embedder, None)
    if not (best and embedder.available):
        return bool(best)
    likeness = await asyncio.to_thread(similarities, task.request, list(map(str, best)), range(len(best)), embedder)
    return max(likeness.values()) > saved.likeness - _CLEARLY_CLOSER
