"""Cutting a document into passages that can be quoted, each with its page, and with no secret in it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby

from assistant.browser.passages import Passage, passages_of
from assistant.browser.snapshot import Line
from assistant.reading.lines import Reading, TextLine
from assistant.secret_patterns import MASK, replace_secrets

_FULL_LINE = 0.75  # Of the usual width. A shorter line was ended by its writer, and not by the margin.
_LEAST_WIDTH = 50
_CUT_SHORT, _LONGEST_SENTENCE = 330, 1000
_LEAST_PAGES_WITH_A_HEADER = 3
_ENDED = re.compile(r"[.!?:;。！？][\"'”’)]?$")
_ITEM = re.compile(r"(?:[-*•–]|\(?\w[.)]|\d+(?:\.\d+)+\.?|\d\d[.)]) ")
_TITLE = re.compile(r"(?:\d[\d.]*\)? )?[^\W\da-z](?:[^\d.,:;|!]{0,60}|[a-z]+ \d[\d.]*\W[^\d.,;|!]{0,50}):?")
_RULE = re.compile(r"[-=_*~ ]+")
_KEY = re.compile(r"(?<![\w/.-])(?=[\w+-]*\d)(?=[\w+-]*[a-z])(?=[\w+-]*[A-Z])[\w+-]{32,}", re.ASCII)


@dataclass(frozen=True)
class Excerpt(Passage):
    pages: str = ""
    """Such as "3" or "3–4". Only a PDF has them."""


def excerpts_of(reading: Reading, scrub: Callable[[str], str]) -> list[Excerpt]:
    """`scrub` masks the secrets that are known. Whatever looks like one is masked too."""
    lines = [replace(line, text=" ".join(line.text.split())) for line in _without_running_heads(reading.lines)]
    lines = [replace(line, text="") if _RULE.fullmatch(line.text) else line for line in lines]
    paragraphs = _unwrapped(lines) if reading.is_wrapped else lines
    # Masked before it is cut, since a cut could part a secret from the words that give it away.
    seen = [Line("#" * line.is_heading, False, False, [masked(scrub(line.text))]) for line in paragraphs if line.text]
    passages = _with_whole_sentences(passages_of(seen))
    if len(passages) > 1 and seen[0].kind and passages[0].text == seen[0].text:
        del passages[0]  # A bare title resembles every question about its subject, and answers none.
    return [replace(one, text=masked(one.text)) for one in _with_pages(passages, lines)]


def masked(text: str) -> str:
    """The text without its passwords, card numbers and keys."""
    as_pairs = text.replace(" | ", ": ")  # In a table, the cell before a secret says what it is.
    if (safe := replace_secrets(as_pairs)) != as_pairs:
        text = safe
    return _KEY.sub(MASK, text)


def _without_running_heads(lines: Sequence[TextLine]) -> list[TextLine]:
    """A header or a footer would stand in the middle of each sentence that runs on to the next page."""
    pages = [list(page) for _, page in groupby(lines, key=lambda line: line.page)]

    def shape(line: TextLine) -> str:
        return re.sub(r"(?i)(?<=page )\d+|^\W*\d+\W*$", "#", line.text)

    at_edges = Counter(one for page in pages for one in {*map(shape, page[:2] + page[-2:])})
    running = {one for one, times in at_edges.items() if times >= max(_LEAST_PAGES_WITH_A_HEADER, len(pages) * 0.6)}
    kept: list[TextLine] = []
    for page in pages:
        # The first page keeps its words, since they may be all that gives an address or a reference.
        unwanted = running if kept else running & {"#"}
        kept += [line for at, line in enumerate(page) if 2 <= at < len(page) - 2 or shape(line) not in unwanted]
    return kept


def _unwrapped(lines: Sequence[TextLine]) -> list[TextLine]:
    """Paragraphs and headings, told apart by the lengths of the lines and by how they begin and end."""
    lengths = sorted(len(line.text) for line in lines if line.text)
    full = _FULL_LINE * max(lengths[len(lengths) * 9 // 10] if lengths else 0, _LEAST_WIDTH)
    runs: list[list[TextLine]] = []
    for line in lines:
        if runs and _runs_on(runs[-1][-1], line, full):
            runs[-1].append(line)
        else:
            runs.append([line])
    paragraphs = [replace(run[0], text=" ".join(line.text for line in run)) for run in runs if run[0].text]
    return [
        replace(one, is_heading=True) if _TITLE.fullmatch(one.text) and _ENDED.search(following.text) else one
        for one, following in zip(paragraphs, [*paragraphs[1:], TextLine("")], strict=False)
    ]


def _runs_on(line: TextLine, following: TextLine, full: float) -> bool:
    if not (line.text and following.text) or line.is_heading or following.is_heading or _ITEM.match(following.text):
        return False
    if _ENDED.search(line.text):
        return len(line.text) >= full and not (len(following.text) < full and _TITLE.fullmatch(following.text))
    return len(line.text) >= full or following.text[0].islower()


def _with_whole_sentences(passages: Sequence[Passage]) -> list[Passage]:
    """A contract's sentences outrun a passage, and half of one may lack its "unless"."""
    whole: list[Passage] = []
    for passage in passages:
        last = whole[-1] if whole else Passage("", "")
        is_cut = _CUT_SHORT < len(last.text) < _LONGEST_SENTENCE and not _ENDED.search(last.text)
        if is_cut and last.heading == passage.heading:
            whole[-1] = replace(last, text=f"{last.text} {passage.text}")
        else:
            whole.append(passage)
    return whole


def _with_pages(passages: Sequence[Passage], lines: Sequence[TextLine]) -> Iterator[Excerpt]:
    """Each passage is sought in the lines, from where the last one ended. Spaces differ, and so are left out."""
    letters = [line.text.replace(" ", "") for line in lines]
    whole, ends, place = "".join(letters), list(accumulate(map(len, letters))), 0
    for passage in passages:
        wanted = max(passage.text.replace(" ", "").split(MASK), key=len)
        if (start := whole.find(wanted, place)) < 0:
            start, wanted = place, ""
        place = start + len(wanted)
        spanned = (lines[min(bisect_right(ends, at), len(lines) - 1)].page for at in (start, max(start, place - 1)))
        yield Excerpt(
            passage.heading.rstrip(":"), passage.text, "–".join(str(page) for page in dict.fromkeys(spanned) if page)
        )
