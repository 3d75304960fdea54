"""Running a routine for each row of a file: no row twice, and a result for each."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from assistant.approval.sources import Origin, Source
from assistant.browser.snapshot import Control
from assistant.errors import AssistantError, DeclinedError, InputError, NeedsInputError, StepError
from assistant.events import Blank, Notice
from assistant.guard.batch import Batch, Row, Rows
from assistant.guard.perform import send_late_requests
from assistant.guard.proof import require_sent
from assistant.guard.user_paths import named_file
from assistant.language.requests.each_row import EachRow, column_named
from assistant.planner.routines import matching
from assistant.planner.routines.columns import notes_on, rows_of, settled_columns
from assistant.planner.routines.folder import RoutineFolder, name_from
from assistant.planner.routines.replay import Replay
from assistant.planner.routines.routine import Routine, Step
from assistant.planner.routines.table import Table, read_table
from assistant.planner.routines.templates import slots_in
from assistant.planner.routines.trace import Trace
from assistant.planner.routines.values import Values
from assistant.store.sent_rows import SentRows
from assistant.task.task import Task
from assistant.text import clipped, counted, listed, to_the_minute

_MOST_FAILURES_RUNNING = 3
_LEAVE, _AGAIN, _ARRIVED = "Leave it out", "Send it again", "The site has it"
_SKIP, _ALL_AGAIN = "Leave those out", "Send those again"
_GO_ON = "Say the same again to go on: no row is sent twice."


class End(Enum):
    SENT = "sent"
    DONE = "done with nothing to send"
    SENT_BEFORE = "sent before"
    IN_DOUBT = "in doubt"
    FAILED = "failed"
    DECLINED = "declined"
    LEFT = "left"


async def for_each_row(trace: Trace, shelf: RoutineFolder, asked: EachRow) -> str:
    task, name = trace.task, name_from(asked.routine)
    routine, path = shelf.read(asked.routine), named_file(task, asked.file)
    if task.parts.memory.private:
        raise InputError(
            "A private conversation keeps no record of which rows were sent, so one could be sent twice.",
            "Say it in an ordinary one.",
        )
    if not routine.parameters:
        raise InputError(f"The routine “{name}” takes no values.", "Save one in which you typed or chose something.")
    if trace.first:  # The request came with a page to start on.
        address = (await task.tab()).page.url.replace("{", "%7B").replace("}", "%7D")
        routine = routine.model_copy(update={"start": address})
    said = matching.given_in(asked.given, routine.names)
    named = {one: column for one in routine.parameters if (column := column_named(said.get(one, "")))}
    given = {one: text for one, text in said.items() if one not in named}
    free = [one for one in routine.parameters if one not in said]
    table = await asyncio.to_thread(read_table, path, [*free, *named.values()])
    columns = await settled_columns(task, table, free, named)
    rows = await rows_of(task, table, columns, name, routine, given)
    _check_days(routine, table, rows)
    record = SentRows(task.parts.database)
    with record.alone():
        batch = Batch(table.name, len(rows), [], notes_on(table, columns), record)
        return await _Run(trace, shelf, name, routine, given, rows, batch).through()


def _check_days(routine: Routine, table: Table, rows: Sequence[Row]) -> None:
    """A day that is none is refused now, and not after half the rows have gone."""
    for slot in (slot for text in routine.texts for slot in slots_in(text) if slot.name in rows[0].cells):
        for line, row in zip(table.rows, rows, strict=True):
            try:
                slot.filled({slot.later: "0"} | row.cells if not slot.later.isdigit() else row.cells)
            except InputError as error:
                problem = f"{table.name}, line {line.line}: {error.problem}"
                raise InputError(problem, f"{error.remedy} Nothing was sent.") from None


@dataclass
class _Run:
    trace: Trace
    shelf: RoutineFolder
    name: str
    routine: Routine
    common: dict[str, str]
    """The values that are the same for every row."""
    rows: list[Row]
    batch: Batch
    _ends: dict[Row, tuple[End, str]] = field(default_factory=dict)

    @property
    def task(self) -> Task:
        return self.trace.task

    async def through(self) -> str:
        task, batch = self.task, self.batch
        for row in self.rows:
            for name, text in row.cells.items():
                task.parts.masker.note_value(name.replace("_", " "), text)
        await self._leave_out_what_went()
        batch.left = [row for row in self.rows if row not in self._ends]
        task.state(Rows).batch = batch
        failures, stop = 0, None
        try:
            while batch.left and not stop:
                task.emit(Notice(message=f"Row {batch.row.number} of {batch.size}: {clipped(str(batch.row), 200)}"))
                error = await self._settle_row()
                failures = failures + 1 if error and not isinstance(error, DeclinedError) else 0
                if error and (failures == _MOST_FAILURES_RUNNING or self._ends_it_all(error)):
                    stop = error
                batch.left.pop(0)
                await task.outbox.sum_up(f"{self._tally()} {_GO_ON}")
        finally:
            task.state(Rows).batch = None
        return self._answer(stop)

    def _ends_it_all(self, error: AssistantError) -> bool:
        """A no to one payment is about that row. A lost browser or login would fail every row."""
        if isinstance(error, DeclinedError):
            return self.batch.is_called_off or not self.task.authority.approve
        return not isinstance(error, StepError)

    async def _leave_out_what_went(self) -> None:
        marks = await asyncio.to_thread(self.batch.record.marks)
        for row in self.rows:
            row.earlier = marks.get(row.digest)
        sent = {row: row.earlier for row in self.rows if row.earlier and row.earlier.is_sure}
        doubtful = {row: row.earlier for row in self.rows if row.earlier and not row.earlier.is_sure}
        if not (sent or doubtful):
            return
        of_doubt = {row: Blank(name=f"Row {row.number}", choices=(_LEAVE, _ARRIVED, _AGAIN)) for row in doubtful}
        lines = [f"Row {row.number} may have been sent: {clipped(str(row), 200)}" for row in doubtful]
        blanks = list(of_doubt.values())
        if sent:
            lines.insert(0, f"Sent before: {len(sent)} of the {counted(len(self.rows), 'row')} of {self.batch.file}.")
            blanks.insert(0, Blank(name="Sent before", choices=(_SKIP, _ALL_AGAIN)))
        answers = await self.task.ask("\n".join(lines), *blanks)
        if answers.get("Sent before") != _ALL_AGAIN:
            self._ends |= {row: (End.SENT_BEFORE, f"That was on {to_the_minute(sent[row].at)}.") for row in sent}
        for row, blank in of_doubt.items():
            if answers.get(blank.name) == _ARRIVED:
                await asyncio.to_thread(self.batch.record.mark, row.digest, is_sure=True)
                self._ends[row] = End.SENT_BEFORE, "You said that the site has it."
            elif answers.get(blank.name) != _AGAIN:
                when = to_the_minute(doubtful[row].at)
                self._ends[row] = End.IN_DOUBT, f"It may have been sent on {when}, so I did not send it again."

    async def _settle_row(self) -> AssistantError | None:
        task, batch, row = self.task, self.batch, self.batch.row
        answer, error = "", None
        try:
            answer = await self._replay(row)
        except AssistantError as raised:
            error = raised
        finally:
            task.browser.gate.permit = None  # What has not gone by now must not go unnoticed.
            del task.done_steps[self.trace.first :]
        # A browser that went in the middle of a click may have sent what nobody saw go.
        if not error or isinstance(error, StepError | DeclinedError | NeedsInputError):
            await batch.lift_doubt()
        if error:
            unsent = End.DECLINED if isinstance(error, DeclinedError) else End.FAILED
            self._ends[row] = End.IN_DOUBT if row.is_marked else unsent, error.problem.partition("\n")[0]
        elif row.may_have_gone:
            await asyncio.to_thread(batch.record.mark, row.digest, is_sure=True)
            self._ends[row] = End.SENT, answer
        else:
            self._ends[row] = End.DONE, answer
        task.emit(Notice(message=f"Row {row.number} of {batch.size} {self._ends[row][0].value}."))
        return error

    async def _replay(self, row: Row) -> str:
        """No model mends a step here: what it chose for one row would not be what the user approved."""
        values = Values(self.task, self.routine, self.common | row.cells)
        replay = Replay(
            self.trace, self.shelf, self.name, self.routine, values, may_mend=False, on_step=self._note_step
        )
        try:
            answer = await replay.run(from_start=True)
        finally:  # What was asked for, such as a password, is asked once.
            self.common = {name: values.known[name] for name in self.routine.names if name in values.known}
        late = await send_late_requests(self.task)
        require_sent(self.task)
        return f"{answer} {late or ''}".strip()

    def _note_step(self, step: Step, arguments: Mapping[str, Any]) -> None:
        row = self.batch.row
        for name, template in step.arguments.items():
            if isinstance(template, str) and any(slot.name in row.cells for slot in slots_in(template)):
                row.fields |= {value.id for value in arguments.values() if isinstance(value, Control)}
                self.task.notes.copied[arguments[name]] = Source(Origin.FILE)
                if step.do == "upload":  # The user's file names it, and the review shows it.
                    self.task.answers.append(arguments[name])

    def _tally(self) -> str:
        ends = Counter(self._ends.get(row, (End.LEFT, ""))[0] for row in self.rows)
        parts = listed(f"{ends[end]} {end.value}" for end in End if ends[end])
        return f"{counted(len(self.rows), 'row')} of {self.batch.file}: {parts}."

    def _answer(self, stop: AssistantError | None) -> str:
        lines = [self._tally(), *self.batch.notes]
        for row in (row for row in self.rows if row in self._ends):
            end, said = self._ends[row]
            values = clipped(", ".join(row.cells.values()), 60)
            lines.append(f"- Row {row.number} ({values}): {end.value}. {clipped(said, 300)}".strip())
        report, ends = "\n".join(lines), {end for end, _ in self._ends.values()}
        if End.IN_DOUBT in ends:
            report += "\n\nLook on the site for what is in doubt."
        if isinstance(stop, DeclinedError) and not self.task.authority.approve:
            raise DeclinedError(f"{report}\n\n{stop.problem}")
        if isinstance(stop, DeclinedError) or (End.DECLINED in ends and not ends & {End.FAILED, End.IN_DOUBT}):
            raise DeclinedError(report)
        if stop and not isinstance(stop, StepError):
            raise type(stop)(f"{report}\n\n{stop.remedy}", _GO_ON)
        if ends & {End.FAILED, End.IN_DOUBT}:
            raise StepError(report if End.IN_DOUBT in ends else f"{report}\n\n{_GO_ON}")
        return report
