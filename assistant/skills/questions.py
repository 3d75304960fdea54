"""Answering a question by quoting the page."""

import asyncio

from assistant.browser.passages import best_passages, passages_of
from assistant.skills.picking import NotFoundError
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.task import Task
from assistant.text import clipped


@skill(risk=Risk.READS, cues="what who when where which why how whether answer question explain learn")
async def ask_page(task: Task, question: str) -> Outcome:
    """Quote the passages that answer a question, from anywhere on a long page."""
    snapshot, means = await (await task.tab()).snapshot(), task.means
    passages = passages_of(snapshot.lines)
    best = await asyncio.to_thread(
        means.reranker.if_warm, lambda judge: best_passages(question, passages, means.embedder, judge)
    )
    means.reranker.warm_up()
    if not best:
        raise NotFoundError(
            f"Nothing on this page seems to answer “{clipped(question, 100)}”.",
            "Try other words, or “search the web for …”.",
        )
    quotes = (f"“{each.text}”" + (f" (under “{clipped(each.heading, 40)}”)" if each.heading else "") for each in best)
    return Outcome("\n\n".join([f"From {clipped(snapshot.address, 200)}:", *quotes]))
