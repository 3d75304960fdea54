"""The first ten bundled tasks of `assistant bench`, held to a budget of model calls and tokens.

usage: python errands.py [--model NAME] [--twice] [NAME ...]

With --twice, each solved task is saved as a routine and asked for again on a reset site.
"""

from __future__ import annotations

import argparse
import asyncio
import sys
import tempfile
from statistics import median

from assistant.bench.cases import verdict_of
from assistant.bench.practice import bundled_tasks
from assistant.bench.stage import Stage, staged
from assistant.events import Result
from assistant.models.connection import Connection
from assistant.paths import Profile
from assistant.settings import Settings

MOST_CALLS, MOST_TOKENS = 4, 4500
ERRANDS = {case.id: case for case in map(bundled_tasks().case, range(1, 11))}


async def attempt(label: str, stage: Stage) -> tuple[Result, bool]:
    await stage.open_start()
    result = await stage.me.run(stage.intent)
    solved = result.status == "done" and verdict_of(await stage.findings(result)) == "passed"
    cost = f"{result.model_calls:5}{result.prompt_tokens:8}"
    print(f"{label:10}{result.status:13}{'yes' if solved else 'no':8}{cost}  {result.answer[:160]!r}", flush=True)
    return result, solved


async def again_as_a_routine(stage: Stage) -> bool:
    if (saved := await stage.me.run(f"save that as a routine called {stage.case.id}")).status != "done":
        print(f"  not saved: {saved.answer}")
    await stage.me.page.context.clear_cookies()
    await stage.me.page.goto("about:blank")
    stage.sites.signups.clear()
    return (await attempt("  again", stage))[1]


async def main(args: argparse.Namespace, profile: Profile) -> int:
    settings = Settings.load(profile, model=args.model, headless=True)
    connection, results, passed = Connection(settings, profile), [], []
    print(f"{'':10}{'status':13}{'solved':8}{'calls':>5}{'tokens':>8}  answer")
    try:
        for name in args.names or ERRANDS:
            async with staged(ERRANDS[name], settings, connection, approve=None) as stage:
                result, solved = await attempt(name, stage)
                results.append(result)
                passed.append(solved and (not args.twice or await again_as_a_routine(stage)))
    finally:
        await connection.close()
    calls, tokens = median(each.model_calls for each in results), median(each.prompt_tokens for each in results)
    print(
        f"errands: model {args.model}, {sum(passed)}/{len(passed)} solved, "
        f"median {calls:g} model calls and {tokens:g} prompt tokens"
    )
    return 0 if all(passed) and calls <= MOST_CALLS and tokens <= MOST_TOKENS else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ERRANDS))
    parser.add_argument("--model", default="none")
    parser.add_argument("--twice", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - ERRANDS.keys():
        parser.error(f"no errand is called {unknown.pop()}; there are {', '.join(ERRANDS)}")
    with tempfile.TemporaryDirectory() as home:
        sys.exit(asyncio.run(main(arguments, Profile.open("default", home))))
