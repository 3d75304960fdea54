"""Which words of a field's text a request replaces or cuts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.browser.parts import Slot, Takes
from assistant.browser.passages import sentences
from assistant.language.requests.stated import Stated
from assistant.language.requests.wants import WORDS
from assistant.language.terms import found_in, share_in, stems
from assistant.language.values.amounts import AMOUNT
from assistant.language.values.days import COUNTS, DAY_OR_DAYS
from assistant.language.values.emails import EMAIL
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves.values import FIGURE, PHONE, TIME, label_fit, named_terms
from assistant.text import holds

_A_RATE = re.compile(r"(?<=\d) (?:an?|per) [a-z]+$")
_HEADING = re.compile(r"^(?:#+|=+) (.+)$", re.M)
_ITEM = re.compile(r"^ *[-*] (?:\[[ x]\] )?", re.M)
_THE_WORD = re.compile(r"^words? ")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_STREET = re.compile(r"\b\d{1,4}[a-z]? [A-Z][a-z]+(?: [A-Z][a-z]+){1,2}\b")
_SHAPES = (EMAIL, DAY_OR_DAYS, PHONE, TIME, _STREET, _YEAR, re.compile(AMOUNT), FIGURE)


@dataclass(frozen=True)
class Rewording:
    slot: Slot
    old: str
    new: str = ""


def with_old_words(goal: Goal, slots: Sequence[Slot], value: Stated | None) -> Rewording | None:
    want, written = goal.want, _written(slots)
    is_an_option = any(slot.takes is Takes.OPTION and holds(slot.value, want.old) for slot in slots)
    if is_an_option or not (value or want.cuts):
        return None
    fitting = _named(goal, written) or [slot for slot in written if not want.fields or slot.takes is Takes.LONG_TEXT]
    if not value:
        fitting = [slot for slot in fitting if want.fields or not WORDS.is_exactly(slot.label, "naming")]
        return next((Rewording(slot, old) for slot in fitting if (old := _to_cut(goal, slot))), None)
    for old, new in (
        (_in_step(want.old, value.text), _with_what_it_counts(want.old, value.text)),
        *_as_figures(want.old, value.text),
    ):
        for slot in fitting:
            if _has(slot.value, old):
                return Rewording(slot, _with_what_is_repeated(slot.value, old, new), new)
    return None


def with_its_like(goal: Goal, slots: Sequence[Slot], value: Stated) -> Rewording | None:
    """A new day, time or figure needs no old one where the line that is most about it has only one."""
    written = _written(slots)
    documents = [slot for slot in written if slot.takes is Takes.LONG_TEXT]
    new = _A_RATE.sub("", value.text)
    shape = next((shape for shape in _SHAPES if shape.fullmatch(new)), None)
    if not shape or len(documents) != 1 or _named(goal, written):
        return None
    subject, rate = goal.want.stems - set(stems(value.text)) - goal.sought, value.text.removeprefix(new).split()[-1:]
    lines = [line for line in documents[0].value.splitlines() if shape.search(line)]
    # The record's own words tell only a row of a table. Any sentence of its page may have them.
    fits = {line: (len(subject & set(stems(line))), len(found_in(goal.sought, line)) * ("|" in line)) for line in lines}
    best = max(fits.values(), default=(0, 0))
    if shape is FIGURE and not any(best):  # Any text has some figure.
        return None
    if rate and not holds(documents[0].value, rate[0]):  # The text has it for some other time.
        return None
    lines = [line for line in lines if fits[line] == best]
    olds = [found[0] for line in lines for found in shape.finditer(line)]
    return Rewording(documents[0], olds[0], new) if len(olds) == 1 else None


def only_says_where(old: str, new: str) -> bool:
    """In "the green bin has moved to Monday", the day takes the place of another day, and not of the bin."""
    is_a_day = DAY_OR_DAYS.fullmatch(new)
    return bool(is_a_day) and not (DAY_OR_DAYS.search(old) or FIGURE.search(old) or old.isupper())


def _written(slots: Sequence[Slot]) -> list[Slot]:
    return [slot for slot in slots if slot.value and slot.takes not in (Takes.OPTION, Takes.TICK, Takes.DAY)]


def _named(goal: Goal, slots: Sequence[Slot]) -> list[Slot]:
    return [slot for slot in slots if any(label_fit(slot.label, field) for field in goal.want.fields)]


def _has(text: str, phrase: str) -> bool:
    return holds(text, phrase) and phrase.casefold() in text.casefold()


def _to_cut(goal: Goal, slot: Slot) -> str:
    """The very words, with their comma in a list. "The line about" them is all of that line."""
    old, terms = goal.want.old, named_terms(WORDS.without(goal.want.old, "parts"))
    lines = [line.strip() for line in slot.value.splitlines() if terms and share_in(terms, line) == 1]
    if len(lines) != 1:
        return ""
    is_of_lines = slot.takes is Takes.LONG_TEXT
    is_a_line, is_a_sentence = (WORDS.mentions(goal.want.said, kind) for kind in ("a_line_about", "a_sentence_about"))
    if (is_a_line or is_a_sentence) and not is_of_lines:
        return ""
    if is_a_line or named_terms(lines[0]) <= terms:
        return lines[0]
    if is_a_sentence:
        return next((one for one in sentences(lines[0]) if share_in(terms, one) == 1), "")
    old = _THE_WORD.sub("", old)
    return next((one for one in (f"{old},", f", {old}", f",{old}", old) if _has(lines[0], one)), "")


def _in_step(old: str, new: str) -> str:
    """Where "bring a lemon cake" gives way to "carrot cake", both end alike, and only the lemon cake goes."""
    olds, news = old.split(), new.split()
    is_led_into = len(olds) > len(news) > 1 and olds[-len(news) - 1] in ("a", "an", "the", "some")
    return " ".join(olds[-len(news) :]) if is_led_into and olds[-1] == news[-1] else old


def _with_what_is_repeated(text: str, old: str, new: str) -> str:
    """ "From 85 to 90 pounds" replaces "85 pounds", and not the figure alone."""
    parts = re.findall(r"\s*\w+|\s*\S", new)
    starts = ["".join(parts[:count]) + gap for count in range(len(parts)) for gap in ("", " ") if count or not gap]
    ends = ["".join(parts[count:]) for count in range(1, len(parts) + 1)]
    longer = (f"{start}{old}{end}" for start in starts for end in ends)
    return max((phrase for phrase in longer if _has(text, phrase)), key=len, default=old)


def _with_what_it_counts(old: str, new: str) -> str:
    """Where "three leeks" should be "four", the leeks stay."""
    count, _, things = old.partition(" ")
    are_counts = all(FIGURE.fullmatch(one) or one.lower() in COUNTS for one in (count, new))
    return f"{new} {things}" if are_counts and things.isalpha() else new


def _as_figures(old: str, new: str) -> list[tuple[str, str]]:
    """The page may write "£20" as "20.00", or "9 pm" as "9pm"."""
    olds, news = FIGURE.findall(old), FIGURE.findall(new)
    return [(olds[0], news[0])] if len(olds) == len(news) == 1 else []


def in_its_list(said: str, slots: Sequence[Slot], text: str) -> Rewording | None:
    """A few words join the list that a document ends with, or the one under the heading that the request names."""
    documents = [slot for slot in _written(slots) if slot.takes is Takes.LONG_TEXT and not slot.value.endswith("…")]
    if len(documents) != 1 or "\n" in text:
        return None
    whole = documents[0].value
    _, *parts = _HEADING.split(whole)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    beside = said.replace(text, "")
    named = [body for name, body in sections.items() if body.strip() and share_in(named_terms(name), beside) == 1]
    body = next(reversed(named), "" if text.endswith(".") else whole)
    last, first = body.strip().rpartition("\n")[2].strip(), _ITEM.search(body)
    if not (first and _ITEM.match(last)) or whole.count(last) > 1:
        return None
    return Rewording(documents[0], last, f"{last}\n{first[0].replace('[x]', '[ ]')}{_ITEM.sub('', text)}")
