"""The question that comes before anything is forgotten."""

from collections.abc import Collection

from assistant.errors import NeedsInputError
from assistant.events import Blank
from assistant.task.task import Task

FORGET = "Forget it"
_KEEP = "Keep it"


async def choice_to_forget(task: Task, question: str, otherwise: str, choices: Collection[str] = (FORGET,)) -> str:
    """Empty if the user keeps it all. `otherwise` says how to forget where there is nobody to ask.

    A yes takes the task off the record, since its own words name what is forgotten.
    """
    if not task.authority.ask:
        raise NeedsInputError("Forgetting needs your yes.", otherwise)
    blank = Blank(name="Forget", choices=(_KEEP, *choices))
    if (choice := (await task.ask(question, blank)).get(blank.name, "")) not in choices:
        return ""
    task.notes.off_record = True
    return choice
