"""Sentences about other people, such as "Marta's job is stressful". Each is kept whole, and replaces no other."""

import re
from dataclasses import replace
from itertools import takewhile

from assistant.language.facts.statements import MOST_CHARACTERS, Statement, understand
from assistant.language.keys import COMMON_WORDS, VOCABULARY, meaning_of, word_list
from assistant.language.values.id_numbers import paper_details
from assistant.secret_patterns import without_secrets
from assistant.text import printable, words

_NOT_NAMES = COMMON_WORDS | word_list(VOCABULARY["fillers"]) | {"we", "always", "never", "note"}
_PROSE = COMMON_WORDS | {"he", "she", "they", "her", "his", "their", "not", "too", "very"}
_OPENING = re.compile(
    r"""[^\W\d]+ (?: \ and\ [^\W\d]+ | \ [A-Z]\w+ )?                         # Marta, Marta and Devon, Marta Ek
    (?: ['’]s\ [^:]+?\ (?:is|was|are|were)\                                  # …'s job is
      | \ (?:said|says|wrote|writes|told|tells|thinks|asked|asks|has|had)\b  # … said:
      | \ (?:\w+ed|\w*[^\Ws]s|went|took|made|got|met|felt|found|never|also|still|now|really|no\ longer)\ [^:]*$
    )""",
    re.VERBOSE,
)
_ON_A_PASSPORT = re.compile(r"(?i)\b(?:passport(?: number| no| expiry(?: date)?)?|id number|nationality)$")
_ODD = re.compile(r"""[\d@#$%^&*_+=~"“]|[a-z][A-Z]|(?<!\w)['‘]""")


class Narration(Statement):
    @property
    def slot(self) -> str:
        """Only the very same words are the same: that Marta never ran does not erase that she ran."""
        return f"text/{self.text.casefold().rstrip('.!')}"


def statements_in(text: str) -> list[Statement]:
    """As `understand`, except that narration stays word for word."""
    sentence = printable(text).strip()
    if not is_narration(sentence):
        return understand(text)
    if (masked := without_secrets(sentence)) != sentence:
        return [Narration(sentence)] if _only_mentions_a_secret(sentence, masked) else understand(text)
    first, *more = understand(sentence)
    if more and first.key and paper_details(first.key, sentence[sentence.find(first.value or "") :]):
        return [first, *more]
    return [replace(first, text=sentence) if not more and _is_contact_detail(first) else Narration(sentence)]


def is_narration(text: str) -> bool:
    if len(text) > MOST_CHARACTERS or re.search(r"[\n\t=]", text) or not _OPENING.match(text) or not words(text):
        return False
    first = words(text)[0]
    return text[0].isupper() and first not in _NOT_NAMES and not meaning_of(first).kind


def _is_contact_detail(fact: Statement) -> bool:
    """Anna has one email and one surname, and a form may want them. She has any number of jobs, sons and opinions."""
    in_plain_words = any(word.isalpha() and word.islower() for word in (fact.value or "").split())
    is_own = bool(fact.person) and "s" not in words(fact.person or "")
    if is_own and _ON_A_PASSPORT.search(fact.key or ""):
        return not in_plain_words
    return is_own and bool(fact.kind) and "organization" not in (fact.kind or "") and not in_plain_words


def _only_mentions_a_secret(text: str, masked: str) -> bool:
    """In "Devon's password was stolen in May", what follows "was" is prose and no password."""
    unmasked = takewhile(lambda pair: pair[0] == pair[1], zip(text, masked, strict=False))
    suspect = text[len(list(unmasked)) :]
    is_prose = not _PROSE.isdisjoint(words(suspect)) or re.fullmatch(r"[a-z]+e[dn]\.?", suspect)
    opening = " ".join(suspect.split()[:4])
    return bool(is_prose) and not _ODD.search(opening) and not re.search(r"\d{5}|(?:\d{4}\W){2}|[^\W\d]\d", suspect)
