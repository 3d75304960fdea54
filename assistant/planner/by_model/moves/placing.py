"""The values for an entry form: each way of placing one has its turn, and the model gets what is left."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.browser.parts import Parts, Slot, Takes
from assistant.language.requests.stated import Stated, values_in
from assistant.language.requests.wants import WORDS
from assistant.language.terms import has_phrase, stem, stems
from assistant.language.values.amounts import amounts_in
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves import asking, options
from assistant.planner.by_model.moves import values as ways
from assistant.planner.by_model.moves.values import Settings, named_terms
from assistant.text import holds, words

_SAME_START = 4
"""Letters enough to see "news" in "newsletter"."""


@dataclass
class _Placing:
    slots: Sequence[Slot]
    values: Sequence[Stated]
    settings: Settings = field(default_factory=dict)

    @property
    def free(self) -> list[Slot]:
        return [slot for slot in self.slots if slot not in self.settings]

    @property
    def unplaced(self) -> list[Stated]:
        """A name or an address is placed once all its parts are."""
        placed = {"in", "the", *words(" ".join(self.settings.values()))}
        return [value for value in self.values if not set(words(value.text)) <= placed]


async def settings_for(errand: Errand, goal: Goal, slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """In the form's own order."""
    placing, said = _Placing(slots, values), errand.said_of(goal.want)
    for way in (ways.by_their_parts, ways.by_their_names):
        placing.settings |= way(placing.free, placing.unplaced)
    placing.settings |= await choices_for(errand, goal, placing.free)
    if goal.deed.ending == "name":
        placing.settings |= ways.by_the_old_name(placing.free, placing.unplaced)
    if not goal.deed.makes:
        placing.settings |= ways.by_the_field_named(placing.free, placing.unplaced, goal.words_of(goal.open_terms))
    placing.settings |= ways.by_their_sorts(placing.free, placing.unplaced)
    for value in values:
        if value not in placing.unplaced:
            goal.use(value.text, is_entered=True)
    sums = [f"{amount.value:.2f}".removesuffix(".00") for amount in amounts_in(_outside_values(goal))]
    if not (goal.deed.pays or errand.checklist.stated):  # A limit is no value for a field.
        # A figure replaces another only as a correction, or in a field that the request names.
        is_a_correction = goal.record and goal.deed.corrects
        open_to_it = [
            slot
            for slot in placing.free
            if is_a_correction or not slot.value or named_terms(slot.label) & goal.want.stems
        ]
        placing.settings |= ways.by_their_figures(open_to_it, [*_figures_left(goal, placing), *sums])
    quoted = " ".join(value.text for value in goal.want.values)
    days = [day.isoformat() for phrase, day in errand.prompt.limits.days.items() if not holds(quoted, phrase)]
    for_days = [slot for slot in placing.free if slot.takes is Takes.DAY and slot.control.role != "time"]
    named = [slot for slot in for_days if named_terms(slot.label) & goal.open_terms]
    for_days = named if len(named) == len(days) else _empty(for_days)
    if len(for_days) == len(days):
        placing.settings |= dict(zip(for_days, days, strict=True))
    if asked := _for_the_model(errand, goal, placing, said):
        placing.settings |= await asking.by_the_model(errand, goal, asked, _spoken_for(goal, placing))
        placing.settings |= await asking.one_by_one(errand, _empty(placing.free), _left_out(goal, placing))
    return {slot: placing.settings[slot] for slot in slots if slot in placing.settings}


async def choices_for(errand: Errand, goal: Goal, slots: Sequence[Slot]) -> Settings:
    """The options and the ticks that the request's own words come to."""
    want, settings = goal.want, Settings()
    # The words that found the record are not also a setting for it.
    found_by = set(stems(goal.record.name)) if goal.record else set()
    wording = " ".join(word for word in want.wording.split() if stem(word) not in found_by)
    if not WORDS.mentions(
        values_in(errand.said_of(want))[1], "denying"
    ):  # "Anything but a window seat" is for the model to read.
        settings |= options.options_said(slots, wording)
    own_names = await options.users_names(errand) if want.says("to_the_user") else set()
    settings = options.options_implied(slots, goal, own_names) | settings
    settings |= options.only_these(slots, want.said)
    if goal.record and not goal.deed.enters:
        return options.ticks_said(slots, f"{want.verb} {wording}", fewest_words=1) | settings
    return options.ticks_said(slots, want.said) | settings


def _outside_values(goal: Goal) -> str:
    """A sum in a message is a part of the message."""
    said = goal.want.said
    for value in goal.want.values:
        said = said.replace(value.text, " ")
    return said


def _spoken_for(goal: Goal, placing: _Placing) -> list[str]:
    """What has been placed or has a control of its own, and the words that only said where it goes."""
    labels = (WORDS.without(slot.label, "empty").split() for slot in placing.settings if slot.takes is Takes.OPTION)
    boxes = [slot.label for slot in placing.slots if slot.takes is Takes.TICK]
    offered = [name for slot in placing.slots if slot.takes is Takes.OPTION for name in slot.options]
    found = [word for word in goal.want.places if stem(word) not in goal.open_terms]
    return [*placing.settings.values(), *found, *boxes, *offered, *(word for label in labels for word in label)]


def _empty(slots: Sequence[Slot]) -> list[Slot]:
    return [slot for slot in slots if not slot.value and slot.control.role != "password"]


def _left_out(goal: Goal, placing: _Placing) -> list[str]:
    """The stated values that have no field yet, and the figures of the request that nothing else accounts for."""
    return [*(value.text for value in placing.unplaced), *_figures_left(goal, placing)]


def _figures_left(goal: Goal, placing: _Placing) -> list[str]:
    explained = " ".join([*placing.settings.values(), *(value.text for value in goal.want.values)])
    return list(dict.fromkeys(figure for figure in goal.figures if not holds(explained, figure)))


def _for_the_model(errand: Errand, goal: Goal, placing: _Placing, said: str) -> list[Slot]:
    """A small model fills whatever it is shown, so it sees only the fields that the request may bear on."""
    settled = " ".join(f"{slot.label} {text}" for slot, text in placing.settings.items())
    spoken = set(stems(values_in(said)[1])) - set(stems(f"{settled} {goal.want.verb} {goal.want.thing}"))
    has_values = bool(placing.unplaced)
    needs_something = goal.deed.enters or goal.deed.adds or goal.deed.makes or goal.deed.gesture == "type"
    lacks_text = has_values or bool(errand.findings) or (needs_something and not placing.settings)

    def is_asked(slot: Slot) -> bool:
        if not goal.want.deed and slot.value and slot.takes in (Takes.TEXT, Takes.LONG_TEXT):
            return False  # What is written is not changed on a guess at both the deed and the field.
        if slot.kind:  # The user's own details are for `fill_form` to give, unless the request has somebody else's.
            return has_values and not (slot.value and slot.takes is Takes.TEXT)
        if slot.takes in (Takes.OPTION, Takes.TICK):
            return bool(slot.options) and (
                _is_mentioned(slot, spoken) or (slot.is_missing and slot.takes is Takes.OPTION)
            )
        if slot.control.role == "password" or (
            goal.deed.is_personal and not (has_values or errand.task.notes.highlighted)
        ):
            return False
        is_named = bool(named_terms(slot.label) & spoken)
        if goal.deed.corrects and not (has_values or is_named or errand.findings or len(placing.slots) == 1):
            return slot.is_missing
        has_room = not slot.value or slot.takes is Takes.LONG_TEXT or is_named
        return slot.is_missing or (lacks_text and has_room)

    return list(filter(is_asked, placing.free))


def _is_mentioned(slot: Slot, spoken: set[str]) -> bool:
    texts = [slot.label, *slot.options] if slot.takes is Takes.OPTION else [slot.label]
    starts = {term[:_SAME_START] for text in texts for term in named_terms(text)}
    return any(word[:_SAME_START] in starts for word in spoken)


def confirmation(goal: Goal, page: Parts, slots: Sequence[Slot]) -> Settings:
    """A dialog may want the thing's name typed out, and then shows it."""
    missing = [slot for slot in slots if slot.is_missing and slot.control.in_cover and slot.takes is Takes.TEXT]
    if len(missing) != 1 or not goal.want.deed or goal.deed.enters or goal.deed.makes:
        return {}
    dialog = " ".join(line.text for line in page.snapshot.lines if line.in_cover)
    named = [value.text for value in goal.want.values] or goal.want.terms
    shown = [name for name in named if holds(dialog, name) and not has_phrase(missing[0].label, name)]
    return {missing[0]: shown[0]} if len(shown) == 1 else {}
