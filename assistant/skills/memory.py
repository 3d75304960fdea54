"""Skills that use the memory, or turn to the user."""

from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank, Remembered
from assistant.skills.registry import Outcome, Risk, skill
from assistant.skills.task import Task
from assistant.text import clipped

_MOST_LISTED = 40


@skill(risk=Risk.KEEPS, cues="remember note")
async def remember(task: Task, text: str) -> Outcome:
    """Keep something that the user said about themselves, in their own words."""
    if task.by_model and not task.user_said(text):
        raise StepError("Only the user's own words can be remembered.", "Quote the request exactly.")
    if task.means.placeholders.holds_one(text):
        raise StepError(
            "That holds a password or card number, which memory never keeps.", "Use `assistant secret add`."
        )
    memory = await task.means.memory.remember(text)
    task.emit(Remembered(message=f"Remembered: {memory.text}", memory_id=memory.id))
    return Outcome(f"I will remember: {memory.text}")


@skill(risk=Risk.READS)
async def recall(task: Task, question: str) -> Outcome:
    """Look up something about the user."""
    found = await task.means.memory.recall(question)
    await task.means.memory.used(memory.id for memory in found)
    if not found:
        return Outcome("I don't know that. Tell me with “remember that …”.")
    return Outcome("\n".join(memory.text for memory in found))


@skill(risk=Risk.READS, cues="")
async def list_memories(task: Task) -> Outcome:
    """Say what is known about the user."""
    if task.by_model:
        raise StepError("The whole memory is shown only to the user.", "Recall one thing at a time.")
    known = await task.means.memory.all()
    more = [f"…and {len(known) - _MOST_LISTED} more: see `assistant memory list`."] if len(known) > _MOST_LISTED else []
    lines = [f"- {memory.text}" for memory in known[:_MOST_LISTED]] + more
    return Outcome("\n".join(lines) or "Nothing yet. Tell me with “remember that …”.")


@skill(risk=Risk.KEEPS, cues="")
async def import_memories(task: Task, file: str) -> Outcome:
    """Learn the details in a preferences file."""
    if task.by_model:
        raise StepError("Only the user can import a file.")
    return Outcome(str(await task.means.memory.import_file(file)))


@skill(risk=Risk.READS)
async def ask_user(task: Task, question: str) -> Outcome:
    """Ask the user for something that only they know."""
    answers = await task.ask(clipped(question, 300), Blank(name="Answer"))
    if not answers:
        raise NeedsInputError(f"I need to know: {clipped(question, 300)}", "Ask again with the answer.")
    return Outcome(f"The user said: {task.means.placeholders.take_from(answers['Answer'], set())}")
