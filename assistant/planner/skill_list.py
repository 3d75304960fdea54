"""The skills as people read of them, in help and in the docs: from the registry and the direct-step wordings."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from assistant.language.requests.wordings import wordings
from assistant.skills.registry import all_skills

NOTATION = "A word in capitals stands for your own. Many other wordings work too."
_MOST_EXAMPLES = 3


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
    """The everyday skills first, then in the order of the wordings, which keeps related skills together."""
    everyday = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    examples, skills = _examples() | everyday, all_skills()
    return [
        Listing(
            name,
            skills[name].description,
            skills[name].risk.value,
            [parameter.name for parameter in skills[name].parameters],
            examples[name],
            skills[name].run.__module__.partition(".")[0],
        )
        for name in dict.fromkeys([*everyday, *examples, *sorted(skills)])
        if name in skills
    ]


def as_text(listings: list[Listing]) -> str:
    entries = ("\n    ".join([f"{each.name}: {each.description}", *each.wordings]) for each in listings)
    return "\n".join([*entries, "", NOTATION])


def as_markdown(listings: list[Listing]) -> str:
    rows = ["| Skill | Risk | Does | Without a model, say |", "|---|---|---|---|"]
    for each in listings:
        examples = "<br>".join(f"`{wording}`" for wording in each.wordings)
        cells = (f"`{each.name}`", each.risk, each.description, examples)
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join([NOTATION, "", *rows])


def _examples() -> defaultdict[str, list[str]]:
    """The shortest few of each skill."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for wording in wordings():
        if not (example := wording.example).isupper():
            found[wording.skill] = sorted(dict.fromkeys([*found[wording.skill], example]), key=len)[:_MOST_EXAMPLES]
    return found
