"""What the last message told or asked of memory, to which "no, it's …" and "her number" refer."""

from dataclasses import dataclass, field, replace

from assistant.errors import InputError
from assistant.language.facts.corrections import Correction
from assistant.language.facts.in_passing import Heard, Settled, facts_in_request, person_in
from assistant.language.facts.patterns import pattern
from assistant.language.facts.statements import Statement, corrected_address, keyed, understand
from assistant.language.keys import meaning_of
from assistant.language.topics import are_rivals
from assistant.language.values.days import COUNTS
from assistant.language.values.streets import is_address
from assistant.memory.record import Memory
from assistant.memory.superseding import STREET
from assistant.text import holds

_BEFORE_A_THING = r"(.+ (?:to|like|love|hate|prefer|enjoy|eat|drink|play|speak|take|have|stand|an?) )\w+\.?"
_BEFORE_SOME_THINGS = (
    r"(.+ (?:(?:allergic|intolerant) to|like|love|hate|enjoy|eat|drink|play|speak|take|stand) )(?!to ).+"
)
_A_FIGURE = rf"\b(?:\d+|{'|'.join(COUNTS)})\b"
_ALIKE = 0.5
_MOST_WORDS_MORE = 2


@dataclass
class Discussed:
    request: str = ""
    memories: list[Memory] = field(default_factory=list)
    are_new: bool = False
    """They were learned just now, so "undo" takes them back."""
    have_replaced: bool = False
    unknown: str | None = None
    """The key that was asked for in vain."""

    def begin(self, request: str) -> "Discussed":
        """Turn to a new request, and return what was discussed before it."""
        before = replace(self)
        self.request, self.memories, self.are_new = request, [], False
        self.have_replaced, self.unknown = False, None
        return before

    @property
    def person(self) -> str | None:
        """Whom "he" or "she" would mean."""
        people = {memory.person or person_in(memory.text) for memory in self.memories}
        people.discard(None)
        return people.pop() if len(people) == 1 else None

    def heard_in(self, request: str, settled: Settled, *, beside_a_page: bool) -> Heard:
        """The statements of a request that follows this."""
        key = self.memories[0].key if len(self.memories) == 1 else None
        return facts_in_request(request, settled=settled, person=self.person, key=key, beside_a_page=beside_a_page)

    def corrected(self, correction: Correction) -> Statement | None:
        """The memory that a correction is about, as it should read. None if that is not plain."""
        fitting = {memory: fact for memory in self.memories if (fact := corrected(memory, correction))}
        likeness = {memory: correction.likeness(memory.value or memory.text) for memory in fitting}
        if not fitting:
            return None
        best = max(fitting, key=lambda memory: likeness[memory])
        is_a_figure = pattern(_A_FIGURE).fullmatch(correction.new) and pattern(_A_FIGURE).search(
            best.value or best.text
        )
        is_of_a_kind = are_rivals(correction.new.lower(), (best.value or "").lower())
        is_plain = correction.is_explicit or is_a_figure or is_of_a_kind
        is_the_only = len(fitting) == 1 and not correction.old and is_plain
        return fitting[best] if is_the_only or likeness[best] >= _ALIKE else None

    def added(self, thing: str) -> Statement | None:
        """After "I'm allergic to nuts", "and eggs" is said in the same words."""
        if len(self.memories) != 1:
            return None
        [memory] = self.memories
        if memory.key:
            has_several = meaning_of(memory.key, memory.value).has_several_values and not memory.kind
            return keyed(memory.key, thing) if has_several else None
        said = pattern(_BEFORE_SOME_THINGS).fullmatch(memory.text)
        return Statement(said[1] + thing) if said else None

    def mended_by(self, statement: Statement) -> Statement:
        """After "sorry", a second name for a son is the first one put right."""
        meaning = meaning_of(statement.key or "", statement.value)
        same = [one for one in self.memories if one.key and meaning_of(one.key, one.value) == meaning]
        return replace(statement, replaces=(same[0].id,)) if len(same) == 1 and statement.kind != STREET else statement


def as_anothers(memory: Memory, owner: str) -> Statement:
    """The same fact, said of "my wife" or "Sam"."""
    detail = (memory.key or "").rpartition("'s ")[2].lower()
    key = f"{owner}'s {detail}"
    return keyed(key.removeprefix("my "), memory.value or "", f"{key} is {memory.value}")


def relabelled(memory: Memory, label: str) -> Statement:
    key = f"{label} {(memory.key or '').removeprefix(f'{memory.label} ')}"
    return keyed(key, memory.value or "", f"my {key} is {memory.value}")


def corrected(memory: Memory, correction: Correction) -> Statement | None:
    """The memory as it should read. None if the correction does not fit it."""
    if memory.kind and not memory.key:
        return None
    if not (memory.key and memory.value):
        if holds(memory.text, correction.old):
            return _restated(memory, correction.applied_to(memory.text))
        figure = pattern(_A_FIGURE)
        if figure.fullmatch(correction.new) and len(figure.findall(memory.text)) == 1:
            return _restated(memory, figure.sub(correction.new, memory.text))
        # "I meant walnuts" is about the thing that a short sentence ends in.
        said = pattern(_BEFORE_A_THING).fullmatch(memory.text)
        is_plain = correction.is_explicit and not correction.old and " " not in correction.new
        return _restated(memory, said[1] + correction.new) if said and is_plain else None
    value = correction.applied_to(memory.value)
    if memory.kind == STREET:
        fact = corrected_address(memory.key, value)
        return fact if fact.kind == STREET and is_address(value) else None
    has_digits = any(map(str.isdigit, value)) == any(map(str.isdigit, memory.value))
    if len(value.split()) > len(memory.value.split()) + _MOST_WORDS_MORE or (memory.kind and not has_digits):
        return _restated(memory, memory.text.replace(memory.value, value)) if "@" in value else None
    before, found, after = memory.text.rpartition(memory.value)
    return _restated(memory, before + value + after if found else f"{memory.key}: {value}")


def _restated(memory: Memory, text: str) -> Statement | None:
    """None unless the new wording is the same kind of thing: "soon" is no birthday."""
    try:
        statement, *more = understand(text)
    except InputError:
        return None
    is_same_kind = (statement.kind, bool(statement.key)) == (memory.kind, bool(memory.key))
    return replace(statement, replaces=(memory.id,)) if is_same_kind and not more else None
