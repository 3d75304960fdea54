"""Where a secret may never go, whoever asks. In a field of its own it is watched, and here it could not be."""

from enum import Enum

from assistant.errors import StepError
from assistant.task.task import Task


class NoSecret(Enum):
    """Each place, with the problem and the remedy to give."""

    SEARCH = ("A secret cannot go into a search.", "Search without it.")
    ADDRESS = ("A secret cannot go into an address.", "Type it into the site's own form.")
    POP_UP_BOX = ("A secret cannot go into a pop-up box.", "Answer this one by hand.")
    OTHER_TEXT = ("A secret cannot be added to other text.", "Type it into a field of its own.")
    LIST = ("A secret cannot be chosen from a list.", "Type it into a field.")
    EDITED_MEMORY = ("Memory never keeps a password or card number.", "Use `assistant secret add`.")
    MEMORY = ("That holds a password or card number, which memory never keeps.", "Use `assistant secret add`.")


def refuse_secret(task: Task, text: str, place: NoSecret) -> None:
    if task.parts.placeholders.holds_one(text):
        raise StepError(*place.value)
