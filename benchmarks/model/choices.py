"""The labelled choices of `questions.toml`, put to a model just as an errand would put them."""

from __future__ import annotations

import tomllib
from pathlib import Path

from assistant import Assistant
from assistant.core import Internals
from assistant.planner.by_model.questions import NONE, Asking, choice_prompt
from assistant.task.authority import Authority, Chooser
from assistant.task.model_calls import choose
from assistant.task.task import Task


async def measure(model: str, home: Path) -> None:
    choices = tomllib.loads(Path(__file__).with_name("questions.toml").read_text(encoding="utf-8"))["choice"]
    right = 0
    async with Assistant.open(home, model=model) as me:
        for choice in choices:
            options, asking = [*choice["options"], NONE], Asking[choice["kind"].upper()]
            request = f"Request: {choice['request']}"
            prompt = choice_prompt(request, asking, choice.get("about", ""), options, choice.get("shown", ""))
            odds = await choose(
                Task(choice["request"], Internals(me).parts, lambda _: None, Authority(Chooser.MODEL)),
                prompt,
                len(options),
            )
            likelihood = odds[choice["right"] - 1]
            right += likelihood == max(odds)
            print(f"{likelihood:.2f}  {choice['kind']:8}{choice['request']}", flush=True)
    print(f"choices: model {model}, {right} of {len(choices)} right")
