"""Leaving out of a recording what the user did not mean: idle clicks, detours, and entries that they put right."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from assistant.approval.wording import is_exactly, mentions
from assistant.browser.recorder.gestures import Gesture
from assistant.browser.snapshot import FIELD_ROLES, TEXT_ROLES, TICK_ROLES, Control, Snapshot
from assistant.language.values.days import is_date

ENTRIES = ("type_text", "select_option", "set_slider", "check")
_FIELDS = FIELD_ROLES - TICK_ROLES
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?")
_LONGEST_SHORTCUT = 2
_LONGEST_DETOUR = 30
_MOST_CALENDAR_CLICKS = 30


def without_slips(gestures: Sequence[Gesture], last_page: Snapshot | None) -> list[Gesture]:
    kept = _without_stray_typing(gestures)
    kept = list(_without_idle(kept, last_page))
    kept = _with_picked_days(kept, last_page)
    kept = _without_detours(kept, last_page)
    kept = _without_refused_sendings(kept)
    return _without_corrections(kept)


def _page_before(gestures: Sequence[Gesture], index: int, last_page: Snapshot | None) -> Snapshot | None:
    """What the gesture before this one came to. Another tab does not show that."""
    if index >= len(gestures):
        return last_page
    return gestures[index].page if gestures[index].tab is gestures[index - 1].tab else None


def _looks(page: Snapshot) -> tuple[object, ...]:
    """All that a person could see change, but for a clock and the cursor."""
    controls = [
        (control.role, control.name, control.value, set(control.states) - {"focused"})
        for control in page.controls
        if control.role not in ("text", "pane")
    ]
    return _CLOCK.sub("", page.text), controls


def _steady_controls(page: Snapshot) -> set[str]:
    """Without those of rows, which may come and go with the pointer."""
    return {control.id for control in page.controls if control.role != "text" and not control.context}


def _is_same_page(one: Snapshot | None, other: Snapshot | None) -> bool:
    return bool(one and other and _looks(one) == _looks(other))


def _is_same_control(earlier: Gesture, later: Gesture) -> bool:
    """A form that comes back with a complaint has new elements. Any other page's namesake is another control."""
    one, other = earlier.control, later.control
    if not (one and other and earlier.page and later.page) or (earlier.tab, earlier.frame) != (later.tab, later.frame):
        return False
    if earlier.page.document == later.page.document or not _complaints(later.page):
        return one.id == other.id
    return (one.role, one.name, one.context) == (other.role, other.name, other.context)


def _without_stray_typing(gestures: Sequence[Gesture]) -> list[Gesture]:
    """Words typed while no field had the cursor are no shortcuts, and may be a password."""

    def is_character(gesture: Gesture) -> bool:
        keys = gesture.arguments.get("keys", "")
        return len(keys) == 1 or keys in ("Space", "Backspace")

    kept: list[Gesture] = []
    for are_characters, members in groupby(gestures, is_character):
        run = list(members)
        if not are_characters or len(run) <= _LONGEST_SHORTCUT:
            kept += run
    return kept


def _without_idle(gestures: Sequence[Gesture], last_page: Snapshot | None) -> Iterator[Gesture]:
    for index, gesture in enumerate(gestures):
        following = gestures[index + 1] if index + 1 < len(gestures) else None
        after = _page_before(gestures, index + 1, last_page)
        control = gesture.control
        if gesture.is_said or gesture.skill not in ("click", "check", "press", "drag"):
            yield gesture
        elif gesture.skill == "click" and following and following.skill == "upload" and following.page:
            if control and not following.control:  # It opened the file dialog, for a field that is nowhere shown.
                following.arguments["field"], following.page = control, gesture.page
        elif gesture.skill == "click" and not control:
            if key := _key_for_blank_click(gesture, gestures[index - 1] if index else None, after):
                yield replace(gesture, skill="press", arguments={"keys": key})
        elif gesture.skill == "click" and control and control.role in _FIELDS:
            if _opens_something(gesture, following):
                yield gesture
        elif following and following.arguments.get("how") == "double" and _is_same_control(gesture, following):
            if control and control.role == "button" and not _is_same_page(gesture.page, after):
                del following.arguments["how"]  # Two quick clicks on "+" are two clicks.
                yield gesture
            else:
                _join_clicks(gesture, following)
        elif _had_effect(gesture, after) or _prepares_a_key(gesture, following):
            yield gesture


def _join_clicks(first: Gesture, second: Gesture) -> None:
    """A double click on a link or a button is impatience. Anything else may need it."""
    second.page, second.arguments["target"] = first.page, first.control
    second.fetched |= first.fetched
    second.wrote |= first.wrote
    second.sent |= first.sent
    second.reacted |= first.reacted
    second.opened = second.opened or first.opened
    if first.control and first.control.role in ("button", "link"):
        del second.arguments["how"]


def _had_effect(gesture: Gesture, after: Snapshot | None) -> bool:
    page, control = gesture.page, gesture.control
    is_text = bool(control and control.role == "text")
    if gesture.fetched or gesture.opened or gesture.reacted:
        return True
    if not (page and after):
        return not is_text and len(gesture.arguments.get("keys", "")) != 1
    if gesture.skill == "press" and page.document != after.document:
        return len(gesture.arguments["keys"]) != 1  # A stray letter, before the user turned to another frame or tab.
    if is_text:
        return page.document == after.document and _steady_controls(page) != _steady_controls(after)
    return not _is_same_page(page, after)


def _prepares_a_key(gesture: Gesture, following: Gesture | None) -> bool:
    """Which row or suggestion is chosen may show only in its colour."""
    is_choice = gesture.is_listed or gesture.arguments.get("keys", "").startswith("Arrow")
    if not (is_choice and following and following.skill == "press"):
        return False
    return not following.arguments["keys"].startswith("Arrow") or following.focused is not None


def _opens_something(click: Gesture, following: Gesture | None) -> bool:
    """Entering a value needs no click first. Choosing from what the click has opened does."""
    if not (following and click.page and click.control):
        return False
    if _is_same_control(click, following):
        if following.skill in ENTRIES and following.before is None:  # A picker tells of its value only afterwards.
            following.before, following.page = click.control.value, click.page
        return False
    if click.control.role not in TEXT_ROLES or not (following.control and following.page):
        return False
    return following.page.document == click.page.document and all(
        control.id != following.control.id for control in click.page.controls
    )


def _key_for_blank_click(click: Gesture, previous: Gesture | None, after: Snapshot | None) -> str | None:
    """A click on nothing leaves a field or closes a menu, and many pages save just then."""
    if previous and previous.skill == "type_text" and click.wrote:
        return "Tab"
    page = click.page
    if not (page and after and page.document == after.document):
        return "Escape" if click.wrote else None
    return "Escape" if click.wrote or _steady_controls(page) - _steady_controls(after) else None


def _with_picked_days(gestures: list[Gesture], last_page: Snapshot | None) -> list[Gesture]:
    """Clicks in a calendar would pick another day in another month, so they become the day that they gave its field."""
    kept, index = list[Gesture](), 0
    while index < len(gestures):
        gesture, index = gestures[index], index + 1
        field = gesture.control
        if gesture.skill == "click" and field and field.role in TEXT_ROLES:
            for end in range(index, min(index + _MOST_CALENDAR_CLICKS, len(gestures))):
                page = _page_before(gestures, end + 1, last_page)
                if gestures[end].skill not in ("click", "select_option") or not page:
                    break
                day = next((control.value for control in page.controls if control.id == field.id), "")
                if day != field.value and is_date(day):
                    gesture = replace(gesture, skill="type_text", arguments={"field": field, "text": day})
                    index = end + 1
                    break
        kept.append(gesture)
    return kept


def _without_detours(gestures: list[Gesture], last_page: Snapshot | None) -> list[Gesture]:
    """Steps that sent nothing, and that the user took back, so that the page was as before."""
    kept, start = list[Gesture](), 0
    while start < len(gestures):
        for end in range(start + 1, min(start + _LONGEST_DETOUR, len(gestures))):
            detour = gestures[start : end + 1]
            if _ends_by_undoing(detour) and _is_same_page(detour[0].page, _page_before(gestures, end + 1, last_page)):
                start = end + 1
                break
        else:
            kept.append(gestures[start])
            start += 1
    return kept


def _ends_by_undoing(detour: Sequence[Gesture]) -> bool:
    """A page that looks the same may still have kept something, as a section does that is filled in and closed."""
    first, last = detour[0], detour[-1]
    if any(gesture.wrote or gesture.opened or gesture.is_said or gesture.tab is not first.tab for gesture in detour):
        return False
    name = last.control.name if last.control and last.skill == "click" else ""
    if last.skill in ("go_back", "return") or is_exactly(name, "cancelling"):
        return True
    if all(gesture.skill == "click" and gesture.control and _leads_away(gesture.control) for gesture in detour):
        return len({gesture.address for gesture in detour}) == len(detour)
    is_toggle = _is_same_control(first, last) and not first.fetched
    return len(detour) == 2 and (is_toggle or last.arguments.get("keys") == "Escape" or mentions(name, "abandoning"))


def _leads_away(link: Control) -> bool:
    return link.href.startswith("http") and "#" not in link.href


def _without_refused_sendings(gestures: list[Gesture]) -> list[Gesture]:
    """The page complained, the user changed what they had entered, and sent it again."""
    kept = []
    for index, gesture in enumerate(gestures):
        later = gestures[index + 1 :]
        again = next((other for other in later if other.skill not in ENTRIES), None)
        is_repeated = again and again is not later[0] and again.tab is gesture.tab and _is_same_sending(gesture, again)
        if not (is_repeated and _complaints(later[0].page) > _complaints(gesture.page)):
            kept.append(gesture)
    return kept


def _is_same_sending(one: Gesture, other: Gesture) -> bool:
    if "Enter" in (one.arguments.get("keys"), other.arguments.get("keys")):
        return {one.skill, other.skill} <= {"click", "press"}
    return one.skill == other.skill == "click" and _is_same_control(one, other)


def _complaints(page: Snapshot | None) -> int:
    if not page:
        return 0
    return sum(line.kind == "!" for line in page.lines) + sum("invalid" in one.states for one in page.controls)


def _without_corrections(gestures: list[Gesture]) -> list[Gesture]:
    """Of a field that was changed twice while one form was filled in, only its last value counts."""
    kept: list[Gesture] = []
    for are_entries, members in groupby(gestures, lambda gesture: gesture.skill in ENTRIES and not gesture.is_said):
        run: list[Gesture] = []
        for gesture in members:
            earlier = next((one for one in run if are_entries and _corrects(gesture, one)), None)
            if earlier:
                run.remove(earlier)
                gesture.before = earlier.before
            is_undone = gesture.skill == "check" and earlier and earlier.arguments["on"] != gesture.arguments["on"]
            if not (is_undone or (are_entries and gesture.text_argument and gesture.text == gesture.before)):
                run.append(gesture)
        kept += run
    return kept


def _corrects(later: Gesture, earlier: Gesture) -> bool:
    is_same_element = later.control and earlier.control and later.control.id == earlier.control.id
    if is_same_element and earlier.text and later.before == "":
        return False  # The page made a chip of the first text, and emptied the field for the next.
    return _is_same_control(earlier, later)
