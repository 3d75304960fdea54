"""The skills as people read of them, in help and in the docs: from the registry and the direct-step wordings."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from assistant.skills.registry import all_skills

NOTATION = "(a|b) is a choice, [a] may be left out, and CAPITALS stand for your own words."


@dataclass(frozen=True)
class Listing:
    name: str
    description: str
    risk: str
    parameters: list[str]
    wordings: list[str]
    """Ways to ask for it that need no model."""
    package: str


def catalogue() -> list[Listing]:
    """In the order of the wordings, which keeps related skills together; the skills that have none come last."""
    wordings, skills = _wordings(), all_skills()
    return [
        Listing(
            name,
            skills[name].description,
            skills[name].risk.value,
            [parameter.name for parameter in skills[name].parameters],
            wordings[name],
            skills[name].run.__module__.partition(".")[0],
        )
        for name in dict.fromkeys([*wordings, *sorted(skills)])
    ]


def as_text(listings: list[Listing]) -> str:
    entries = ("\n    ".join([f"{each.name}: {each.description}", *each.wordings]) for each in listings)
    return "\n".join([*entries, "", NOTATION])


def as_markdown(listings: list[Listing]) -> str:
    rows = ["| Skill | Risk | Does | Without a model, say |", "|---|---|---|---|"]
    for each in listings:
        wordings = "<br>".join(f"`{wording}`" for wording in each.wordings)
        cells = (f"`{each.name}`", each.risk, each.description, wordings)
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join([NOTATION, "", *rows])


def _wordings() -> defaultdict[str, list[str]]:
    found: defaultdict[str, list[str]] = defaultdict(list)
    for path in sorted((Path(__file__).parent / "wordings").glob("*.txt")):
        skill = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):
                found[skill].append(re.sub(r"\{(\w+):?\w*\}", lambda slot: slot[1].upper(), line.strip()))
            elif line[:1].isalpha():
                skill = line.split()[0]
    return found
