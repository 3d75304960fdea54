"""Set answers to requests about the assistant itself: help, leaving, a command meant for the shell."""

import re
import tomllib
from pathlib import Path
from typing import Literal

from assistant.errors import InputError
from assistant.task.task import Task

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_ABILITIES = """\
I run errands in your browser, and send nothing until you say yes. Try:
- remember that my email is ada@example.org
- go to example.com and fill in the form
- submit it
- click Sign up
- what do you know about me?
Steps like these need no model. `assistant skills`, or /skills in the chat, lists them all."""
_LONGEST = 300


def set_answer(task: Task, when: Literal["always", "without_a_model"]) -> str | None:
    """Raises if the answer is that the request belongs somewhere else. Another agent gets none of these."""
    if task.authority.caller or len(task.request) > _LONGEST or task.parts.placeholders.holds_one(task.request):
        return None
    said = re.sub(r"(?i)^please,? |(?<=\w)(?:,? please)?[.!?]*$", "", " ".join(task.request.split()))
    for entry in _TABLES[when]:
        if not re.fullmatch(entry["said"], said, re.I):
            continue
        if remedy := entry.get("remedy"):
            raise InputError(entry["answer"], remedy.format(profile=task.parts.profile.name))
        return str(entry["answer"].format(abilities=_ABILITIES))
    return None
