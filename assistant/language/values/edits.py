"""Where in a text an edit falls, and what it puts there."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_CLINGS_BACK = tuple(".,;:!?)]}")
_CLINGS_ON = tuple("([{")
_ATTRIBUTION = re.compile(r".*(\d|@|wrote).*[:：]\s*")
_FORWARDED = re.compile(r"^\s*[-_]{3,}[^\n]*\n\s*(?:[^\W\d][\w -]{0,15}: [^\n]*\n\s*)*[^\n]*: [^\n]*@", re.M)
_SIGNATURE = re.compile(r"^-- ?$", re.M)


@dataclass(frozen=True)
class Edit:
    """`text` takes the place of what lies from `start` up to `end`."""

    start: int
    end: int
    text: str


def edited(whole: str, edits: Sequence[Edit]) -> str:
    for edit in sorted(edits, key=lambda edit: -edit.start):
        whole = whole[: edit.start] + edit.text + whole[edit.end :]
    return whole


def at_end(whole: str, text: str, gap: str) -> Edit:
    """Line breaks that end the text still end it afterwards, as a file's last one should."""
    body = whole.rstrip("\n")
    if gap == "\n" and body and not _joins_on(text):
        return Edit(len(body), len(body), gap + text)
    return inserted(whole, len(body), text)


def at_start(whole: str, text: str, gap: str) -> Edit:
    if gap == "\n" and whole.strip() and not text[-1].isspace():
        return Edit(0, 0, text + gap)
    return inserted(whole, 0, text)


def inserted(whole: str, place: int, text: str) -> Edit:
    """With a space on each side where words would otherwise run together."""
    before, after = whole[:place], whole[place:]
    if _needs_space(before, text):
        text = " " + text
    if _needs_space(text, after):
        text += " "
    return Edit(place, place, text)


def removed(whole: str, start: int, end: int) -> Edit:
    """It leaves no double space and no empty line behind."""
    before, after = whole[:start][-1:], whole[end:][:1]
    if before in ("", "\n") and after in (" ", "\n"):
        return Edit(start, end + 1, "")
    if before == " " and (after in ("", " ", "\n") or after in _CLINGS_BACK):
        return Edit(start - 1, end, "")
    if before == "\n" and not after:
        return Edit(start - 1, end, "")
    return Edit(start, end, "")


def places_of(phrase: str, whole: str) -> list[tuple[int, int]]:
    """As whole words if it is there so, and in its own case before any other. A line may break inside it."""
    if not phrase.strip():
        return []
    letters = r"\s+".join(re.escape(word) for word in phrase.split())
    letters = re.sub("['’]", "['’]", letters)
    for expression in (rf"(?<!\w){letters}(?!\w)", letters):
        for flags in (re.NOFLAG, re.IGNORECASE):
            if places := [found.span() for found in re.finditer(expression, whole, flags)]:
                return places
    return []


def reply_in(whole: str, text: str, blockquote: int | None = None) -> Edit | None:
    """Where `whole` quotes a message, the edit that makes `text` the answer to it.

    `blockquote` is where a rich editor's first quotation begins, since no ">" marks it.
    """
    start = _start_of_mail(whole, blockquote)
    if start is not None:
        if signature := _SIGNATURE.search(whole, 0, start):
            start = signature.start()
        own = whole[:start].rstrip("\n")
        breaks = max(2 - (start - len(own)), 0)
        return Edit(0, len(own), text + "\n" * breaks)
    lines = [line for line in whole.splitlines() if line.strip()]
    if lines and all(line.startswith(">") for line in lines):
        return Edit(len(whole.rstrip()), len(whole), "\n\n" + text)
    return None


def _start_of_mail(whole: str, blockquote: int | None) -> int | None:
    """That of the line which introduces it: "On 3 May, Sam wrote:", or a ruler above its headers."""
    starts = [found.start() + found[0].index(found[0].lstrip()) for found in _FORWARDED.finditer(whole)]
    marked = re.search(r"^>", whole, re.M)
    quote = marked.start() if marked else blockquote
    if quote:
        above = whole[:quote].rstrip().split("\n")
        # Some programs break that line before its last word.
        count = 2 if len(above) > 1 and above[-2] and " " not in above[-1] else 1
        if _ATTRIBUTION.fullmatch(" ".join(above[-count:])):
            starts.append(sum(len(line) + 1 for line in above[:-count]))
    return min(starts, default=None)


def _joins_on(text: str) -> bool:
    return text[0].isspace() or re.match(r"[.,;:!?]+(\s|$)", text) is not None


def _needs_space(left: str, right: str) -> bool:
    if not left or not right or left[-1].isspace() or right[0].isspace():
        return False
    return not left.endswith(_CLINGS_ON) and not right.startswith(_CLINGS_BACK)
