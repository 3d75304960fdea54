"""From what the user typed to a typed request: exact wordings, then the same tidied, then the examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from assistant.language.keys import meaning_of
from assistant.language.requests.examples import SLOT, Line, intents, known_words
from assistant.language.requests.matching import LIKELY, Match, Matcher
from assistant.language.requests.scene import Scene
from assistant.language.requests.slots import Values, completed
from assistant.language.requests.steps import Step, parse
from assistant.language.requests.tidying import Word, span_of, texts_of, trimmed, vocabulary, without_slips, words_of
from assistant.language.requests.wordings import opening_words
from assistant.language.values.days import COUNTS
from assistant.models.embeddings import Embedder

_WORTH_ASKING = 0.62
_CLEARLY_LIKEST = 0.08
_MOST_GUESSES = 3
_MOST_WORDS = 40
_JOINTS = ("and", "then", "so")
# After any other step the page may be another one.
_STAYING = frozenset({"select_option", "check", "set_field", "type_text", "fill_form", "scroll", "dismiss_cookies"})


@dataclass(frozen=True)
class Request:
    steps: tuple[Step, ...]
    wording: str
    """An exact wording of it, to show."""
    is_sure: bool = True
    likeness: float = 1
    intent: str = ""
    phrasing: str = ""
    """How it was said, without its values. A yes to "Did you mean …?" makes this an example of the intent."""
    note: str = ""


@dataclass(frozen=True)
class Reader:
    scene: Scene
    learned: Mapping[str, str]
    """This profile's own phrasings, each with its intent."""

    def read(self, text: str, *, exactly: bool = True) -> list[Request]:
        """One sure request, some to ask about, or none. Without `exactly`, its exact wording has led nowhere."""
        if exactly and (steps := parse(text)) and not may_mean_more(steps):
            return [Request(tuple(steps), text)]
        words = self._words(text)
        if not words or len(words) > _MOST_WORDS or "\n" in text.strip():
            return _exact(text) if exactly else []
        whole = self._clause(words, text, exactly=exactly)
        if whole and whole[0].is_sure and not _may_hide_a_step(whole[0]):
            return whole
        joined = self._clauses(words, text)
        return [joined] if joined else whole

    def guess(self, text: str, embedder: Embedder) -> list[Request]:
        """What a request that fits no example is most like, best first. Only one that changes nothing can be sure."""
        *_, words = trimmed(self._words(text))
        if not words or "\n" in text.strip():
            return []
        matches = Matcher(words, text, self.scene).by_likeness(embedder)
        guesses = self._requests(match for match in matches if match.score >= _WORTH_ASKING)
        close = [guess for guess in guesses if guess.likeness > guesses[0].likeness - _CLEARLY_LIKEST]
        if len(close) == 1 and close[0].likeness >= LIKELY + _CLEARLY_LIKEST and intents()[close[0].intent].only_reads:
            return [replace(close[0], is_sure=True)]
        return close[:_MOST_GUESSES]

    def _words(self, text: str) -> list[Word]:
        own = {word for phrasing in self.learned for word in phrasing.split()}
        words = words_of(text)
        if len(words) > _MOST_WORDS:
            return words
        own |= {word.text for word in words if self.scene.has_word(word.text)}
        return without_slips(words, known_words() | opening_words() | self.scene.words | own)

    def _clause(self, words: Sequence[Word], text: str, *, exactly: bool = True) -> list[Request]:
        stages = [stage for stage in trimmed(words) if stage]
        exact = next(_tidied_exact(stages, text), None) if exactly else None
        if exact and not may_mean_more(exact.steps):
            return [exact]
        learned = [
            Line.of(intents()[name], phrasing, is_learned=True)
            for phrasing, name in self.learned.items()
            if name in intents()
        ]
        matches = [match for stage in stages for match in Matcher(stage, text, self.scene).word_for_word(learned)]
        if exact:
            # "Open Amazon" names a site, though a link may have that word in it. "Open the Amazon page" does not.
            named = len(words_of(exact.steps[0].arguments.get("target", "")))
            matches = [match for match in matches if not _is_only_a_link(match, named, len(stages[-1]))]
        found = self._best(match for match in matches if not match.is_doubtful) or self._best(matches)
        if len(found) == 1 and found[0].is_sure:
            return found
        if exact:
            return [exact]
        return [replace(request, is_sure=False) for request in found[:_MOST_GUESSES]]

    def _clauses(self, words: Sequence[Word], text: str) -> Request | None:
        """Two or more clauses, if each is surely understood on the page that the ones before it leave."""

        @cache
        def from_word(start: int, is_unseen: bool) -> tuple[Request, ...] | None:
            reader = replace(self, scene=_unseen(self.scene)) if is_unseen else self
            for end, following in _cuts(words, start):
                if (start, end) == (0, len(words)):
                    break
                found = reader._clause(words[start:end], text)
                if not (found and found[0].is_sure):
                    continue
                moves = any(step.skill not in _STAYING for step in found[0].steps)
                rest = from_word(following, is_unseen or moves) if _says_more(words[following:]) else ()
                if rest is not None and not (rest and _borrows_a_no(found[0], rest[0])):
                    return found[0], *rest
            return None

        parts = from_word(0, False)
        if not parts or len(parts) == 1:
            return None
        parts = _without_restatements(parts)
        steps = tuple(step for part in parts for step in part.steps)
        note = " ".join(part.note for part in parts if part.note)
        return Request(steps, ", then ".join(part.wording for part in parts), note=note)

    def _best(self, matches: Iterable[Match]) -> list[Request]:
        found = self._requests(matches)
        return [replace(request, likeness=1) for request in found if request.likeness == found[0].likeness]

    def _requests(self, matches: Iterable[Match]) -> list[Request]:
        """One for each different thing to do, best first."""
        found: dict[str, Request] = {}
        for match in sorted(matches, key=lambda match: -match.score):
            for wording, values in completed(match.intent, match.values, self.scene):
                request = _request(match, wording, values)
                best = found.setdefault(request.wording, request)
                if match.values and not best.is_sure and not SLOT.search(best.phrasing):
                    # "Nix the {box}" is more worth learning than "nix the newsletter".
                    found[request.wording] = replace(best, intent=request.intent, phrasing=request.phrasing)
        return list(found.values())


def may_mean_more(steps: Sequence[Step]) -> bool:
    """Wordings that take any words: "go to the previous page" is no site, and "put my details in" no text."""
    if len(steps) == 1 and steps[0].skill == "open":
        return " " in steps[0].arguments["target"]
    if len(steps) == 1 and steps[0].skill == "set_field":
        return steps[0].arguments["text"] in COUNTS  # A quantity wants "3" for "three".
    return _has_idle_words(steps)


def _may_hide_a_step(request: Request) -> bool:
    """ "Put my details in then submit" has only words with which people submit."""
    if not request.intent:
        return _has_idle_words(request.steps)
    return not set(_JOINTS).isdisjoint(request.phrasing.split()[1:])


def _has_idle_words(steps: Sequence[Step]) -> bool:
    """What a wording took for a value is only everyday talk, as in "fill it in with what you have on me"."""
    for step in steps:
        text = step.arguments.get("text", "")
        if step.skill == "type_text" and text.startswith("my ") and not meaning_of(text).kind:
            return True
        loose = {"fill_form": step.arguments.get("details"), "search_site": step.arguments.get("site")}.get(step.skill)
        if loose and known_words().issuperset(texts_of(words_of(loose))):
            return True
    return False


def tidied(text: str) -> str | None:
    """The exact wording that is left once fillers and slips are out of the way."""
    words = words_of(text)
    if not words or len(words) > _MOST_WORDS:
        return None
    stages = [stage for stage in trimmed(without_slips(words, known_words() | opening_words())) if stage]
    return next((request.wording for request in _tidied_exact(stages, text)), None)


def _exact(text: str) -> list[Request]:
    steps = parse(text)
    return [Request(tuple(steps), text)] if steps else []


def _tidied_exact(stages: Sequence[Sequence[Word]], text: str) -> Iterator[Request]:
    """Only the first word is respelled, since any other may be a value."""
    for words in stages:
        first = [word for word in words if word.start == words[0].start]
        said = span_of(words, text)
        respelled = " ".join(texts_of(first)) + said[first[0].end - first[0].start :]
        found = (request for wording in (said, respelled) for request in _exact(wording))
        yield from (request for request in found if not request.steps[0].may_be_an_inquiry)


def _is_only_a_link(match: Match, words_in_the_name: int, words_in_all: int) -> bool:
    return "link" in match.values and words_in_all - len(match.frame) + 1 >= words_in_the_name


def _request(match: Match, wording: str, values: Values) -> Request:
    """The wording is parsed before its values go in, so that no text of a page can add a step to it."""

    def filled(text: str) -> str:
        return SLOT.sub(lambda slot: values[slot[1]], text)

    steps = tuple(
        Step(
            filled(step.said),
            step.skill,
            {name: filled(value) for name, value in step.arguments.items()},
            must_change=match.intent.must_change,
        )
        for step in steps_of(wording)
    )
    has_words = any(not SLOT.fullmatch(part) and part not in vocabulary("neutral") for part in match.frame)
    phrasing = " ".join(match.frame) if has_words else ""
    intent = match.intent
    return Request(steps, filled(wording), not match.is_doubtful, match.score, intent.name, phrasing, intent.note)


@cache
def steps_of(wording: str) -> list[Step]:
    """The steps of an intent's wording, with its slots still in them."""
    stand_in = "https://address.invalid"
    return [
        Step(
            step.said.replace(stand_in, "{address}"),
            step.skill,
            {name: value.replace(stand_in, "{address}") for name, value in step.arguments.items()},
        )
        for step in parse(wording.replace("{address}", stand_in)) or ()
    ]


def _unseen(scene: Scene) -> Scene:
    return Scene(has_page=True, is_unseen=True, has_model=scene.has_model)


def _borrows_a_no(first: Request, second: Request) -> bool:
    """ "No newsletter and gift wrap" may want one of them, or neither."""
    return "on" in first.steps[-1].arguments and bool(second.intent) and not second.phrasing


def _without_restatements(parts: Sequence[Request]) -> tuple[Request, ...]:
    """ "I'll take it, put it in the cart" is one click. "Back and back" is two steps."""
    kept = [parts[0]]
    for before, part in pairwise(parts):
        is_same = [(one.skill, one.arguments) for one in part.steps] == [
            (one.skill, one.arguments) for one in before.steps
        ]
        if not is_same or part.phrasing == before.phrasing:
            kept.append(part)
    return tuple(kept)


def _says_more(words: Sequence[Word]) -> bool:
    *_, rest = trimmed(words)
    return bool(rest)


def _cuts(words: Sequence[Word], start: int) -> Iterator[tuple[int, int]]:
    """Where a clause that starts here may end, and where the next one then starts."""
    for at in range(start + 1, len(words)):
        if words[at].text in _JOINTS:
            yield at, at + 1
        elif words[at].after_a_pause:
            yield at, at
    yield len(words), len(words)
