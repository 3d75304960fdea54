"""What a request or a form's hidden fields would send beyond the values on show: for people, or for machines."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.approval.posted import Pair, is_technical, is_token, label_of
from assistant.approval.sources import Origin, Source
from assistant.events import ReviewedValue
from assistant.guard.credit import reviewed
from assistant.guard.details import kind_of
from assistant.secret_patterns import MASK, names_secret, without_secrets
from assistant.text import clipped, holds

_MOST_ALONE, _MOST_BESIDE_VALUES, _MOST_TECHNICAL, _MOST_READ = 12, 4, 100, 1000
_POSTED = Source(Origin.POSTED)


@dataclass
class Unshown:
    parties: list[Pair] = field(default_factory=list)
    """Recipients, payees and the like, by their labels."""
    plain: list[ReviewedValue] = field(default_factory=list)
    technical: list[ReviewedValue] = field(default_factory=list)


def sort_unshown(pairs: Sequence[Pair], shown: Sequence[ReviewedValue], page: str = "", *, is_form: bool) -> Unshown:
    """A form's author chose what to show, so the rest of it is folded away. A script's request may be all there is."""
    found, texts = Unshown(), [value.value for value in shown if not value.secret]
    for name, text in list(dict.fromkeys(pairs))[:_MOST_READ]:
        label = label_of(name)
        if not text.strip() or any(holds(known, text) for known in texts if not kind_of(label) or known == text):
            continue
        if kind_of(label) and not names_secret(label):
            found.parties.append((label, clipped(without_secrets(text), 500)))
        elif is_token(name, text) or _is_secret(name):
            found.technical.append(reviewed(label, MASK, _POSTED, secret=True))
        elif is_technical(name, text) or any(holds(text, known) for known in texts):
            found.technical.append(_value(label, text))
        else:
            found.plain.append(_value(label, text))
    if shown and is_form:
        kept = []
    elif len(found.plain) > (_MOST_BESIDE_VALUES if shown else _MOST_ALONE):  # A document, or the page's own state.
        kept = [value for value in found.plain if " " in value.value and value.value in page][:_MOST_BESIDE_VALUES]
    else:
        kept = found.plain
    folded = [value for value in found.plain[:_MOST_TECHNICAL] if value not in kept]
    found.plain, found.technical = kept, [*folded, *found.technical][:_MOST_TECHNICAL]
    return found


def _is_secret(name: str) -> bool:
    return "pass" in name.lower().replace("passenger", "") or names_secret(label_of(name))


def _value(label: str, text: str) -> ReviewedValue:
    return reviewed(clipped(label, 40), clipped(without_secrets(text), 200), _POSTED)
