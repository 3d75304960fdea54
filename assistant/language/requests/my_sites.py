"""Reading "my mail" and "the shop": which kind of site is meant, and where a request speaks of one."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.language.keys import word_list
from assistant.language.requests.patterned import Patterns
from assistant.language.requests.wordings import pattern
from assistant.language.terms import has_phrase
from assistant.text import words

_PATTERNS = Patterns(Path(__file__).with_suffix(".toml"))
_LONGEST = 2000


@dataclass(frozen=True)
class SiteName:
    """ "My webmail" and "the email site" are equal."""

    key: str
    """What it is kept under. Empty if the words name nothing."""

    @classmethod
    def of(cls, said: str) -> "SiteName":
        terms = _telling(said)
        for length in range(len(terms), 0, -1):  # "My work webmail" is the work mail.
            if kind := _kinds_by_name().get(" ".join(terms[-length:])):
                return cls(" ".join([*terms[:-length], kind]))
        return cls(" ".join(terms))

    @property
    def kind(self) -> str | None:
        last = self.key.rpartition(" ")[2]
        return last if last in _PATTERNS.entries["kinds"] else None

    def is_in(self, text: str) -> bool:
        """Under any name of its kind."""
        names = _listed(self.kind, "names", "parts") if self.kind else {self.key}
        return any(has_phrase(text, name) for name in names)

    def signs_in(self, text: str) -> set[str]:
        """The words that the pages of such a site have."""
        plain = f" {' '.join(words(text))} "
        return {sign for sign in _listed(self.kind, "signs") if f" {sign} " in plain} if self.kind else set()


@dataclass(frozen=True)
class Placed:
    site: str
    """As it was said."""
    rest: str
    """The request without it. Empty if it asks for nothing but the site."""


def placed_in(request: str) -> Placed | None:
    said = _PATTERNS.read("placed", request) if len(request) <= _LONGEST and "\n" not in request.strip() else None
    if not said:
        return None
    if "query" in said:
        return Placed(said["name"], f"search this site for {said['query']}")
    if "login" in said:
        return Placed(said["name"], f"log in{said.get('more', '')}")
    # As it was written, since reading has dropped its last mark and its courtesies.
    rest = pattern(r"^(?:[,:\s]|and\b|then\b)+").sub("", request.partition(said["name"])[2])
    return Placed(said["name"], (rest or said["rest"]) if "rest" in said else "")


def sites_mentioned(text: str) -> list[str]:
    return [found["name"] for found in _PATTERNS.find("mentioned", text)]


def may_be_own(said: str) -> bool:
    """ "My work mail" and "the shop" may be. "The Daily Mail" is everybody's."""
    name = SiteName.of(said)
    return words(said)[:1] == ["my"] or name.key == name.kind


def is_surely_own(said: str) -> bool:
    """ "My bank" is the user's wherever it is said. "The shop" and "my inbox" may be a part of the open page."""
    kind = SiteName.of(said).kind
    is_a_part = kind is not None and " ".join(_telling(said)) in _listed(kind, "parts")
    return words(said)[:1] == ["my"] and not is_a_part


def _telling(said: str) -> list[str]:
    fillers = word_list(_PATTERNS.entries["fillers"])
    return [word for word in words(said) if word not in fillers]


@cache
def _listed(kind: str, *lists: str) -> frozenset[str]:
    entry = _PATTERNS.entries["kinds"][kind]
    return frozenset(phrase for name in lists if name in entry for phrase in word_list(entry[name]))


@cache
def _kinds_by_name() -> dict[str, str]:
    return {name: kind for kind in _PATTERNS.entries["kinds"] for name in _listed(kind, "names", "parts")}
