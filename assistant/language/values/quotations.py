"""Text in quotation marks, which is meant to the letter."""

import re

QUOTED = re.compile(r"\"[^\"]*\"|“[^“”]*”|(?<!\w)'[^'\n]*'(?!\w)|‘[^‘’\n]*’(?!\w)")
"""An apostrophe inside or after a word opens no quotation."""
MAYBE_QUOTED = re.compile(r"\"[^\"]*(?:\"|$)|“[^”]*(?:”|$)|`[^`]*`|(?<!\w)['‘].*?['’](?!\w)", re.DOTALL)
"""All that `QUOTED` finds, and also what is never closed, or has an apostrophe inside."""


def unquoted(text: str) -> str:
    return text[1:-1] if QUOTED.fullmatch(text) else text
