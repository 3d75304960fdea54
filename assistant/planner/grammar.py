"""Direct steps: requests plain enough to need no model. A request is understood whole, or not at all.

The files of `wordings/` are read in order, and the first wording that fits wins. In them, a line names a skill and
its fixed arguments, and the indented lines below it are ways to ask for it: (a|b) is a choice, [a] may be left out,
and {name} or {name:kind} is an argument. A line ":kind expression" defines a kind for its file.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

_MOST_PIECES = 40
_QUOTED = re.compile(r"\"[^\"\n]*\"|“[^”\n]*”|(?<!\w)'[^'\n]*'(?!\w)")
_JOINT = re.compile(r"(?:[.,;]?\s+(?:and then|and|then)|[.,;])\s+", re.I)
_POLITE = re.compile(
    r"^(?:(?:\d+[.)]|[-*•]|please|now|then|and|first|finally|just|(?:can|could|would) you),?\s+)+"
    r"|,?\s+(?:please|for me)$",
    re.I,
)
# Quoted text is swapped for one private-use character each while the sentence around it is read.
_FIRST_STAND_IN = 0xF0000
_STAND_IN = "[\U000f0000-\U000ffffd]"
_CONDITION = re.compile(r"\b(?:if|unless|until|except|provided|otherwise|whichever|only when|as long as|but)\b", re.I)
_TEXT_INTO = rf"(?:{_QUOTED.pattern})(?= in )|(?:{_QUOTED.pattern}|.+?)(?= into )"
_PAIR = re.compile(rf"({_TEXT_INTO}) in(?:to)? ({_QUOTED.pattern}|.+?)(?:(?:,? and|,) (?={_TEXT_INTO})|$)", re.I | re.S)
_KINDS = {
    "address": (
        rf"{_STAND_IN}|[a-z][a-z+.-]*:/\S*|(?:javascript|data|about|file):\S+|[~.]*/\S+"
        r"|(?:localhost|[\w-]+(?:\.[\w-]+)+|\[[\d:a-f]+\])(?::\d+)?(?:[/?#]\S*)?"
    ),
    "file": rf"{_STAND_IN}|\S*[/\\.]\S*\w",
    "quoted": _STAND_IN,
    "long": r".+",
    "": r".+?",
}


@dataclass(frozen=True)
class Step:
    said: str
    skill: str
    arguments: Mapping[str, str]
    """As they were said. Quotes are kept, since quoted words are meant to the letter."""
    joint: str = ""
    """The words between this step and the next, which may turn out to be part of a name."""


@dataclass(frozen=True)
class _Rule:
    skill: str
    pattern: re.Pattern[str]
    fixed: Mapping[str, str]


def parse(request: str) -> list[Step] | None:
    """The steps of a request, or None if any part of it is not a direct step."""
    steps: list[Step] = []
    for line in filter(str.strip, request.splitlines()):
        quotes: list[str] = []
        found = _read(_QUOTED.sub(partial(_stand_in, quotes), line.strip()))
        if found is None:
            return None
        table = {_FIRST_STAND_IN + index: quote for index, quote in enumerate(quotes)}
        for step in found:
            arguments = {name: text.translate(table) for name, text in step.arguments.items()}
            steps.append(replace(step, said=step.said.translate(table), arguments=arguments))
    return steps or None


def unquoted(text: str) -> str:
    return text[1:-1] if _QUOTED.fullmatch(text) else text


def pairs(text: str) -> list[tuple[str, str]]:
    """The texts and fields of "a into b, c into d and e into f"."""
    return [(found[1], found[2]) for found in _PAIR.finditer(text)]


def _stand_in(quotes: list[str], quote: re.Match[str]) -> str:
    quotes.append(quote[0])
    return chr(_FIRST_STAND_IN + len(quotes) - 1)


def _read(line: str) -> list[Step] | None:
    """Cut at the earliest joint that leaves whole steps on both sides: "Terms and Conditions" stays one name."""
    joints = list(_JOINT.finditer(line))[:_MOST_PIECES]

    @cache
    def steps_from(start: int) -> tuple[Step, ...] | None:
        for joint in joints:
            if (
                joint.start() > start
                and (first := _step(line[start : joint.start()]))
                and (rest := steps_from(joint.end()))
            ):
                return replace(first, joint=joint[0]), *rest
        last = _step(line[start:])
        return (last,) if last else None

    found = steps_from(0)
    return list(found) if found else None


def _step(text: str) -> Step | None:
    said = _POLITE.sub("", re.sub(r"(?<=[^.])[.?]$|(?<=\w)!$", "", text.strip()))
    for rule in _rules():
        if match := rule.pattern.fullmatch(said):
            arguments = {name: value.strip() for name, value in match.groupdict().items() if value}
            # "Click Buy unless it is over $20" is not "click Buy".
            if any(
                _CONDITION.search(value)
                for name, value in arguments.items()
                if name not in ("text", "texts", "question")
            ):
                return None
            return Step(said[0].upper() + said[1:], rule.skill, {**rule.fixed, **arguments})
    return None


@cache
def _rules() -> list[_Rule]:
    files = sorted((Path(__file__).parent / "wordings").glob("*.txt"))
    return [rule for path in files for rule in _load(path.read_text(encoding="utf-8"))]


def _load(source: str) -> Iterator[_Rule]:
    skill, fixed, kinds = "", dict[str, str](), dict(_KINDS)
    for line in source.splitlines():
        if line.startswith(":"):
            kind, _, kinds[kind] = line[1:].partition(" ")
        elif line.startswith(" "):
            yield _Rule(skill, re.compile(_expression(line.strip(), kinds), re.I | re.S), fixed)
        elif line and not line.startswith("#"):
            skill, *settings = line.split()
            fixed = dict(setting.split("=") for setting in settings)


def _expression(wording: str, kinds: Mapping[str, str]) -> str:
    wording = re.sub(r" \[([^\]]+)\]", r"( (\1))?", wording)
    wording = re.sub(r"^\[([^\]]+)\] ", r"((\1) )?", wording)
    return re.sub(r"\{(\w+):?(\w*)\}", lambda slot: f"(?P<{slot[1]}>{kinds[slot[2]]})", wording)
