"""What a CV says is only proposed. The user corrects it as text, and nothing is remembered until they agree."""

from collections.abc import Sequence
from pathlib import Path

from assistant.errors import InputError
from assistant.events import Blank
from assistant.language.facts.statements import Statement, understand
from assistant.memory.career.cv import entries_in_cv
from assistant.memory.career.entries import entries_among, entry_in
from assistant.memory.changes import Change
from assistant.memory.memories import Memories
from assistant.memory.record import Memory
from assistant.reading.files import text_of
from assistant.text import counted, printable

CV_SUFFIXES = (".pdf", ".docx")
MOST_CHARACTERS = 500_000
RECORDS = "Jobs and education"
_EXAMPLE = "I worked as Nurse at Elm Clinic from May 2019 to June 2022"


def proposals_from(path: Path, known: Sequence[Memory]) -> list[str]:
    """The sentences that the CV would add. Raises `InputError` if it shows neither a job nor any education."""
    if len(text := text_of(path)) > MOST_CHARACTERS:
        raise InputError(f"{path.name} has over {MOST_CHARACTERS:,} characters.", "Check that it is your CV.")
    found = entries_in_cv(text)
    if not found:
        raise InputError(
            f"I found no jobs or education in {path.name}: I look under headings such as Experience and Education.",
            f"Tell me each one: “remember that {_EXAMPLE}”.",
        )
    remembered = entries_among(known)
    return [str(entry) for entry in found if entry not in remembered]


def question_about(path: Path, proposals: Sequence[str]) -> tuple[str, Blank]:
    text = f"I read this in {path.name}. Correct, add or delete lines, and I will remember them."
    return text, Blank(name=RECORDS, draft="\n".join(proposals))


async def keep_confirmed(memories: Memories, path: Path, confirmed: str) -> tuple[list[Change], str]:
    """Remember each line, and say what came of it. No correction is lost: a line that forms cannot use is kept too."""
    lines = [line for line in map(str.strip, printable(confirmed).splitlines()) if line]
    earlier = entries_among(await memories.all())
    statements = [one for line in lines for one in _statements(line)]
    changes = await memories.learn(statements, source=f"confirmed from {printable(path.name)}")
    memories_kept = [change.memory for change in changes]
    kept = entries_among(memories_kept)
    for entry in kept:
        if outdated := [old for old in earlier if entry.continues(old) and old not in kept]:
            await memories.prefer(entry.memory_id, over=[old.memory_id for old in outdated])
            earlier = [old for old in earlier if old not in outdated]
    jobs = sum(entry.kind == "job" for entry in kept)
    said = [f"I will remember {counted(jobs, 'job')} and {counted(len(kept) - jobs, 'course')} of study."]
    if others := [f"“{one.text}”" for one in memories_kept if not one.key and "career" not in one.details]:
        said.append(f"Also kept, though forms cannot use it: {'; '.join(others)}. They need “{_EXAMPLE}”.")
    return changes, " ".join(said)


def _statements(line: str) -> list[Statement]:
    understood = understand(line)  # It refuses secrets.
    return [Statement(" ".join(line.split()))] if entry_in(line) else understood
