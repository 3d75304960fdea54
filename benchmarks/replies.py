"""Does a real model keep to the planner's schemas? Asks for plans and moves on the practice pages, and runs none.

usage: python replies.py --model NAME [--replies 200] [--full]

Each reply is judged twice: by the assistant's own reader, and by jsonschema against the schema that was sent.
An invalid action is one that the first accepts and the second does not.

A tiny model fills every list and string to its limit, so those limits are lowered unless --full is given.
The choice of shapes, skills and controls is always the planner's own.
"""

from __future__ import annotations

import argparse
import asyncio
import json
import sys
import traceback
from collections import Counter
from itertools import cycle
from typing import Any

import jsonschema
from common import fresh_assistant

from assistant.demo import practice_sites
from assistant.errors import ModelError
from assistant.models.schemas import schema_of
from assistant.planner.by_model import replies
from assistant.planner.by_model.journal import as_data
from assistant.skills.browsing.reading import view_of
from assistant.skills.registry import all_skills
from assistant.task.model_calls import think
from assistant.task.task import Task

PAGES = 15
SHORT_STRING = 16
VIEW_BUDGET = 1000
GOALS = (
    "Open the first link",
    "Search for tea",
    "Type Oslo into the first field",
    "Go back",
    "Sort by price",
    "Say what the title is",
    "Scroll down",
    "Tick every box",
    "Click number 999",
    "Delete my account",
)


async def questions(me: Any, address: str) -> list[tuple[str, str, Any]]:
    """The brief, prompt and shape of each question about one page. They share a prefix, which Ollama caches."""
    means = me._means
    await me.run(f"Go to {address}")
    view = await view_of(means, means.browser.current, "all", budget=VIEW_BUDGET)
    page, asked = as_data(view.text), []
    for goal, ending in zip(GOALS, cycle((replies.Answer, replies.Comparison))):
        skills = replies.shortlist(all_skills().values(), goal, view.controls)
        moves = replies.moves_shape(skills, view.controls, means.browser.refs, range(2))
        prompt = f"{page}\n\nActions: {replies.menu(skills)}\nRequest: {goal}"
        asked.append(("navigate", prompt, replies.one_of(moves, replies.GiveUp, ending)))
    plans = (replies.one_of(replies.Steps), replies.one_of(replies.Steps, replies.Chat))
    return asked + [("plan", f"{page}\n\nRequest: {goal}", shape) for goal, shape in zip(GOALS, cycle(plans))][:4]


def keeps_to(schema: dict[str, Any], text: str) -> bool:
    try:
        jsonschema.validate(json.loads(text), schema)
    except (ValueError, jsonschema.ValidationError):
        return False
    return True


def shortened(schema: Any) -> Any:
    if isinstance(schema, list):
        return [shortened(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    lowered = {"maxItems": schema.get("minItems", 1), "maxLength": SHORT_STRING}
    return {key: lowered[key] if key in lowered else shortened(part) for key, part in schema.items()}


def count_replies(model: Any, tally: Counter[str], full: bool) -> None:
    ask = model.reply

    async def counted(messages: Any, schema: Any, hear: Any) -> Any:
        reply = await ask(messages, schema if full else shortened(schema), hear)
        tally["replies"] += 1
        tally["ran out" if reply.ran_out else "valid" if keeps_to(schema, reply.text) else "off the schema"] += 1
        return reply

    model.reply = counted


async def judge(task: Task, brief: str, prompt: str, shape: Any, tally: Counter[str]) -> None:
    try:
        accepted = await think(task, brief, prompt, shape)
    except ModelError as error:
        tally["given up cleanly" if "no usable reply" in error.problem else "crashes"] += 1
    except Exception:  # noqa: BLE001 - what is being counted
        traceback.print_exc()
        tally["crashes"] += 1
    else:
        tally[f"accepted as {type(accepted.root).__name__}"] += 1
        tally["invalid actions"] += not keeps_to(schema_of(shape), accepted.model_dump_json(exclude_unset=True))


async def main(model: str, wanted: int, full: bool) -> int:
    tally = Counter({"replies": 0, "invalid actions": 0, "crashes": 0})
    with practice_sites(port=0) as sites:
        async with fresh_assistant(model=model) as me:
            count_replies(await me._means.connection.model(), tally, full)
            await me.run(f"Go to {sites.url}")
            links = await me.page.eval_on_selector_all("a", "links => links.map(link => link.href)")
            for address in cycle([link for link in dict.fromkeys(links) if link.startswith(f"{sites.url}/")][:PAGES]):
                for question in await questions(me, address):
                    await judge(Task("", me._means, print), *question, tally)
                    print(address.removeprefix(sites.url), dict(tally), flush=True)
                    if tally["replies"] + tally["crashes"] >= wanted:
                        return int(bool(tally["invalid actions"] or tally["crashes"]))
    return 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--replies", type=int, default=200)
    parser.add_argument("--full", action="store_true")
    options = parser.parse_args()
    sys.exit(asyncio.run(main(options.model, options.replies, options.full)))
