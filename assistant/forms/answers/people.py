"""One person under all their names: once "my wife is Sam Lee", what is said of Sam and of the wife is hers."""

import re
from collections.abc import Sequence, Set
from dataclasses import replace

from assistant.language.keys import PETS
from assistant.language.requests.party import ME, SOMEONE
from assistant.memory import Memory
from assistant.text import folded


class People:
    def __init__(self, memories: Sequence[Memory]) -> None:
        self._as_kept = memories
        self._memories = [replace(one, **one.details["about"]) if "about" in one.details else one for one in memories]
        self._names = {
            one.person: one.value for one in self._memories if one.person and one.kind == "name" and one.value
        }
        for one in self._memories:
            if one.person and one.kind == "given-name" and one.value:
                self._names.setdefault(one.person, one.value)

    def memories_of(self, who: str) -> list[Memory]:
        """All that is known of one person and of nobody else, worded as their own."""
        if who == SOMEONE:
            return []
        theirs: Set[str | None] = {None} if who == ME else self._aliases(who)
        own = [memory for memory in self._memories if memory.person in theirs]
        return [_as_own(memory) for memory in sorted(own, key=lambda memory: memory.updated, reverse=who != ME)]

    def own(self, speaker: str) -> list[Memory]:
        """For a form about one person. "Email is best" stays the user's remark, about nobody called Email."""
        if speaker != ME:
            return self.memories_of(speaker)
        read = (kept if read.person else read for kept, read in zip(self._as_kept, self._memories, strict=True))
        return [memory for memory in read if not memory.person]

    def everyone(self) -> list[str]:
        """All whose details are known, in the order in which they were told of."""
        known = sorted(self._memories, key=lambda memory: memory.created)
        return list(dict.fromkeys(folded(memory.person) for memory in known if memory.person and memory.key))

    def companions(self) -> list[str]:
        """The people who have a name and could travel, each once."""
        known = (memory.person for memory in self._memories if memory.person and memory.key)
        return list(dict.fromkeys(self.called(who) for who in known if who not in PETS))

    def called(self, who: str) -> str:
        """What to call someone in a question: their first name, where no other person has it."""
        first = self._names.get(who, who).split()[0]
        return (first if who in self._names and who in self._aliases(folded(first)) else who).title()

    def _aliases(self, who: str) -> set[str]:
        def is_named(person: str) -> bool:
            return f"{folded(self._names[person])} ".startswith(f"{who} ")

        bearers = [who] if who in self._names and not is_named(who) else list(filter(is_named, self._names))
        names = {folded(self._names[person]) for person in bearers}
        full = max(names, key=len, default=who)
        if any(not f"{full} ".startswith(f"{name} ") for name in names):
            return {who}  # Two people are called Sam.
        first = full.split()[0]
        others = {folded(name) for name in self._names.values()} - {full, first}
        is_shared = any(name.split()[0] == first for name in others if name)
        return {who, full, *bearers, *([first] if bearers and not is_shared else [])}


def _as_own(memory: Memory) -> Memory:
    if not memory.person:
        return memory
    is_first_name = memory.kind == "name" and " " not in (memory.value or "")
    key = memory.key and re.sub(r"^.+['’]s? ", "", memory.key)
    return replace(memory, person=None, key=key, kind="given-name" if is_first_name else memory.kind)
