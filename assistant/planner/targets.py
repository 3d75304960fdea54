"""Finding the control that a few words mean. Every word must be accounted for: a near miss is no match."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from assistant.browser.element import best_matches
from assistant.browser.snapshot import DATE_ROLES, TEXT_ROLES, TICK_ROLES, Control, Snapshot
from assistant.planner.grammar import unquoted
from assistant.skills.registry import Roles
from assistant.text import folded, words

_TEXT = TEXT_ROLES | DATE_ROLES
_ROLE_WORDS: dict[str, frozenset[str] | set[str]] = {
    "radio button|radio": {"radio", "menuitemradio"},
    "check ?box|tick ?box|switch|toggle": TICK_ROLES,
    "search (?:box|field|bar)": {"searchbox"},
    "text ?(?:box|field|area|input)|input(?: field| box)?|field|editor": _TEXT | {"select", "file", "slider"},
    "box": _TEXT | TICK_ROLES,
    "drop-?down(?: list| menu)?|(?:scroll )?list|menu|picker": {"select", "combobox", "button", "clickable", "textbox"},
    "button|icon": {"button", "clickable", "link", "menuitem"},
    "link": {"link", "clickable"},
    "tab": {"tab", "link", "clickable", "button"},
    "option|item|entry": {"option", "menuitem", "treeitem", "radio", "clickable"},
    "slider": {"slider"},
    "video|audio|player": {"video", "audio"},
    "pane|panel|list|box|sidebar|area": {"pane"},
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINAL = re.compile(rf"({'|'.join(_ORDINALS)}|last|(\d+)(?:st|nd|rd|th)) (.+)", re.I)
_PLACE = re.compile(r" (?:in the row (?:of|for|with)|next to|beside|for|in|of|on|under) ", re.I)
_CALLED = r"(?: (?:named|called|labell?ed|saying|that says|with the text))?"


@dataclass(frozen=True)
class _Reading:
    name: str
    roles: frozenset[str] | set[str] | None = None
    position: int | None = None
    place: str = ""
    role_word: str = ""


def find(said: str, snapshot: Snapshot, roles: Roles) -> list[Control]:
    """The controls that fit best. More than one means that the words do not decide."""
    candidates = [control for control in snapshot.controls if roles.admit(control)]
    usable = set(snapshot.usable_controls)
    readings = list(_readings(said.strip()))
    for fits in (_to_the_letter, _by_name, _by_other_name, _within_name):
        for reading in readings:
            found = [c for c in candidates if (not reading.roles or c.role in reading.roles) and fits(reading.name, c)]
            if found and reading.place:
                found = _placed(found, reading.place, snapshot)
            found = [control for control in found if control in usable] or found
            if reading.position is not None:
                found = found[reading.position : reading.position + 1 or None]
            if found:
                return _distinct(found, reading)
    return []


def lists_offering(option: str, snapshot: Snapshot) -> list[Control]:
    """The native lists with such an option. One that has it by its whole name comes before any that has it in part."""
    offers = [(control, label) for control in snapshot.usable_controls for label in control.options]
    return list(dict.fromkeys(offers[index][0] for index in best_matches(option, [label for _, label in offers])))


def _readings(said: str) -> Iterator[_Reading]:
    """From the most literal to the least: "First name" is a name before it is the first "name"."""
    yield from _unplaced(said, "")
    if unquoted(said) == said:
        for joint in _PLACE.finditer(said):
            yield from _unplaced(said[: joint.start()], said[joint.end() :])


def _unplaced(said: str, place: str) -> Iterator[_Reading]:
    yield _Reading(unquoted(said), place=place)
    rest = re.sub(r"^(?:the|an?|this|that) ", "", said, flags=re.I)
    ways: list[tuple[str, int | None]] = [(rest, None)]
    if match := _ORDINAL.fullmatch(rest):
        word = match[1].lower()
        ways.append((match[3], -1 if word == "last" else int(match[2] or _ORDINALS.index(word) + 1) - 1))
    for text, position in ways:
        yield _Reading(unquoted(text), None, position, place)
        for role_words, roles in _ROLE_WORDS.items():
            if match := re.fullmatch(rf"(?:(.+?) )??(?:{role_words})|(?:{role_words}){_CALLED} (.+)", text, re.I):
                yield _Reading(
                    unquoted(match[1] or match[2] or ""), roles, position, place, role_words.partition("|")[0]
                )


def _to_the_letter(name: str, control: Control) -> bool:
    return bool(name) and name in (control.name, control.caption)


def _by_name(name: str, control: Control) -> bool:
    return bool(wanted := _run(name)) and wanted in (_run(control.name), _run(control.caption))


def _by_other_name(name: str, control: Control) -> bool:
    shown = [control.value] if control.role in ("select", "combobox") else []
    return bool(wanted := _run(name)) and any(wanted == _run(alias) for alias in (*control.aliases, *shown))


def _within_name(name: str, control: Control) -> bool:
    """With no name at all, as in "the second checkbox", the role alone decides."""
    if not name:
        return True
    if control.name.endswith("…") and len(control.name) > 50 and _run(name).startswith(_run(control.name)):
        return True
    wanted = folded(name)
    return bool(wanted) and any(
        f" {wanted} " in f" {folded(own)} " for own in (control.name, control.caption, *control.aliases)
    )


def _run(text: str) -> str:
    return "".join(words(text))


def _placed(found: Sequence[Control], place: str, snapshot: Snapshot) -> list[Control]:
    """Those in the row, card or dialog that `place` names."""
    wanted = folded(re.sub(r"^(?:the|this) | (?:row|card|section)$", "", unquoted(place), flags=re.I))
    if wanted in ("dialog", "dialog box", "popup", "modal", "banner"):
        return [control for control in found if control.in_cover]
    if wanted in ("page", "form"):
        return list(found)
    line_of = {control: index for index, line in enumerate(snapshot.lines) for control in line.controls}

    def surroundings(control: Control) -> str:
        nearby = snapshot.lines[max(line_of[control] - 6, 0) : line_of[control] + 1] if len(found) == 1 else []
        texts = [control.context, control.name, snapshot.lines[line_of[control]].text, *(line.text for line in nearby)]
        return f" {folded(' '.join(texts))} "

    placed = [control for control in found if wanted and f" {wanted} " in surroundings(control)]
    # "Dune" means the card that is headed so, before "Children of Dune".
    return [control for control in placed if f"{folded(control.context)} ".startswith(f"{wanted} ")] or placed


def _distinct(found: list[Control], reading: _Reading) -> list[Control]:
    """Drop what is not a real alternative."""
    preferences: list[Callable[[Control], bool]] = [
        lambda control: "disabled" not in control.states,
        lambda control: not control.wraps,
        lambda control: not (reading.name and control.wordless),
        lambda control: control.role == reading.role_word,
        lambda control: control.role != "clickable",
    ]
    for prefer in preferences:
        found = [control for control in found if prefer(control)] or found
    leads_to = {control.href for control in found}
    is_one_link = len(leads_to) == 1 and found[0].href.startswith("http") and not found[0].href.endswith("#")
    return found[:1] if is_one_link else found
