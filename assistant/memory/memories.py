"""Memory as the rest of the assistant uses it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from assistant.disk import write_new
from assistant.errors import InputError, StoreError
from assistant.language.facts.about_others import statements_in
from assistant.language.facts.statements import SITE_NOTE, SUBMISSION, Statement, understand
from assistant.memory import address_history, recalling
from assistant.memory.changes import Change
from assistant.memory.files import export
from assistant.memory.files.importing import Imported, import_file, keep_file, read_file, replacements
from assistant.memory.ledger import Earlier, Ledger, ReplacingError
from assistant.memory.mentions import Traces
from assistant.memory.outdating import in_place_of_the_past
from assistant.memory.record import Memory
from assistant.memory.search import Search
from assistant.memory.superseding import part_of
from assistant.models.embeddings import Embedder
from assistant.paths import expanded
from assistant.store.database import Database
from assistant.text import counted
from assistant.threads import to_stoppable_thread

_CANDIDATES = 30
_RELATED = 0.25  # The cosine similarity from which a memory may bear on a task.


class Memories:
    """One profile's memories. Only `search` and `recall` load a model or open the index."""

    def __init__(self, db: Database, index_folder: Path, embedder: Embedder | None) -> None:
        self._db = db
        self._ledger = Ledger(db)
        self.searching = Search(db, index_folder, embedder)
        self.private = False
        """While it is set, nothing is added, reworded or dated."""
        self._undoable: list[list[Change]] = []

    async def remember(self, text: str, *, source: str = "you said") -> Memory:
        """Keep what the text says. If it joins several facts, each is kept and the first is returned."""
        return (await self.learn(statements_in(text), source=source))[0].memory

    async def learn(self, statements: Sequence[Statement], *, source: str, undoable: bool = True) -> list[Change]:
        """Keep the statements, and tell what each one changed. What the user did not see is not `undoable`."""
        self.require_keeping()
        changes = await asyncio.to_thread(self._ledger.learn, await self.replacing(statements), source)
        if not undoable:
            return changes
        # The parts of one address are taken back together.
        address = [change for change in changes if change and part_of(change.memory)]
        self._undoable += [[change] for change in changes if change and change not in address]
        self._undoable += [sorted(address, key=lambda change: change.memory.updated)] if address else []
        return changes

    async def replacing(self, statements: Sequence[Statement]) -> list[Statement]:
        """Each statement with the memories that it would end, as "I sold my car" ends "I drive a Polo"."""
        return await asyncio.to_thread(
            lambda: [in_place_of_the_past(one, self._ledger, self.searching) for one in statements]
        )

    async def prefer(self, id: str, *, over: Sequence[str]) -> Change:
        """Let one memory supersede others, which move into its history."""
        self.require_keeping()
        self._undoable.append([change := await asyncio.to_thread(self._ledger.prefer, id, over)])
        return change

    async def set_sensitive(self, id: str, sensitive: bool = True) -> Change:
        """Mark a memory as sensitive, or lift the mark. Whatever takes its place inherits the mark."""
        self.require_keeping()
        if change := await asyncio.to_thread(self._ledger.set_sensitive, id, sensitive):
            self._undoable.append([change])
        return change

    async def undo(self) -> Change:
        """Take back the latest thing remembered since the profile was opened, and restore what it replaced."""
        if not self._undoable:
            raise InputError("There is nothing to undo.", "Only what this conversation last remembered can be.")
        changes = self._undoable.pop()
        if not await asyncio.to_thread(self._ledger.undo, changes):
            raise InputError("That memory has changed again since, so it stays as it is.", "Edit or forget it instead.")
        await asyncio.to_thread(self.searching.scrub)
        return replace(changes[0], replaced=[old for change in changes for old in change.replaced])

    async def history(self, id: str) -> list[Earlier]:
        """What a memory used to say, and what it has superseded, latest first."""
        return await asyncio.to_thread(self._ledger.earlier, id)

    async def relevant(self, request: str, limit: int) -> list[Memory]:
        """The few facts and preferences that may bear on a request. Unlike `search`, it can find none."""
        return await asyncio.to_thread(self._relevant, request, limit)

    async def import_file(
        self, path: Path | str, *, confirm: Callable[[str], Awaitable[bool]] | None = None
    ) -> Imported:
        """Keep what a text, JSON, CSV or vCard file says, or an export. Importing it again changes nothing.

        `confirm` is first told of any known values that the file would replace. After a no, nothing is kept.
        """
        self.require_keeping()
        self._undoable.clear()
        file = expanded(path)
        if not confirm:
            return await to_stoppable_thread(lambda: import_file(self._db, file))
        read = await to_stoppable_thread(lambda: read_file(file))  # Once: it may be a pipe, or change meanwhile.
        try:
            return await to_stoppable_thread(lambda: keep_file(self._db, file, read, may_replace=False))
        except ReplacingError as refusal:
            question = replacements(file, refusal.changes)
        if not await confirm(question):
            raise InputError("Nothing was imported.", "Take those values out of the file, and try again.")
        return await to_stoppable_thread(lambda: keep_file(self._db, file, read, may_replace=True))

    async def export(self) -> str:
        """Every memory with its history, as JSON that `import_file` reads back whole."""
        return await asyncio.to_thread(export.export, self._db)

    async def export_file(self, path: Path | str) -> None:
        """Write `export` to a new file that only the user can read."""
        text, file = await self.export(), expanded(path)
        try:
            write_new(file, text)
        except OSError as error:
            raise InputError(f"{file} cannot be written: {error.strerror}.", "Choose another name.") from None

    async def search(self, query: str, limit: int = 5) -> list[Memory]:
        """The memories closest to the query in words and meaning, best first, however far they are."""
        if limit < 1:
            raise InputError(f"A search cannot be limited to {counted(limit, 'result')}.", "Ask for 1 or more.")
        await asyncio.to_thread(self._ledger.start_due_moves)
        return await asyncio.to_thread(self.searching.best, query, limit)

    async def recall(self, question: str) -> list[Memory]:
        """Only the memories that answer the question. Empty if nothing is known."""
        return await asyncio.to_thread(recalling.recall, question, self._ledger, self.searching)

    async def all(self) -> list[Memory]:
        """Every memory, oldest first."""
        return await asyncio.to_thread(self._ledger.all)

    async def for_forms(self) -> list[Memory]:
        """Every memory, and each previous address out of their histories."""
        return address_history.for_forms(await self.versions())

    async def versions(self) -> list[address_history.Version]:
        """Every memory, and every fact that one has replaced."""
        return await asyncio.to_thread(self._ledger.versions)

    async def edit(self, id: str, text: str) -> Memory:
        """Reword a memory. The earlier wording stays in its history."""
        self.require_keeping()
        statement, *more = understand(text)
        if more:
            raise InputError("That says several things, and a memory holds one.", "Add the others separately.")
        edited = await asyncio.to_thread(self._ledger.rewrite, id, statement, "you edited")
        self._undoable.clear()  # "Undo" would now take back something older than the user means.
        return edited

    async def forget(self, id: str) -> Memory:
        """Erase a memory for good, and return what it was."""
        forgotten = await asyncio.to_thread(self._ledger.erase, id)
        self._undoable.clear()
        await asyncio.to_thread(self.searching.scrub)
        return forgotten

    async def forget_all(self, ids: Sequence[str], *, subject: str = "", everywhere: bool = False) -> None:
        """Erase these at once, and every mention of their subject. `everywhere` includes bookmarks and routines."""
        for id in filter(address_history.names_a_left_home, ids):
            await asyncio.to_thread(self._ledger.erase, id)
        present = [id for id in ids if not address_history.names_a_left_home(id)]
        await asyncio.to_thread(self._ledger.erase_all, present, subject=subject, everywhere=everywhere)
        self._undoable.clear()
        await asyncio.to_thread(self.searching.scrub)

    async def traces(self, ids: Sequence[str], *, subject: str = "") -> Traces:
        """The words that forgetting these would erase."""
        return await asyncio.to_thread(self._ledger.traces, ids, subject)

    async def used(self, ids: Iterable[str]) -> None:
        """Note that these memories were just put to use."""
        if not self.private:
            with suppress(StoreError):  # A full disk should not keep the user from what is stored.
                await asyncio.to_thread(self._ledger.mark_used, list(ids))

    def require_keeping(self) -> None:
        if self.private:
            raise InputError("This conversation is private, so nothing is remembered.", "Say it in an ordinary one.")

    async def close(self) -> None:
        await asyncio.to_thread(self.searching.close)

    def _relevant(self, request: str, limit: int) -> list[Memory]:
        likeness = self.searching.nearest(request, _CANDIDATES)
        return [
            memory
            for memory in self.searching.best(request, _CANDIDATES)
            if memory.kind not in (SUBMISSION, SITE_NOTE) and (not likeness or likeness.get(memory.id, 0) >= _RELATED)
        ][:limit]
