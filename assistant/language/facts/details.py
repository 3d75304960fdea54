"""Finding a standard detail by its shape, whatever is said around it: "zip's 94110 ok", "at work I use a@b.org"."""

import re

from assistant.language.facts.patterns import pattern
from assistant.language.keys import labels_in, meaning_of
from assistant.language.values.days import MONTH
from assistant.language.values.emails import EMAIL
from assistant.text import words

_NTH = r"\d\d?(?:st|nd|rd|th)?"
_SHAPES = {
    "email": EMAIL.pattern,
    "tel": r"\+?\(?\d(?:[ ()./-]{0,2}\d){6,14}",
    "postal-code": r"[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}(?:-\d{4})?",
    "bday": rf"(?:{_NTH}(?: of)? (?:{MONTH})|(?:{MONTH}) {_NTH})(?:,? \d{{4}})?|\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}",
}
_USUAL_KEYS = {"email": "email", "tel": "phone number"}
_A_NAME = (
    r"(?:my (?:\w+ )?name(?: is|'?s)|i'?m(?= (?-i:[A-Z]))) (?:[^\W\d][\w'-]* ){0,2}?[^\W\d][\w'-]*"
    r"(?= (?=(?-i:[a-z]))(?:<requests> \S|and your))"
)
# What follows a value may limit it, or take it back.
_BEARS_ON_IT = (
    r"\W*\?|\W*\w+\?|\W*(?:<settings>|<mending>|<changing>|<lately>|with|from|since|or|not|instead|rather|only|just"
    r"|ext|x\d+|was|is|which|that|it'?s|but)\b|.*\b(?:<unsure>|<dated>|<part_time>)\b"
)


def values_like(kind: str | None, text: str) -> list[re.Match[str]]:
    """Where the text has a value with the shape of this kind. Most kinds have none."""
    if kind not in _SHAPES:
        return []
    return list(pattern(rf"(?<![\w@.+-])(?:{_SHAPES[kind]})(?![\w@/]|[.-]\w)").finditer(text))


def end_of_detail(clause: str) -> int | None:
    """Where a clause that opens with a detail goes on to something else."""
    ends = [found.end() for kind in _SHAPES for found in values_like(kind, clause)[:1]]
    ends = [end for end in sorted(ends) if _detail_in(clause[:end])]
    if name := pattern(_A_NAME).match(clause):
        ends.append(name.end())
    if not ends or not words(rest := clause[ends[0] :]) or pattern(r"(?:,? <asides>)+\W*").fullmatch(rest):
        return None
    following = re.split(r"[,;]| and ", rest.lstrip(",; "))[0]
    is_more_of_it = re.match(r"\W*(?:and )?\S*[\d@]", rest)
    return None if is_more_of_it or pattern(_BEARS_ON_IT).match(following) else ends[0]


def plainly(clause: str, *, is_own: bool, is_listed: bool = False) -> str:
    """The clause as "my KEY is VALUE", if all it does is give one detail.

    With `is_own` it need not say whose, and with `is_listed` it needs no verb: "email a@b.org" may be a request.
    """
    if detail := _detail_in(clause):
        key, value = detail
        around = clause.replace(value, " ").replace("’", "'")
        is_told = is_listed or (is_own and pattern(r":|=|'s\b|\b(?:is|now|new|changed)\b").search(around))
        if (is_told or pattern(r"\b(?:i|my|me)\b").search(around)) and not pattern(
            r"my [\w' ]+ is (?:now)? *"
        ).fullmatch(around):
            is_a_change = pattern(r"\b(?:now|new|changed|updated|switched)\b").search(around)
            return f"my {key} is {'now ' if is_a_change else ''}{value}"
    said = pattern(r"(?P<key>(?!my |the |your )[a-z ]{3,20}?)(?: is|['’]s) +(?P<value>\S*[\d@].*)").fullmatch(clause)
    meaning = said and meaning_of(said["key"], said["value"])
    return f"my {clause}" if is_own and meaning and meaning.kind and not meaning.person else clause


def _detail_in(clause: str) -> tuple[str, str] | None:
    """The key and the value. Every other word must be one that changes nothing."""
    for kind in _SHAPES:
        found = values_like(kind, clause)
        if len(found) != 1 or pattern(r"<asking> ").match(clause):
            continue
        value, around = found[0][0], clause.replace(found[0][0], " ").replace("’", "'")
        is_implied = kind in _USUAL_KEYS and pattern(r"\b<reaching>\b").search(around)
        naming = pattern(r"\b(?:<reaching>|<around_a_detail>)\b").sub(" ", re.sub(r"(?i)\balso\b", "other", around))
        terms = list(dict.fromkeys(words(naming)))
        if not terms and pattern(r"\buse\s*$").search(around):
            terms = ["other"]  # Only "now" would make it the one to use.
        if kind in _USUAL_KEYS and all(labels_in([term]) for term in terms) and (terms or is_implied):
            terms += [] if meaning_of(" ".join(terms)).kind == kind else [_USUAL_KEYS[kind]]
        meaning = meaning_of(key := " ".join(terms), value)
        if meaning.kind == kind and not meaning.person:
            return key, value
    return None
