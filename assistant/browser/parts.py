"""A page as the parts that an errand works with: lists of records, forms, closed menus, and the other controls."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from statistics import median
from urllib.parse import urlsplit

from assistant.browser.element import Element
from assistant.browser.records import Records, records_on
from assistant.browser.script import call
from assistant.browser.snapshot import DATE_ROLES, FIELD_ROLES, TICK_ROLES, Control, Snapshot
from assistant.browser.tab import Tab
from assistant.language import terms
from assistant.text import folded, holds

_LONGEST_RECORD = 450
_MOST_CONTROLS_OF_A_RECORD, _MOST_LINKS_OF_A_RECORD = 14, 9
_FEW, _MOST_COLUMNS_FOR_A_SHARED_ONE = 3, 4
_LONGEST_CONTEXT = 190
_MOST_OF_A_PAGE = 0.6
_NEXT_PAGE = frozenset({"next", "next page", "older", "older posts", "more results", "show more", "load more"})
_VIEWS = re.compile(r"(?:view|show|open|details|preview|history|permalink)(?: \w+)?", re.I)
_ACTS_ON_A_ROW = re.compile(r"(?:delete|remove|add)\b", re.I)
_AN_ADDRESS = re.compile(r"://|:\w+\.\w")
_PROMPT = re.compile(r"\W*|\W+(?:no selection|none|nothing)\W+|\W*(?:please )?(?:choose|select|pick)\b.*", re.I)
_ARROWS_ON = frozenset({">", "›", "»", "→"})


@dataclass(frozen=True)
class Place:
    """Where a control stands."""

    rows: Sequence[str] = ()
    form: str = ""
    submits: bool = False
    is_furniture: bool = False
    leads_on: bool = False
    takes_text: bool = False
    section: str = ""
    question: str = ""
    """What a radio button answers."""


@dataclass(eq=False)
class Row:
    cells: dict[str, str]
    controls: list[Control]
    address: str
    """The page that showed it."""
    element: Element | None = None
    shared: frozenset[str] = frozenset()
    """The addresses and the texts that other rows have too, as a tag's or an author's. They name none of them."""
    is_of_a_table: bool = False

    @cached_property
    def text(self) -> str:
        return " · ".join(dict.fromkeys(filter(None, self.cells.values())))

    @property
    def title(self) -> Control | None:
        """The link that names the record, or the row itself where that takes a click."""
        named = [one for one in self.controls if one.name and not one.wordless and not one.href.startswith("mailto:")]
        named = [one for one in named if not (one.context and _ACTS_ON_A_ROW.match(one.name))]
        named = [one for one in named if not (one.role == "clickable" and self._is_a_detail(one))]
        named = [one for one in named if one.href not in self.shared] or named
        links = [one for one in named if one.role == "link" and not one.context]
        titles = links or [one for one in named if one.role in ("link", "clickable", "option", "treeitem")]
        return max(
            titles, key=lambda one: (not _AN_ADDRESS.search(one.name), len(one.caption or one.name)), default=None
        )

    def _is_a_detail(self, control: Control) -> bool:
        """As a chip in a later column is, which takes a click for no purpose."""
        worded = self._worded_cells
        return self.is_of_a_table and control.name in worded[1:] and control.name != worded[0]

    @property
    def _worded_cells(self) -> list[str]:
        return [cell for cell in self.cells.values() if re.search(r"[^\W\d]", cell) and cell not in ("yes", "no")]

    @property
    def selector(self) -> Control | None:
        """The box by which the record is chosen for a button outside the list. It may only be drawn."""
        return next((one for one in self.controls if one.role == "checkbox" or one.name == "checkbox"), None)

    @property
    def opener(self) -> Control | None:
        """What shows the record. Its title may lead to another site, as a bookmark's does."""
        title = self.title
        viewer = next((one for one in self.controls if one.role == "link" and _VIEWS.fullmatch(one.name)), None)
        leaves = (
            title and title.href.startswith("http") and urlsplit(title.href).netloc != urlsplit(self.address).netloc
        )
        return viewer if viewer and (not title or leaves or title.context) else title

    @property
    def name(self) -> str:
        """Not that of a link which every record has, such as "View"."""
        heading = next((one.name for one in self.controls if one.name and one.name == self.cells.get("title")), "")
        if heading:
            return heading
        worded, title = self._worded_cells, self.title
        is_only_an_address = title and worded and _AN_ADDRESS.search(title.name) and not holds(self.text, title.name)
        if title and not ((title.context and title.role == "link") or is_only_an_address):
            return title.name
        return min(worded, key=self.shared.__contains__, default=self.text)


@dataclass(eq=False)
class Listing:
    rows: list[Row]
    records: Records | None = None
    """None where only a button that every row has shows that these are rows."""

    @property
    def headings(self) -> list[str]:
        """A table's. Those of other lists are made up from their markup."""
        is_table = self.records and self.records.id
        return (
            [name for name in self.records.columns if not name.startswith("column ")]
            if self.records and is_table
            else []
        )

    @property
    def size(self) -> float:
        return self.records.size if self.records else 0


class Takes(Enum):
    TEXT = auto()
    LONG_TEXT = auto()
    DAY = auto()
    NUMBER = auto()
    OPTION = auto()
    TICK = auto()


@dataclass(eq=False)
class Slot:
    """One setting of a form: a field, a group of radio buttons, or a menu."""

    label: str
    takes: Takes
    control: Control
    options: dict[str, Control | None] = field(default_factory=dict)
    """With the radio button of each, if it has one."""
    value: str = ""
    section: str = ""
    kind: str | None = None
    """The standard detail that it asks for, once that has been worked out."""

    @property
    def is_missing(self) -> bool:
        return "required" in self.control.states and not self.value


@dataclass(eq=False)
class Form:
    id: str
    slots: list[Slot]
    senders: list[Control]


@dataclass(eq=False)
class Menu:
    slot: Slot
    filters: bool
    """Its items lead to this page with another query."""
    links: dict[str, str]
    """The address of each item that has one."""


@dataclass
class Parts:
    snapshot: Snapshot
    places: dict[Control, Place]
    lists: list[Listing]
    """The largest first."""
    forms: list[Form]
    menus: list[Menu]
    folded_links: dict[str, str] = field(default_factory=dict)
    """The name for each address that the site's navigation has out of sight."""

    @property
    def next_page(self) -> Control | None:
        for control, place in self.places.items():
            is_named = folded(control.name) in _NEXT_PAGE or control.name in _ARROWS_ON
            if (place.leads_on or is_named) and "disabled" not in control.states and not place.submits:
                return control
        return None

    @cached_property
    def heading(self) -> str:
        return next((line.text for line in self.snapshot.lines if line.kind == "#" and not line.controls), "")

    @cached_property
    def subject(self) -> str:
        """What the page says that it is about. One with no heading may say so only in its navigation."""
        marked = [one for one, place in self.places.items() if place.is_furniture and "current" in one.states]
        section = marked[0].name if len(marked) == 1 and not marked[0].href else ""
        return f"{self.snapshot.title} {self.heading or section}".strip()

    @cached_property
    def stems(self) -> set[str]:
        """Of all its text, with that of a document in an editor."""
        documents = [one.value for one in self.places if one.multiline or "editor" in one.aliases]
        return set(terms.stems(" ".join([self.snapshot.text, *documents])))

    @cached_property
    def all_text(self) -> str:
        """With its title, and what its fields hold."""
        return " ".join([self.snapshot.title, self.snapshot.text, *(one.value for one in self.snapshot.controls)])

    @cached_property
    def prose(self) -> str:
        """Its text without that of its controls."""
        lines = (" ".join(part for part in line.parts if isinstance(part, str)) for line in self.snapshot.lines)
        return "\n".join(text for text in lines if text.strip())

    @property
    def search_boxes(self) -> list[Slot]:
        slots = ((form, slot) for form in self.forms for slot in form.slots if slot.takes is Takes.TEXT)
        return [
            slot
            for form, slot in slots
            if slot.control.role == "searchbox"
            or holds(slot.label, "search")
            or [folded(sender.name) for sender in form.senders] == ["search"]
        ]

    @property
    def has_dialog(self) -> bool:
        return any(cover.kind == "dialog" for cover in self.snapshot.covers)


async def parts_of(tab: Tab, clean: Callable[[str], str]) -> Parts:
    """What a modal dialog covers is left out."""
    snapshot = await tab.snapshot()
    usable = snapshot.usable_controls
    tables = [*await records_on(tab.page, "table", clean), *await records_on(tab.page, "items", clean)]
    row_ids = [element.id for records in tables for element in records.row_elements]
    places, menus = dict[Control, Place](), list[Menu]()
    for frame in dict.fromkeys(control.frame for control in usable):
        own = {control.id: control for control in usable if control.frame is frame}
        for control, raw in zip(own.values(), await call(frame, "places", list(own), row_ids), strict=True):
            places[control] = Place(**raw)
        menus += [
            _menu(own[opener], items, snapshot.address) for opener, items in await call(frame, "menus", list(own))
        ]
    lists = _lists(tables, places, snapshot.address)
    is_covered = len(usable) < len(snapshot.controls)
    if is_covered:
        lists = [listing for listing in lists if any(row.controls for row in listing.rows)]
    folded_links = {} if is_covered else dict(await call(tab.page.main_frame, "foldedLinks"))
    return Parts(snapshot, places, lists, _forms(places, lists, menus), menus, folded_links)


def _lists(tables: Sequence[Records], places: dict[Control, Place], address: str) -> list[Listing]:
    in_row: defaultdict[str, list[Control]] = defaultdict(list)
    for control, place in places.items():
        for row_id in place.rows:
            in_row[row_id].append(control)
    lists = []
    for records in sorted(tables, key=lambda each: -each.size):
        rows = [
            Row(cells_of(records, texts), in_row[element.id], address, element, is_of_a_table=bool(records.id))
            for texts, element in zip(records.rows, records.row_elements, strict=True)
        ]
        rows = [row for place, row in enumerate(rows) if place not in records.spanning]
        _note_what_is_shared(rows, address.partition("?")[0])
        controls = [control for row in rows for control in row.controls]
        is_navigation = controls and all(places[one].is_furniture and one.role == "link" for one in controls)
        is_layout = not records.id and _lays_out_the_page(rows, places)
        if any(row.text for row in rows) and not (is_navigation or is_layout) and _holds_records(records, rows):
            lists.append(Listing(rows, records))
    listed = {control for listing in lists for row in listing.rows for control in row.controls}
    loose = [control for control, place in places.items() if control not in listed and not place.is_furniture]
    others = _by_repeated_controls(loose, address)
    names = [listing.rows[0].name for listing in lists]
    # A part of the page that holds a whole list is no record.
    return [*lists, *(one for one in others if not any(holds(row.text, name) for row in one.rows for name in names))]


def leads_to_a_page(address: str) -> bool:
    return address.startswith("http") and "#" not in address


def _note_what_is_shared(rows: Sequence[Row], here: str) -> None:
    """A link that only narrows the list is no record's own either, though only one of them has it."""
    links = [{one.href for one in row.controls if leads_to_a_page(one.href)} for row in rows]
    times = Counter(one for row, own in zip(rows, links, strict=True) for one in {*own, *row.cells.values()})
    shared = {one for one, count in times.items() if count > 1}
    kinds = {_kind_of_address(href) for href in shared if href.startswith(f"{here}?")}
    every = frozenset(shared | {href for own in links for href in own if _kind_of_address(href) in kinds})
    for row in rows:
        row.shared = every


def _kind_of_address(address: str) -> str:
    return re.sub(r"=[^&]*", "", address)


def _lays_out_the_page(rows: Sequence[Row], places: dict[Control, Place]) -> bool:
    """Its header and its body may be two of a kind in their markup. Between them they have all its controls."""
    count = sum(len(row.controls) for row in rows)
    has_a_field = any(one.role in ("textbox", "searchbox") for row in rows for one in row.controls)
    is_most_of_it = len(rows) <= _FEW and count > max(_MOST_CONTROLS_OF_A_RECORD, _MOST_OF_A_PAGE * len(places))
    return is_most_of_it and (has_a_field or not all(row.opener for row in rows))


def cells_of(records: Records, texts: Sequence[str]) -> dict[str, str]:
    cells = dict(zip(records.columns, texts, strict=True))
    if not records.id:
        cells.pop("link", None)
    return cells


def _holds_records(records: Records, rows: Sequence[Row]) -> bool:
    """A page's sections, a menu's links and a form's lines repeat too."""
    if all(row.controls and all(one.role == "radio" for one in row.controls) for row in rows) and not records.id:
        return False
    if not records.id and len(rows) == 2 and rows[0].text == rows[1].text:  # A toolbar, above and below.
        return False
    has_fields = sum(any(one.role in FIELD_ROLES - TICK_ROLES for one in row.controls) for row in rows)
    if has_fields > 1 and not records.id:  # Then a box is one more field, and does not select its row.
        has_fields = sum(any(one.role in FIELD_ROLES for one in row.controls) for row in rows)
    if records.is_menu or median(len(row.text) for row in rows) > _LONGEST_RECORD or has_fields > len(rows) / 2:
        return False
    if records.id:
        return len(records.columns) > 1 or all(row.controls for row in rows)
    in_all = [name for name in rows[0].cells if all(row.cells[name] for row in rows)]
    if len(rows) <= _FEW and len(in_all) < len(rows[0].cells) / _MOST_COLUMNS_FOR_A_SHARED_ONE:
        return False
    if len(rows) <= _FEW and any(map(_is_a_set_of_links, rows)):  # The parts of a side bar.
        return False
    counts = [len(row.controls) for row in rows]
    if max(counts) > min(_MOST_CONTROLS_OF_A_RECORD, 2 * min(counts) + 4):
        return False
    if all(len(row.controls) > 1 and any(one.context for one in row.controls) for row in rows):
        return True
    usual = min(rows, key=lambda row: abs(len(row.text) - median(len(each.text) for each in rows)))
    says_more_than_its_name = not holds(usual.name, usual.text) and sum(map(bool, usual.cells.values())) > 1
    return says_more_than_its_name and (len(rows) > 2 or all(row.controls for row in rows))


def _is_a_set_of_links(row: Row) -> bool:
    links = [one.name for one in row.controls if one.role == "link"]
    return len(links) > _MOST_LINKS_OF_A_RECORD and terms.share_in(set(terms.stems(row.text)), " ".join(links)) > 2 / 3


def _by_repeated_controls(controls: Sequence[Control], address: str) -> Iterator[Listing]:
    by_context: defaultdict[str, list[Control]] = defaultdict(list)
    for control in controls:
        if control.context and (
            control.role in ("button", "link")
            or (control.role == "clickable" and len(control.context) < _LONGEST_CONTEXT)
        ):
            by_context[control.context].append(control)
    by_names: defaultdict[frozenset[str], list[Row]] = defaultdict(list)
    for context, own in by_context.items():
        text = context
        for control in own:
            text = text.replace(control.name, "")
        by_names[frozenset(one.name for one in own)].append(Row({"text": text.strip()}, own, address))
    for rows in by_names.values():
        # A toolbar may stand above the page's content and again below it.
        is_a_toolbar = len(rows) == 2 and bool(rows[1].text) and rows[0].text.startswith(rows[1].text)
        are_counters = all(one.name.isdigit() for row in rows for one in row.controls) and len(rows) <= _FEW
        if len(rows) > 1 and any(row.text for row in rows) and not (is_a_toolbar or are_counters):
            yield Listing(rows)


def _forms(places: dict[Control, Place], lists: Sequence[Listing], menus: Sequence[Menu]) -> list[Form]:
    # A row that is only a box with its label is a line of a form.
    rows = (row for one in lists for row in one.rows if one.headings or not _is_only_a_box(row))
    in_lists = {control for row in rows for control in row.controls}
    forms: dict[str, Form] = {}
    for control, place in places.items():
        form = forms.setdefault(place.form, Form(place.form, [], []))
        is_drawn_list = control.role == "combobox" and not place.takes_text
        selects_its_row = control.role in TICK_ROLES and control in in_lists
        if place.submits:
            form.senders.append(control)
        elif (
            _is_fixed(control)
            or selects_its_row
            or not (control.name or control.aliases or "focused" in control.states)
        ):
            continue
        elif control.role == "radio":
            _add_radio(form, control, place.question)
        elif is_drawn_list and not control.options:
            own = next((menu for menu in menus if menu.slot.control is control), None)
            if not (own and own.filters):
                form.slots.append(own.slot if own else Slot(control.name, Takes.OPTION, control, value=control.value))
        elif control.role in FIELD_ROLES - {"file", "color", "menuitemcheckbox", "menuitemradio"}:
            form.slots.append(replace(_slot(control), section=place.section))
    return _with_framed_editors([form for form in forms.values() if form.slots])


def _is_only_a_box(row: Row) -> bool:
    boxes = [one for one in row.controls if one.role in TICK_ROLES]
    if not boxes or not holds(boxes[0].name, row.text):
        return False
    return boxes[0].role == "radio" or boxes == row.controls


def _with_framed_editors(forms: list[Form]) -> list[Form]:
    """An editor in a frame of its own writes for the page's main form."""
    main = max((form for form in forms if form.senders), key=lambda form: len(form.slots), default=None)
    loose = next((form for form in forms if not form.id), None)
    if main and loose:
        frame = main.senders[0].frame
        framed = [slot for slot in loose.slots if "editor" in slot.control.aliases and slot.control.frame is not frame]
        main.slots += framed
        loose.slots = [slot for slot in loose.slots if slot not in framed]
    return [form for form in forms if form.slots]


def _is_fixed(control: Control) -> bool:
    """A field for a day that cannot be typed into has a calendar."""
    is_only_shown = "readonly" in control.states and control.role == "textbox" and _slot(control).takes is Takes.TEXT
    return "disabled" in control.states or is_only_shown


def _add_radio(form: Form, radio: Control, question: str) -> None:
    slot = next((each for each in form.slots if each.control.role == "radio" and each.label == question), None)
    if not slot:
        form.slots.append(slot := Slot(question, Takes.OPTION, radio))
    # A drawn button may stand around the real one.
    slot.options = {name: other for name, other in slot.options.items() if folded(name) != folded(radio.name)}
    slot.options[radio.name] = radio
    if "checked" in radio.states:
        slot.value = radio.name


def _slot(control: Control) -> Slot:
    label = control.name.strip(" *:") or next(iter(control.aliases), control.role)
    if control.role == "select" or control.options:
        options: dict[str, Control | None] = {name: None for name in control.options if not _PROMPT.fullmatch(name)}
        return Slot(label, Takes.OPTION, control, options, control.value if control.value in options else "")
    if control.role in TICK_ROLES:
        return Slot(label, Takes.TICK, control, {"yes": None, "no": None}, "yes" if "checked" in control.states else "")
    if control.role in DATE_ROLES or holds(" ".join([label, *control.aliases]), "date"):
        takes = Takes.DAY
    elif control.role in ("spinbutton", "slider"):
        takes = Takes.NUMBER
    else:
        takes = Takes.LONG_TEXT if control.multiline or "editor" in control.aliases else Takes.TEXT
    return Slot(label, takes, control, value=control.value.strip())


def _menu(opener: Control, items: Sequence[Sequence[str]], address: str) -> Menu:
    here = urlsplit(address)
    links = [urlsplit(href) for _, href in items]
    filters = sum(link.path == here.path and link.query not in ("", here.query) for link in links) > len(links) / 2
    label, _, value = opener.name.partition(": ")
    options: dict[str, Control | None] = {name: None for name, _ in items if name}
    return Menu(
        Slot(label, Takes.OPTION, opener, options, value), filters, {name: href for name, href in items if href}
    )
