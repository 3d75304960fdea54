"""Importing a CV from the command line."""

from pathlib import Path

from assistant.cli.terminal import Terminal
from assistant.errors import NeedsInputError
from assistant.events import Question
from assistant.memory import Memories, Memory
from assistant.memory.cv_importing import RECORDS, keep_confirmed, proposals_from, question_about
from assistant.paths import expanded


async def import_cv(memories: Memories, file: Path, *, yes: bool) -> tuple[list[Memory], str]:
    """What was remembered, and a sentence about it."""
    path, terminal = expanded(file), Terminal(may_ask=True, always=False, aside=True)
    if not (proposals := proposals_from(path, await memories.all())):
        return [], "I knew its jobs and education already."
    text, blank = question_about(path, proposals)
    if not (yes or terminal.attended):
        raise NeedsInputError(
            f"I read this in {path.name}:\n{blank.draft}\nNothing was remembered.", "Add --yes to keep it."
        )
    confirmed = blank.draft if yes else (await terminal.ask(Question(text=text, blanks=(blank,)))).get(RECORDS)
    if not confirmed:
        return [], "Nothing was remembered."
    changes, summary = await keep_confirmed(memories, path, confirmed)
    return [change.memory for change in changes], summary
