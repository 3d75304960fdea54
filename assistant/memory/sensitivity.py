"""Which facts are sensitive: those that the user marked, and those whose words show it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

from assistant.language.facts.statements import Statement
from assistant.memory.record import Memory
from assistant.text import folded
from assistant.word_lists import filled_in

_NUMBER = (
    r"(?P<it>(?=(?:[a-z -]{0,6}\d){4})"  # It has four digits at least, and may be written in groups.
    r"(?:[a-z]*\d[a-z\d]*|(?-i:[A-Z]{1,3}) \d+)(?:[ .-](?-i:[A-Z]*\d[A-Z\d]*|[A-HJ-Z]\b))*)"
)
_NAME_OF_NUMBER = r"\b<papers>(?: <number>){0,2}"
# Between a name and its value: in a sentence, in a "Key: value" line, in the page view and in a step's outcome.
_HOLDS = r"""(?:[^"”\n=]{0,20}["”] (?:= |now holds )["“]|(?:['’]s| is| are| was)(?: now)?:? |\s*[:=]\s*)["“]?"""
_SOMEONE = (
    r"(?:\b(?:i|we|he|she|my \w+|(?-i:[A-Z]\w+))"
    r"(?:['’](?:m|ve|s|re)| (?:am|is|are|ha(?:ve|s|d)|was|uses?|needs?|takes?|wears?|suffers?|gets?))|\bmy)"
)
_CLAUSE = r"""(?P<it>[^\s"”•{](?:(?! and (?:i|my|then)\b|, (?:so|but|i|my|please|find|book)\b)[^"”\n;.!?()])*)"""
_STATED = (
    rf"{_NAME_OF_NUMBER}(?: (?:for|of) \w+)?(?:{_HOLDS}|[\"”]?(?: to| with| as)?\s+[\"“]?){_NUMBER}",
    rf"\b{_NUMBER}[\"”]? (?:is|as|in|into) (?:the |my |\w+['’]s )?[\"“]?{_NAME_OF_NUMBER}\b(?! expir| issu)",
    rf"(?:\b(?:my|your|our)|['’]s) (?:\w+ )?<health>{_HOLDS}{_CLAUSE}",
    rf"\b<health>(?![ '’](?:s|is|are|was)\b){_HOLDS}{_CLAUSE}",
    rf"\b(?:allergic to|intolerant to|diagnosed with|(?:i|he|she) suffers? from) {_CLAUSE}",
    rf"{_SOMEONE} (?:[\w-]+,? ){{0,4}}?(?P<it><conditions>(?:(?:,| and|, and) <conditions>)*)\b",
    r"\b(?:i|he|she|my \w+) takes? (?P<it>\w+) (?:for my|for h(?:is|er)|tablets|pills|twice a day)\b",
)


def names_sensitive(name: str) -> bool:
    """Does a key or a field's label ask for an identifying number, or about health?"""
    about_paper = _pattern(r"\b<papers>\b").search(name) and not _pattern(
        r"expir|valid|issu|countr|name|type|date|photo|provider|company|plate|[$€£]|\b(?:add|travel insurance$)"
    ).search(name)
    return bool(about_paper or _pattern(r"\b(?:<health>|<conditions>)\b").search(name))


def stated_in(text: str) -> Iterator[tuple[int, int]]:
    """Where a text gives a sensitive value together with the words that show it to be one."""
    for template in _STATED if _may_bear(text) else ():
        yield from (found.span("it") for found in _pattern(template).finditer(text))


def is_remarkable(value: str) -> bool:
    """Would this value give something away even with no words around it?"""
    return len(folded(value)) > 2 and not _pattern("<unremarkable>").fullmatch(value.strip())


def calls_sensitive(fact: Statement) -> bool:
    """Said of something known, "my locker code is sensitive" asks for a mark. "My skin is sensitive" is a new value."""
    is_the_word = folded(fact.value or "") in ("sensitive", "confidential")
    is_a_sentence = folded(fact.text).split()[-2:-1] in (["is"], ["are"])
    return is_the_word and is_a_sentence and not _pattern(r"\b<feeling>\b").search(fact.key or "")


def sensitive_among(memories: Sequence[Memory]) -> dict[Memory, tuple[str, ...]]:
    """The sensitive memories, each with the parts of its text that are to be hidden."""
    found: dict[Memory, tuple[str, ...]] = {}
    for memory in memories:
        if memory.sensitive:
            found[memory] = (memory.value or memory.text,)
        elif parts := _sensitive_parts(memory.text, memory.key, memory.value, memory.kind):
            found[memory] = parts
    return found


@lru_cache(maxsize=20_000)
def _sensitive_parts(text: str, key: str | None, value: str | None, kind: str | None) -> tuple[str, ...]:
    if not _may_bear(text):
        return ()
    parts = [text[start:end] for start, end in stated_in(text)]
    if key and value and names_sensitive(f"my {key}"):
        parts.append(value)
    elif not kind:
        parts += _pattern(r"\b<conditions>\b").findall(value or text)
    return tuple(parts)


def _may_bear(text: str) -> bool:
    """Most texts have none of the words, and one look at each word is far quicker than the patterns."""
    return any(map(_is_telling, text.lower().split()))


@lru_cache(maxsize=50_000)
def _is_telling(word: str) -> bool:
    return bool(_pattern("<stems>").search(word))


@cache
def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(filled_in(template, Path(__file__).with_suffix(".toml")), re.I | re.M)
