"""Ten everyday requests in plain words, on the practice sites, each judged by the site's state or the answer's facts.

usage: python errands.py [--model NAME] [--twice] [NAME ...]

With --twice, each solved task is saved as a routine and asked for again on a reset site.
"""

from __future__ import annotations

import argparse
import asyncio
import os
import re
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from common import fresh_assistant
from tasks import agree

from assistant.demo import PracticeSites, practice_sites
from assistant.demo.flights import FLIGHTS, fare
from assistant.demo.hotels import HOTELS
from assistant.demo.pantry import SNACKS

MOST_CALLS, MOST_TOKENS = 4, 4500
PERSON = {"First name": "Marisol", "Last name": "Thackeray", "Email": "marisol.thackeray@example.com"}
FLYING = date.today() + timedelta(days=40)


@dataclass(frozen=True)
class Ending:
    """What a judge may look at."""

    sites: PracticeSites
    page: Any
    answer: str

    def says(self, *facts: str) -> bool:
        return all(re.search(fact, self.answer, re.I) for fact in facts)

    def recommends(self, name: str, among: list[dict[str, str]]) -> bool:
        """Others may be named, to say why not, but after this one."""
        first = re.search("|".join(re.escape(each["name"]) for each in among), self.answer)
        return first is not None and first[0] == name

    def asked(self, path: str, **patterns: str) -> bool:
        """Whether the site was asked for `path` with values that fit."""
        return any(
            each.path == path and all(re.fullmatch(fit, each.values.get(name, "")) for name, fit in patterns.items())
            for each in self.sites.received
        )


@dataclass(frozen=True)
class Errand:
    request: str
    start: str | None
    judge: Callable[[Ending], Awaitable[bool]]
    memories: tuple[str, ...] = ()
    highlight: str = ""


async def best_seller_is_in_the_cart(end: Ending) -> bool:
    added = [each.path for each in end.sites.posts]
    return end.asked("/books", q="(?i)garden.*", sort="best") and added == ["/books/cart/add/4"]


async def fares_are_compared(end: Ending) -> bool:
    route = [flight for flight in FLIGHTS if (flight["from"], flight["to"]) == ("LIS", "HEL") and flight["business"]]
    searched = end.asked("/flights", trip="one-way", cabin="business", depart=FLYING.isoformat())
    return searched and end.says(*(str(fare(flight, "business", FLYING)) for flight in route))


async def hotel_fits(end: Ending) -> bool:
    searched = end.asked("/hotels", checkin=".*-11-02", checkout=".*-11-04", guests="2")
    return searched and end.recommends("Casa do Limoeiro", HOTELS)


async def score_is_told(end: Ending) -> bool:
    return end.says(r"\b3\s*(–|-|:|to)\s*1\b")


async def video_plays_muted(end: Ending) -> bool:
    silent = "[...document.querySelectorAll('video')].some(video => video.muted && !video.paused)"
    return end.page.url.endswith("/videos/3") and bool(await end.page.evaluate(silent))


async def issues_are_filtered(end: Ending) -> bool:
    shown = await end.page.locator("td a").all_inner_texts()
    filtered = bool(parse_qsl(urlsplit(end.page.url).query))
    return filtered and shown == ["Export drops the last row", "Search ignores accents"]


async def contact_is_told(end: Ending) -> bool:
    return end.says("kl204@tolland.example")


async def form_is_as_the_email_asks(end: Ending) -> bool:
    wanted = {"first_name": "Marisol", "email": PERSON["Email"], "shirt_size": "L", "seat": "Window", "newsletter": ""}
    return [signup.items() >= wanted.items() for signup in end.sites.signups] == [True]


async def snack_suits(end: Ending) -> bool:
    return end.recommends("Orchard Oat Bar", SNACKS)


async def facts_are_cited(end: Ending) -> bool:
    return end.says("Thornquist", "Marrow Bay", "8,?450", "/wiki/edda-thornquist", "/wiki/marrow-bay")


ERRANDS = {
    "product": Errand(
        "Find books about gardens, sort by best seller and add the first one to the cart",
        "/books",
        best_seller_is_in_the_cart,
    ),
    "flights": Errand(
        f"Compare one-way business class flights from Lisbon to Helsinki on {FLYING.day} {FLYING:%B}",
        "/flights",
        fares_are_compared,
    ),
    "hotel": Errand(
        "Find a hotel in Lisbon for 2 people, 2 nights from 2 November, under 200 EUR a night", "/hotels", hotel_fits
    ),
    "score": Errand("What was the score when Skerry Rovers played Port Ansel United?", None, score_is_told),
    "video": Errand(
        "Find a video on fixing a bicycle puncture and play it, then mute it", "/videos", video_plays_muted
    ),
    "issues": Errand("Show only the open bugs that are assigned to priya", "/issues", issues_are_filtered),
    "contact": Errand(
        "Who do I email about graduate admissions in marine biology, and at what address?",
        "/university",
        contact_is_told,
    ),
    "email": Errand(
        "Do this task, and let me review before submitting", "/mail/2", form_is_as_the_email_asks, highlight="#message"
    ),
    "suggest": Errand(
        "Suggest a snack from this shop that suits me",
        "/pantry",
        snack_suits,
        memories=("I am vegan", "I am allergic to peanuts", "I never pay more than 3 EUR for a snack"),
    ),
    "research": Errand(
        "Who designed Gannet Rock Lighthouse, where were they born, and how many people live there? Cite your sources",
        "/wiki",
        facts_are_cited,
    ),
}


async def attempt(me: Any, sites: PracticeSites, errand: Errand) -> tuple[Any, bool]:
    if me.address:
        await me.page.context.clear_cookies()
        await me.page.goto("about:blank")
    if errand.start:
        await me.run(f"Go to {sites.url}{errand.start}")
    if errand.highlight:
        await me.page.locator(errand.highlight).select_text()
    sites.received.clear()
    sites.signups.clear()
    result = await me.run(errand.request)
    ending = Ending(sites, me.page if me.address else None, result.answer)
    return result, result.status == "done" and await errand.judge(ending)


async def main(args: argparse.Namespace) -> int:
    calls, tokens, passed = [], [], []
    print(f"{'':10}{'status':13}{'solved':8}{'calls':>5}{'tokens':>8}  answer")
    for name in args.names or ERRANDS:
        errand = ERRANDS[name]
        with practice_sites(port=0) as sites:
            os.environ["ASSISTANT_SEARCH_ENGINE"] = sites.search_engine
            async with fresh_assistant(PERSON, args.model, approve=agree) as me:
                for memory in errand.memories:
                    await me.memory.remember(memory)
                result, solved = await attempt(me, sites, errand)
                show(name, result, solved)
                calls.append(result.model_calls)
                tokens.append(getattr(result, "prompt_tokens", 0))
                if solved and args.twice:
                    if (saved := await me.run(f"save that as a routine called {name}")).status != "done":
                        print(f"  not saved: {saved.answer}")
                    result, solved = await attempt(me, sites, errand)
                    show("  again", result, solved)
                passed.append(solved)
    print(
        f"errands: model {args.model}, {sum(passed)}/{len(passed)} solved, "
        f"median {median(calls):g} model calls and {median(tokens):g} prompt tokens"
    )
    return 0 if all(passed) and median(calls) <= MOST_CALLS and median(tokens) <= MOST_TOKENS else 1


def show(name: str, result: Any, solved: bool) -> None:
    cost = f"{result.model_calls:5}{getattr(result, 'prompt_tokens', 0):8}"
    print(f"{name:10}{result.status:13}{'yes' if solved else 'no':8}{cost}  {result.answer[:160]!r}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ERRANDS))
    parser.add_argument("--model", default="none")
    parser.add_argument("--twice", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - ERRANDS.keys():
        parser.error(f"no errand is called {unknown.pop()}; there are {', '.join(ERRANDS)}")
    sys.exit(asyncio.run(main(arguments)))
