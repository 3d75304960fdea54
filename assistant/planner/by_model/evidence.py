"""A model's answer counts only as far as the pages bear it out."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from assistant.errors import StepError
from assistant.language.requests.constraints import Limits
from assistant.planner.by_model.journal import Journal
from assistant.text import clipped, folded, listed

_LEAST_EVIDENCE = 3


class UnfoundedError(StepError):
    """The model's claim is not borne out."""


def founded_answer(
    answer: str, evidence: Sequence[str], table: Sequence[Sequence[str]], journal: Journal, limits: Limits
) -> str:
    """The answer with its table, its quotations and their sources, and the limits that it does not meet."""
    sources = {text: journal.source_of(text) for text in evidence if len(folded(text)) >= _LEAST_EVIDENCE}
    if not sources or not all(sources.values()):
        missing = next((text for text in evidence if not sources.get(text)), "")
        raise UnfoundedError(f"The page does not show “{clipped(missing, 80)}”.")
    parts = [answer, _table(table, journal), "\n".join(f"- “{text}” ({source})" for text, source in sources.items())]
    shown = " ".join([*evidence, *(cell for row in table for cell in row)])
    if broken := limits.broken(shown):
        raise UnfoundedError(f"{broken} {answer}")
    if lacking := limits.unconfirmed(f"{shown} {' '.join(filter(None, sources.values()))}", " ".join(journal.lines)):
        parts.append(f"The page did not confirm {listed(lacking)}.")
    return "\n\n".join(filter(None, parts))


def _table(rows: Sequence[Sequence[str]], journal: Journal) -> str:
    """Markdown. The first row is the heading, and each other row links to where its first cell leads or was seen."""
    if len(rows) < 2:
        return ""
    heading, *body = rows
    lines = [list(map(_cell, heading)), ["---"] * len(heading)]
    for row in body:
        for cell in row:
            # Figures are what gets compared, so none may be made up.
            if unseen := [figure for figure in re.findall(r"\d[\d.,:]*\d|\d", cell) if not journal.source_of(figure)]:
                raise UnfoundedError(f"The figure {unseen[0]} in the table is on no page.")
        name, *rest = [*row, *[""] * len(heading)][: len(heading)]
        link = journal.links.get(folded(name)) or journal.source_of(name) or ""
        linked = f"[{_cell(name)}]({quote(link, safe=':/?&=%#+')})" if link.startswith("http") else _cell(name)
        lines.append([linked, *map(_cell, rest)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(text: str) -> str:
    return re.sub(r"([\\|\[\]*_`<])", r"\\\1", clipped(text, 80))
