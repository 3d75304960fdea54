"""Choosing what a review says of the page: what is asked, of which record, for whom, and what is bought."""

from collections.abc import Iterable, Sequence

from assistant.approval.outcome_words import OUTCOME_WORDS
from assistant.approval.prices import AMOUNT
from assistant.browser.surroundings import Block, Chips, Surroundings
from assistant.events import Detail, DetailKind, ReviewedValue
from assistant.guard.items import items_in
from assistant.text import clipped, folded, holds

_LABELLED: tuple[DetailKind, ...] = ("recipient", "payee", "amount", "delivery", "means")
_MOST_ITEMS, _MOST_ROWS, _MOST_ADDRESS_LINES = 30, 5, 6
_QUESTION_REACH = 4
_LONGEST_ADDRESS_LINE = 45


def kind_of(label: str) -> DetailKind | None:
    """The part that a field or label of this name plays in the outcome."""
    return next((kind for kind in _LABELLED if OUTCOME_WORDS.is_exactly(label, kind)), None)


def describe(
    around: Surroundings, values: Sequence[ReviewedValue], unshown: Iterable[tuple[str, str]], *, pays: bool
) -> list[Detail]:
    """What the values do not say. `unshown` are the labels and texts that would be sent without being on show."""
    carried = _merged(around.chips, [(label, text) for label, text in unshown if kind_of(label)])
    records = _records(around, has_values=bool(values))
    known = {detail.kind for detail in carried} | {kind_of(value.field) for value in values}
    # A control in a row acts on that row, whatever else the page says.
    is_about_page = not records or bool(around.dialog)
    stated, bought = [], []
    if is_about_page:
        stated = [one for one in _labelled(around) if one.kind not in known or _adds_to(one, carried)]
        if pays:
            bought = _capped(items_in(around.priced))
        elif not around.dialog and len(stated) == 1 and stated[0].kind in ("amount", "means"):
            stated = []
    details = [*_question(around), *records, *carried, *bought, *stated]
    details = [one for one in details if not any(_repeats(one, value) for value in values)]
    if not details and around.title:
        return [Detail(kind="page", name="Page", text=clipped(around.title, 120))]
    return details


def _repeats(detail: Detail, value: ReviewedValue) -> bool:
    return kind_of(value.field) in (detail.kind, None) and folded(value.value) == folded(detail.text)


def _adds_to(stated: Detail, carried: Sequence[Detail]) -> bool:
    """A form may carry a payee's number or a bare figure, where the page gives the name or the currency."""
    same = [one for one in carried if one.kind == stated.kind != "recipient"]
    return bool(same) and all(one.text != stated.text for one in same)


def _question(around: Surroundings) -> list[Detail]:
    """What the dialog says, or else a question just before the control, with what follows it."""
    said = around.dialog
    if not said and not around.has_fields:  # In a form, questions are the labels of its fields.
        before = around.lead[-_QUESTION_REACH:]
        asking = [place for place, line in enumerate(before) if line.text.endswith(("?", "？"))]
        if asking:
            said = [line.text for line in before[asking[-1] :]]
    text = ""
    for part in said:
        if text:
            text += " " if text.endswith((".", "?", "!", ":")) else " · "
        text += part
    if not text:
        return []
    name = "The page asks" if "?" in text or "？" in text else "The dialog says"
    return [Detail(kind="question", name=name, text=clipped(text, 500))]


def _records(around: Surroundings, *, has_values: bool) -> list[Detail]:
    if around.row:
        return [Detail(kind="record", name="Row", text=_joined(around.row))]
    if has_values and around.has_fields:  # The form is what is sent, and a list beside it only happens to be there.
        return []
    rows = [Detail(kind="record", name="Selected", text=_joined(row)) for row in around.marked[:_MOST_ROWS]]
    if rows and around.marked_count > len(rows):
        rows.append(Detail(kind="other", name="Selected", text=f"and {around.marked_count - len(rows)} more"))
    return rows


def _joined(cells: Sequence[str]) -> str:
    """Without the row's own links, such as "Remove | Save for later"."""
    said = [cell for cell in cells if not all(map(_is_command, cell.split("|")))]
    return clipped(" · ".join(dict.fromkeys(said or cells)), 200)


def _is_command(text: str) -> bool:
    return OUTCOME_WORDS.is_exactly(text, "commands")


def _capped(items: list[Detail]) -> list[Detail]:
    if len(items) <= _MOST_ITEMS:
        return items
    return [*items[:_MOST_ITEMS], Detail(kind="other", name="Item", text=f"and {len(items) - _MOST_ITEMS} more")]


def _merged(chips: Sequence[Chips], carried: Sequence[tuple[str, str]]) -> list[Detail]:
    """A chip shows a name, and a hidden field holds the address. Both are given, as either may mislead alone."""
    sent: dict[str, list[str]] = {}
    for label, text in dict.fromkeys(carried):
        sent.setdefault(label, []).append(text.strip(" ,;"))
    details = []
    for group in chips:
        label = group.label.rstrip(": *")
        kind, shown = kind_of(label), ", ".join(group.texts)
        namesakes = [name for name in sent if folded(name) == folded(label)]
        if not namesakes and len(chips) == len(sent) == 1:
            namesakes = [name for name in sent if kind in (kind_of(name), None)]
        behind = ", ".join(sent.pop(namesakes[0])) if namesakes else ""
        if behind and all(holds(behind, text) for text in group.texts):
            shown = behind
        elif behind and not holds(shown, behind):
            shown = f"{shown} ({behind})"
        if namesakes and not kind:
            kind = kind_of(namesakes[0])
        details.append(Detail(kind=kind or "other", name=label, text=shown))
    details += [Detail(kind=kind_of(name) or "other", name=name, text=", ".join(own)) for name, own in sent.items()]
    return details


def _labelled(around: Surroundings) -> list[Detail]:
    """What follows a label such as "Ship to". Where a label comes twice, the one nearest before the control counts."""
    found: dict[str, tuple[int, Detail]] = {}
    for place in range(len(around.lines)):
        detail = _stated_at(around.lines, place)
        if detail and (place < around.position or folded(detail.name) not in found):
            found[folded(detail.name)] = place, detail
    return [detail for _, detail in sorted(found.values(), key=lambda pair: pair[0])]


def _stated_at(lines: Sequence[Block], place: int) -> Detail | None:
    line, following = lines[place], lines[place + 1 : place + 1 + _MOST_ADDRESS_LINES]
    start, _, last = line.text.rpartition(" ")
    said = start if _is_command(last) else line.text  # Such as a link named "Change".
    label, rest = _split_label(said)
    if not label and place and line.titled and lines[place - 1].titled:  # "Address", under "Shipping".
        label = f"{lines[place - 1].text} {said.lower()}"
    kind = kind_of(label)
    if not kind:
        return None
    text = rest or _value_in(following, is_address=kind == "delivery")
    if not text or (kind == "amount" and not any(map(str.isdigit, text))):
        return None
    return Detail(kind=kind, name=label, text=clipped(text, 200))


def _split_label(text: str) -> tuple[str, str]:
    """A label, and what its own line says after it."""
    label, _, rest = text.partition(":")
    if kind_of(label):
        return label.strip(), rest.strip(" ,")
    said = text.split()
    for count in (3, 2, 1):
        label, rest = " ".join(said[:count]).rstrip(","), " ".join(said[count:])
        # Without a colon, "To continue, …" and "Delivery address is missing" begin with a label too.
        is_value = rest[:1].isupper() or rest[:1].isdigit() or AMOUNT.match(rest) or "@" in rest.partition(" ")[0]
        if is_value and kind_of(label) and (len(label) > 3 or "@" in rest):
            return label, rest
    return "", ""


def _value_in(following: Sequence[Block], *, is_address: bool) -> str:
    lines: list[str] = []
    for line in following:
        is_command = _is_command(line.text)
        if is_command and not lines:  # "Change", beside the label.
            continue
        if line.titled or is_command or _split_label(line.text)[0]:
            break
        if lines and (len(line.text) > _LONGEST_ADDRESS_LINE or AMOUNT.search(line.text)):
            break
        lines.append(line.text)
        if not is_address or lines[0].count(",") >= 2:
            break
    return ", ".join(lines)
