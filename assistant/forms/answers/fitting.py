"""Making a value acceptable to a field: the right option of a list, or a spelling that the box allows."""

import re
from collections.abc import Iterable, Sequence

import regex

from assistant.browser.fields import Field, Option
from assistant.language.values.moments import as_field_holds
from assistant.text import words

_PARTS = re.compile(r"[()/|]| [-–] ")
_MOMENTS = {"date": "date", "time": "time", "month": "month", "week": "week", "datetime-local": "datetime"}
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def fitting_text(field: Field, spellings: Iterable[str]) -> str | None:
    """The first spelling that the box takes whole. One that meets its `pattern` comes before one that does not."""
    if field.type in _MOMENTS:
        spellings = (as_field_holds(_MOMENTS[field.type], text) or "" for text in spellings)
    fits = [
        text
        for text in spellings
        if text and len(text) <= (field.max_length or len(text)) and (field.type != "number" or _NUMBER.fullmatch(text))
    ]
    return next((text for text in fits if _meets(field.pattern, text)), fits[0] if fits else None)


def _meets(pattern: str, text: str) -> bool:
    try:
        # The page wrote the pattern, so it may be one that never finishes.
        return not pattern or regex.fullmatch(pattern, text, timeout=0.05) is not None
    except (regex.error, TimeoutError):
        return True


def matching_option(options: Sequence[Option], names: Iterable[str]) -> Option | None:
    """The option with one of `names` as its label, else as its main part ("OR - Oregon"), else as its value."""
    labels = {_bare(option.label): option for option in reversed(options)}
    wanted = []
    for name in filter(None, map(_bare, names)):
        if name in labels:
            return labels[name]
        wanted.append(name)
    parts = [(option, _main_parts(option.label)) for option in options]
    for name in wanted:
        holding = [option for option, main in parts if name in main]
        if len({option.label for option in holding}) == 1:
            return holding[0]
    values = {_bare(option.value): option for option in reversed(options)}
    # A list's values are often just positions, so a number there proves nothing.
    return next((values[name] for name in wanted if name in values and not name.isdigit()), None)


def _main_parts(label: str) -> list[str]:
    """The first part, and the second after a mere code. "Virgin Islands (US)" does not go by "US"."""
    parts = [part for part in map(_bare, _PARTS.split(label)) if part]
    return parts[: 2 if parts and len(parts[0]) <= 3 else 1]


def _bare(text: str) -> str:
    return "".join(words(text)) + "+" * text.rstrip().endswith("+")  # "A+" is not "A".
