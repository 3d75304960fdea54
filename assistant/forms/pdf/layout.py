"""Which of the words printed on a page belong to which box. Real forms name their fields "f1_01[0]"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from statistics import median

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTContainer, LTItem, LTTextLine

# In points.
_TOUCHING = 3
_CLOSE = 14
_FAR = 220
_RULED_BLANK = re.compile(r"[_…]{2,}|(?:\. ?){3,}|\s{3,}")


@dataclass(frozen=True)
class Area:
    """A rectangle on the page as it is shown, measured from the bottom left."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def is_level_with(self, other: "Area") -> bool:
        return other.bottom <= self.middle <= other.top

    def is_in_column_of(self, other: "Area") -> bool:
        return self.left < other.right - _TOUCHING and self.right > other.left + _TOUCHING


@dataclass(frozen=True)
class Phrase(Area):
    text: str
    bold: bool


class Layout:
    """One page's words and boxes."""

    def __init__(self, phrases: Sequence[Phrase], boxes: Sequence[Area]) -> None:
        self._phrases, self._boxes = phrases, boxes
        usual = median(phrase.top - phrase.bottom for phrase in phrases) if phrases else 0
        self._beside = {phrase for box in boxes if (phrase := self._before(box))}
        captions = {self._caption(box) for box in boxes}
        self._headings = [p for p in phrases if p not in captions and (p.bold or p.top - p.bottom > 1.1 * usual)]

    def caption(self, box: Area) -> str:
        return phrase.text if (phrase := self._caption(box)) else ""

    def tick_caption(self, box: Area) -> str:
        """A box to tick is usually named on its right."""
        after = [p for p in self._phrases if p.is_level_with(box) and -_TOUCHING < p.left - box.right < 2 * _CLOSE]
        phrase, before = min(after, key=lambda p: p.left, default=None), self._before(box)
        if phrase and not (before and box.left - before.right + _TOUCHING < phrase.left - box.right):
            return phrase.text
        return self.caption(box)

    def heading(self, box: Area) -> str:
        above = [heading for heading in self._headings if heading.bottom > box.middle]
        return min(above, key=lambda heading: heading.bottom).text if above else ""

    def _caption(self, box: Area) -> Phrase | None:
        before = self._before(box)
        if before and (before.text.endswith(":") or box.left - before.right < _CLOSE):
            return before
        column = [p for p in self._phrases if p.is_in_column_of(box) and p not in self._beside]
        above = _nearest((p.bottom - box.top, p) for p in column if p.middle > box.middle)
        below = _nearest((box.bottom - p.top, p) for p in column if p.middle < box.bottom)
        if before:
            return above if above and abs(above.left - box.left) < _CLOSE else before
        # A line to write on may be named underneath, and then the words above it are the last line's.
        if below and box.bottom - below.top < _CLOSE / 2 and (not above or above.bottom - box.top > _CLOSE / 2):
            return below
        return above

    def _before(self, box: Area) -> Phrase | None:
        """The words on the left, unless another box lies between."""
        row = [p for p in self._phrases if p.is_level_with(box) and -_TOUCHING < box.left - p.right < _FAR]
        phrase = max(row, key=lambda p: p.right, default=None)
        if phrase and any(phrase.is_level_with(b) and phrase.left < b.left < box.left for b in self._boxes):
            return None
        return phrase


def _nearest(gaps: Iterable[tuple[float, Phrase]]) -> Phrase | None:
    close = [(round(gap), phrase.left, phrase) for gap, phrase in gaps if gap < _CLOSE]
    return min(close, key=lambda each: each[:2])[2] if close else None


def read_layouts(data: bytes, boxes: dict[int, list[Area]]) -> dict[int, Layout]:
    """The layout of each page that has boxes, by its number."""
    pages = extract_pages(BytesIO(data), page_numbers=boxes, laparams=LAParams(all_texts=True, boxes_flow=None))
    return {
        number: Layout([phrase for line in _lines(page) for phrase in _phrases(line)], boxes[number])
        for number, page in zip(sorted(boxes), pages, strict=True)
    }


def _lines(item: LTItem) -> Iterator[LTTextLine]:
    if isinstance(item, LTTextLine):
        yield item
    elif isinstance(item, LTContainer):
        for child in item:
            yield from _lines(child)


def _phrases(line: LTTextLine) -> Iterator[Phrase]:
    """ "Name: ______ Town: ______" is one line and two phrases."""
    glyphs = [glyph for glyph in line for _ in glyph.get_text()]  # A ligature is several letters.
    text = _RULED_BLANK.sub(lambda blank: "\n" * len(blank[0]), line.get_text())
    for found in re.finditer(r"\S(?:.*\S)?", text):
        drawn = [glyph for glyph in glyphs[found.start() : found.end()] if isinstance(glyph, LTChar)]
        if drawn and any(map(str.isalnum, found[0])):
            yield Phrase(drawn[0].x0, line.y0, drawn[-1].x1, line.y1, found[0], "bold" in drawn[0].fontname.lower())
