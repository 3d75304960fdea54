"""Memory as the rest of the assistant uses it."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import InputError
from assistant.memory.ledger import Ledger, Memory
from assistant.memory.preferences import read_preferences
from assistant.memory.questions import answers_by_key, asked_for, asks_for_everything
from assistant.memory.search import Search
from assistant.memory.statements import understand
from assistant.models.embeddings import Embedder
from assistant.store.database import Database
from assistant.text import counted, printable, words

_CANDIDATES = 30
_CLOSE_ENOUGH = 0.45  # The cosine similarity from which a free memory counts as an answer.
_MOST_ANSWERS = 5


@dataclass(frozen=True)
class Imported:
    """What a file was understood to say."""

    path: Path
    memories: list[Memory]
    changed: int
    """How many of them were new, or superseded another value."""
    notes: list[str]

    def __str__(self) -> str:
        found = f"{len(self.memories)} {'memory' if len(self.memories) == 1 else 'memories'}"
        known = len(self.memories) - self.changed
        summary = f"Read {found} from {self.path.name}: {self.changed} new or changed, {known} already known."
        return "\n".join([summary, *self.notes])


class Memories:
    """One profile's memories. Only `search` and `recall` load a model or open the index."""

    def __init__(self, db: Database, index_folder: Path, embedder: Embedder | None) -> None:
        self._ledger = Ledger(db)
        self.searching = Search(self._ledger, index_folder, embedder)

    async def remember(self, text: str, *, source: str = "you said") -> Memory:
        """Keep what the text says. If it joins several facts, each is kept and the first is returned."""
        return (await asyncio.to_thread(self._ledger.keep, understand(text), source))[0]

    async def import_file(self, path: Path | str) -> Imported:
        """Keep what a preferences file says. Importing it again changes nothing."""
        return await asyncio.to_thread(self._import, Path(path).expanduser())

    async def search(self, query: str, limit: int = 5) -> list[Memory]:
        """The memories closest to the query in words and meaning, best first, however far they are."""
        if limit < 1:
            raise InputError(f"A search cannot be limited to {counted(limit, 'result')}.", "Ask for 1 or more.")
        return await asyncio.to_thread(self.searching.best, query, limit)

    async def recall(self, question: str) -> list[Memory]:
        """Only the memories that answer the question. Empty if nothing is known."""
        return await asyncio.to_thread(self._recall, question)

    async def all(self) -> list[Memory]:
        """Every memory, oldest first."""
        return await asyncio.to_thread(self._ledger.all)

    async def edit(self, id: str, text: str) -> Memory:
        """Reword a memory. The earlier wording stays in its history."""
        statement, *more = understand(text)
        if more:
            raise InputError("That says several things, and a memory holds one.", "Add the others separately.")
        return await asyncio.to_thread(self._ledger.rewrite, id, statement, "you edited")

    async def forget(self, id: str) -> Memory:
        """Erase a memory for good, and return what it was."""
        forgotten = await asyncio.to_thread(self._ledger.erase, id)
        await asyncio.to_thread(self.searching.scrub)
        return forgotten

    async def used(self, ids: Iterable[str]) -> None:
        """Note that these memories were just put to use."""
        await asyncio.to_thread(self._ledger.mark_used, list(ids))

    async def close(self) -> None:
        await asyncio.to_thread(self.searching.close)

    def _import(self, path: Path) -> Imported:
        preferences = read_preferences(path)
        before = {(memory.id, memory.text) for memory in self._ledger.all()}
        memories = self._ledger.keep(preferences.statements.values(), f"imported from {printable(path.name)}")
        changed = sum((memory.id, memory.text) not in before for memory in memories)
        return Imported(path, memories, changed, preferences.notes)

    def _recall(self, question: str) -> list[Memory]:
        if asks_for_everything(question):
            return self._ledger.all()
        asked = asked_for(question)
        by_key = answers_by_key(asked, self._ledger.facts())
        if by_key or asked.kind:
            return by_key  # Whatever merely mentions email is not the user's email.
        if found := self._ledger.matching(question, _CANDIDATES, every_word=True):
            named = set(words(question))
            found = [one for one in found if one.person in (None, asked.person) or named & {*words(one.person or "")}]
        if not found and not asked.person:
            close = [
                id
                for id, likeness in self.searching.nearest(question, _CANDIDATES).items()
                if likeness >= _CLOSE_ENOUGH
            ]
            # Facts answer by their words alone: a shirt size is very like a shoe size, and is the wrong answer.
            found = [memory for memory in self.searching.in_order(close) if memory.key is None]
        return self.searching.reranked(question, found)[:_MOST_ANSWERS]
