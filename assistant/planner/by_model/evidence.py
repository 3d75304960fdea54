"""Answers as the pages word them. A model's own answer counts only as far as the pages bear it out."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from assistant.browser.parts import Row
from assistant.errors import StepError
from assistant.planner.by_model.journal import Journal, without_markup
from assistant.text import clipped, folded, holds

_LEAST_EVIDENCE = 3
_MOST_COLUMNS = 7


class UnfoundedError(StepError):
    """The model's claim is not borne out."""


def quotations_for(evidence: Sequence[str], journal: Journal) -> dict[str, str]:
    """Each quotation without the view's markup, and where it was seen."""
    sources = {
        without_markup(text): journal.source_of(text) for text in evidence if len(folded(text)) >= _LEAST_EVIDENCE
    }
    if not sources or not all(sources.values()):
        missing = next((text for text in evidence if not journal.source_of(text)), "")
        raise UnfoundedError(f"The page does not show “{clipped(missing, 80)}”.")
    return {text: source or "" for text, source in sources.items()}


def require_figures_seen(answer: str, journal: Journal, request: str) -> None:
    for figure in re.findall(r"\d[\d.,:]*\d", answer):
        if not (journal.source_of(figure) or holds(request, figure)):
            raise UnfoundedError(f"The figure {figure} is on no page.")


def cited(quotation: str, source: str) -> str:
    return f"- “{quotation}” ({source})"


def table_of(rows: Sequence[Row]) -> str:
    """Markdown, with each record's name as a link to it."""
    columns = [name for name in rows[0].cells if any(row.cells.get(name) for row in rows)][:_MOST_COLUMNS]
    lines = [[_cell(name.capitalize()) for name in columns], ["---"] * len(columns)]
    for row in rows:
        link = quote(row.opener.href if row.opener else "", safe=":/?&=%#+")
        cells = [row.cells.get(name, "") for name in columns]
        is_linked = link.startswith("http")
        lines.append([f"[{_cell(text)}]({link})" if is_linked and text == row.name else _cell(text) for text in cells])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(text: str) -> str:
    return re.sub(r"([\\|\[\]*_`<])", r"\\\1", clipped(text, 80))
