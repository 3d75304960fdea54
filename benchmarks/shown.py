"""Errands that are shown once by mouse and keyboard, then replayed with other values and no model.

usage: python -m benchmarks.shown [-v] [APPLICATION/ERRAND ...]

Both the showing and the replay are judged by what the application has stored. `python -m benchmarks.apps --install`
installs the applications.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import sys
import tempfile
import tomllib
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from textwrap import indent

from playwright.async_api import Error as PlaywrightError

from benchmarks.apps import catalogue
from benchmarks.apps.catalogue import Errand
from benchmarks.apps.running import Attempt, User, logged_in
from benchmarks.apps.servers import Server, ServerError, serving
from benchmarks.hand import Hand

CASES = Path(__file__).parent / "cases" / "shown.toml"
LEAST_WORKING = 0.9
_SECONDS_FOR_LATE_REQUESTS = 1.5


@dataclass(frozen=True)
class Case:
    application: str
    name: str
    start: str
    by_hand: str
    others: dict[str, str]
    """For each value that was shown, the one to replay with. Some parameter must hold the first."""
    gains: list[str]
    """As shown. The replay must gain the same with the other values."""
    loses: list[str] = field(default_factory=list)

    def errand(self, request: str = "") -> Errand:
        def replayed(fact: str) -> str:
            for shown, other in self.others.items() if request else ():
                fact = fact.replace(shown, other)
            return fact

        gains, loses = list(map(replayed, self.gains)), list(map(replayed, self.loses))
        return Errand(self.name, "", self.start, changing=request, gains=gains, loses=loses)


async def show(case: Case, user: User, server: Server, story: list[str]) -> list[str]:
    """What went wrong, if anything."""
    before = server.facts()
    story.append((await user.me.run("Watch me do this", url=server.url(case.start))).answer)
    try:
        await Hand(user.me.page).follow(case.by_hand)
    except PlaywrightError as error:
        await user.me.run("Cancel the recording")
        return [f"the hand lost its way: {error.message}"]
    await asyncio.sleep(_SECONDS_FOR_LATE_REQUESTS)
    after, attempt = server.facts(), Attempt(case.errand())
    attempt.judge(after - before, before - after, server.application.storage.incidental)
    saved = await user.me.run(f"Save that as a routine called {case.name}")
    story.append(saved.answer)
    return [f"by hand, it {fault}" for fault in attempt.faults] + ([] if saved.status == "done" else ["not saved"])


async def replay(case: Case, user: User, story: list[str]) -> list[str]:
    text = (user.me.profile.routines / f"{case.name}.toml").read_text("utf-8")
    if catalogue.PASSWORD in text:
        return ["the file holds the password"]
    names = {value: name for name, value in tomllib.loads(text).get("parameters", {}).items()}
    if lacking := [shown for shown in case.others if shown not in names]:
        return [f"no parameter holds {shown!r}" for shown in lacking]
    given = ", ".join(f'{names[shown]}: "{other}"' for shown, other in case.others.items())
    attempt = await user.attempt(case.errand(f"Run routine {case.name} with {given}"))
    story += attempt.log
    faults = attempt.faults + ["changed data with no review"] * bool(attempt.unasked)
    return faults if attempt.result.status == "done" else [attempt.result.answer, *faults]


async def main(cases: list[Case], verbose: bool) -> bool:
    worked = 0
    for name, own in groupby(cases, key=lambda case: case.application):
        with tempfile.TemporaryDirectory() as home, serving(catalogue.load(name)) as server:
            async with logged_in(server, Path(home)) as user:
                for case in own:
                    story: list[str] = []
                    faults = await show(case, user, server, story) or await replay(case, user, story)
                    worked += not faults
                    print(f"{'FAILED' if faults else 'ok':8}{name}/{case.name}", flush=True)
                    if faults or verbose:
                        print(indent("\n".join(story + faults), "    "), flush=True)
    print(f"{worked} of {len(cases)} replay with other values")
    return worked >= LEAST_WORKING * len(cases)


if __name__ == "__main__":
    known = {
        f"{one['application']}/{one['name']}": Case(**one) for one in tomllib.loads(CASES.read_text("utf-8"))["case"]
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("-v", "--verbose", action="store_true", help="show each routine, step and review")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.names) - known.keys():
        parser.error(f"Nothing is called {min(unknown)}. There are: {', '.join(known)}.")
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"  # Never the user's own keyring.
    try:
        chosen = [case for name, case in known.items() if name in (arguments.names or known)]
        sys.exit(0 if asyncio.run(main(chosen, arguments.verbose)) else 1)
    except ServerError as error:
        sys.exit(str(error))
