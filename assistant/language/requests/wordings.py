"""The wordings of direct steps, read from `phrasings/`.

The `.txt` files are read in order, and the first wording that fits wins. In them, a line names a skill and its fixed
arguments, and the indented lines below it are ways to ask for it: (a|b) is a choice, [a] may be left out, <name> is
any of the words so named in `shared.words`, and {name} or {name:kind} is an argument. A line ":kind expression"
defines a kind for its file.
"""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.language.values.days import RELATIVE_DAY

_FOLDER = Path(__file__).parent / "phrasings"
# Quoted text is swapped for one private-use character each while the sentence around it is read.
FIRST_STAND_IN = 0xF0000
_STAND_IN = "[\U000f0000-\U000ffffd]"
# "The lowest of the three" and "your answer" describe a value, and do not give one.
DESCRIPTION = (
    r"(?:something|anything|whatever|what|match|be)\b|(?-i:the|an?|your|its|their|his|her|each) "
    r"|(?-i:it|that|this|them|these|those)(?: in| as|$)|(?:today|tomorrow)['’]s "
)
_KINDS = {
    "address": (
        rf"{_STAND_IN}|[a-z][a-z+.-]*:/\S*|(?:javascript|data|about|file):\S+|[~.]*/\S+|(?:[a-z]:|[~.]+)\\\S+"
        r"|(?:localhost|[\w-]+(?:\.[\w-]+)+|\[[\d:a-f]+\])(?::\d+)?(?:[/?#]\S*)?"
    ),
    "file": rf"{_STAND_IN}|[^\s/\\.]*[/\\.]\S*\w|<spaced_path>\.\w{{2,5}}",
    "quoted": _STAND_IN,
    "literal": rf"{_STAND_IN}|\{{secret\d+\}}|\d\d?(?::\d\d)? ?[ap]m|[-+]?\d(?:[\d:/.,-]*\d)?|\S[^\s@]*@\S+\w",
    "value": rf"(?!{DESCRIPTION}).+",
    "date": (
        rf"{RELATIVE_DAY}|\d{{4}}-\d\d?-\d\d?|\d\d?[/.-]\d\d?[/.-]\d{{4}}"
        r"|(?:\d\d?(?:st|nd|rd|th)?(?: of)? [^\W\d]+|[^\W\d]+ \d\d?(?:st|nd|rd|th)?),? \d{4}"
    ),
    "long": r".+",
    "": r".+?",
}


@dataclass(frozen=True)
class Wording:
    skill: str
    pattern: re.Pattern[str]
    fixed: Mapping[str, str]
    written: str

    @property
    def example(self) -> str:
        """The first of each choice, without what may be left out. An argument is its name in capitals."""
        said = re.sub(r"\{(\w+):?\w*\}", lambda slot: slot[1].upper(), self.written.replace("['’]", "'"))
        while "<" in (said := re.sub(r"\[[^\]]*\]", "", said)):
            said = re.sub(r"<(\w+)>", lambda name: f"({_shared()[name[1]]})", said)
        while group := re.search(r"\(([^()]*)\)([?*]?)", said):
            said = said.replace(group[0], "" if group[2] else group[1].partition("|")[0], 1)
        said = re.sub(r"(?:\\d\??)+", "5", said.replace(" ?", " "))
        return " ".join(re.sub(r".\?", "", said).split())


@cache
def wordings() -> list[Wording]:
    return [wording for path in sorted(_FOLDER.glob("*.txt")) for wording in _load(path.read_text(encoding="utf-8"))]


@cache
def opening_words() -> frozenset[str]:
    """The words with which exact wordings begin."""
    firsts = (wording.example.partition(" ")[0] for wording in wordings())
    return frozenset(word for word in firsts if word.isalpha() and word.islower())


def is_address(text: str) -> bool:
    """Of a page or a site. A file's bare name and a number such as 3.5 are neither."""
    if re.fullmatch(r"\d+(?:\.\d+){1,2}", text) or pattern(r"[\w.-]+\.<extension>").fullmatch(text):
        return False
    return bool(pattern(_KINDS["address"]).fullmatch(text))


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """A regular expression that may use the shared words."""
    return re.compile(_spelled_out(expression), re.I | re.S)


def _spelled_out(expression: str) -> str:
    return re.sub(r"(?<!\?P)<(\w+)>", lambda name: f"(?:{_spelled_out(_shared()[name[1]])})", expression)


@cache
def _shared() -> dict[str, str]:
    lines = (_FOLDER / "shared.words").read_text(encoding="utf-8").splitlines()
    return dict(line.split(" ", 1) for line in lines if line and not line.startswith("#"))


def _load(source: str) -> Iterator[Wording]:
    skill, fixed, kinds = "", dict[str, str](), dict(_KINDS)
    for line in source.splitlines():
        if line.startswith(":"):
            kind, _, kinds[kind] = line[1:].partition(" ")
        elif line.startswith(" "):
            # What is matched but not kept is no argument, so an example spells it out.
            written = re.sub(r"\{_:(\w+)\}", lambda slot: f"({kinds[slot[1]]})", line.strip())
            yield Wording(skill, pattern(_expression(line.strip(), kinds)), fixed, written)
        elif line and not line.startswith("#"):
            skill, *settings = shlex.split(line)
            fixed = dict(setting.split("=") for setting in settings)


def _expression(wording: str, kinds: Mapping[str, str]) -> str:
    wording = re.sub(r" \[([^\]]+)\]", r"( (\1))?", wording)
    wording = re.sub(r"^\[([^\]]+)\] ", r"((\1) )?", wording)
    return re.sub(r"\{(\w+):?(\w*)\}", lambda slot: f"(?P<{slot[1]}>{kinds[slot[2]]})", wording)
