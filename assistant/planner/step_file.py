"""A file of direct steps, checked line by line before any of them is done."""

from pathlib import Path

from charset_normalizer import from_bytes

from assistant.errors import InputError, StepError
from assistant.planner.grammar import parse
from assistant.planner.repeats import times_of
from assistant.skills.placeholders import Placeholders
from assistant.store.sensitive import replace_secrets
from assistant.text import clipped, printable

_MOST_BYTES = 100_000
_REMEDY = "Give a text file with a step on each line."


def read_steps(path: Path) -> str:
    """The file as one request, without its blank lines and # comments."""
    lines: list[str] = []
    checked: list[str] = []
    for number, raw in enumerate(_text_of(path).splitlines(), start=1):
        if not (line := raw.strip("\ufeff\u200b\x1a").strip()) or line.startswith("#"):
            continue
        lines.append(line)
        checked.append(Placeholders().take_from(line, set()))
        try:
            # Only a "repeat" needs the lines before it.
            if not (steps := parse(checked[-1]) or parse("\n".join(checked))):
                raise StepError(
                    f"“{clipped(printable(replace_secrets(line)), 100)}” is not a direct step.", "Reword it."
                )
            for step in steps:
                times_of(step)
        except StepError as error:
            raise InputError(f"{path}, line {number}: {error.problem} Nothing was done.", error.remedy) from None
    if not lines:
        raise InputError(f"{path} has no steps.", _REMEDY)
    return "\n".join(lines)


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.", _REMEDY) from None
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=0.5).best()
    if len(content) > _MOST_BYTES or text is None or "\0" in str(text):
        raise InputError(f"{path} is not a short file of plain text.", _REMEDY)
    return str(text)
