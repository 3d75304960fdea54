"""The questions that come before anything is forgotten or erased."""

from collections.abc import Collection

from assistant.errors import DeclinedError, NeedsInputError
from assistant.events import Blank
from assistant.task.task import Task

FORGET = "Forget it"
_KEEP = "Keep it"
_KEEP_ALL, _ERASE_ALL = "Keep them", "Erase them"


async def choice_to_forget(task: Task, question: str, otherwise: str, choices: Collection[str] = (FORGET,)) -> str:
    """Empty if the user keeps it all. `otherwise` says how to forget where there is nobody to ask.

    A yes takes the task off the record, since its own words name what is forgotten.
    """
    if not task.authority.ask:
        raise NeedsInputError("Forgetting needs your yes.", otherwise)
    blank = Blank(name="Forget", choices=(_KEEP, *choices))
    answers = await task.ask(question, blank)
    choice = answers.get(blank.name, "")
    if choice not in choices:
        return ""
    task.notes.off_record = True
    return choice


async def ask_to_empty_library(task: Task, count: int) -> None:
    question = f"Erase {count} saved pages and files from your library?"
    if await task.choose(question, _KEEP_ALL, _ERASE_ALL) != _ERASE_ALL:
        raise DeclinedError("Nothing was removed.", "To remove one, say its number in “list my library”.")
