"""News of a change that no exact wording gives. If it is only probable, what is known stays until the user says so."""

import asyncio
from collections.abc import Sequence

from assistant.errors import ModelError
from assistant.language.facts.in_passing import Heard, Settled
from assistant.language.facts.news import News, news_in
from assistant.language.facts.statements import Statement, understand
from assistant.language.requests.steps import parse
from assistant.memory import Memory
from assistant.memory.superseding import contradicted
from assistant.planner.doubts import offer, quoted
from assistant.task.task import Task


async def life_changes(task: Task, heard: Heard) -> Settled:
    """The clauses that tell the news, each with what it comes to. An offer with no answer leaves them with nothing."""
    if not heard.loose or parse(heard.rest) or any(one.kind for one in heard.statements):
        return {}
    facts = [one for one in await task.parts.memory.all() if one.key]
    try:
        news = await asyncio.to_thread(news_in, ", ".join(heard.loose), _values(facts), task.parts.embedder)
    except ModelError:
        return {}
    if not news:
        return {}
    telling = next(clause for clause in heard.loose if news.name in clause.replace("’", "'"))
    statements, outdated = _meant(news, telling, facts)
    if not outdated and not (news.is_sure and news.plainly):
        return {}
    if not news.is_sure:
        doubt = f"That may replace {quoted([one.text for one in outdated])}."
        agreed = await offer(task, [one.text for one in statements], doubt)
        if agreed is False:
            return {}
        statements = statements if agreed else []
    colour = [clause for clause in heard.loose if clause not in heard.claims and not heard.statements]
    return {**dict.fromkeys(colour, ()), telling: statements}


def _meant(news: News, said: str, facts: Sequence[Memory]) -> tuple[list[Statement], list[Memory]]:
    """The statements, and the memories that they would end."""
    if news.plainly:
        statements = understand(news.plainly)
        return statements, contradicted(statements, facts, even_by_a_move=True)
    employers = [one for one in facts if one.kind == "organization" and not (one.person or one.label == "other")]
    return [Statement(said, replaces=tuple(one.id for one in employers))], employers


def _values(facts: Sequence[Memory]) -> list[str]:
    return [fact.value for fact in facts if fact.value and fact.kind and fact.label != "old"]
