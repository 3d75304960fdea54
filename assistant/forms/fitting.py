"""Making a value acceptable to a field: the right option of a list, or a spelling that the box allows."""

import re
from collections.abc import Iterable, Sequence

from assistant.browser.fields import Field, Option
from assistant.text import folded

_PARTS = re.compile(r"[()/|,]| [-–] ")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def fitting_text(field: Field, spellings: Iterable[str]) -> str | None:
    """The first spelling that the box takes whole. One that meets its `pattern` comes before one that does not."""
    fits = [
        text
        for text in spellings
        if text and len(text) <= (field.max_length or len(text)) and (field.type != "number" or _NUMBER.fullmatch(text))
    ]
    return next((text for text in fits if _meets(field.pattern, text)), fits[0] if fits else None)


def _meets(pattern: str, text: str) -> bool:
    try:
        return not pattern or re.fullmatch(pattern, text) is not None
    except re.error:  # JavaScript has syntax that Python lacks.
        return True


def matching_option(options: Sequence[Option], names: Iterable[str]) -> Option | None:
    """The option that goes by one of `names`: by its whole label, else a part ("OR - Oregon"), else its value."""
    labels = {folded(option.label): option for option in reversed(options)}
    wanted = []
    for name in filter(None, map(folded, names)):
        if name in labels:
            return labels[name]
        wanted.append(name)
    for name in wanted:
        holding = [option for option in options if name in map(folded, _PARTS.split(option.label))]
        if len({option.label for option in holding}) == 1:
            return holding[0]
    values = {folded(option.value): option for option in reversed(options)}
    # A list's values are often just positions, so a number there proves nothing.
    return next((values[name] for name in wanted if name in values and not name.isdigit()), None)
