"""The move that looks into a site's sections for a word that the open page lacks, as a person would."""

from collections.abc import Iterator
from functools import partial
from urllib.parse import urldefrag, urlsplit

from assistant.approval.intent import stakes_of
from assistant.browser.parts import Parts
from assistant.browser.snapshot import Control
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.language.requests.deeds import deed_in
from assistant.language.terms import stem
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import DeadEndError, Goal, Move
from assistant.planner.by_model.moves.finishing import is_called
from assistant.planner.by_model.moves.ranking import is_local

_MOST_SECTIONS = 8
_MOST_WORDS_OF_A_SECTION = 3


def exploring_moves(errand: Errand, goal: Goal, page: Parts) -> Iterator[Move]:
    if goal.has_explored or goal.record or goal.has_entered or goal.deed.gesture or page.has_dialog:
        return
    sought = {stem(goal.want.thing)} if goal.want.thing else goal.left_on(page)
    sought -= page.stems
    links = _sections(page) if sought else []
    if links:
        title = f"Look through this site's sections for “{' '.join(goal.words_of(sought)) or goal.want.thing}”"
        yield Move(title, 0, partial(_explore, errand, goal, page, links, sought), checks_itself=True)


def _sections(page: Parts) -> list[Control]:
    """Short links to the site's own pages, which belong to no record and do nothing."""
    here = urlsplit(page.snapshot.address)
    of_records = {control for listing in page.lists[:1] for row in listing.rows for control in row.controls}
    by_address = {}
    for link, place in page.places.items():
        is_the_sites = link.role == "link" and urlsplit(link.href).netloc == here.netloc
        is_a_section = place.is_furniture or (is_local(page, link) and link not in of_records)
        is_short = link.name[:1].isalpha() and len(link.name.split()) <= _MOST_WORDS_OF_A_SECTION
        if is_the_sites and is_a_section and is_short and not (link.wordless or _does_something(link.name)):
            by_address[urldefrag(link.href).url] = link
    by_address.pop(urldefrag(page.snapshot.address).url, None)
    return list(by_address.values())


def _does_something(name: str) -> bool:
    return bool(stakes_of(name) or deed_in(name) or LOGIN_WORDS.mentions(name, "log_out"))


async def _explore(errand: Errand, goal: Goal, page: Parts, links: list[Control], sought: set[str]) -> None:
    goal.has_explored = True
    likeness = await errand.likeness(goal.want.said, [link.name for link in links])
    ranks = {
        link: like + is_local(page, link) + is_called(link.name, goal.deed.hides)
        for link, like in zip(links, likeness, strict=True)
    }
    for link in sorted(links, key=ranks.__getitem__, reverse=True)[:_MOST_SECTIONS]:
        await errand.do(f"Look in “{link.name}”", "open_page", address=link.href)
        section = await errand.look()
        if section and len(sought & section.stems) > (len(sought) - 1) / 2:
            goal.has_moved = True
            return
    await errand.do("Go back", "open_page", address=page.snapshot.address)
    raise DeadEndError("None of them has it.")
