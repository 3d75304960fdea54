"""What another agent is not shown: secrets, and the sensitive facts that are kept from any remote model."""

import re
from collections.abc import Callable

from assistant.memory.sensitivity import is_remarkable, sensitive_among
from assistant.secret_patterns import MASK
from assistant.task.model_calls import current_masker
from assistant.task.parts import Parts

Mask = Callable[[str], str]


async def current_mask(parts: Parts) -> Mask:
    """For all that has been remembered or entered so far."""
    masker = await current_masker(parts)
    # The masker passes over a value as common as "12", which can be told from others only beside its name.
    common = [
        (memory.key.casefold(), re.compile(rf"(?<![\w\[]){re.escape(part)}(?!\w)", re.I))
        for memory, pieces in sensitive_among(await parts.memory.all()).items()
        for part in pieces
        if memory.key and not is_remarkable(part)
    ]

    def mask_common(line: str) -> str:
        for name, value in common:
            line = value.sub(MASK, line) if name in line.casefold() else line
        return line

    return lambda text: "\n".join(map(mask_common, masker.mask(parts.placeholders.scrub(text)).split("\n")))


async def masked_search(parts: Parts, query: str, limit: int) -> str:
    """The closest memories, one to a line."""
    mask, found = await current_mask(parts), await parts.memory.search(query, limit)
    lines = (mask(" ".join(memory.text.split())) for memory in found)
    return "\n".join(lines) or "Nothing is remembered about that."
