"""Skills with which the user looks after the memory."""

from collections.abc import Sequence

from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.guard.secret_texts import NoSecret, refuse_secret
from assistant.guard.user_paths import named_path
from assistant.memory import Memory
from assistant.memory.cv_importing import CV_SUFFIXES
from assistant.skills.memory.documents import import_cv
from assistant.task.model_calls import current_masker
from assistant.task.policy import OnlyUser, Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import listed, unescaped

_REPLACE = Blank(name="Replace", choices=("No", "Yes"))


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("undo what was remembered"))
async def undo(task: Task) -> Outcome:
    """Take back the last thing that was remembered, and bring back what it replaced."""
    change = await task.parts.memory.undo()
    back = f" Back again: {listed(f'“{old.text}”' for old in change.replaced)}." if change.replaced else ""
    return Outcome(f"Undid remembering “{change.text}”.{back} Only my memory has changed.")


@skill(risk=Risk.READS, cues="", who=OnlyUser("search the memory", "Recall one thing at a time."))
async def search_memories(task: Task, query: str) -> Outcome:
    """List the memories that are closest to some words."""
    found = await task.parts.memory.search(query)
    return Outcome("\n".join(f"{memory.id}  {memory.text}" for memory in found) or "No memory is like that.")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("edit a memory"))
async def edit_memory(task: Task, id: str, text: str) -> Outcome:
    """Reword a memory."""
    refuse_secret(task, text, NoSecret.EDITED_MEMORY)
    return Outcome(f"It now says: {(await task.parts.memory.edit(id, text)).text}")


@skill(risk=Risk.READS, cues="", who=OnlyUser("see what a memory used to say"))
async def memory_history(task: Task, what: str) -> Outcome:
    """Show what a memory used to say."""
    lines = []
    for memory in await memories_meant(task, what):
        earlier = await task.parts.memory.history(memory.id)
        lines.append(f"{memory.text}  ({memory.source}, {memory.updated.astimezone():%Y-%m-%d})")
        lines += [f"  before: {old.text}  ({old.source}, {old.updated.astimezone():%Y-%m-%d})" for old in earlier]
        lines += [] if earlier else ["  It has never changed."]
    return Outcome("\n".join(lines))


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("import memories"))
async def import_memories(task: Task, file: str) -> Outcome:
    """Learn the details in a preferences file."""
    if file.lower().endswith(CV_SUFFIXES):
        return await import_cv(task, file)

    async def confirm(replacements: str) -> bool:
        return (await task.ask(replacements, _REPLACE)).get(_REPLACE.name, "").lower() == "yes"

    imported = await task.parts.memory.import_file(unescaped(file), confirm=confirm if task.authority.ask else None)
    return Outcome(str(imported))


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("export the memory"))
async def export_memories(task: Task, file: str) -> Outcome:
    """Write every memory, with its history, to a new file."""
    await task.parts.memory.export_file(path := named_path(task, file))
    return Outcome(f"Exported to {path}.")


async def memories_meant(task: Task, what: str) -> Sequence[Memory]:
    """The memories that an id, their own words or a key such as "my email" names."""
    everything = await task.parts.memory.all()
    named = [one for one in everything if what.casefold().rstrip(".") in (one.id, one.text.casefold().rstrip("."))]
    named = named or [one for one in everything if one.id in what.split()]
    if found := named or await task.parts.memory.recall(what):
        return found
    raise StepError("I have no such memory.", "Say “search my memory for …”, and use the id.")


@skill(risk=Risk.KEEPS, cues="", who=OnlyUser("mark a memory as sensitive"))
async def mark_sensitive(task: Task, what: str, sensitive: bool = True) -> Outcome:
    """Mask a memory on screen and keep it from remote models, as passport numbers and health facts always are."""
    memory = task.parts.memory
    everything = await memory.all()
    if what.lower() in ("this", "that", "it"):
        found = sorted(everything, key=lambda one: one.updated)[-1:]
    else:
        found = [one for one in everything if one.id == what.lower()] or await memory.recall(f"What is {what}?")
    if not found:
        raise NeedsInputError(f"I don't know “{what}”.", "Tell me with “remember that …” first.")
    for one in found:
        await memory.set_sensitive(one.id, sensitive)
    await current_masker(task.parts)
    texts = listed(f"“{one.text}”" for one in found)
    return Outcome(f"Marked as sensitive: {texts}." if sensitive else f"Unmarked, from the next start: {texts}.")
