"""Asking the user for what a form still lacks, and offering to remember the answers."""

from collections.abc import Sequence

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.events import Blank
from assistant.forms import kinds
from assistant.forms.answers.details import LABELS, kind_of_key
from assistant.forms.answers.travellers import key_for
from assistant.forms.planning.groups import About
from assistant.forms.planning.instructions import Instructions
from assistant.forms.planning.several_addresses import NEW, PREVIOUS
from assistant.forms.recognition.common_questions import is_letter
from assistant.language.field_words import ideas
from assistant.skills.forms.entering_plan import Draft
from assistant.task.remembering import learn_answer

_REMEMBER = Blank(name="Remember these answers", choices=("Yes", "No"))
_MOST_CHOICES = 300


async def ask_for(filling: Draft, fields: Sequence[Field], question: str) -> bool:
    """Ask once for all these fields, and offer to remember the answers. True if any was answered."""
    if not fields:
        return False
    task, told = filling.task, filling.instructions
    groups = filling.groups
    about = {field.label: groups[field.id].about if field.id in groups else About.SPEAKER for field in fields}
    blanks = {
        field.label: Blank(name=field.label, choices=_choices(field), multiline=is_letter(field)) for field in fields
    }
    lasting = {field.label for field in fields if _may_last(field, about[field.label], told)}
    answers = dict(await task.ask(question, *blanks.values(), *([_REMEMBER] if task.parts.learns and lasting else [])))
    keep = answers.pop(_REMEMBER.name, "").lower() == "yes"
    for label, answer in answers.items():
        told.values[label], told.sources[label] = answer, Source(Origin.ANSWER)
        if not (keep and label in lasting):
            continue
        key = key_for(label, answers) if about[label] is About.TRAVELLER else label
        if key:
            await learn_answer(task, _key_as_meant(key, told), answer)
    return bool(answers)


def _may_last(field: Field, about: About, told: Instructions) -> bool:
    """Is the answer good for other forms? A part of an old or a coming address would replace today's."""
    is_of_another_time = told.label in (PREVIOUS, NEW) and kind_of_key(field.label) in kinds.ADDRESS
    return not (told.is_of_a_stranger or is_of_another_time or about is About.PASSING or is_letter(field))


def _key_as_meant(key: str, told: Instructions) -> str:
    """After "with my work details", a bare "Phone" is the work phone."""
    if told.label in LABELS and kind_of_key(key) in kinds.CONTACT and {*LABELS}.isdisjoint(ideas(key)):
        key = f"{told.label} {key}"
    return f"my {told.person}'s {key}" if told.person else key


def _choices(field: Field) -> tuple[str, ...]:
    offered = tuple(option.label for option in field.options if option.value or option.id)
    return ("Yes", "No") if field.type == "checkbox" else offered[:_MOST_CHOICES]
