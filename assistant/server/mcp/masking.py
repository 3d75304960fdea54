"""What another agent is not shown: secrets, and the sensitive facts that are kept from any remote model."""

import re
from collections.abc import Callable

from assistant.memory.sensitivity import MARK, is_remarkable, sensitive_among
from assistant.skills.discretion import current_veil
from assistant.skills.task import Means
from assistant.store.sensitive import MASK

Cover = Callable[[str], str]


async def current_cover(means: Means) -> Cover:
    """For all that has been remembered or entered so far."""
    veil = await current_veil(means)
    # The veil passes over a value as common as "12", which can be told from others only beside its name.
    common = [
        (memory.key.casefold(), re.compile(rf"(?<![\w\[]){re.escape(part)}(?!\w)", re.I))
        for memory, parts in sensitive_among(await means.memory.all()).items()
        for part in parts
        if memory.key and not is_remarkable(part)
    ]

    def cover_common(line: str) -> str:
        for name, value in common:
            line = value.sub(MASK, line) if name in line.casefold() else line
        return line

    return lambda text: "\n".join(map(cover_common, veil.cover(means.placeholders.scrub(text)).split("\n")))


async def masked_search(means: Means, query: str, limit: int) -> str:
    """The closest memories, one to a line."""
    cover, found = await current_cover(means), await means.memory.search(query, limit)
    lines = (cover(" ".join(memory.text.split())) for memory in found if not memory.text.startswith(MARK))
    return "\n".join(lines) or "Nothing is remembered about that."
