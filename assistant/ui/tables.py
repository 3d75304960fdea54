"""Finding the table in an answer: the one part of it that is drawn, and exported, as Markdown."""

import re

_TABLE = re.compile(r"\n\n(\| .* \|\n\|(?: --- \|)+(?:\n\| .* \|)+)(?:\n\n|\Z)")


def around_table(answer: str) -> tuple[str, str, str]:
    """What precedes an answer's table, the table, and what follows it."""
    before, table, after = [*_TABLE.split(answer, maxsplit=1), "", ""][:3]
    return before, table, after
