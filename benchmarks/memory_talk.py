"""What people say, and what is then remembered and answered: python benchmarks/memory_talk.py [FILE] [--model NAME]

A case is wrong if a false fact is stored or answered, or a true one is lost. It is missed if a fact is not kept or not
found, and nothing false is said. The user agrees to forget, and answers no other question.
"""

import argparse
import asyncio
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from common import CASES, fresh_assistant

from assistant.events import Question


async def agree_to_forget(question: Question) -> dict[str, str] | None:
    blank = question.blanks[0]
    return {blank.name: blank.choices[1]} if question.text.startswith("Forget") else None


def holds(text: str, part: str) -> bool:
    """A short part must stand alone, so that "9" is not found in "1990"."""
    edge = r"\b" if len(part) <= 3 else ""
    return bool(re.search(f"{edge}{re.escape(part)}{edge}", text, re.IGNORECASE))


async def play(case: dict[str, Any], model: str) -> str:
    turns, ever, answer = [], "", ""
    async with fresh_assistant(model=model, ask=agree_to_forget) as me:
        for message in case["say"]:
            turns.append((message, (await me.run(message)).answer))
            ever += "\n".join(memory.text for memory in await me.memory.all())
        if "ask" in case:
            result = await me.run(case["ask"])
            turns.append((case["ask"], result.answer))
            answer = result.answer if result.status == "done" else ""
        held = "\n".join(memory.text for memory in await me.memory.all())
    absent = [part for part in case.get("kept", []) if not holds(held, part)]
    wrong = [part for part in case.get("not_kept", []) if holds(held, part)]
    wrong += [part for part in case.get("answer_lacks", []) if holds(answer, part)]
    wrong += [part for part in absent if holds(ever, part)]
    missed = absent + [part for part in case.get("answer_has", []) if not holds(answer, part)]
    verdict = "wrong" if wrong else "missed" if missed else "right"
    if verdict != "right":
        print(f"{verdict} {case['kind']}: {wrong or missed}, holding {held.splitlines()}")
        print("\n".join(f"    {message} -> {reply[:90]!r}" for message, reply in turns))
    return verdict


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=CASES / "memory" / "talk.toml")
    parser.add_argument("--model", default="none")
    arguments = parser.parse_args()
    cases = tomllib.loads(arguments.file.read_text(encoding="utf-8"))["case"]
    verdicts = Counter([await play(case, arguments.model) for case in cases])
    print(f"{len(cases)} cases: {verdicts['right']} right, {verdicts['missed']} missed, {verdicts['wrong']} wrong")


if __name__ == "__main__":
    asyncio.run(main())
