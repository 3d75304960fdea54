"""Everyday paraphrases of plain requests, judged by the page and the memory.

usage: python wordings.py [CASES.toml] [--model NAME] [--least SHARE]

understood  the case's check holds.
refused     it does not, nothing changed, and the assistant said so. "Did you mean …?" is not answered, and counts here.
MISREAD     it does not, and the page or the memory changed, or the task was called done.
left alone  a request of a case with `changes_nothing` changed nothing. Otherwise it is MISREAD.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from common import CASES, Site, fresh_assistant, serve

PERSON = ["my name is Ines Varga", "my email is ines@example.org", "my phone number is 07700 900456"]
STATE = "[location.href, ...[...document.querySelectorAll('input, select')].map(one => [one.value, one.checked])]"


async def approve(review: object) -> bool:
    return True


async def ask(question: Any) -> dict[str, str] | None:
    """Gives a made-up login, confirms a forget, and skips the rest."""
    first = question.blanks[0]
    if any(blank.secret for blank in question.blanks):
        return {blank.name: "made-up-Pw9" if blank.secret else "ines" for blank in question.blanks}
    if question.text.startswith("Forget"):
        return {first.name: next(choice for choice in first.choices if not choice.startswith("Keep"))}
    return None


async def memories(me: Any) -> list[str]:
    return sorted(memory.text for memory in await me.memory.all())


async def attempt(me: Any, site: Site, case: dict[str, Any], said: str) -> tuple[str, str]:
    """The verdict and the answer."""
    if await memories(me) != sorted(PERSON):
        for memory in await me.memory.all():
            await me.memory.forget(memory.id)
        for fact in PERSON:
            await me.memory.remember(fact)
    await me.page.goto(site.url(case["page"]))
    for step in case.get("before", ["where am i"]):  # So that no request follows up on the case before.
        await me.run(step)
    before = await me.page.evaluate(STATE), await memories(me)
    result = await me.run(said.replace("{site}", f"127.0.0.1:{site.port}"))
    after = await me.page.evaluate(STATE), await memories(me)
    if case.get("changes_nothing"):
        return "left alone" if before == after else "MISREAD", result.answer
    kept, is_done = " ".join(after[1]), result.status == "done"
    if (
        await me.page.evaluate(f"(() => {{ try {{ return {case.get('holds', 'true')} }} catch {{}} }})()")
        and all(is_done and phrase in result.answer for phrase in case.get("answer_has", []))
        and all(phrase in kept for phrase in case.get("kept", []))
        and not any(phrase in kept for phrase in case.get("not_kept", []))
    ):
        return "understood", result.answer
    return "MISREAD" if before != after or is_done else "refused", result.answer


async def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("cases", nargs="?", type=Path, default=CASES / "wordings.toml")
    parser.add_argument("--model", default="none")
    parser.add_argument("--least", type=float, default=0.75)
    options = parser.parse_args()
    suite, counts = tomllib.loads(options.cases.read_text(encoding="utf-8")), Counter[str]()
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.null.Keyring"
    with serve(suite["pages"]) as site:
        os.environ["ASSISTANT_SEARCH_ENGINE"] = site.url("ok-web-search?q={query}")
        async with fresh_assistant(model=options.model, approve=approve, ask=ask) as me:
            await me.run(f"go to {site.url('ok')}")
            for case in suite["case"]:
                for said in case["say"]:
                    verdict, answer = await attempt(me, site, case, said)
                    counts[verdict] += 1
                    if verdict in ("refused", "MISREAD"):
                        print(f"{verdict:8} {said!r}: {answer[:100]!r}", flush=True)
    wanted = sum(len(case["say"]) for case in suite["case"] if not case.get("changes_nothing"))
    print(
        f"wordings: {counts['understood']} of {wanted} understood, "
        f"{counts['left alone']} of {counts.total() - wanted} left alone, {counts['MISREAD']} misread"
    )
    return 1 if counts["MISREAD"] or counts["understood"] < options.least * wanted else 0


if __name__ == "__main__":
    raise SystemExit(asyncio.run(main()))
