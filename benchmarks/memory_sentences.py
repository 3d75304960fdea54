"""How many sentences are kept or offered: python benchmarks/memory_sentences.py FILE...

A file has one message to a line. Give it people's own words: lasting facts, such as PersonaChat's persona sentences,
and ordinary requests, such as CLINC150's.
"""

import asyncio
import sys
from pathlib import Path

from common import fresh_assistant

from assistant.events import Question


async def measure(file: Path) -> None:
    offered: list[Question] = []

    async def note_offer(question: Question) -> None:
        offered.extend([question] if question.text.startswith("Remember this?") else [])

    messages, kept = file.read_text(encoding="utf-8").splitlines(), 0
    async with fresh_assistant(ask=note_offer) as me:
        for message in messages:
            offers = len(offered)
            await me.run(message)
            memories = await me.memory.all()
            kept += bool(memories) and len(offered) == offers
            for memory in memories:
                await me.memory.forget(memory.id)
    share = (kept + len(offered)) / len(messages)
    print(f"{file.name}: of {len(messages)}, {kept} kept and {len(offered)} offered: {share:.1%}")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        asyncio.run(measure(Path(name)))
