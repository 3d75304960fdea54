"""Memory search as another agent sees it."""

from assistant.memory.sensitivity import MARK, sensitive_among
from assistant.skills.discretion import current_veil
from assistant.skills.task import Means
from assistant.store.sensitive import MASK


async def masked_search(means: Means, query: str, limit: int) -> str:
    """The closest memories, one to a line."""
    veil, sensitive = await current_veil(means), sensitive_among(await means.memory.all())
    hidden = {memory.id: parts for memory, parts in sensitive.items()}
    lines = []
    for memory in await means.memory.search(query, limit):
        if memory.text.startswith(MARK):
            continue
        text = memory.text
        for part in hidden.get(memory.id, ()):  # The veil passes over values that are too short to tell from others.
            text = text.replace(part, MASK)
        lines.append(" ".join(veil.cover(means.placeholders.scrub(text)).split()))
    return "\n".join(lines) or "Nothing is remembered about that."
