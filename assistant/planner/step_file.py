"""A file of direct steps, checked line by line before any of them is done."""

from pathlib import Path

from assistant.errors import InputError, StepError
from assistant.language.requests.reader import tidied
from assistant.language.requests.steps import parse
from assistant.planner.steps.repeats import times_of
from assistant.secret_patterns import replace_secrets
from assistant.task.secret_placeholders import Placeholders
from assistant.text import clipped, printable
from assistant.user_files import read_text

MOST_BYTES = 100_000
_REMEDY = "Give a text file with a step on each line."


def read_steps(path: Path) -> str:
    """The file as one request, without its blank lines and # comments."""
    lines: list[str] = []
    round_so_far = ""
    for number, raw in enumerate(read_text(path, MOST_BYTES).splitlines(), start=1):
        if not (line := raw.strip("\u200b").strip()) or line.startswith("#"):
            continue
        lines.append(line)
        masked = Placeholders().take_from(line, set())
        try:
            # Only a "repeat" needs the lines before it, back to one that stands alone.
            steps = parse(masked)
            if steps:
                round_so_far = masked
            else:
                round_so_far = f"{round_so_far}\n{masked}"
                steps = parse(round_so_far)
            if not steps:
                shown = printable(replace_secrets(line))
                meant = tidied(shown)
                remedy = f"Did you mean “{meant}”?" if meant else "Reword it. `assistant skills` lists the wordings."
                raise StepError(f"“{clipped(shown, 100)}” is not a direct step.", remedy)
            for step in steps:
                times_of(step)
        except StepError as error:
            raise InputError(f"{path}, line {number}: {error.problem} Nothing was done.", error.remedy) from None
    if not lines:
        raise InputError(f"{path} has no steps.", _REMEDY)
    return "\n".join(lines)
