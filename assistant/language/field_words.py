"""Finding ideas such as "postal-code" or "billing" in the words of any language.

Each file in `words/` lists phrases by idea. Case, accents and spaces do not count, and the longest phrase wins. A
phrase matches whole words; it also matches inside a word if it is long, is marked with `~`, or is in a script that is
written without spaces.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from assistant.text import words

UNKNOWN = "?"

_SEAM = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[^\W\d])(?=\d)|(?<=\d)(?=[^\W\d])")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2}")
_MOST_WORDS = 6
_SAFE_INSIDE_A_WORD = 7


def split(text: str) -> list[str]:
    """Words, also out of identifiers: "billingAddress2" is billing, address, 2."""
    return words(_SEAM.sub(" ", text))


@lru_cache(maxsize=4096)
def ideas(text: str) -> tuple[str, ...]:
    """The ideas in `text`, in order, with UNKNOWN for each word that the vocabulary lacks."""
    return tuple(_scan(split(text)))


def mentions(idea: str, *texts: str) -> bool:
    return any(idea in ideas(text) for text in texts)


def _scan(tokens: list[str]) -> Iterator[str]:
    phrases, fragments = _vocabulary()
    start = 0
    while start < len(tokens):
        reach = 1 if start and tokens[start] == "s" else _MOST_WORDS  # "Applicant's name" holds no "sname".
        for end in range(min(start + reach, len(tokens)), start, -1):
            if idea := phrases.get("".join(tokens[start:end])):
                yield idea
                start = end
                break
        else:
            if not tokens[start].isdigit():
                yield from [phrases[found] for found in fragments.findall(tokens[start])] or [UNKNOWN]
            start += 1


@cache
def _vocabulary() -> tuple[dict[str, str], re.Pattern[str]]:
    phrases: dict[str, str] = {}
    fragments = set()
    # English is read last, so that it wins where two languages spell different things alike.
    for file in sorted((files(__package__) / "words").iterdir(), key=lambda f: (f.name == "english.toml", f.name)):
        for idea, listing in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for phrase in listing.split(","):
                spelling = "".join(words(phrase))
                phrases[spelling] = idea
                if "~" in phrase or len(spelling) >= _SAFE_INSIDE_A_WORD or _UNSPACED.search(spelling):
                    fragments.add(spelling)
    return phrases, re.compile("|".join(sorted(fragments, key=len, reverse=True)))
