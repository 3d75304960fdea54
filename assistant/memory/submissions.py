"""What was done when: writing an approved submission down, and finding it again by "last week"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from assistant.language.facts.statements import SUBMISSION, Statement
from assistant.language.keys import COMMON_WORDS, word_list
from assistant.language.values.days import PAST_WORDS, PERIOD, Period, period_in
from assistant.memory.record import Memory
from assistant.secret_patterns import without_secrets
from assistant.text import clipped, folded, printable, words

_ASKING = re.compile(
    rf"(?:what|when|where) (?:did|have) (?:i|you|we) (?:last )?(?P<verb>{'|'.join(PAST_WORDS['verbs'])})\b(?P<rest>.*)"
    r"|what (?:was|were|is|are) my (?:last|latest|recent|past) (?P<noun>order|purchase|booking)s?"
)
_IDLE_WORDS = COMMON_WORDS | word_list(PAST_WORDS["idle"])


@dataclass(frozen=True)
class Errand:
    """What something that was approved has achieved."""

    outcome: str
    site: str
    is_notable: bool = True
    """Worth a memory, as an order is and a ticked box is not."""
    is_interim: bool = False
    """An upload or a "Next", which is the errand only if the task sends nothing after it."""

    def statement(self, reason: str, at: datetime) -> Statement:
        text = f"{at:%Y-%m-%d %H:%M:%S}: {clipped(self.outcome, 600)} on {self.site}. {reason}".strip()
        return Statement(printable(without_secrets(text)), kind=SUBMISSION, label=self.site)


def asks_what_was_done(question: str) -> bool:
    return bool(_ASKING.fullmatch(folded(question)))


def things_asked_about(question: str) -> list[str]:
    """The words that a question about what was done has beside its verb and its period."""
    asked = _ASKING.fullmatch(folded(question))
    rest = PERIOD.sub("", asked["rest"] or "") if asked else ""
    return [word.removesuffix("s") for word in words(rest) if word not in _IDLE_WORDS]


def errands_asked_for(question: str, memories: Sequence[Memory], today: date) -> list[Memory]:
    """The errands of the kind, in the period and with the words that the question names, latest first."""
    asked = _ASKING.fullmatch(folded(question))
    if not asked:
        return []
    period = period_in(question, today) or Period(date.min, date.max)
    verb = asked["verb"] or asked["noun"]
    signs = next(signs for verbs, signs in PAST_WORDS["verbs"].items() if re.fullmatch(verbs, verb))
    named = things_asked_about(question)
    found = [
        memory
        for memory in memories
        if memory.kind == SUBMISSION
        and period.first <= memory.created.astimezone().date() <= period.last
        and re.search(signs, folded(memory.text))
        and all(word in folded(memory.text) for word in named)
    ]
    return sorted(found, key=lambda memory: memory.created, reverse=True)
