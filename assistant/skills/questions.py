"""Answering a question by quoting the page."""

import asyncio
import threading
from contextlib import suppress
from weakref import WeakKeyDictionary

from assistant.browser.passages import Judge, best_passages, passages_of
from assistant.errors import ModelError
from assistant.models.reranker import Reranker
from assistant.skills.picking import NotFoundError
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.task import Task
from assistant.text import clipped

# Long enough for `assistant run` to have ended without paying for a model that it will never use.
_WARMING_DELAY_S = 3
_warm: WeakKeyDictionary[Reranker, threading.Event] = WeakKeyDictionary()


@skill(risk=Risk.READS, cues="what who when where which why how whether answer question explain learn")
async def ask_page(task: Task, question: str) -> Outcome:
    """Quote the passages that answer a question, from anywhere on a long page."""
    snapshot, means = await (await task.tab()).snapshot(), task.means
    passages = passages_of(snapshot.lines)
    best = await asyncio.to_thread(best_passages, question, passages, means.embedder, _judge_if_warm(means.reranker))
    _warm_up(means.reranker)
    if not best:
        raise NotFoundError(
            f"Nothing on this page seems to answer “{clipped(question, 100)}”.",
            "Try other words, or “search the web for …”.",
        )
    quotes = (f"“{each.text}”" + (f" (under “{clipped(each.heading, 40)}”)" if each.heading else "") for each in best)
    return Outcome("\n\n".join([f"From {clipped(snapshot.address, 200)}:", *quotes]))


def _judge_if_warm(reranker: Reranker) -> Judge | None:
    """The reranker takes many seconds to load, and no question waits for that."""
    return reranker.score if reranker in _warm and _warm[reranker].is_set() else None


def _warm_up(reranker: Reranker) -> None:
    if reranker in _warm or not reranker.available:
        return
    warm = _warm[reranker] = threading.Event()

    def load() -> None:
        with suppress(ModelError):  # Questions do without it, and `assistant doctor` says what is wrong.
            reranker.score("warm", ["up"])
            warm.set()

    loader = threading.Timer(_WARMING_DELAY_S, load)
    loader.daemon = True
    loader.start()
