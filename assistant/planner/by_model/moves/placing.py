"""The values for an entry form: each way of placing one has its turn, and the model gets what is left."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.browser.parts import Parts, Slot, Takes
from assistant.language.requests.roles import Action
from assistant.language.requests.stated import Sort, Stated, values_in, without_other_addresses
from assistant.language.requests.wants import WORDS
from assistant.language.synonyms import other_words_for
from assistant.language.terms import found_in, has_phrase, share_in, stem, stems
from assistant.language.values.amounts import amounts_in
from assistant.language.values.countries import country_code
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.goal import Goal
from assistant.planner.by_model.moves import asking, options
from assistant.planner.by_model.moves import values as ways
from assistant.planner.by_model.moves.aiming import Aimed, aimed_at
from assistant.planner.by_model.moves.values import Settings, named_terms
from assistant.text import folded, holds

_LEAST_BEARING, _LEAST_FOR_ITS_NAME = 0.3, 0.42
_FEW_OPTIONS = 8
_A_COLOUR = re.compile(r"#[\da-f]{6}", re.I)
"""Where one has to be given and none was asked for, the field's own example will do."""
_SAME_START = 4
"""Letters enough to see "news" in "newsletter"."""


@dataclass
class _Placing:
    slots: Sequence[Slot]
    values: Sequence[Stated]
    settings: Settings = field(default_factory=dict)
    aimed: list[Aimed] = field(default_factory=list)

    @property
    def free(self) -> list[Slot]:
        return [slot for slot in self.slots if slot not in self.settings]

    @property
    def unplaced(self) -> list[Stated]:
        """A name or an address is placed once all its parts are."""
        aimed = [one.value for one in self.aimed]
        return [value for value in self.values if value not in aimed and not self._has(value)]

    def _has(self, value: Stated) -> bool:
        texts = {slot: slot.label if slot.takes is Takes.TICK else text for slot, text in self.settings.items()}
        parts = [text for slot, text in texts.items() if slot.options or slot.kind not in (None, "url", "email")]
        is_whole = any(has_phrase(without_other_addresses(text, value), value.text) for text in texts.values())
        last = value.text.rpartition(", ")[2]  # An address may have its country's short name.
        if (country := country_code(last)) and country in map(country_code, parts):
            parts.append(last)
        return is_whole or share_in(named_terms(value.text), " ".join(parts)) == 1


async def settings_for(errand: Errand, goal: Goal, slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """In the form's own order."""
    placing, said = _Placing(slots, values), errand.said_of(goal.want)
    is_a_change = goal.want.is_tagged and not goal.deed.makes
    if goal.want.action is not Action.RENAME:
        placing.settings |= ways.by_their_parts(placing.free, placing.unplaced)
    placing.aimed = [one for one in await aimed_at(errand, goal, placing.free, placing.unplaced) if not one.old]
    placing.settings |= {one.slot: one.text for one in placing.aimed}
    if not is_a_change:
        placing.settings |= ways.by_their_names(placing.free, placing.unplaced)
    placing.settings |= await choices_for(errand, goal, placing.free, placing.unplaced)
    if not is_a_change:
        placing.settings |= ways.by_their_sorts(placing.free, _to_be_typed(goal, placing))
    for value in values:
        if value not in placing.unplaced:
            goal.use(value.text, is_entered=True)
    if is_a_change and values:
        placing.settings |= await _by_asking(errand, goal, placing)
        return {slot: placing.settings[slot] for slot in slots if slot in placing.settings}
    sums = [f"{amount.value:.2f}".removesuffix(".00") for amount in amounts_in(goal.want.beside_its_values)]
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
    placing.settings |= {
        slot: slot.label for slot in placing.free if slot.is_missing and _A_COLOUR.fullmatch(slot.label)
    }
    if asked := _for_the_model(errand, goal, placing, said):
        chosen = await asking.by_the_model(errand, goal, asked, _spoken_for(goal, placing))
        placing.settings |= await _with_grounds(errand, goal, chosen)
        guessed = await asking.one_by_one(errand, _empty(placing.free), _left_out(goal, placing))
        placing.settings |= await _with_grounds(errand, goal, guessed)
    return {slot: placing.settings[slot] for slot in slots if slot in placing.settings}


async def _with_grounds(errand: Errand, goal: Goal, settings: Settings) -> Settings:
    return {slot: text for slot, text in settings.items() if await _has_grounds(errand, goal, slot, text)}


async def _has_grounds(errand: Errand, goal: Goal, slot: Slot, text: str) -> bool:
    """For what the model has put in a field that could stay as it is: the request has to bear on it."""
    want = goal.want
    is_needed = slot.is_missing and want.action is not Action.SET
    if not want.is_tagged or is_needed or slot.takes is Takes.TICK:
        return True
    if slot.takes is Takes.OPTION:
        said = [term for term in want.terms if term not in (*want.sought, *want.kind)]
        if found_in(map(stem, said), text):
            return True
        return max(await errand.likeness(text, said), default=0) >= options.LEAST_LIKENESS
    is_only_a_value = any(one.sort is Sort.VALUE and not one.field and one.text == text for one in want.values)
    return not (is_only_a_value and slot.takes is Takes.LONG_TEXT and " " not in text)


async def _by_asking(errand: Errand, goal: Goal, placing: _Placing) -> Settings:
    """The field for each value that is left of a change, or the option that it means."""
    settings = Settings()
    for value in placing.unplaced:
        lists = {slot.label: slot for slot in placing.free if slot.takes is Takes.OPTION and slot not in settings}
        named = {label: slot for label, slot in lists.items() if ways.label_fit(label, value.field)}
        if not (named or WORDS.without(value.field, "of_any_field") or re.search(r"\d", value.text)):
            named = {label: slot for label, slot in lists.items() if len(slot.options) <= _FEW_OPTIONS}
        meant = await options.options_meant(
            errand, {label: list(named[label].options) for label in named}, [value.text]
        )
        found = {named[label]: option for label, option in meant.items()}
        if not found:
            slots = await open_to_a_guess(errand, goal, [slot for slot in placing.free if slot not in settings], value)
            found = await asking.one_by_one(errand, slots, [value.text])
        if found:
            goal.use(value.text, is_entered=True)
        settings |= found
    return settings


async def open_to_a_guess(errand: Errand, goal: Goal, slots: Sequence[Slot], value: Stated) -> list[Slot]:
    """A small model takes any field rather than none, so it sees only those that bear on what was said.

    No words are written over on a guess.
    """
    if goal.want.action is Action.RENAME:  # A new name goes only where the old one stands.
        return []
    is_a_figure = bool(re.fullmatch(r"\W?[\d.,]+", value.text))
    if is_a_figure:
        slots = [slot for slot in slots if ways.takes_a_figure(slot) or re.fullmatch(r"[\d.,]+", slot.value)]
    else:
        slots = [slot for slot in slots if ways.takes_words(slot) and not slot.value]
    if is_a_figure and not value.field:
        return list(slots)
    if goal.want.action is Action.COMMENT:
        slots = [slot for slot in slots if not ways.is_a_records_own(slot)]
    likeness = await errand.likeness(value.field or goal.want.said, [slot.label for slot in slots])
    least = _LEAST_FOR_ITS_NAME if value.field else _LEAST_BEARING
    return [slot for slot, like in zip(slots, likeness, strict=True) if like >= least]


async def choices_for(errand: Errand, goal: Goal, slots: Sequence[Slot], values: Sequence[Stated]) -> Settings:
    """The options and the ticks that the request's own words come to."""
    want, settings = goal.want, Settings()
    # The words that found the record are not also a setting for it.
    found_by = set(stems(goal.record.name)) if goal.record else set()
    wording = " ".join(word for word in want.wording.split() if stem(word) not in found_by)
    placed = [value.text for value in want.values if value.is_entered and value not in values]
    wording = " ".join(word for word in wording.split() if not any(holds(text, word) for text in placed))
    given = " ".join(value.text for value in values if value.sort is Sort.VALUE)
    if want.is_tagged and not goal.deed.makes:  # In "the login bug", bug is no priority.
        unsaid = set(stems(" ".join([*want.sought, *want.kind, want.old])))
        wording = " ".join(word for word in wording.split() if stem(word) not in unsaid)
        may_be_said = want.action is Action.PRESS or (
            want.action is Action.SET and not (want.is_for_the_user or any(one.is_entered for one in want.values))
        )
        may_be_said &= bool(goal.sought or want.fields or not goal.record)  # Or nothing says what is to be changed.
        settings |= options.options_said(slots, given or wording * may_be_said)
        named = [slot for slot in slots if any(ways.label_fit(slot.label, field) for field in want.fields)]
        if may_be_said and not (given or want.cuts):  # The field is known, so any word may be its value.
            settings |= options.options_said(named, " ".join(one for one in want.terms if stem(one) not in found_by))
    elif not WORDS.mentions(values_in(errand.said_of(want))[1], "denying"):  # "Not by the window" is for the model.
        settings |= options.options_said(slots, wording)
    own_names = await options.users_names(errand) if want.says("the_user") or want.is_for_the_user else set()
    settings = options.options_implied(slots, goal, own_names if want.is_for_the_user else set()) | settings
    settings |= options.only_these(slots, want.said, own_names)
    if want.action in (Action.SET, Action.PRESS, Action.FINISH) or (goal.record and not goal.deed.enters):
        states = goal.deed.ends if want.action is Action.FINISH else (want.verb,)
        own = want.wording if goal.is_seeking or not goal.record else wording
        own = " ".join([own, *(word for kind in want.kind for word in other_words_for(kind))])
        has_other_values = any(one.is_entered and one.sort is not Sort.VALUE for one in want.values)
        ticks = options.ticks_said(slots, want.said, 1 + has_other_values, among=" ".join([*states, own]))
        unticked = {
            slot: "no"
            for slot in slots
            if want.cuts and slot.takes is Takes.TICK and folded(slot.label) == folded(want.old)
        }
        ticks = unticked or options.tick_for_its_deed(slots, goal.deed) or ticks
        return (ticks or options.tick_for_its_field(slots, want)) | settings
    return options.ticks_said(slots, want.said) | settings | _kept_private(goal, slots)


def _kept_private(goal: Goal, slots: Sequence[Slot]) -> Settings:
    boxes = [slot for slot in slots if slot.takes is Takes.TICK and holds(slot.label, "private")]
    is_said = goal.deed.makes and WORDS.mentions(goal.want.beside_its_values, "for_nobody_else")
    return {boxes[0]: "yes"} if is_said and len(boxes) == 1 else {}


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
    return [*(value.text for value in _to_be_typed(goal, placing)), *_figures_left(goal, placing)]


def _to_be_typed(goal: Goal, placing: _Placing) -> list[Stated]:
    """The place for a new thing is gone to or chosen."""
    return [value for value in placing.unplaced if value.is_entered or not goal.want.is_tagged]


def _figures_left(goal: Goal, placing: _Placing) -> list[str]:
    explained = " ".join([*placing.settings.values(), *(value.text for value in goal.want.values)])
    return list(dict.fromkeys(figure for figure in goal.figures if not holds(explained, figure)))


def _for_the_model(errand: Errand, goal: Goal, placing: _Placing, said: str) -> list[Slot]:
    """A small model fills whatever it is shown, so it sees only the fields that the request may bear on."""
    settled = " ".join(f"{slot.label} {text}" for slot, text in placing.settings.items())
    spoken = set(stems(values_in(said)[1])) - set(stems(f"{settled} {goal.want.verb} {' '.join(goal.want.kind)}"))
    if goal.want.is_tagged and not goal.deed.makes:
        spoken -= set(stems(" ".join(goal.want.remarks)))
    has_values = bool(_to_be_typed(goal, placing))
    needs_something = goal.deed.enters or goal.deed.adds or goal.deed.makes or goal.deed.gesture == "type"
    lacks_text = has_values or bool(errand.findings) or (needs_something and not placing.settings)

    def is_asked(slot: Slot) -> bool:
        is_written = slot.value and slot.takes in (Takes.TEXT, Takes.LONG_TEXT)
        if is_written and (not goal.want.deed or (goal.want.is_tagged and slot.takes is Takes.LONG_TEXT)):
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
        if goal.deed.corrects and not (has_values or is_named or errand.findings or _is_its_only_field(goal, placing)):
            return slot.is_missing
        has_room = not slot.value or slot.takes is Takes.LONG_TEXT or is_named
        return slot.is_missing or (lacks_text and has_room)

    return list(filter(is_asked, placing.free))


def _is_its_only_field(goal: Goal, placing: _Placing) -> bool:
    """An empty box for comments has nothing to be corrected."""
    first, *others = placing.slots
    return not others and (bool(first.value) or not (goal.want.is_tagged and first.takes is Takes.LONG_TEXT))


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
