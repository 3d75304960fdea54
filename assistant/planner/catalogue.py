"""The skills as people read of them, in help and in the docs: from the registry and the direct-step wordings."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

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
        if name in skills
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
    folder = Path(__file__).parent / "wordings"
    lines = (folder / "shared.words").read_text(encoding="utf-8").splitlines()
    shared = dict(line.split(" ", 1) for line in lines if line[:1].isalpha())
    found: defaultdict[str, list[str]] = defaultdict(list)
    for path in sorted(folder.glob("*.txt")):
        skill = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if line[:1].isalpha():
                skill = line.split()[0]
            elif line.startswith(" ") and not (example := _plainest(line, shared)).isupper():
                found[skill] = sorted(dict.fromkeys([*found[skill], example]), key=len)[:_MOST_EXAMPLES]
    return found


def _plainest(wording: str, shared: dict[str, str]) -> str:
    """The first of each choice, without what may be left out."""
    wording = re.sub(r"\{(\w+):?\w*\}", lambda slot: slot[1].upper(), wording)
    while "<" in (wording := re.sub(r"\[[^\]]*\]", "", wording)):
        wording = re.sub(r"<(\w+)>", lambda name: f"({shared[name[1]]})", wording)
    while group := re.search(r"\(([^()]*)\)([?*]?)", wording):
        wording = wording.replace(group[0], "" if group[2] else group[1].partition("|")[0], 1)
    return " ".join(re.sub(r".\?", "", wording).split())
