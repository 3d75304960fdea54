"""A routine that is run for many rows: the row in hand, whether it may have gone, and what the user has approved."""

import asyncio
from dataclasses import dataclass, field

from assistant.approval.gate import Permit
from assistant.approval.promise import Layout
from assistant.errors import StoreError
from assistant.events import Review
from assistant.store.sent_rows import Mark, SentRows
from assistant.task.outbox import unrecorded
from assistant.task.task import Task


@dataclass(eq=False)
class Row:
    number: int
    cells: dict[str, str]
    """By the parameter that each one fills."""
    digest: str
    earlier: Mark | None = None
    """What an earlier run did with it."""
    fields: set[str] = field(default_factory=set)
    """The ids of the controls that its cells were entered into."""
    permits: list[Permit] = field(default_factory=list)
    changed_unasked: bool = False
    """Something that needs no review was done for it, such as adding to a cart."""
    is_marked: bool = False

    def __str__(self) -> str:
        return " · ".join(f"{name.replace('_', ' ')}: {text or '(empty)'}" for name, text in self.cells.items())

    @property
    def may_have_gone(self) -> bool:
        return self.changed_unasked or any(permit.used and not permit.only_looks_up for permit in self.permits)


@dataclass(eq=False)
class Pattern:
    """A review that was approved for one row, and for its like in the rows after it."""

    review: Review
    row: Row
    own: frozenset[int]
    """The positions of the values that were entered from the row."""
    requests: tuple[str, ...]
    last_used_by: Row
    layout: Layout = field(default_factory=Layout)
    is_blind: bool = False
    """The values cannot be found in what the page sends, so a yes for one row is worth nothing for the next."""


@dataclass
class Batch:
    file: str
    size: int
    left: list[Row]
    """The row in hand, and those after it."""
    notes: list[str]
    """What the review says of how the file was read."""
    record: SentRows
    patterns: list[Pattern] = field(default_factory=list)
    is_called_off: bool = False
    """The user said no to a review of all the rows."""

    @property
    def row(self) -> Row:
        return self.left[0]

    async def risk_sending(self) -> None:
        """Call this first: if the process dies now, the row is in doubt."""
        if not self.row.is_marked:
            self.row.is_marked = True
            try:
                await asyncio.to_thread(self.record.mark, self.row.digest, is_sure=False)
            except StoreError as error:
                self.row.is_marked = False
                raise unrecorded(error) from error

    async def lift_doubt(self) -> None:
        """Call this while nothing can go. It changes nothing for a row of which something may have."""
        if self.row.is_marked and not self.row.may_have_gone:
            self.row.is_marked = False
            await asyncio.to_thread(self.record.put_back, self.row.digest, self.row.earlier)


@dataclass
class Rows:
    """See `Task.state`."""

    batch: Batch | None = None


def batch_of(task: Task) -> Batch | None:
    return task.state(Rows).batch
