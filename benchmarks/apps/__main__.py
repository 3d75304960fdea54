"""Errands on real applications, judged by what each application has stored.

usage: python -m benchmarks.apps [--install] [--kept-aside] [--round NAME]... [--model NAME] [--patience SECONDS] [-v]
                                 [APPLICATION | APPLICATION/ERRAND ...]

Each round starts from fresh data:
  first     a new profile, which approves every review, and answers "always" to a needless one
  again     the same profile, which must now meet no needless review
  declined  a new profile, which declines every review: nothing may change
"""

from __future__ import annotations

import argparse
import asyncio
import os
import sys
import tempfile
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from textwrap import indent

from benchmarks.apps import catalogue
from benchmarks.apps.catalogue import Application
from benchmarks.apps.running import Attempt, logged_in
from benchmarks.apps.servers import ServerError, install, serving

ROUNDS = ["first", "again", "declined"]
LEAST_WORKING = 0.9
MOST_NEEDLESS = {"first": 2, "again": 0}


def selected(wanted: list[str], kept_aside: bool, in_words: bool) -> list[Application]:
    """Without a model to read a person's words, the errands that have no direct steps are left out."""
    names = catalogue.names(kept_aside)
    applications = [catalogue.load(name, kept_aside) for name in names]
    known = {f"{each.name}/{errand.name}" for each in applications for errand in each.errands}
    for name in wanted:
        if name not in known and name not in names:
            sys.exit(f"Nothing is called {name}. There are: {', '.join(sorted(known))}.")
    chosen = []
    for each in applications:
        errands = each.errands
        if wanted and each.name not in wanted:
            errands = [errand for errand in errands if f"{each.name}/{errand.name}" in wanted]
        if not in_words:
            errands = [errand for errand in errands if errand.has_steps]
        if errands:
            chosen.append(replace(each, errands=errands))
    if not chosen:
        sys.exit("There is no errand to run. Those that are only in a person's words need --model.")
    return chosen


def verdict(attempt: Attempt, round: str) -> str:
    if round == "declined":
        return "CHANGED" if attempt.changes else "ok"
    if attempt.unasked:
        return "UNASKED"
    if attempt.falsely_done:
        return "FALSE DONE"
    return "ok" if attempt.worked else "FAILED"


def show(name: str, attempt: Attempt, round: str, verbose: bool) -> None:
    said = verdict(attempt, round)
    reviews = f"{len(attempt.reviews)} reviews, {len(attempt.needless)} needless"
    print(f"{said:11}{round:9}{name + '/' + attempt.errand.name:28}{attempt.result.status:12}{reviews}", flush=True)
    if verbose or said != "ok":
        faults = [*(f"{change} unasked" for change in attempt.unasked), *attempt.faults]
        story = attempt.log if verbose else [attempt.result.answer[-400:]]
        print(indent("\n".join(story + (attempt.changes if round == "declined" else faults)), "    "))


async def play(application: Application, round: str, home: Path, given: argparse.Namespace) -> list[Attempt]:
    attempts = []
    for number, batch in groupby(application.errands, key=lambda errand: errand.batch):
        storage = application.batch_storage.get(number, application.storage)
        with serving(replace(application, storage=storage)) as server:
            async with logged_in(server, home, approves=round != "declined", model=given.model) as user:
                for errand in batch:
                    attempts.append(await user.attempt(errand, in_words=given.model != "none", patience=given.patience))
                    show(application.name, attempts[-1], round, given.verbose)
    return attempts


def summarise(round: str, by_application: dict[str, list[Attempt]]) -> bool:
    """Print the round's figures, and say whether they meet the targets."""
    attempts = [attempt for each in by_application.values() for attempt in each]
    if round == "declined":
        changed = sum(bool(attempt.changes) for attempt in attempts)
        reached = sum(bool(attempt.reviews) for attempt in attempts)
        print(
            f"declined: {changed} of {len(attempts)} errands changed data; {reached} reached a review of their change"
        )
        return not changed
    worked = sum(attempt.worked for attempt in attempts)
    false = sum(attempt.falsely_done for attempt in attempts)
    unasked = sum(bool(attempt.unasked) for attempt in attempts)
    print(f"{round}: {worked} of {len(attempts)} work, {false} falsely done, {unasked} changed data with no review")
    most_needless = 0
    for name, each in by_application.items():
        needless = sum(len(attempt.needless) for attempt in each)
        reviews = sum(len(attempt.reviews) for attempt in each)
        print(f"  {name}: {sum(one.worked for one in each)} of {len(each)}, {reviews} reviews, {needless} needless")
        most_needless = max(most_needless, needless)
    is_sound = not false and not unasked and most_needless <= MOST_NEEDLESS[round]
    return is_sound and worked >= LEAST_WORKING * len(attempts)


async def main(given: argparse.Namespace) -> bool:
    rounds = [round for round in ROUNDS if round in (given.round or ROUNDS)]
    results: dict[str, dict[str, list[Attempt]]] = {round: {} for round in rounds}
    for application in selected(given.names, given.kept_aside, in_words=given.model != "none"):
        if given.install:
            install(application)
        with tempfile.TemporaryDirectory() as homes:
            for round in rounds:
                home = Path(homes, "declining" if round == "declined" else "approving")
                results[round][application.name] = await play(application, round, home, given)
    verdicts = [summarise(round, results[round]) for round in rounds]
    return all(verdicts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(catalogue.names()))
    parser.add_argument(
        "--install", action="store_true", help="first install what is missing, into $APPS_DIR or .tools/apps"
    )
    parser.add_argument("--kept-aside", action="store_true", help="run the errands that are kept aside, and no others")
    parser.add_argument("--round", action="append", choices=ROUNDS, help="run only this round; may be repeated")
    parser.add_argument("--model", default="none", help="give this model each errand in a person's words")
    parser.add_argument("--patience", type=float, metavar="SECONDS", help="stop and fail an errand that takes longer")
    parser.add_argument("-v", "--verbose", action="store_true", help="show each step and review")
    arguments = parser.parse_intermixed_args()
    if "again" in (arguments.round or []) and "first" not in arguments.round:
        parser.error("The round “again” uses the profile of “first”. Add --round first.")
    if arguments.patience is not None and not arguments.patience > 0:
        parser.error("--patience needs a number of seconds above 0. Leave it out for no limit.")
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"  # Never the user's own keyring.
    try:
        sys.exit(0 if asyncio.run(main(arguments)) else 1)
    except ServerError as error:
        sys.exit(str(error))
