"""The memories that a new statement may outdate or correct."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable

from assistant.language.facts.statements import Statement, denied_by
from assistant.language.keys import meaning_of
from assistant.language.values.streets import piece_named
from assistant.memory.record import Memory, memory_in

_FACTS_AND_DENIALS = """
    SELECT * FROM memories WHERE coalesce(person, '') IN (SELECT value FROM json_each(?))
    AND (key IS NOT NULL OR text LIKE '% no%' OR text LIKE '%don_t %')
"""


class Related:
    """Read once for statements that are said together, which are all true at once and so outdate none of each other."""

    def __init__(
        self, connection: sqlite3.Connection, statements: Collection[Statement], except_slots: Collection[str]
    ) -> None:
        self._connection = connection
        self._facts = {statement: fact for statement in statements if (fact := _weighty_fact(statement))}
        self._by_person: dict[str | None, dict[str, Memory]] = defaultdict(dict)
        if people := list({fact.person or "" for fact in self._facts.values()}):
            for row in connection.execute(_FACTS_AND_DENIALS, (json.dumps(people),)):
                if row["slot"] not in except_slots and _can_be_outdated(row):
                    self._by_person[row["person"]][row["id"]] = memory_in(row)

    def to(self, statement: Statement) -> list[Memory]:
        """The same person's other facts and denials."""
        fact = self._facts.get(statement)
        return list(self._by_person[fact.person].values()) if fact else []

    def refresh(self, changed: Iterable[Memory]) -> None:
        """Call this once these have been reworded or retired."""
        for memory in changed:
            if (theirs := self._by_person[memory.person]).get(memory.id):
                if row := self._connection.execute("SELECT * FROM memories WHERE id = ?", (memory.id,)).fetchone():
                    theirs[memory.id] = memory_in(row)
                else:
                    del theirs[memory.id]


def _weighty_fact(statement: Statement) -> Statement | None:
    """What it states or denies, if that can bear on a memory in another slot."""
    fact = statement if statement.key else denied_by(statement)
    return fact if fact and (fact.kind or meaning_of(fact.key or "").has_several_values) else None


def _can_be_outdated(row: sqlite3.Row) -> bool:
    said = Statement(row["text"], row["key"], row["value"], row["kind"])
    return bool(_weighty_fact(said) or (said.key and piece_named(said.key)))
