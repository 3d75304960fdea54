"""Parting a paper's number from what is said in the same breath: "X1234567, issued in Ireland, expires 3 June 2030"."""

import re

_PAPER = re.compile(r"(?P<paper>.*\b(?:passport|licen[cs]e|id(?:entity)?(?: card)?|permit|visa))(?: n\w*\.?)?", re.I)
_NUMBERED = re.compile(
    r"(?P<number>(?=(?:[A-Za-z -]{0,6}\d){4})(?:[A-Z]{1,3} )?[A-Za-z]*\d\w*(?:[ .-](?:[A-Z]*\d[A-Z\d]*|[A-Z]\b))*)"
    r"(?P<rest>(?:[,;.] | \(| (?=[a-z]{3}|EXP|Exp))[^\W\d].+)"
)
_DETAILS = {
    "expiry": r"exp(?:ir\w+)?\.?(?: date)?|valid (?:until|till|to|thru|through)|runs out",
    "issuing country": r"issued (?:in|by)(?= \D+(?:$|[,;)]| on | and ))",
    "issue date": r"issued|issue date",
}
_OPENING = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in _DETAILS.values())})(?: (?:on|in|is))?:? ", re.I)
_JOINTS = re.compile(r"^(?:[\s,;.()]|(?:and|it|which|was|is)\b)+|(?:[\s,;.()]|\b(?:and|it|which|was|is))+$", re.I)


def number_in(value: str) -> str:
    return found["number"] if (found := _NUMBERED.fullmatch(value)) else value


def paper_details(key: str, value: str) -> dict[str, str]:
    """Each detail by its key. Empty unless the key names a paper and the value goes on after its number."""
    named, said = _PAPER.fullmatch(key), _NUMBERED.fullmatch(value)
    if not (named and said):
        return {}
    rest, openings = said["rest"], list(_OPENING.finditer(said["rest"]))
    starts = [*(opening.start() for opening in openings), len(rest)]
    details = {"note": rest[: starts[0]]}
    for opening, end in zip(openings, starts[1:], strict=True):
        name = next(name for name, words in zip(_DETAILS, opening.groups(), strict=True) if words)
        details[name] = rest[opening.end() : end]
    trimmed = {f"{named['paper']} {name}": _JOINTS.sub("", text) for name, text in details.items()}
    return {key: said["number"]} | {name: text for name, text in trimmed.items() if text}
