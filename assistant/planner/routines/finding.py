"""Finding on today's page what a routine saw on another day's. Targets and spots come here with their slots filled."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from urllib.parse import urlsplit

from assistant.browser.snapshot import Control, Snapshot
from assistant.planner.routines.routine import ANYTHING, Spot, Target
from assistant.planner.steps.targets import find
from assistant.task.skill import Roles
from assistant.text import folded, holds

_ROW_LINES = 6


def path_of(link: Control) -> str:
    return re.sub(r"^[^/]*//[^/]*", "", link.href) if urlsplit(link.href).netloc else ""


def exactly(target: Target, page: Snapshot) -> list[Control]:
    kin = [c for c in page.usable_controls if c.role == target.role and path_of(c).startswith(target.leads_to)]
    found = [c for c in kin if folded(c.name) == folded(target.name) or (target.position and not target.name)]
    found = found or [control for control in kin if _counts_otherwise(control, target)]
    # "+" and "-" have no words to tell them apart.
    return _narrowed([control for control in found if control.name == target.name] or found, target, page)


def _counts_otherwise(control: Control, target: Target) -> bool:
    """ "Cart (3)" is "Cart (2)". "Issues 5" is "Issues 4" if it leads to the same place, as "Invoice 5" does not."""
    is_same_link = target.leads_to and re.split("[?#]", path_of(control))[0] == target.leads_to
    count = r"\d+" if is_same_link and "?" not in path_of(control) else r"\(\d+\)"
    name, wanted = (folded(re.sub(count, "", text)) for text in (control.name, target.name))
    return bool(wanted) and name == wanted


def loosely(target: Target, names: Iterable[str], roles: Roles, page: Snapshot) -> list[Control]:
    """In any role, and by part of a name. The row and the position are never given up."""
    for name in filter(None, names):
        named = (
            [control for control in page.usable_controls if roles.admit(control) and holds(control.name, name)]
            if target.context or target.position
            else find(f"“{name}”", page, roles)
        )
        if found := _narrowed(named, target, page):
            return found
    return []


def _narrowed(found: list[Control], target: Target, page: Snapshot) -> list[Control]:
    if target.frame is not None:
        found = [c for c in found if bool(_frame_of(c)) == bool(target.frame)] or found
        found = [c for c in found if _frame_of(c) == target.frame] or found
    if words := target.context:
        # A control that has no namesake left has no context either, and may belong to another row.
        found = [c for c in found if holds(c.context or " ".join(_row(c, page)), words)]
        found = [c for c in found if f"{folded(c.context)} ".startswith(f"{folded(words)} ")] or found
        found = [c for c in found if folded(words) in map(folded, _row(c, page, found))] or found
    found = list({c.href if c.href.startswith("http") and "#" not in c.href else c.id: c for c in found}.values())
    if target.position:
        index = target.position - (target.position > 0)
        return found[index : index + 1 or None]
    return found


def _frame_of(control: Control) -> int:
    parent = control.frame.parent_frame
    return parent.child_frames.index(control.frame) + 1 if parent and control.frame in parent.child_frames else 0


def _row(control: Control, page: Snapshot, others: Sequence[Control] = ()) -> list[str]:
    """The texts that lead up to a control, since the last of the others."""
    end = next((index for index, line in enumerate(page.lines) if control in line.controls), -1) + 1
    texts: list[str] = []
    for part in (part for line in page.lines[max(end - _ROW_LINES, 0) : end] for part in line.parts):
        if part is control:
            break
        texts = [] if part in others else [*texts, part if isinstance(part, str) else part.name]
    return texts


def lines_fitting(spot: Spot, page: Snapshot) -> list[int]:
    texts = [line.text for line in page.lines]
    start = next((i + 1 for i, text in enumerate(texts) if folded(text) == folded(spot.below)), len(texts))
    shape = re.compile(
        ".*".join(f" {part}(?= )" if part else "" for part in map(folded, spot.line.split(ANYTHING))) + " ?"
    )
    return [
        i
        for i in range(start if spot.below else 0, len(texts))
        if texts[i] and shape.fullmatch(f" {folded(texts[i])} ")
    ]


def line_at(spot: Spot, page: Snapshot) -> str | None:
    found = lines_fitting(spot, page)
    return page.lines[found[spot.skip]].text if spot.skip < len(found) else None


def digest(page: Snapshot | None, values: Iterable[str]) -> str:
    """Changes with anything that the page says, though not with its order."""
    said = sorted(line.text for line in page.lines) if page else []
    return hashlib.sha256(ascii([said, sorted(map(folded, values))]).encode()).hexdigest()[:12]
