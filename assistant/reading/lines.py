"""A document as lines of text, and the lines of HTML."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {"p", "div", "li", "dt", "dd", "tr", "pre", "blockquote", "section", "article", "caption"}
_BLOCKS |= {"table", "ul", "ol", "header", "footer", "aside", "summary", "figcaption", "address"}
_UNSEEN = {"head", "script", "style", "template", "noscript", "svg", "nav", "select", "textarea"}


@dataclass(frozen=True)
class TextLine:
    text: str
    """Empty between paragraphs. The cells of a table's row are joined by " | "."""
    is_heading: bool = False
    page: int | None = None


@dataclass(frozen=True)
class Reading:
    lines: list[TextLine]
    title: str = ""
    is_wrapped: bool = False
    """A line may end in the middle of a sentence, where the paper or the window did."""
    blank_pages: int = 0


def read_markup(markup: str, gather: Callable[[Iterator[TextLine]], list[TextLine]] = list) -> Reading:
    """The lines of some HTML, without its menus, scripts and fields. `gather` may refuse to take them all."""
    root = parsed(markup)
    return Reading(gather(_lines(root)), root.findtext("head/title") or root.xpath("string(//h1)"))


def parsed(markup: str) -> Any:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # lxml takes a document with no element in it for a damaged one.
    return html.document_fromstring(f"{markup}<p>".encode(errors="replace"), parser)


def _lines(root: Any) -> Iterator[TextLine]:
    pieces: list[str] = []
    text = ""
    for piece, ended in _pieces(root):
        pieces.append(piece)
        if ended:
            previous, text = text, " ".join("".join(pieces).split())
            if text or previous:
                yield TextLine(text, is_heading=ended in _HEADINGS)
            pieces.clear()


def _pieces(root: Any) -> Iterator[tuple[str, str]]:
    """Each run of text, with the tag that ends a line after it, if one does."""
    from lxml.etree import iterwalk

    walk = iterwalk(root, events=("start", "end"))
    for event, element in walk:
        tag, is_seen = element.tag, element.tag not in _UNSEEN and element.get("hidden") is None
        if event == "end":
            yield "", tag if is_seen and (tag in _BLOCKS or tag == "br") else ""
            yield element.tail or "", ""
        elif not is_seen:
            walk.skip_subtree()
        elif tag == "pre":
            walk.skip_subtree()
            yield from ((line, tag) for line in ["", *element.text_content().splitlines()])
        else:
            is_further_cell = tag in ("td", "th") and element.getprevious() is not None
            yield " | " * is_further_cell, "div" * (tag in _BLOCKS)
            yield element.text or "", ""
