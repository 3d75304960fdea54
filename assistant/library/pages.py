"""What is worth saving of an open page: what a person reads there, and what they could unfold."""

import re

from assistant.browser.snapshot import Line, Snapshot
from assistant.reading.lines import Reading, TextLine, parsed, read_markup

_LONGEST_MENU_ENTRY = 40
_MOST_FOLDS = 500
_BANNER = re.compile(r"cookie|consent|newsletter|subscribe", re.IGNORECASE)
_AFTER_A_LINK = re.compile(r" (?=[.,;:!?)](?:\s|$))")  # A line puts a space on each side of its links.
_OUTSIDE_MENUS = "[not(ancestor::nav or ancestor::header or ancestor::*[@role='navigation' or @role='banner'])]"
_OPENERS = f"(//details[not(@open)]/summary | //*[@aria-expanded='false' or @aria-selected='false']){_OUTSIDE_MENUS}"


def reading_of(snapshot: Snapshot, markup: str) -> Reading:
    """Banners and menus are left out, and so is whatever has been typed into a field."""
    is_banner = bool(_BANNER.search(" ".join(line.text for line in snapshot.lines if line.in_cover)))
    shown = [line for line in snapshot.lines if not ((line.in_cover and is_banner) or _is_menu(line))]
    return Reading(
        [*(TextLine(_AFTER_A_LINK.sub("", line.text), line.kind == "#") for line in shown), *_folded_away(markup)]
    )


def _is_menu(line: Line) -> bool:
    has_own_words = any(isinstance(part, str) and any(map(str.isalnum, part)) for part in line.parts)
    return line.kind != "#" and not has_own_words and all(len(one.name) < _LONGEST_MENU_ENTRY for one in line.controls)


def _folded_away(markup: str) -> list[TextLine]:
    """The answers of an FAQ and the tabs that are not in front, each under the words that open it."""
    from lxml import html

    root = parsed(markup)
    lines: list[TextLine] = []
    for opener in root.xpath(_OPENERS)[:_MOST_FOLDS]:
        heading, fold = " ".join(opener.text_content().split()), opener.getparent()
        if opener.tag == "summary":
            opener.set("hidden", "")
        else:
            fold = root.get_element_by_id(opener.get("aria-controls", ""), None)
        if fold is not None and fold.get("role") not in ("menu", "listbox", "dialog"):
            fold.attrib.pop("hidden", None)
            lines += [TextLine(heading, is_heading=True)]
            lines += read_markup(html.tostring(fold, encoding="unicode", with_tail=False)).lines
    return lines
