"""Putting a hastily typed clause into the form that the readers know. A value is never respelled."""

import re
import tomllib
from pathlib import Path

from assistant.language.facts.patterns import pattern
from assistant.language.keys import word_list

_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_RESPELLED, _REAL = sorted(word_list(_TABLES["respelled"])), word_list(_TABLES["real"])
_SPELLINGS = _TABLES["spellings"] | {
    word[:at] + word[at + 1] + word[at] + word[at + 2 :]: word
    for word in word_list(_TABLES["swapped"])
    for at in range(len(word) - 1)
}
_SPELLING = re.compile(rf"(?<!\S)(?:{'|'.join(_SPELLINGS)})(?= |$)", re.IGNORECASE)
_LONG_WORD = re.compile(r"(?<!\S)[a-z]{5,}(?![\w@.-])")
_BEFORE_A_VALUE = re.compile(r"(?:(?! is | are | called | named |:).)*", re.DOTALL)
_OPENING_WORDS = re.compile(r"(?:\S+\s*){0,3}")


def tidied(clause: str) -> str:
    reach = _BEFORE_A_VALUE if clause.lower().startswith("my ") else _OPENING_WORDS
    opening = reach.match(clause)
    end = opening.end() if opening else 0
    clause = pattern(r"(?<!\bis)(?<!\bi)(?:,? <asides>)+$").sub("", respelled(clause[:end]) + clause[end:])
    clause = re.sub(r"(?i)^(i|we|i'm|i am) (?:actually|currently) ", r"\1 ", clause)
    for wording, plain in _TABLES["rewordings"].items():
        if said := re.fullmatch(wording, clause.replace("’", "'"), re.IGNORECASE):
            clause = said.expand(plain)
    return clause


def respelled(text: str) -> str:
    text = _SPELLING.sub(lambda found: _SPELLINGS[found[0].lower()], text)
    return _LONG_WORD.sub(lambda found: _word_meant(found[0]), text)


def _word_meant(word: str) -> str:
    if word in _REAL or word in _RESPELLED:
        return word
    return next((known for known in _RESPELLED if _is_one_slip_from(word, known)), word)


def _is_one_slip_from(word: str, known: str) -> bool:
    """Two words that are one slip apart are the same once a letter is dropped from one of them, or from each."""

    def shortened(text: str) -> set[str]:
        return {text, *(text[:at] + text[at + 1 :] for at in range(len(text)))}

    return word[0] == known[0] and not shortened(word).isdisjoint(shortened(known))
