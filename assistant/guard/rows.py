"""One yes for many rows. It covers a later row's review only if that is the approved one but for the row's values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.approval.gate import Entry, Permit, Stopped
from assistant.approval.intent import Intent
from assistant.approval.promise import Promise, Promised
from assistant.browser.element import is_same_value
from assistant.errors import StepError
from assistant.events import Decision, Detail, Review, ReviewedValue
from assistant.guard.approvals import Approvals
from assistant.guard.batch import Batch, Pattern, Row
from assistant.guard.decisions import decide, record
from assistant.task.task import Task
from assistant.text import clipped, counted, folded, holds, listed

_COVERED = Decision(approved=True, reason="one of the rows that you approved")
_BLIND = "I cannot find the values in what this page sends, so each row is asked about."
_DIFFERS = "This is not like what you approved for the rows before."
_MAY_VARY = ("question", "record", "item", "other")


@dataclass
class RowReview:
    """A review that came up while a row was being done."""

    task: Task
    batch: Batch
    review: Review
    intent: Intent
    entries: Sequence[Entry]
    """Those of the review's first values."""
    requests: tuple[str, ...]
    """The kinds of request that a yes would let go."""

    async def settle(self, stopped: Sequence[Stopped], earlier: Permit | None) -> tuple[Decision, Promise | None]:
        """The answer, and what the gate is to hold the page to."""
        self._refuse_changed_values()
        doubt = self._broken_promise(stopped, earlier) or self._loose_choice()
        if doubt:
            return await self._ask_alone(doubt), None
        if self.review.stakes != "send" or any(value.secret for value in self.review.values):
            return await self._ask_alone(), None
        pattern = next(filter(self._is_like, self.batch.patterns), None)
        if pattern and _is_blind(pattern):
            return await self._ask_alone(_BLIND), None
        if pattern:
            await record(self.task, self.review, _COVERED)
        elif decision := await self._ask_for_all():
            pattern = Pattern(self.review, self.batch.row, self._own, self.requests, self.batch.row)
            self.batch.patterns.append(pattern)
        else:
            self.batch.is_called_off = True
            return decision, None
        pattern.last_used_by = self.batch.row
        return _COVERED, self._promise(pattern)

    @property
    def _own(self) -> frozenset[int]:
        fields = self.batch.row.fields
        return frozenset(position for position, entry in enumerate(self.entries) if entry.element in fields)

    def _refuse_changed_values(self) -> None:
        for position in self._own:
            entry, shown = self.entries[position], self.review.values[position]
            if not (shown.secret or shown.value == entry.text or is_same_value(shown.value, entry.text)):
                raise StepError(f"The page changed {shown.field} from {_quoted(entry.text)} to {_quoted(shown.value)}.")

    def _broken_promise(self, stopped: Sequence[Stopped], earlier: Permit | None) -> str:
        """A page that has been seen to send a value as it is, and now does not, is refused without a question."""
        if not (earlier and earlier.promise):
            return ""
        missing = [value for stop in stopped for value in earlier.promise.missing_from(stop.request)]
        named = listed(dict.fromkeys(f"{_quoted(value.text)} for {value.label}" for value in missing))
        if missing and earlier.promise.layout.places:
            raise StepError(f"What the page tried to send did not have {named}, so I stopped it.")
        for pattern in self.batch.patterns:
            pattern.is_blind |= bool(missing) and pattern.layout is earlier.promise.layout
        if missing:
            return f"I cannot find {named} in what the page is sending. Each row is asked about."
        return ""

    def _loose_choice(self) -> str:
        """A list is searched for the nearest option, and "Car" finds "Car hire"."""
        form = self.intent.target.form if self.intent.target else None
        chosen = {field.id: field.value for field in form.fields if field.type == "select"} if form else {}
        for entry in (self.entries[position] for position in self._own):
            shown = chosen.get(entry.element or "")
            if shown and not is_same_value(shown, entry.text):
                return f"{entry.label} has no {_quoted(entry.text)}. The nearest, {_quoted(shown)}, is chosen."
        return ""

    async def _ask_alone(self, *why: str) -> Decision:
        place = f"This is for row {self.batch.row.number} of {self.batch.size} alone."
        return await self._ask(replace(self.review, notes=(*self.review.notes, *why, place)))

    async def _ask_for_all(self) -> Decision:
        batch = self.batch
        first = [replace(value, editable=False) for value in self.review.values]
        rows = [ReviewedValue(field=f"Row {row.number}", value=str(row), source=batch.file) for row in batch.left]
        notes = [
            f"The page is filled in for row {batch.row.number}. A yes sends {counted(len(rows), 'row')} in this way, "
            "each with its own values. Any that turns out otherwise is not sent unasked.",
            *batch.notes,
        ]
        if batch.patterns and batch.patterns[0].row is not batch.row:
            notes.insert(0, _DIFFERS)
        action = f"{self.review.action} for {counted(len(rows), 'row')}"
        return await self._ask(
            replace(self.review, action=action, values=(*first, *rows), notes=(*self.review.notes, *notes))
        )

    async def _ask(self, shown: Review) -> Decision:
        """No standing permission answers for rows, since nobody has seen those."""
        await self.batch.lift_doubt()
        decision = await decide(self.task, shown)
        if decision.edits and not all(shown.values[position].editable for position in decision.edits):
            raise StepError("A row cannot be edited in this review, so nothing was sent.", "Change it in the file.")
        if decision:  # What is remembered of this errand is this row, and not the list.
            self.task.state(Approvals).given[-1] = self.review, decision
        return decision

    def _is_like(self, pattern: Pattern) -> bool:
        old, new, row = pattern.review, self.review, self.batch.row
        if pattern.last_used_by is row or pattern.own != self._own:
            return False
        if (old.site, old.destinations, old.total) != (new.site, new.destinations, new.total):
            return False
        if not (set(new.notes) <= set(old.notes) and set(new.empty_required) <= set(old.empty_required)):
            return False
        old_texts, new_texts = _texts(old, pattern.own, pattern.requests), _texts(new, pattern.own, self.requests)
        old_details, new_details = _details(old), _details(new)
        if len(old_texts) != len(new_texts) or [one.kind for one in old_details] != [one.kind for one in new_details]:
            return False
        return all(
            _follows(before, now, pattern.row, row) for before, now in zip(old_texts, new_texts, strict=True)
        ) and all(
            _follows(before.text, now.text, pattern.row, row) or _is_of_the_row(now, row)
            for before, now in zip(old_details, new_details, strict=True)
        )

    def _promise(self, pattern: Pattern) -> Promise:
        """A choice that differs from the first row's may well go as another code, so it is checked on the page."""
        values = {}
        for position, (first, value) in enumerate(zip(pattern.review.values, self.review.values, strict=True)):
            is_typed = position in pattern.own and self.entries[position].typed
            if is_typed or value.value == first.value:
                values[position] = Promised(value.field, value.value, is_typed)
        return Promise(values, pattern.layout)


def _is_blind(pattern: Pattern) -> bool:
    """It also is once a row has gone in a request in which none of its typed values could be seen."""
    for permit in pattern.last_used_by.permits:
        promise = permit.promise
        if promise and promise.layout is pattern.layout and permit.used and not permit.only_looks_up:
            pattern.is_blind |= bool(promise.typed) and not promise.is_kept
    return pattern.is_blind


def _texts(review: Review, own: frozenset[int], requests: Sequence[str]) -> list[str]:
    """All that must be the same from row to row, but for the row's values."""
    others = [value.value for position, value in enumerate(review.values) if position not in own]
    return [review.action, *requests, *(value.field for value in review.values), *others]


def _details(review: Review) -> list[Detail]:
    return [detail for detail in review.details if detail.kind != "page"]


def _follows(before: str, now: str, first: Row, row: Row) -> bool:
    """Is the text unchanged, or changed only where it had the first row's values?"""
    exchanged = {folded(text): folded(row.cells[name]) for name, text in first.cells.items() if folded(text)}
    if before == now or not exchanged:
        return before == now
    values = "|".join(map(re.escape, sorted(exchanged, key=len, reverse=True)))
    expected, count = re.subn(rf"(?<!\S)(?:{values})(?!\S)", lambda found: exchanged[found[0]], folded(before))
    return count > 0 and expected.split() == folded(now).split()


def _is_of_the_row(detail: Detail, row: Row) -> bool:
    """A record that the row names has its own dates and figures."""
    return detail.kind in _MAY_VARY and any(holds(detail.text, text) for text in row.cells.values())


def _quoted(text: str) -> str:
    return f"“{clipped(text, 60)}”"
