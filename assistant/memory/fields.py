"""All that is understood of a statement is stored with it, so that nothing reads its sentence a second time.

Beyond the fields of every memory, `details` may hold:

- `career`: a job's or a course's `kind`, `place`, `role` and end (`until`).
- `about`: the `person`, `key`, `value`, `kind` or `text` by which a form reads a sentence about somebody.
- `becomes`: the key that a planned address takes on its day.
- `moved`, `corrected`, `whole`: a part of an address was told as a move, as a typo, or of all the home ("I live in").
"""

import json
from dataclasses import replace
from typing import Any

from assistant.language.facts.statements import Statement
from assistant.memory import companions
from assistant.memory.career.entries import entry_in
from assistant.memory.superseding import part_of, speaks_of_living, speaks_of_moving

SAID = ("text", "key", "value", "kind", "label", "person", "since", "details")
"""The fields that a statement gives, and that each earlier version keeps."""


def completed(statement: Statement) -> Statement:
    if part_of(statement):
        told = {"moved": speaks_of_moving(statement), "whole": speaks_of_living(statement)}
        return replace(statement, details=statement.details | {name: True for name in told if told[name]})
    if statement.key or statement.kind:
        return statement
    if entry := entry_in(statement.text):
        return replace(statement, since=entry.since, details={"career": entry.details})
    if about := companions.about(statement.text):
        return replace(statement, details={"about": about})
    return statement


def columns_of(statement: Statement) -> dict[str, Any]:
    record = completed(statement)
    return {name: getattr(record, name) for name in SAID} | {"details": stored(record.details)}


def stored(details: dict[str, Any]) -> str | None:
    return json.dumps(details, ensure_ascii=False) if details else None
