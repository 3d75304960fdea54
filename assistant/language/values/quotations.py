"""Text in quotation marks, which is meant to the letter."""

import re

QUOTED = re.compile(r"\"[^\"\n]*\"|“[^“”\n]*”|(?<!\w)'[^'\n]*'(?!\w)|‘[^‘’\n]*’(?!\w)")
"""An apostrophe inside or after a word opens no quotation."""


def unquoted(text: str) -> str:
    return text[1:-1] if QUOTED.fullmatch(text) else text
