"""The links of a page that only show another part of the site, with those of its closed menus."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import PurePosixPath
from urllib.parse import parse_qsl, urldefrag, urlsplit

from assistant.approval.effects import may_act
from assistant.approval.intent import stakes_of
from assistant.browser.parts import Menu, Parts, Row, leads_to_a_page
from assistant.browser.snapshot import Control
from assistant.forms.recognition.login_words import LOGIN_WORDS
from assistant.language.requests.deeds import deed_in, ends_a_deed
from assistant.language.requests.wants import WORDS, Aim
from assistant.language.terms import found_in, has_phrase
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.values import named_terms
from assistant.text import folded, holds, words

_COUNT_OR_SHORTCUT = re.compile(
    r" (?:\(?\d+\)?|F\d\d?|(?:Ctrl|Alt|Shift|Cmd)\+\S+|\((?:(?:Ctrl|Cmd)-\w|[a-z])\)|Del|\[[\w+-]+\])$"
)
_MOST_SECTIONS = 20
"""A longer menu is a choice of something, such as a language."""
_FEWEST_SECTIONS = 3
MOST_WORDS_OF_A_SECTION = 3
_A_LANGUAGE = re.compile(r"/([a-z]{2}(?:[-_][A-Za-z]{2,4})?)(?:/|$)")
_A_TOKEN = re.compile(r"[A-Za-z\d]{20}")


@dataclass(frozen=True)
class Way:
    name: str
    address: str
    """Empty where only a script knows it."""
    control: Control | None = None
    """None in a closed menu."""
    row: Row | None = None
    is_furniture: bool = True
    is_local: bool = False
    is_a_page: bool = True
    """Any other is a part of the open page, which its own script shows."""
    menu: Control | None = None
    """The closed one that has it as an item with no address."""

    @property
    def has_an_address(self) -> bool:
        return self.is_a_page and bool(self.address)

    @property
    def key(self) -> str:
        return self.address if self.has_an_address else f"{self.address} {self.name}"

    @property
    def is_a_main_section(self) -> bool:
        """The site's navigation shows it without being asked."""
        return self.is_furniture and not self.row and self.control is not None and self.control.on_screen

    @property
    def nearness(self) -> float:
        """Of two with one name, the page's own comes before the whole site's."""
        return self.is_local / 5 + (not self.is_furniture) / 10

    async def follow(self, errand: Errand, goal: Goal, title: str, *, is_in_sight: bool = False) -> None:
        """A link in sight is clicked, so that a routine can be saved with its name and not its address."""
        goal.trail.append(self.name)
        goal.tried.add(("", self.key))
        goal.is_listed = False
        goal.has_begun &= not self.is_a_page
        is_safe_to_click = self.control and not (stakes_of(self.name) or "disabled" in self.control.states)
        if self.menu:
            await errand.only_looking.do(title, "select_option", field=self.menu, option=self.name)
        elif self.control and not self.is_a_page:
            await errand.do(title, "click", target=self.control)
        elif self.control and (not self.address or (is_in_sight and is_safe_to_click)):
            await errand.only_looking.do(title, "click", target=self.control)
        else:
            await errand.only_looking.do(title, "open_page", address=self.address)


def ways_on(goal: Goal, page: Parts, *, with_editors: bool = False) -> Iterator[Way]:
    for way in (*_in_sight(page), *_by_script(goal, page), *_in_menus(goal, page)):
        if _only_shows(goal, page, way) and (with_editors or not _edits(goal, way)):
            yield way
    yield from (way for way in _drawn_sections(goal, page) if _is_harmless(goal, way) and not _edits(goal, way))


def _in_sight(page: Parts) -> Iterator[Way]:
    rows = {row.opener.href: row for listing in reversed(page.lists) for row in listing.rows if row.opener}
    rows = {href: row for href, row in rows.items() if href not in row.shared}
    here, for_sorting = urldefrag(page.snapshot.address).url, sorters(page)
    for link, place in page.places.items():
        (address, fragment), row = urldefrag(link.href), rows.get(link.href)
        is_a_page = address != here
        leads_somewhere = address.startswith("http") and (is_a_page or (fragment and not place.is_furniture))
        acts_on_its_row = link.context and (link.wordless or link.role == "button")
        if leads_somewhere and link not in for_sorting and (row or not acts_on_its_row):
            name = row.name if row else link.name
            yield Way(name, link.href, link, row, place.is_furniture, is_local(page, link.href), is_a_page)


def _by_script(goal: Goal, page: Parts) -> Iterator[Way]:
    """What has no address, and is called after the record and nothing else, as the leaf of a tree is."""
    in_rows = {one for listing in page.lists for row in listing.rows for one in row.controls}
    for control in page.places if goal.is_seeking else ():
        is_a_leaf = control.role in ("link", "clickable", "treeitem") and not control.href.startswith("http")
        if is_a_leaf and control not in in_rows and _is_only_its_name(goal, control.name):
            yield Way(control.name, page.snapshot.address, control, is_furniture=False, is_a_page=False)


def _drawn_sections(goal: Goal, page: Parts) -> list[Way]:
    """The navigation of an application on a single page may have no links: only a run of names that take a click."""
    if not goal.want.is_tagged:
        return []
    openers = {menu.slot.control for menu in page.menus}
    entries = [one for one, place in page.places.items() if place.is_furniture and one not in openers]
    ways = []
    for is_an_entry, run in groupby(entries, key=lambda one: _may_be_a_section(one) and one.role):
        sections = list(run)
        for one in sections if is_an_entry and len(sections) >= _FEWEST_SECTIONS else ():
            is_the_sites = goal.record and one.name in goal.shown_with_list
            if not (is_the_sites or "current" in one.states):
                is_new = goal.earlier is not None and one.name not in goal.times_seen
                ways.append(Way(one.name, "", one, is_local=is_new or goal.record is not None))
    return [way for way in ways if ("", way.key) not in goal.tried]


def _may_be_a_section(control: Control) -> bool:
    is_plain = {"expanded", "collapsed", "pressed", "disabled"}.isdisjoint(control.states)
    is_a_name = not control.wordless and 0 < len(words(control.name)) <= MOST_WORDS_OF_A_SECTION
    return control.role in ("clickable", "button") and is_plain and is_a_name and not control.href


def _is_only_its_name(goal: Goal, name: str) -> bool:
    return goal.is_it(name) and not deed_in(name) and len(words(name)) <= len(goal.sought) + 1


def _in_menus(goal: Goal, page: Parts) -> Iterator[Way]:
    for menu in (menu for menu in page.menus if not (menu.filters or _is_of_deeds(menu))):
        for name, address in menu.links.items():
            if leads_to_a_page(address) and (len(menu.links) <= _MOST_SECTIONS or found_in(goal.open_terms, name)):
                yield Way(name, address, is_local=is_local(page, address))
        for name in menu.slot.options if goal.is_seeking and menu.slot.control.role != "combobox" else ():
            if _is_only_its_name(goal, name) and not leads_to_a_page(
                menu.links.get(name, "")
            ):  # A branch of a tree has its records.
                yield Way(name, page.snapshot.address, is_furniture=False, is_a_page=False, menu=menu.slot.control)
    known = {one.href for one in page.places} | {address for menu in page.menus for address in menu.links.values()}
    for address, name in page.folded_links.items() if goal.want.is_tagged else ():
        if address not in known:
            yield Way(name, address, is_local=is_local(page, address))


def _is_of_deeds(menu: Menu) -> bool:
    """Under "Add to diary", a link that is called after a meal adds that meal."""
    return WORDS.starts_with(menu.slot.label, "adding")


def _only_shows(goal: Goal, page: Parts, way: Way) -> bool:
    here, there = urlsplit(page.snapshot.address), urlsplit(way.address)
    is_a_file = WORDS.is_exactly(PurePosixPath(there.path).suffix, "files") and not holds(goal.want.said, way.name)
    is_a_file |= WORDS.is_exactly(way.name, "files") or WORDS.is_exactly(there.query, "files")
    if there.netloc != here.netloc or is_a_file or not any(map(str.isalnum, way.name)):
        return False
    if (goal.record and way.address in goal.shown_with_list) or ("", way.key) in goal.tried:
        return False
    if may_act(way.address) or _A_TOKEN.search(f"{there.path} {there.query}"):
        return False
    sets_the_looks = WORDS.mentions(" ".join([there.path, *dict(parse_qsl(there.query))]), "of_its_looks")
    sets_the_looks |= any(value.lower() in ("asc", "desc") for _, value in parse_qsl(there.query))
    sets_the_looks |= WORDS.starts_with(way.name, "filtering") or _is_in_another_language(page, way)
    return _is_harmless(goal, way) and (not sets_the_looks or bool(way.row) or _is_asked_for(goal, way))


def _is_asked_for(goal: Goal, way: Way) -> bool:
    """A record may be called anything. Of the site's own links, "Print mode" is not the bug about dark mode."""
    if way.is_furniture:
        return set() < named_terms(way.name) <= goal.want.stems
    return bool(found_in(goal.open_terms, way.name))


def _is_in_another_language(page: Parts, way: Way) -> bool:
    here, there = (_A_LANGUAGE.match(urlsplit(address).path) for address in (page.snapshot.address, way.address))
    return bool(here and there and here[1] != there[1])


def _is_harmless(goal: Goal, way: Way) -> bool:
    if WORDS.starts_with(way.name, "undoing") or WORDS.starts_with(way.name, "exporting"):
        return False
    stakes = stakes_of(way.name)
    is_of_many = stakes != "deletion" and " " in way.name and way.name.endswith("s")  # As "Purchase orders" is.
    return not (LOGIN_WORDS.mentions(way.name, "log_out") or (stakes and not (is_of_many or _is_a_title(goal, way))))


def _edits(goal: Goal, way: Way) -> bool:
    """By its name, or by its address: a search that finds nothing may offer to write the page."""
    deed = deed_in(way.name)
    is_a_section = " " not in way.name and bool(deed and deed.makes and not deed.is_general)  # As "Mail" is.
    is_a_section |= folded(way.name) in goal.want.places
    is_a_noun = way.name.endswith("s") and not (deed and (deed.corrects or deed.is_general))
    by_its_name = (deed or ends_a_deed(way.name)) and not (is_a_section or is_a_noun or _is_a_title(goal, way))
    makes_one = WORDS.is_exactly(PurePosixPath(urlsplit(way.address).path).name, "making") and not way.row
    is_astray = opens_an_editor(way.address) or (makes_one and goal.want.aim is Aim.ANSWER)
    return bool(by_its_name or (is_astray and not goal.deed.makes))


def opens_an_editor(address: str) -> bool:
    return any((value or key) == "edit" for key, value in parse_qsl(urlsplit(address).query, keep_blank_values=True))


def _is_a_title(goal: Goal, way: Way) -> bool:
    """ "Order new lids" may be what a task is called. A link that closes one has "close" in its address too."""
    verb, _, rest = way.name.partition(" ")
    if way.row or not rest:
        return way.row is not None
    if WORDS.starts_with(way.name, "making") or stakes_of(way.name) == "deletion":
        return False
    is_named = has_phrase(goal.want.wording, way.name) or (goal.is_it(way.name) and not holds(way.address, verb))
    return is_named or (not way.is_furniture and is_a_sentence(way.name, way.address))


def is_a_sentence(name: str, address: str) -> bool:
    """A link called "Book the hall" that leads to a numbered page is a record's, and books nothing."""
    last = urlsplit(address).path.rstrip("/").rpartition("/")[2]
    said = words(name)
    return last.isdigit() and len(said) > 2 and not (holds(address, said[0]) or holds(name, "this"))


def without_count(name: str) -> str:
    """ "Issues" of "Issues 4", and "Rename" of "Rename F2"."""
    return _COUNT_OR_SHORTCUT.sub("", name)


def is_local(page: Parts, target: str) -> bool:
    """Within a project, "Issues" is the project's own page before it is the whole site's."""
    here, there = (urlsplit(address).path.strip("/").split("/") for address in (page.snapshot.address, target))
    depth = min(len(here), 2)
    return bool(here[0]) and len(there) > depth and there[:depth] == here[:depth]


def menus_of_sections(goal: Goal, page: Parts) -> set[Control]:
    """The site's menus of links. A tagged want follows those without opening them."""
    if not goal.want.is_tagged:
        return set()
    of_links = (menu for menu in page.menus if set(menu.slot.options) <= set(menu.links))
    openers = (menu.slot.control for menu in of_links if any(map(leads_to_a_page, menu.links.values())))
    return {opener for opener in openers if page.places[opener].is_furniture}


def sorters(page: Parts) -> set[Control]:
    """The controls in a table's headings. Code does the comparing, so they are of no use to an errand."""
    headed = [listing.headings for listing in page.lists if listing.headings]
    names = {folded(name) for each in headed for name in each}
    elsewhere = {control for listing in page.lists for row in listing.rows for control in row.controls}
    elsewhere |= {control for control, place in page.places.items() if place.is_furniture}
    found = set[Control]()
    for line in page.snapshot.lines:
        if elsewhere.isdisjoint(line.controls) and any(all(holds(line.text, one) for one in each) for each in headed):
            found.update(one for one in line.controls if len(names) > 1 or folded(one.name) in names)
    return found
