"""The passages of a page that could answer a question, and the one that the model points at."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise, takewhile
from urllib.parse import urlsplit

from assistant.browser.parts import Listing, Parts, Row
from assistant.browser.passages import sentences
from assistant.browser.snapshot import DATE_ROLES, FIELD_ROLES, Control, Line
from assistant.language.requests.wants import WORDS
from assistant.language.terms import share_in, stems
from assistant.language.values.days import COUNTS
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.values import is_blank, named_terms
from assistant.text import clipped, folded, holds, words

_MOST_SHOWN = 520
_LONGEST_LABEL = 3
_LONGEST_ENTRY = 120
"""A longer row says something itself, as a post does. A shorter one stands for another record."""
_LONGEST_PARAGRAPH = 140
_FEWEST_CELLS = 3
_LEAST_COPIED = 0.7
"""Of the words of an answer that the model has put its own way."""
_WITH_A_VALUE = DATE_ROLES | {"textbox", "select", "combobox", "spinbutton"}


def passages_of(goal: Goal, page: Parts) -> list[str]:
    """Prose, a line of facts, or what a field holds. A list's records are picked, unless the list is a record's own."""
    of_the_site = goal.shown_with_list if goal.has_opened_one else set()
    lists = [one for one in page.lists if not is_of_facts(one)]
    is_its_page = goal.has_opened_one or goal.is_subject_of(page)
    of_the_site = of_the_site | {text for text, times in goal.times_seen.items() if times > 2}
    if goal.is_subject_of(page) and not goal.record:
        lists = [one for one in lists if all(row.opener and len(row.text) < _LONGEST_ENTRY for row in one.rows)]
    elif goal.has_opened_one and goal.record:
        lists = [one for one in lists if one.rows[1:] and any(row.name == goal.record.name for row in one.rows)]
    records = [row.text for listing in lists for row in listing.rows]
    records += [" ".join(listing.headings) for listing in page.lists]
    of_records = {row.opener for listing in lists for row in listing.rows if row.opener}
    is_of_its_kind = not goal.sought and goal.is_of_its_kind(page)
    found: list[str] = []
    facts = _facts(page)
    defaults = {slot.control for form in page.forms if is_blank(form) for slot in form.slots}
    for line in page.snapshot.lines:
        if line in facts:
            found += [facts[line]] if facts[line] and not any(holds(text, facts[line]) for text in records) else []
            continue
        if (line.kind == "#" and holds(page.subject, line.text)) or line.text in of_the_site:
            continue
        if of_records.intersection(line.controls):
            continue
        is_only_links = line.controls and not any(isinstance(part, str) and stems(part) for part in line.parts)
        is_only_links = is_only_links and not any(map(_is_text_that_takes_a_click, line.controls))
        is_furniture = any(page.places[one].is_furniture for one in line.controls if one in page.places)
        is_an_address = any(one.href.startswith(("mailto:", "tel:")) for one in line.controls)
        has_fields = any(one.role in _WITH_A_VALUE for one in line.controls)
        is_a_title = is_of_its_kind and line.kind == "#" and not is_furniture  # That of a list's only record.
        if (
            is_an_address
            or is_a_title
            or not (is_only_links or has_fields or is_furniture or any(holds(text, line.text) for text in records))
        ):
            text = read_out(line)
            found += sentences(text) if len(text.split()) > _LONGEST_LABEL else [text]
        for control in line.controls:
            if control.multiline or "editor" in control.aliases:
                found += filter(None, map(str.strip, control.value.splitlines()))
            elif is_its_page and control.value and control.role in _WITH_A_VALUE and control not in defaults:
                found.append(f"{control.name.strip(' *:')} | {control.value}")
    entries = _entries(one for one in page.lists if one not in lists and is_its_page)
    return list(dict.fromkeys([*(text for text in found if not any(holds(one, text) for one in entries)), *entries]))


def _entries(lists: Iterable[Listing]) -> list[str]:
    """A record's own payments or shifts may have each figure on a line of its own, where it tells nothing."""
    rows = (row for one in lists if not is_of_facts(one) for row in one.rows if not row.is_of_a_table)
    wide = (row for row in rows if sum(map(bool, row.cells.values())) >= _FEWEST_CELLS)
    return [row.text for row in wide if len(row.text) < _LONGEST_PARAGRAPH and ": " not in row.text]


def headings_over(page: Parts) -> dict[str, str]:
    """The heading that each sentence stands under, where that is not the page's own."""
    headings, heading = dict[str, str](), ""
    for line in page.snapshot.lines:
        if line.kind == "#":
            heading = "" if holds(page.subject, line.text) else line.text
        else:
            headings |= dict.fromkeys(sentences(read_out(line)), heading)
    return headings


def _is_text_that_takes_a_click(control: Control) -> bool:
    return control.role == "clickable" and not control.wordless and len(control.name.split()) > _LONGEST_LABEL + 1


def _facts(page: Parts) -> dict[Line, str]:
    """A line such as "Owner:" has its value on the next, which may be only a link, or in the list under it.

    They are read together, at the label.
    """
    facts, lines = {}, page.snapshot.lines
    for place, label in enumerate(lines[:-1]):
        if not _is_only_a_label(label):
            continue
        items = list(takewhile(lambda line: line.kind == "-", lines[place + 1 :])) if label.kind != "-" else []
        values = items or [lines[place + 1]]
        text = ", ".join(map(read_out, values))
        has_a_field = any(one.role in FIELD_ROLES for line in values for one in line.controls)
        if _is_only_a_label(values[0]):
            facts[label] = ""
        elif not (has_a_field or values[0].kind == "#" or len(text) > _LONGEST_ENTRY):
            facts |= {label: f"{label.text.rstrip(' :')} | {text}", **dict.fromkeys(values, "")}
    return facts


def _is_only_a_label(line: Line) -> bool:
    is_marked = line.kind == ":" or line.text.endswith(":")
    return is_marked and not line.controls and len(line.text.split()) <= _LONGEST_LABEL


def with_its_paragraph(page: Parts, passage: str) -> str:
    """Of a few short sentences, the one beside that which was pointed at often has the rest of the answer."""
    lines = (read_out(line) for line in page.snapshot.lines if len(line.text) <= _LONGEST_PARAGRAPH)
    return next((line for line in lines if passage in sentences(line)), passage)


def with_its_headings(page: Parts, passage: str) -> str:
    """A table's row says little without them."""
    rows = ((one, row) for one in page.lists if one.headings and " | " in passage for row in one.rows)
    fitting = [(one, row) for one, row in rows if set(words(row.text)) - {"yes", "no"} <= set(words(passage))]
    return " · ".join(labelled_cells(*fitting[0])) if len(fitting) == 1 else passage


def with_its_label(page: Parts, passage: str) -> str:
    """A figure on a line of its own is told by the few words above it, whatever their markup."""
    is_bare = len(passage.split()) <= _LONGEST_LABEL and any(map(str.isdigit, passage)) and " | " not in passage
    above = [label for label, line in pairwise(page.snapshot.lines) if is_bare and line.text == passage]
    if len(above) != 1 or above[0].controls or above[0].kind == "#" or any(map(str.isdigit, above[0].text)):
        return passage
    return f"{above[0].text.rstrip(' :')} | {passage}" if len(above[0].text.split()) <= _LONGEST_LABEL else passage


def labelled_cells(listing: Listing, row: Row) -> list[str]:
    return [f"{name}: {row.cells[name]}" for name in listing.headings if row.cells.get(name)]


def is_of_facts(listing: Listing) -> bool:
    """Two columns and no headings, as in "Phone | 555 0139", or a label at the start of each row."""
    is_table = listing.records is not None and bool(listing.records.id)
    are_pairs = all(len(row.cells) == 2 and all(row.cells.values()) for row in listing.rows)
    labels = {row.text.partition(" · ")[0] for row in listing.rows}
    are_labelled = len(labels) == len(listing.rows) and all(label.endswith(":") for label in labels)
    return ((is_table and are_pairs) or are_labelled) and not listing.headings


async def pointed_at(errand: Errand, goal: Goal, page: Parts, fits: dict[str, int]) -> list[str]:
    """The model is shown the likeliest few, each with its label."""
    every = passages_of(goal, page)
    labels = {text: before for before, text in pairwise(every) if _is_a_label(goal, before)}
    likeness = await errand.likeness(goal.want.said, list(fits))
    ranks = {text: fits[text] + like + (text in labels) for text, like in zip(fits, likeness, strict=True)}
    for text in brought_out(errand, ranks) if goal.record else ():
        ranks[text] += 1 / 2
    shown, room = dict[str, str](), _MOST_SHOWN
    for text in sorted(ranks, key=ranks.__getitem__, reverse=True):
        if room > 0:
            shown[text] = f"{labels[text]} | {text}" if text in labels else text
            room -= len(text)
    in_order = [shown[text] for text in fits if text in shown]
    if goal.record:  # The rest of its row has days and figures of its own.
        has_it_all = len(goal.record.text) < _MOST_SHOWN / 4 and goal.want.asks_for in ("", "day")
        in_order.insert(0, goal.record.text if has_it_all else goal.record.name)
    return await copied_from(errand, goal, in_order, likeliest_first=list(shown.values()))


async def copied_from(
    errand: Errand, goal: Goal, in_order: list[str], likeliest_first: Sequence[str] = ()
) -> list[str]:
    """The passages with the words that the model copies out. A small model does that better than it picks a letter."""
    shown = list(dict.fromkeys([*likeliest_first, *in_order]))
    copied = await errand.copy_answer([clipped(text, _MOST_SHOWN) for text in in_order])
    if folded(copied) in ("yes", "no"):  # That points at nothing, so the words that were asked about have to.
        asked = named_terms(" ".join(goal.want.fields)) or goal.open_terms
        nearest = max(shown, key=partial(share_in, asked))
        return [nearest] if goal.record and share_in(asked, nearest) >= 1 / 2 else []
    if not any(holds(text, copied) for text in shown):  # It writes "10" for "ten".
        in_words = re.sub(r"\b(?:[1-9]|10)\b", lambda figure: COUNTS[int(figure[0]) - 1], copied)
        copied = in_words if any(holds(text, in_words) for text in shown) else copied
    new = set(stems(WORDS.without(copied, "empty"))) - goal.want.stems
    is_nobody = WORDS.is_exactly(copied, "not_said") or any(map(str.isdigit, words(copied)[:2]))
    is_only_its_name = goal.record and folded(copied) == folded(goal.record.name) and goal.sought
    if is_only_its_name and goal.want.noun and goal.want.noun not in goal.want.kind:
        return []
    if is_nobody and holds(goal.want.said, "who") and not goal.want.asks_for:
        return []
    if exact := [text for text in shown if new and holds(text, copied)]:
        return exact[:1]
    if not new or WORDS.mentions(copied, "not_said"):  # As in "it is not mentioned".
        return []
    nearest = max(shown, key=lambda text: len(new & set(stems(text))))
    may_be_made_up = goal.has_looked_around and goal.want.stems.isdisjoint(stems(nearest))
    if len(new & set(stems(nearest))) >= _LEAST_COPIED * len(new) and not may_be_made_up:
        return [nearest]
    items = [text for text in in_order if set() < named_terms(text) <= set(stems(copied))]
    return items if len(items) > 1 and new <= set(stems(" ".join(items))) else []


def read_out(line: Line) -> str:
    """Without its buttons, and with the address behind a person's name."""
    read = []
    for part in line.parts:
        if isinstance(part, str):
            read.append(part)
        elif not (part.wraps or (part.role == "button" and part.wordless)):
            address = urlsplit(part.href).path if part.href.startswith("mailto:") else ""
            name = part.caption or part.name
            read.append(name if address in name else f"{name} <{address}>")
    return re.sub(r" (?=[.,;:)])", "", " ".join(filter(None, read)))


def _is_a_label(goal: Goal, text: str) -> bool:
    """A line such as "Priority", which the question asks about, has its value on the next."""
    return len(text.split()) <= _LONGEST_LABEL and set() < named_terms(text) <= goal.want.stems


def brought_out(errand: Errand, passages: Iterable[str]) -> list[str]:
    """A record that opens beside its list answers before the rest of the page does."""
    last = errand.progress.last
    appeared = " ".join(last.changes.appeared) if last and last.changes else ""
    return [text for text in passages if holds(appeared, text)]
