"""Where two memories disagree and both were kept, the user decides when one is needed."""

from collections.abc import Sequence

from assistant.approval.sources import Origin, Source
from assistant.browser.fields import Field
from assistant.events import Blank
from assistant.forms.answers.details import kind_of_key, remembered
from assistant.forms.answers.narrowing import bearing_on
from assistant.forms.answers.other_questions import reply
from assistant.forms.planning.instructions import Instructions
from assistant.memory import Memory
from assistant.memory.answers import rivals_among
from assistant.task.remembering import announce
from assistant.task.task import Task
from assistant.text import folded, listed

_BOTH = "Keep them all"


async def settled(task: Task, memories: Sequence[Memory]) -> list[Memory]:
    """These memories, less any that the user now says are out of date."""
    rivals = rivals_among(memories)
    if rivals and not task.parts.memory.private:
        blank = Blank(name="Still true", choices=(*(memory.text for memory in rivals), _BOTH))
        answer = (await task.ask("You have told me different things. Which holds?", blank)).get(blank.name)
        if chosen := next((memory for memory in rivals if memory.text == answer), None):
            rivals.remove(chosen)
            announce(task, await task.parts.memory.prefer(chosen.id, over=[memory.id for memory in rivals]))
            return [memory for memory in memories if memory not in rivals]
    return list(memories)


async def settled_for_form(
    task: Task, fields: Sequence[Field], memories: Sequence[Memory], told: Instructions
) -> list[Memory]:
    """Ask about each list in which memories name different options. Returns the memories that are not in doubt."""
    # Two degrees are no disagreement about which to choose in a list.
    sentences = (one for one in bearing_on(fields, memories) if not (one.key or one.kind or "career" in one.details))
    free = remembered(sentences)
    given, doubted, blanks = {*map(folded, told.values)}, set[str](), []
    for field in fields:
        is_open = field.preset or not field.has_value
        if not (field.options and is_open) or told.person or kind_of_key(field.label) or folded(field.label) in given:
            continue
        answers = [answer for fact in free if (answer := reply(field, fact))]
        if len(choices := tuple(dict.fromkeys(answer.text for answer in answers))) > 1:
            doubted.update(id for answer in answers for id in answer.fact.memory_ids)
            blanks.append(Blank(name=field.label, choices=choices))
    if blanks:
        texts = listed(f"“{memory.text}”" for memory in memories if memory.id in doubted)
        chosen = await task.ask(f"You have told me {texts}. Which is it this time?", *blanks)
        told.values |= chosen
        told.sources |= dict.fromkeys(chosen, Source(Origin.ANSWER))
    return [memory for memory in memories if memory.id not in doubted]
