"""Telling, in the lines that head an entry of a CV, the title from the employer and the degree from the school."""

import re
from collections.abc import Sequence

from assistant.language.values.towns import is_place, key_of_place
from assistant.memory.career.entries import Kind
from assistant.memory.career.words import CV_WORDS, LEVELS

_SEPARATOR = re.compile(r"\s*[|\t•·]\s*|\s[-–—/@]\s|—|\s{2,}")
_CAPTION = re.compile(
    r"^(?:employer|company|position|role|job title|title|dates?|period|degree|institution)(?::\s*|$)", re.IGNORECASE
)
_DURATION = re.compile(r"\(?\b\d+ (?:years?|yrs?|months?|mos?)\b(?: \d+ (?:months?|mos?))?\)?")
_GRADE = re.compile(r"(?i)(?:c?gpa|grade)\b.*|first class.*|distinction|merit|[12][:.][12]|(?:\w+ )?cum laude")
_MOST_WORDS = 12
_MOST_PLAIN_WORDS = 2
_MOST_WORDS_OF_A_TOWN = 3


def pieces_of(text: str) -> list[str]:
    """The parts of a line, less those that only say where, for how long, or with what grade."""
    parts = (_CAPTION.sub("", _trimmed(part)) for part in _SEPARATOR.split(_DURATION.sub("", text)))
    return [piece for part in parts if (piece := _without_asides(part))]


def is_name(piece: str) -> bool:
    """A description reads as a sentence, and a name does not."""
    terms = piece.split()
    plain = sum(term.islower() and len(term) > 3 for term in terms)
    if len(terms) > _MOST_WORDS or plain > _MOST_PLAIN_WORDS or not re.search(r"[^\W\d]", piece):
        return False
    if terms[0].islower():  # It carries on from the line above, unless it is "adidas AG".
        return CV_WORDS.is_exactly(terms[-1], "company_endings")
    opens_with_verb = terms[0].endswith("ed") or CV_WORDS.is_exactly(terms[0], "deeds")
    ends_sentence = piece.endswith(".") and terms[-1].islower()
    return not (ends_sentence or (plain and opens_with_verb and not CV_WORDS.is_exactly(terms[-1], "roles")))


def named(kind: Kind, entries: Sequence[list[str]]) -> list[tuple[str, str]]:
    """Each entry's role and place. Where its own words do not tell which is which, the other entries' order does."""
    pairs = [_two_of(kind, pieces) for pieces in entries]
    leanings = [_leaning(kind, first) - _leaning(kind, second) for first, second in pairs]
    # A name that stands alone, and is no known title, is a place.
    leanings = [leaning or (0 if second else -1) for leaning, (_, second) in zip(leanings, pairs, strict=True)]
    usual = sum(leaning for leaning, (_, second) in zip(leanings, pairs, strict=True) if second) or 1
    ordered = (pair if (leaning or usual) > 0 else pair[::-1] for pair, leaning in zip(pairs, leanings, strict=True))
    return [(role, _employer(place) if kind == "job" else place) for role, place in ordered]


def _two_of(kind: Kind, pieces: list[str]) -> tuple[str, str]:
    if len(pieces) == 1:
        pieces = _halves(kind, pieces[0])
    if len(pieces) > 2:
        role = max(pieces, key=lambda piece: _leaning(kind, piece))
        place = min((piece for piece in pieces if piece is not role), key=lambda piece: _leaning(kind, piece))
        pieces = sorted((role, place), key=pieces.index)
    first, second, *_ = (*pieces, "", "")
    return first, second


def _halves(kind: Kind, piece: str) -> list[str]:
    """One piece may be "Engineer at Acme", "Acme, Engineer" or "BSc, Physics, University of York"."""
    role, *place = re.split(r" (?:at|from) ", piece, maxsplit=1)
    if place and _leaning(kind, role) >= 0 and not CV_WORDS.mentions(role, "schools"):
        return [role, *place]
    parts = re.split(r", (?!(?:Inc|Ltd|LLC|LLP)\b)|: ", piece)
    if len(parts) == 1:
        return _after_title(piece) if kind == "job" and CV_WORDS.mentions(piece, "company_endings") else parts
    turns = (index for index in range(1, len(parts)) if _leaning(kind, parts[index]) * _leaning(kind, parts[0]) < 0)
    cut = next(turns, 1)
    return [", ".join(parts[:cut]), ", ".join(parts[cut:])]


def _after_title(piece: str) -> list[str]:
    """Only a change of font may part "Product Manager" from "Acme GmbH"."""
    terms = piece.split()
    cut = max((index + 1 for index, term in enumerate(terms[:-2]) if CV_WORDS.is_exactly(term, "roles")), default=0)
    return [" ".join(terms[:cut]), " ".join(terms[cut:])] if cut else [piece]


def _leaning(kind: Kind, piece: str) -> int:
    """Above zero for a role, below zero for a place."""
    if kind == "job":
        return (
            3 * CV_WORDS.mentions(piece, "roles")
            - 2 * CV_WORDS.mentions(piece, "employers")
            - 2 * CV_WORDS.mentions(piece, "company_endings")
        )
    is_diploma = CV_WORDS.mentions(piece, "other_degrees")  # "High School Diploma" is no school.
    return 2 * (is_diploma or CV_WORDS.mentions(piece, *LEVELS)) - 3 * (
        CV_WORDS.mentions(piece, "schools") and not is_diploma
    )


def _employer(piece: str) -> str:
    """What follows a comma is the town, and so is whatever a right-aligned column has put after "Ltd"."""
    name = re.split(r", (?!(?:Inc|Ltd|LLC|LLP)\b)", piece)[0]
    return re.sub(r"(?<=\w)(,? (?:Ltd|Inc|LLC|LLP|plc|GmbH)\b\.?) .*", r"\1", name)


def is_town(piece: str) -> bool:
    """Alone it is probably where the job was, but Nokia and Orange are towns too."""
    return is_place(piece) and not _is_telling(piece)


def _without_asides(piece: str) -> str:
    piece = re.sub(
        r"\s*\(([^()]*)\)", lambda aside: "" if _is_aside(aside[1]) or is_town(aside[1]) else aside[0], piece
    )
    parts = piece.split(", ")
    if len(parts) > 1 and re.fullmatch(r"[A-Z]{2}|USA", parts[-1]):
        # A column on the right runs into the name: "Elm Clinic Portland, OR".
        if (name := _before_town(parts[-2])) is not None:
            parts[-2:] = [name] if name else []
        elif not _is_telling(parts[-2]):
            parts = parts[: max(len(parts) - 2, 1)]
    if len(parts) > 1 and all(map(is_town, parts)):
        return ""
    while parts and (_is_aside(parts[-1]) or (len(parts) > 1 and is_town(parts[-1]))):
        if len(parts) > 1 and key_of_place(parts[-2].removeprefix("University of ")) == "State":
            break  # The town tells which campus it is.
        parts.pop()
    return _trimmed(", ".join(parts))


def _before_town(text: str) -> str | None:
    terms = text.split()
    for cut in range(max(len(terms) - _MOST_WORDS_OF_A_TOWN, 0), len(terms)):
        if is_place(" ".join(terms[cut:])) and terms[cut - 1] not in ("of", "at"):
            return " ".join(terms[:cut])
    return None


def _is_aside(text: str) -> bool:
    return CV_WORDS.is_exactly(text, "asides") or bool(_GRADE.fullmatch(text))


def _is_telling(text: str) -> bool:
    return CV_WORDS.mentions(text, "roles", "employers", "schools", *LEVELS)


def _trimmed(text: str) -> str:
    """Taking the dates out of a line leaves their brackets and commas behind."""
    return re.sub(r"^[\s,;:.)\]–—-]+|[\s,;:(\[–—-]+$", "", text)
