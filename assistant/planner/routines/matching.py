"""What a request's words say about routines. The words are in `wording.toml`."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path

from assistant.errors import InputError
from assistant.language.values.days import COUNT, COUNTS, days_in
from assistant.language.values.quotations import QUOTED, unquoted
from assistant.planner.routines.routine import Routine
from assistant.planner.routines.templates import day_of, pieces_of
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.text import ORDINALS, listed, words

_WORDS = {
    kind: re.compile(pattern, re.I)
    for kind, pattern in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}
_MOST_EXTRA_WORDS = 4
_LONGEST_LIKE = 600


def name_to_save(request: str) -> str | None:
    found = _WORDS["save"].fullmatch(_bare(request))
    if not found or not (found["sure"] or not (_WORDS["file"].search(found["name"]) or _adds_more(found["name"], ""))):
        return None
    return str(found["name"])


def name_to_run(request: str) -> tuple[str, str] | None:
    """The name, and what follows "with"."""
    found = _WORDS["run"].fullmatch(_bare(request))
    return (found["name"], found["given"] or "") if found else None


def given_in(text: str, names: Sequence[str]) -> dict[str, str]:
    """The values of "city: Rome, day: next Friday"."""
    pair = re.compile(rf"(\w[\w ]*?) ?[:=] *({QUOTED.pattern}|.+?)(?:(?:[,;](?: and)?| and) (?=\w[\w ]*[:=](?!//))|$)")
    given, rest = {}, text
    while rest:
        found = pair.match(rest)
        if not found or (name := "_".join(words(found[1]))) not in names:
            wanted = f"Write “name: value” for {listed(names, 'or')}." if names else "It takes none."
            raise InputError(f"“{found[1] if found else rest}” is no parameter of this routine.", wanted)
        given[name], rest = unquoted(found[2]), rest[found.end() :]
    return given


def refuse_secrets_for_later(routine: Routine, details: str) -> None:
    """A wrong parameter raises too."""
    if set(given_in(details, routine.names)) & set(routine.secrets):
        raise InputError(
            "A secret is never kept in a schedule or a watch.", "Leave it out, and the run will wait for it."
        )


def values_in(request: str, routine: Routine, references: Mapping[str, str]) -> dict[str, str] | None:
    """The parameters of a request that is the routine's but for them."""
    pattern, seen = "", set[str]()
    for piece in pieces_of(_bare(routine.request)):
        if isinstance(piece, str):
            pattern += re.escape(piece)
        elif piece.is_memory:
            pattern += f"(?:{re.escape(references.get(piece.name, piece.name))})"
        else:
            pattern += f"(?P={piece.name})" if piece.name in seen else f"(?P<{piece.name}>.{{1,200}}?)"
            seen.add(piece.name)
    said = _bare(request)
    if len(said) > _LONGEST_LIKE + len(pattern):
        return None
    found = re.fullmatch(pattern, said, re.I)
    if not found:
        return None
    for name, value in found.groupdict().items():
        is_quoted = QUOTED.fullmatch(value) or (
            QUOTED.fullmatch(said[max(found.start(name) - 1, 0) : found.end(name) + 1])
        )
        if not _is_like(value, routine.parameters.get(name), is_quoted=bool(is_quoted)):
            return None
    return {name: unquoted(value) for name, value in found.groupdict().items()}


def _is_like(value: str, old: str | None, *, is_quoted: bool) -> bool:
    if old is None:
        return bool(PLACEHOLDER.fullmatch(unquoted(value)) or is_quoted)
    if day_of(old):
        return bool(day_of(value))
    if old.isdigit() or old.lower() in COUNTS:
        return bool(re.fullmatch(rf"\d+|{COUNT}", value, re.I))
    return is_quoted or not (_adds_more(value, old) or len(value.split()) > len(old.split()) + _MOST_EXTRA_WORDS)


def _adds_more(value: str, old: str) -> bool:
    def marks(text: str) -> set[str]:
        found = {mark[0].lower() for kind in ("joint", "judgement", "position") for mark in _WORDS[kind].finditer(text)}
        return found | {"a day" for _ in days_in(text) if old}

    return bool(marks(value) - marks(old))


def _bare(request: str) -> str:
    one_line = " ".join(". ".join(line.strip().rstrip(".") for line in request.strip().splitlines()).split())
    return re.sub(r"(?i)^please,? |(?:,? please)?[.?!]?$", "", one_line)


def points_at_the_page(request: str) -> bool:
    return bool(_WORDS["here"].search(_without_days(request)))


def needs_judgement(request: str) -> bool:
    return bool(_WORDS["judgement"].search(_WORDS["sorting"].sub("", _without_days(request))))


def positions_in(request: str) -> list[int]:
    said = map(str.lower, _WORDS["position"].findall(_WORDS["sorting"].sub("", _without_days(request))))
    return [_position(word) for word in said]


def _position(word: str) -> int:
    if word == "last":
        return -1
    return ORDINALS.index(word) + 1 if word.isalpha() else int(word[:-2])


def counts(request: str, role: str) -> bool:
    """Can a position in the request be about controls of this role, whatever their names?"""
    return role not in ("textbox", "searchbox", "select", "combobox") or bool(
        re.search(rf"{_WORDS['position'].pattern} (?:text|field|box|input|list|drop)", request, re.I)
    )


def is_telling(text: str) -> bool:
    return not _WORDS["filler"].fullmatch(text)


def only_moves_on(name: str) -> bool:
    """Is a control of this name the way on, and not one of several things to choose?"""
    return bool(_WORDS["moving_on"].fullmatch(name))


def _without_days(request: str) -> str:
    for phrase, _ in days_in(request):
        request = request.replace(phrase, "")
    return request
