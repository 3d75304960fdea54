"""The examples in the docs, so that tests can run them."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def section(page, title):
    """What stands under a heading, up to the next of its level or above."""
    text = (DOCS / page).read_text(encoding="utf-8")
    heading = re.search(rf"(?m)^(##+) {re.escape(title)}$", text)
    assert heading, f"{page} has no heading {title}"
    return re.split(rf"(?m)^#{{2,{len(heading[1])}}} ", text[heading.end() :])[0]


def examples(page, title, language):
    """The fenced blocks of one language in a section, in order."""
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```$", section(page, title))
    assert found, f"{title} in {page} has no {language} example"
    return found
