"""Looking around a site as a person would, where the open page allows no sure move. The likeliest place comes first."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urldefrag, urlsplit

from assistant.approval.effects import may_act
from assistant.approval.intent import stakes_of
from assistant.browser.parts import Parts
from assistant.browser.snapshot import Control
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.language.requests.deeds import deed_in
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import stem
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, Move
from assistant.planner.by_model.moves.finishing import is_called
from assistant.planner.by_model.moves.ranking import is_local
from assistant.planner.by_model.moves.values import named_terms
from assistant.text import clipped

MOST_LOOKS = 10
_MOST_WORDS_OF_A_SECTION = 3
_LEAST_LIKENESS = 0.2
_A_TOKEN = re.compile(r"[A-Za-z\d]{20}")
_UNDOES = re.compile(r"un(?!read|ited|its?\b|iversit|der)\w+$", re.I)
_A_FILE = re.compile(r"\.(?!html?$|php$|aspx?$|jsp$|cgi$)[a-z]{2,4}$")
_AT_HAND, _SAID, _HIDING, _NEW, _LOCAL, _DEEPER = 3.0, 1.0, 0.8, 0.5, 0.1, 0.15
"""What a place gains beside its likeness to the request, and what it loses for each look that led to it."""


@dataclass(frozen=True)
class _Place:
    name: str
    address: str = ""
    tab: Control | None = None
    """What shows it, if it is a part of the open page."""
    is_a_section: bool = False
    is_local: bool = False

    @property
    def key(self) -> str:
        return self.address or self.name


@dataclass
class Looking:
    """One search: for the thing that a request is about, or on that thing's pages for what to do with it."""

    errand: Errand
    goal: Goal
    _start: str = ""
    _ranks: dict[_Place, float] = field(default_factory=dict)
    _depths: dict[str, int] = field(default_factory=dict)
    """Of every place that has been noticed."""
    _depth: int = 0
    _looks: int = 0

    async def next_move(self, page: Parts) -> Move | None:
        """The last one goes back to where the looking began."""
        goal = self.goal
        if not (goal.is_looking or _is_worth_it(goal, page)):
            return None
        if not (goal.is_looking and self._start):
            self._start, self._depth = _address_of(goal, page), 0
        await self._notice(page)
        if self._ranks and self._looks < MOST_LOOKS:
            place = max(self._ranks, key=self._ranks.__getitem__)
            return Move(f"Look in “{clipped(place.name, 60)}”", 0, partial(self._look, place), looks=True)
        return Move("Go back", 0, partial(self._return, page), looks=True) if goal.is_looking else None

    async def _notice(self, page: Parts) -> None:
        goal, here = self.goal, urldefrag(page.snapshot.address).url
        self._depths.setdefault(here, self._depth)
        present = {one.id for one in page.places}
        self._ranks = {
            place: rank
            for place, rank in self._ranks.items()
            if place.address != here and (not place.tab or place.tab.id in present)
        }
        places = {place.key: place for place in _places(goal, page) if place.key not in self._depths}
        likeness = await self.errand.likeness(goal.want.said, [place.name for place in places.values()])
        for (key, place), like in zip(places.items(), likeness, strict=True):
            is_said, hides = bool(named_terms(place.name) & goal.open_terms), _may_hide_it(goal, page, place.name)
            is_a_result = goal.is_listed and not place.is_a_section
            is_near = is_said or like >= _LEAST_LIKENESS
            is_elsewhere = goal.record and goal.want.aim is Aim.DO and not place.is_local
            if hides or is_a_result or place.is_a_section or (is_near and not is_elsewhere):
                rank = like + _SAID * is_said + _HIDING * hides + _NEW * is_a_result + _AT_HAND * bool(place.tab)
                self._ranks[place] = rank + _LOCAL * place.is_local - _DEEPER * self._depth
                self._depths[key] = self._depth + 1

    async def _look(self, place: _Place) -> None:
        del self._ranks[place]
        self._looks += 1
        self.goal.is_looking, self.goal.is_listed = True, False
        if place.tab:
            await self.errand.do(f"Look in “{place.name}”", "click", target=place.tab)
        else:
            self._depth = self._depths[place.address]
            await self.errand.do(f"Look in “{place.name}”", "open_page", address=place.address)

    async def _return(self, page: Parts) -> None:
        self.goal.is_looking = False
        if page.snapshot.address != self._start:
            await self.errand.do("Go back", "open_page", address=self._start)


def _is_worth_it(goal: Goal, page: Parts) -> bool:
    """Something that the request names is not on the page, or the thing is there and the way to act on it is not."""
    if goal.has_entered or goal.awaits_a_yes or goal.deed.gesture or (page.has_dialog and not goal.record):
        return False
    if goal.record or goal.is_listed or (goal.want.deed and not goal.deed.makes and not goal.deed.pays):
        return True
    sought = {stem(goal.want.thing)} if goal.want.thing else goal.left_on(page)
    return bool(sought - page.stems)


def _address_of(goal: Goal, page: Parts) -> str:
    """A record that has opened in a dialog may have a page of its own."""
    opener = goal.record.opener if goal.record and page.has_dialog else None
    return opener.href if opener and opener.href.startswith("http") else page.snapshot.address


def _may_hide_it(goal: Goal, page: Parts, name: str) -> bool:
    if goal.want.aim is not Aim.DO or goal.deed.makes:
        return False
    if goal.is_at_its_object(page):
        return WORDS.starts_with(name, "for_the_thing") or is_called(name, goal.deed.hides)
    return goal.want.says("the_user") and WORDS.mentions(name, "for_the_user")


def _places(goal: Goal, page: Parts) -> Iterator[_Place]:
    """Only what shows something: tabs, and links within the site, also those of closed menus."""
    of_records = {control for listing in page.lists[:1] for row in listing.rows for control in row.controls}
    alone = {
        line.controls[0] for line in page.snapshot.lines if line.kind == "-" and len(line.parts) == 1 and line.controls
    }
    for control, place in page.places.items():
        if _opens_a_part(goal, page, control):
            yield _Place(control.name, tab=control, is_a_section=goal.is_at_its_object(page))
        elif control.href and (goal.has_opened_one or control not in of_records):
            is_short = len(control.name.split()) <= _MOST_WORDS_OF_A_SECTION and not control.wordless
            is_near = is_local(page, control)
            is_a_section = is_short and (place.is_furniture or control in alone or is_near) and not goal.record
            if _only_shows(goal, page, control.name, control.href):
                yield _Place(control.name, urldefrag(control.href).url, is_a_section=is_a_section, is_local=is_near)
    for menu in page.menus:
        for name, address in () if menu.filters else menu.links.items():
            is_called_for = _may_hide_it(goal, page, name) or named_terms(name) & goal.want.stems
            if is_called_for and _only_shows(goal, page, name, address):
                yield _Place(name, urldefrag(address).url)


def _opens_a_part(goal: Goal, page: Parts, control: Control) -> bool:
    """A tab of the thing's own, or a button such as "Edit" or "More" on its page."""
    if {"selected", "expanded", "disabled"} & set(control.states) or page.places[control].is_furniture:
        return False
    if control.role == "tab":
        return control.name not in goal.shown_with_list
    is_a_button = control.role in ("button", "clickable") and not (page.places[control].submits or control.context)
    has_its_items = any(menu.slot.control is control for menu in page.menus)
    is_at_hand = goal.has_opened_one and goal.want.aim is Aim.DO
    return is_at_hand and is_a_button and not has_its_items and WORDS.starts_with(control.name, "unfolding")


def _only_shows(goal: Goal, page: Parts, name: str, address: str) -> bool:
    here, there = urlsplit(page.snapshot.address), urlsplit(address)
    if there.netloc != here.netloc or _A_FILE.search(there.path) or not any(map(str.isalpha, name)):
        return False
    if (goal.record and address in goal.shown_with_list) or ("", address) in goal.tried:
        return False
    if may_act(address) or _A_TOKEN.search(f"{there.path} {there.query}") or _UNDOES.match(name):
        return False
    if stakes_of(name) or LOGIN_WORDS.mentions(name, "log_out"):
        return False
    return _may_hide_it(goal, page, name) or not deed_in(name)
