"""Looking around a site as a person would, where the open page allows no sure move. The likeliest place comes first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import urldefrag, urlsplit

from assistant.approval.intent import stakes_of
from assistant.browser.parts import Parts
from assistant.browser.snapshot import Control, Line
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import found_in, stems
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal, Move, leads_away
from assistant.planner.by_model.moves.clicking import title_of
from assistant.planner.by_model.moves.finishing import is_called
from assistant.planner.by_model.moves.values import named_terms
from assistant.planner.by_model.moves.ways import MOST_WORDS_OF_A_SECTION, Way, ways_on, without_count
from assistant.planner.by_model.questions import Asking
from assistant.text import clipped, words

MOST_LOOKS = 20
_MOST_FROM_A_RECORD = 9
"""What is further from a record is about some other."""
_OF_A_LOOK = 1 / 3
"""What it costs to open a part of the page."""
_LEAST_LIKENESS, _NEAR = 0.2, 0.3
_SHORTEST_HINT = 5
_FEW, _MOST_OFFERED, _LOOKS_FOR_A_QUESTION = 4, 9, 10
_WITHIN, _ANOTHER_VIEW, _ANY_ROW, _UNLIKELY, _IN_SIGHT = 0.6, 0.7, 0.4, 0.5, 0.25
_AT_HAND, _SAID, _HIDING, _NEW, _DEEPER = 3.0, 0.8, 0.8, 0.5, 0.25
"""What a place gains beside its likeness to the request, and what it loses for each look that led to it."""
_IN_ITS_PLACE = 1.0
_PER_MISS = 0.25
"""What it loses for each look in vain at a place of its family."""


@dataclass
class Looking:
    """One search: for the thing that a request is about, or on that thing's pages for what to do with it."""

    errand: Errand
    goal: Goal
    passed: list[Parts] = field(default_factory=list)
    """The pages that other moves have left, whose links are still to be noticed."""
    _start: str = ""
    _ranks: dict[Way, float] = field(default_factory=dict)
    _depths: dict[str, int] = field(default_factory=dict)
    """Of every place that has been noticed."""
    _families: dict[Way, str] = field(default_factory=dict)
    _misses: Counter[str] = field(default_factory=Counter)
    _depth: int = 0
    _looks: float = 0
    _times_asked: int = 0

    async def next_move(self, page: Parts, *, only_here: bool = False) -> Move | None:
        """The last one goes back to where the looking began. `only_here` keeps it to the open page's own parts."""
        goal = self.goal
        if not (goal.is_looking or _is_worth_it(goal, page)):
            return None
        if not (goal.is_looking and self._start):
            self._start, self._depth = _address_of(goal, page), 0
        pages, self.passed = [page, *(one for one in self.passed if one is not page)], []
        self._depths |= {urldefrag(one.snapshot.address).url: self._depth for one in pages}
        self._forget_what_has_gone(page)
        for one in pages:
            await self._notice(one, is_open=one is page)
        self._forget_what_has_gone(page)
        if only_here:
            part = max((way for way in self._ranks if not way.is_a_page), key=self._ranks.__getitem__, default=None)
            return self._move_to(part) if part else None
        if self._ranks and self._looks < (_MOST_FROM_A_RECORD if goal.record else MOST_LOOKS):
            await self._ask_where()
            return self._move_to(max(self._ranks, key=self._worth))
        return Move("Go back", 0, partial(self._return, page), looks=True) if goal.is_looking else None

    def _forget_what_has_gone(self, page: Parts) -> None:
        """A page that draws itself anew may use the same element under another name."""
        present, here = {(one.id, one.name) for one in page.places}, urldefrag(page.snapshot.address).url
        for way in list(self._ranks):
            if ("", way.key) in self.goal.tried or (way.has_an_address and urldefrag(way.address).url == here):
                del self._ranks[way]
            elif not (way.has_an_address or (way.control and (way.control.id, way.control.name) in present)):
                del self._ranks[way]
                self._depths.pop(way.key, None)

    def _worth(self, way: Way) -> float:
        """A list with another filter seldom has more than the list itself. On some sites, each page is such a query."""
        address = urlsplit(way.address)
        is_a_script = PurePosixPath(address.path).suffix
        is_a_view = address.query and address._replace(query="").geturl() in self._depths
        is_a_view = is_a_view and not (way.row or way.is_furniture or is_a_script)
        rank = self._ranks[way] - _ANOTHER_VIEW * bool(is_a_view) - _PER_MISS * self._misses[self._families[way]]
        place = self.goal.place
        return rank + _IN_ITS_PLACE * bool(place and _is_under(place.address, way))

    def _move_to(self, way: Way) -> Move:
        return Move(f"Look in “{clipped(way.name, 60)}”", 0, partial(self._look, way), looks=True)

    async def _notice(self, page: Parts, *, is_open: bool) -> None:
        goal = self.goal
        # Of several links to one place, that of the site's navigation says best what it is.
        found = sorted(_ways(goal, page), key=lambda way: (bool(way.row), way.is_furniture and way.control is not None))
        ways = {way.key: way for way in found if way.key not in self._depths}
        likeness = await self.errand.likeness(goal.want.said, [way.name for way in ways.values()])
        lines = [line for line in page.snapshot.lines if line.kind == "-" or goal.want.is_tagged]
        alone = {one for line in lines if not _has_prose(line) for one in line.controls if not one.context}
        is_among_settings = is_open and not goal.sought and goal.is_at_the_users_own(page)
        wanted = goal.open_terms | {term for term in goal.want.stems if len(term) >= _SHORTEST_HINT}
        wanted -= found_in(wanted, page.subject) - goal.open_terms
        is_at_hand = bool(goal.record) or (not goal.sought and goal.is_at_its_object(page))
        is_in_its_settings = is_open and bool(goal.record) and _may_hide_it(goal, page, " ".join(goal.trail[-1:]))
        is_for_a_record = goal.is_seeking and not goal.want.says("for_the_user")
        # Inside a place that the request names, its own pages come before the rest of the site.
        is_within = bool(found_in(goal.want.stems - goal.site_name, " ".join(goal.trail[-1:]))) and is_open
        is_barren = goal.is_seeking and _is_only_a_form(page) and not found_in(goal.sought, page.all_text)
        for (key, way), like in zip(ways.items(), likeness, strict=True):
            is_short = len(way.name.split()) <= MOST_WORDS_OF_A_SECTION and not way.name.isdigit()
            is_a_section = is_short and bool(way.is_furniture or way.is_local or way.row or way.control in alone)
            is_a_result = is_open and goal.is_listed and not way.is_furniture
            is_a_tab = not (way.address or way.is_a_page)
            said = found_in(wanted, way.name)
            hides = _may_hide_it(goal, page, way.name) or is_among_settings or _leads_to_the_users_own(goal, page, way)
            hides |= is_in_its_settings and _is_under(page.snapshot.address, way)
            is_near = said or like >= _LEAST_LIKENESS
            is_elsewhere = goal.record and goal.want.aim is Aim.DO and not way.is_local
            may_have_it = not goal.record or (way.is_local and (goal.unfound or goal.want.aim is Aim.ANSWER))
            is_worth_a_look = is_a_result or (is_a_section and may_have_it) or (is_near and not is_elsewhere)
            is_a_jump = not (way.is_a_page or is_a_tab or is_a_result or (like >= _NEAR and goal.sought))
            is_needless = is_a_jump or (is_a_tab and is_barren) or WORDS.mentions(way.name, "seldom_needed")
            if is_needless and not said:
                continue
            is_likely = hides or is_worth_a_look or (is_a_tab and (said or is_at_hand))
            is_its_own = _is_under(self._start, way)
            if is_likely or (way.is_a_page and goal.want.is_tagged and (is_its_own or not goal.record)):
                rank = like + _SAID * min(len(said), 2) + _HIDING * hides + _NEW * is_a_result + _AT_HAND * is_a_tab
                rank -= _UNLIKELY * (not is_likely or (is_for_a_record and not said and _is_for_upkeep(way)))
                rank -= _HIDING / 2 * (hides and not is_among_settings and bool(_extra_words(goal, way.name)))
                rank -= _ANY_ROW * bool(way.row and not (said or is_a_result or hides))
                rank += _WITHIN * (is_within and way.is_local)
                rank += _IN_SIGHT * (way.is_a_main_section and not goal.record)
                self._families[way] = _family_of(page, way)
                self._ranks[way] = rank + way.nearness - _DEEPER * self._depth
                self._depths[key] = self._depth + 1

    async def _ask_where(self) -> None:
        """Only knowledge of the world says that a butter dish is among Products."""
        best = sorted(self._ranks, key=self._worth, reverse=True)
        names = list(dict.fromkeys(way.name for way in best))[:_MOST_OFFERED]
        is_plain = self._ranks[best[0]] >= _SAID or len(names) <= _FEW or self.goal.record
        if not is_plain and self._looks >= _LOOKS_FOR_A_QUESTION * self._times_asked:
            self._times_asked += 1
            odds = dict(zip(names, await self.errand.odds(Asking.SECTION, names), strict=True))
            for way in best:
                self._ranks[way] += odds.get(way.name, 0) ** 0.5

    async def _look(self, way: Way) -> None:
        self._looks += 1 if way.is_a_page else _OF_A_LOOK
        self._misses[self._families[way]] += 1
        self.goal.is_looking = self.goal.has_looked_around = True
        self._depth = self._depths[way.key] if way.is_a_page else self._depth
        await way.follow(self.errand, self.goal, f"Look in “{way.name}”")

    async def _return(self, page: Parts) -> None:
        self.goal.is_looking = False
        self.goal.trail.clear()
        if page.snapshot.address != self._start:
            await self.errand.do("Go back", "open_page", address=self._start)


def _family_of(page: Parts, way: Way) -> str:
    """Places that have the same sort of thing: the rows or the tabs of one page, or the pages in one folder."""
    if way.is_a_main_section:
        return way.key
    if way.row or not way.has_an_address:
        return f"{bool(way.row)} {urlsplit(page.snapshot.address).path}"
    return str(PurePosixPath(urlsplit(way.address).path).parent)


def _is_only_a_form(page: Parts) -> bool:
    """As a page of settings is. Its other tabs have more fields, and no records."""
    slots = [slot for form in page.forms for slot in form.slots if slot not in page.search_boxes]
    return bool(slots) and not any(row.opener for listing in page.lists for row in listing.rows)


def _is_under(address: str, way: Way) -> bool:
    return way.address.startswith(f"{address.rstrip('/')}/")


def _is_for_upkeep(way: Way) -> bool:
    return WORDS.mentions(f"{way.name} {urlsplit(way.address).path}", "of_upkeep")


def _has_prose(line: Line) -> bool:
    return any(isinstance(part, str) and len(words(part)) > 1 for part in line.parts)


def _is_worth_it(goal: Goal, page: Parts) -> bool:
    """Something that the request names is not on the page, or the thing is there and the way to act on it is not."""
    if goal.has_entered or goal.awaits_a_yes or goal.deed.gesture or (page.has_dialog and not goal.record):
        return False
    if goal.record or goal.is_listed or (goal.want.deed and not goal.deed.pays) or goal.want.is_tagged:
        return not (goal.deed.makes and goal.has_begun)
    return bool(goal.left_on(page) - page.stems)


def _address_of(goal: Goal, page: Parts) -> str:
    """A record that has opened in a dialog may have a page of its own."""
    opener = goal.record.opener if goal.record and page.has_dialog else None
    return opener.href if opener and opener.href.startswith("http") else page.snapshot.address


def _may_hide_it(goal: Goal, page: Parts, name: str) -> bool:
    want = goal.want
    if want.aim is not Aim.DO or goal.deed.makes:
        return False
    is_the_users = WORDS.mentions(name, "for_the_user")
    if goal.is_at_its_object(page):
        is_the_account = is_the_users and not WORDS.starts_with(name, "unfolding")
        is_another_thing = goal.record and (is_the_account or len(_extra_words(goal, name)) > 1)
        return (WORDS.starts_with(name, "for_the_thing") or is_called(name, goal.deed.hides)) and not is_another_thing
    return is_the_users and (want.says("the_user") or (goal.deed.enters and not goal.sought))


def _leads_to_the_users_own(goal: Goal, page: Parts, way: Way) -> bool:
    """The link to a profile may be called by the user's name, or anything else. Its address still tells."""
    last = PurePosixPath(urlsplit(way.address).path).name
    return not goal.record and WORDS.is_exactly(last, "for_the_user") and _may_hide_it(goal, page, last)


def _extra_words(goal: Goal, name: str) -> set[str]:
    """ "Edit" is surely for the record, and "Edit file" may be for something else."""
    own = WORDS.without(without_count(name), "for_the_thing", "for_the_user", "of_any_record")
    return named_terms(own) - goal.want.stems


def _ways(goal: Goal, page: Parts) -> Iterator[Way]:
    """Tabs, and links. A record that the request does not name is never one whose pages could be acted on."""
    for control in page.places:
        if _opens_a_part(goal, page, control):
            yield Way(control.name, "", control, is_furniture=False, is_a_page=False)
    for control in goal.record.controls if goal.record else ():  # Its row may have what its page lacks.
        if leads_away(control) and WORDS.starts_with(control.name, "unfolding") and goal.want.aim is Aim.DO:
            yield Way(control.name, control.href, control)
    if not goal.sought and goal.is_at_the_users_own(page):  # The parts of the settings may be rows that a script opens.
        for row in page.lists[0].rows[:_MOST_OFFERED] if page.lists else ():
            if row.opener and not (leads_away(row.opener) or stakes_of(row.name)):
                yield Way(row.name, "", row.opener, is_furniture=False, is_a_page=False)
    showing = {way.key for way in ways_on(goal, page)}
    kinds = stems(" ".join(goal.want.kind))
    if goal.want.aim is Aim.ANSWER:
        may_open_rows = goal.has_opened_one or goal.is_listed or goal.want.is_tagged
    else:  # A row may be a list or a forum that has the record, unless it is of the record's kind.
        has_a_place_to_find = goal.is_seeking or (goal.deed.makes and goal.names_on(page))
        may_hold_it = has_a_place_to_find and not found_in(kinds, page.subject)
        may_open_rows = not goal.record and (may_hold_it or goal.is_at_the_users_own(page))
    for way in ways_on(goal, page, with_editors=True):
        hides = _may_hide_it(goal, page, way.name)
        is_a_section = hides and WORDS.is_exactly(way.name, "for_the_user")
        if (way.key in showing or hides) and (may_open_rows or is_a_section or not way.row):
            yield way


def _opens_a_part(goal: Goal, page: Parts, control: Control) -> bool:
    """A tab of the thing's own, a button such as "Edit" or "More" on its page, or the site's button for settings."""
    was_clicked = any(title == title_of(control) for _, title in goal.tried) and control.role != "tab"
    if was_clicked or goal.is_anothers(page, control) or {"selected", "expanded", "disabled"} & set(control.states):
        return False
    if page.places[control].is_furniture and not (goal.has_opened_one and WORDS.is_exactly(control.name, "menus")):
        is_a_setting = goal.deed.enters and not (goal.record or goal.sought or goal.is_at_its_object(page))
        is_a_button = control.role == "button" and not control.href
        return is_a_button and is_a_setting and WORDS.is_exactly(control.name, "for_the_user")
    if control.role == "tab":
        return control.name not in goal.shown_with_list and not leads_away(control)
    is_of_a_row = any(control in row.controls for listing in page.lists for row in listing.rows)
    is_anothers = is_of_a_row and (control.context or control.caption)
    is_a_button = control.role in ("button", "clickable") and not (page.places[control].submits or is_anothers)
    has_its_items = any(menu.slot.control is control for menu in page.menus)
    is_at_hand = goal.has_opened_one and goal.want.aim is Aim.DO
    is_an_anchor = control.role == "link" and not leads_away(control)
    unfolds = WORDS.starts_with(control.name, "unfolding") or ("collapsed" in control.states and not control.wordless)
    return is_at_hand and (is_a_button or is_an_anchor) and not has_its_items and unfolds
