"""The examples in the docs, so that tests can run them."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def examples(page, language):
    """The fenced blocks of one language on a page, in order."""
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```$", (DOCS / page).read_text(encoding="utf-8"))
    assert found, f"{page} has no {language} example"
    return found
