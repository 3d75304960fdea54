"""The page view: a snapshot written out for a model, within a budget."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from assistant.browser.refs import Refs
from assistant.browser.snapshot import FIELD_ROLES, Control, Line, Snapshot
from assistant.text import clipped, counted, printable

View = Literal["all", "text", "fields", "links"]
Ranking = Callable[[Sequence[str]], Iterable[int]]
"""Given texts, the positions of those that match the goal, best first."""

_LONGEST_LINE = 700
_FOOTER_ROOM = 170
_MOST_MATCHES = 25
_SHOWN_OPTIONS = 8
# Page text must not pass for a control.
_LOOKS_LIKE_A_REF = re.compile(r"\[(?=\d+ [a-z])")


@dataclass
class PageView:
    snapshot: Snapshot
    text: str
    controls: list[Control]
    """The controls that the text shows."""
    is_cut: bool = False


def write_view(snapshot: Snapshot, refs: Refs, view: View, budget: int, ranking: Ranking | None = None) -> PageView:
    """What covers the page and what is on screen come first, then the goal's matches, then what follows."""
    lines = list(_lines_of(snapshot, view))
    header = [f"Page: {clipped(snapshot.title, 100)}", f"Address: {clipped(snapshot.address, 150)}"]
    for cover in snapshot.covers[:3]:
        header.append(f'{"Blocking" if cover.modal else "Over"} the page: {cover.kind} "{cover.name}"')
    room = budget - sum(len(line) + 1 for line in header) - _FOOTER_ROOM
    writer = _Writer(view, lambda _: refs.widest)
    chosen = _choose(lines, writer, room, ranking)

    writer = _Writer(view, refs.of, writer.text_limit)
    body, previous = [], -1
    for index in sorted(chosen):
        if index > previous + 1:
            body.append("…")
        body.append(writer.line(lines[index], alone=index > previous + 1))
        previous = index
    if left_out := [line for index, line in enumerate(lines) if index not in chosen]:
        above = min((index for index in chosen if lines[index].on_screen), default=0)
        above -= sum(index < above for index in chosen)
        body.append(
            f"Left out: {counted(above, 'line')} above and {len(left_out) - above} below, with "
            f"{counted(sum(len(line.controls) for line in left_out), 'control')}. Scroll, or find words on the page."
        )
    elif writer.text_limit < _LONGEST_LINE:
        body.append("Left out: the ends of long lines. Read the text view, or find words on the page.")
    shown = [control for index in sorted(chosen) for control in lines[index].controls]
    is_cut = len(chosen) < len(lines) or writer.text_limit < _LONGEST_LINE
    return PageView(snapshot, printable("\n".join(header + body)), shown if view != "text" else [], is_cut)


def describe(control: Control, ref: int, *, with_context: bool = False, brief: bool = False) -> str:
    """One control, as in: [7 textbox "Email" = "me@example.com" required]."""
    name = clipped(control.name, 40) if brief or control.wraps else control.name
    words = [str(ref), control.role, *([f'"{name}"'] if name else [])]
    if control.caption and control.caption.casefold() not in control.name.casefold():
        words.append(f'shows "{clipped(control.caption, 40)}"')
    if control.value:
        words.append(f'= "{clipped(control.value, 200)}"')
    words += control.states
    if control.options:
        more = len(control.options) - _SHOWN_OPTIONS
        options = " | ".join(clipped(option, 30) for option in control.options[:_SHOWN_OPTIONS] if option)
        words.append(f"options: {options}{f' | {more} more' if more > 0 else ''}")
    if with_context and (context := clipped(control.context.replace(control.name, "", 1), 60)):
        words.append(f'in "{context}"')
    return f"[{_LOOKS_LIKE_A_REF.sub('(', ' '.join(words))}]"


@dataclass
class _Writer:
    view: View
    ref: Callable[[Control], int]
    text_limit: int = _LONGEST_LINE

    def line(self, line: Line, *, alone: bool) -> str:
        """`alone` says that the line before is not shown, so that it cannot explain this one."""
        mark = f"{line.kind} " if line.kind not in ("", ":") else ""
        if self.view == "text":
            return mark + line.text
        needs_context = self.view != "all" or (alone and all(isinstance(part, Control) for part in line.parts))
        return mark + " ".join(self._part(part, needs_context) for part in line.parts)

    def _part(self, part: str | Control, with_context: bool) -> str:
        if isinstance(part, str):
            return _LOOKS_LIKE_A_REF.sub("(", clipped(part, self.text_limit))
        text = describe(part, self.ref(part), with_context=with_context, brief=self.text_limit < 100)
        return f"{text} {clipped(part.href, 80)}" if self.view == "links" else text


def _lines_of(snapshot: Snapshot, view: View) -> Iterator[Line]:
    for line in snapshot.lines:
        if view in ("all", "text"):
            yield from _pieces(line)
            continue
        if view == "fields" and line.kind == "!":
            yield Line("!", line.on_screen, line.in_cover, [clipped(line.text, 200)])
        for control in line.controls:
            is_field = control.role in FIELD_ROLES or control.role == "button"
            if is_field if view == "fields" else control.role == "link":
                yield Line("", control.on_screen, control.in_cover, [control])


def _pieces(line: Line) -> Iterator[Line]:
    """Split a long paragraph, so that a part of it can be shown."""
    parts: list[str | Control] = []
    length = 0
    for part in line.parts:
        long_text = isinstance(part, str) and len(part) > _LONGEST_LINE
        for piece in (
            re.findall(rf"\S.{{0,{_LONGEST_LINE - 2}}}(?=\s|$)|\S{{1,200}}", str(part)) if long_text else [part]
        ):
            size = len(piece) if isinstance(piece, str) else len(piece.name) + 14
            if parts and length + size > _LONGEST_LINE:
                yield Line(line.kind, line.on_screen, line.in_cover, parts)
                parts, length = [], 0
            parts.append(piece)
            length += size
    yield line if parts == line.parts else Line(line.kind, line.on_screen, line.in_cover, parts)


def _choose(lines: list[Line], writer: _Writer, room: int, ranking: Ranking | None) -> set[int]:
    chosen: set[int] = set()

    def cost(index: int) -> int:
        alone = index > 0 and index - 1 not in chosen
        return len(writer.line(lines[index], alone=alone)) + (3 if alone else 1)

    def take(indexes: Iterable[int], allowance: int) -> int:
        """Take lines in order until one does not fit. Returns what they cost."""
        spent = 0
        for index in indexes:
            if index not in chosen and 0 <= index < len(lines):
                if spent + (price := cost(index)) > allowance:
                    break
                spent += price
                chosen.add(index)
        return spent

    everything = range(len(lines))
    take(everything, room)
    if len(chosen) == len(lines):
        return chosen

    on_screen = [index for index in everything if lines[index].in_cover]
    on_screen += [index for index in everything if lines[index].on_screen and not lines[index].in_cover]
    ranked = list(ranking([line.text for line in lines]))[:_MOST_MATCHES] if ranking else []
    # A match comes with the next lines, which often hold its price or its button.
    matches = [*ranked[:5], *(index + step for index in ranked for step in (0, 1, 2))]
    # On a crowded screen every line gets shorter before any is dropped.
    for writer.text_limit in (_LONGEST_LINE, 300, 160, 90, 50, 30):
        chosen.clear()
        spent = take(on_screen, room * 2 // 3 if matches else room)
        if chosen.issuperset(on_screen):
            break
    spent += take(matches, room - spent)
    spent += take(on_screen, room - spent)
    take(range(max(on_screen, default=0), len(lines)), room - spent)
    return chosen
