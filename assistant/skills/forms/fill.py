"""The skill that fills a form: from the request, the memory, a model's reading of both, and last the user."""

from collections.abc import Awaitable, Callable

from assistant.approval.sources import Origin, Source
from assistant.browser.tab import fields_by_frame
from assistant.errors import ModelError, NeedsInputError, StepError
from assistant.forms.answers.details import kind_of_key
from assistant.forms.planning.groups import About
from assistant.forms.planning.instructions import Instructions, details_in, read_instructions
from assistant.forms.recognition.common_questions import is_letter
from assistant.forms.recognition.file_fields import slots_in
from assistant.forms.recognition.personal_questions import is_delicate
from assistant.guard.entering import source_of
from assistant.guard.other_agents import admit_page
from assistant.skills.browsing.reading import highlighted_text
from assistant.skills.browsing.tabs import chosen_tab
from assistant.skills.forms.ask_model import leftover_values
from assistant.skills.forms.ask_user import ask_for
from assistant.skills.forms.entering_plan import Draft, Filling
from assistant.skills.forms.extensions import EXTENSIONS, can_begin
from assistant.skills.forms.secret_fields import plain_details, refuse_stray_secrets, secrets_last
from assistant.skills.forms.site_autofill import doubt_prefilled
from assistant.skills.forms.uploads import attach_documents
from assistant.skills.memory.conflicts import settled_for_form
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task
from assistant.text import folded, listed


@skill(risk=Risk.ACTS, who=Who.ANY_AGENT, delivers=True)
async def fill_form(task: Task, details: str = "") -> Outcome:
    """Fill in the page's form with the user's details, and any given as "name: value, …". It is not submitted."""
    task.notes.form_details = details
    filling = await fill(task)
    if task.authority.is_delegated and filling.instructions.unplaced(list(filling.filled.values())):
        # A plan would go straight on to submit the form without it.
        raise StepError(str(filling), "Use the names that the form gives its fields.")
    return Outcome(str(filling))


async def fill(task: Task, *, is_next_page: bool = False) -> Filling:
    tab = await task.tab()
    fields, memories = await fields_by_frame(tab), await task.parts.memory.for_forms()
    frames = list(fields) or [tab.page.main_frame]
    if not (fields or await slots_in(frames) or await can_begin(Filling(task, tab, memories))):
        raise StepError("There is no form on this page.", "Open the page that has it.")
    every_field = [field for own in fields.values() for field in own]
    told = read_instructions(plain_details(task), [field.label for field in every_field], memories)
    filling = Filling(task, tab, await settled_for_form(task, every_field, memories, told), told)
    for extension in EXTENSIONS:
        await extension.before_filling(filling, fields)
    async with secrets_last(filling, fields):
        await _complete(filling)
        if is_next_page:
            await doubt_prefilled(filling, fields)
        await attach_documents(filling, frames)
        await filling.fill(frames)
        for extension in EXTENSIONS:
            await extension.after_filling(filling, frames)
        await _fill_gaps(filling, lambda: filling.fill(frames))
    return filling


async def gather(filling: Draft, enter: Callable[[], Awaitable[None]]) -> None:
    """Go to each source of values in turn, and `enter` what it has added."""
    await _complete(filling)
    await enter()
    await _fill_gaps(filling, enter)


async def _fill_gaps(filling: Draft, enter: Callable[[], Awaitable[None]]) -> None:
    if await _add_leftovers(filling):
        await enter()
    if await ask_for(filling, filling.missing, "The form needs a few things that I don't know."):
        await enter()


async def _complete(filling: Draft) -> None:
    """Settle all that the request says before anything is typed."""
    task, told = filling.task, filling.instructions
    if told.unknown:
        raise NeedsInputError(f"I don't know your {listed(told.unknown)}.", "Tell me with “remember that …”.")
    if told.unclear and not await task.parts.connection.is_ready():
        raise StepError(f"I don't understand “{told.unclear[0]}”, so I filled nothing.", "Write it as name: value.")
    if task.authority.is_delegated:
        for key, value in told.values.items():
            if not task.user_said(key if value in ("yes", "no") else value):
                told.sources.setdefault(key, Source(Origin.DRAFTED))
    if told.copy_from:
        await _copy_details(filling, told)
    if told.is_of_a_stranger:
        filling.memories = []  # The user's own details must not fill a stranger's gaps.
    refuse_stray_secrets(task, *told.values.values())


async def _copy_details(filling: Draft, told: Instructions) -> None:
    task = filling.task
    if told.copy_from == "highlighted":
        text, source = (await highlighted_text(task)).summary, Source(Origin.HIGHLIGHTED)
    else:
        others = [tab for tab in task.browser.tabs_at_hand if tab is not task.browser.current]
        is_plain = told.copy_from in ("other", "previous") and len(others) == 1
        tab = others[0] if is_plain else await chosen_tab(task, told.copy_from or "")
        await admit_page(task, tab)
        text, source = (await tab.snapshot()).text, Source(Origin.TAB, tab.site)
    # Page text may supply values, but only the user can give consent.
    copied = {key: value for key, value in details_in(text).items() if folded(value) not in ("yes", "no")}
    told.sources |= dict.fromkeys(copied.keys() - told.values.keys(), source)
    told.values = copied | told.values
    told.copied[source] = text
    if {kind_of_key(key) for key in copied} & {"name", "given-name", "family-name"}:
        told.is_of_a_stranger = True


async def _add_leftovers(filling: Draft) -> bool:
    task, told, groups = filling.task, filling.instructions, filling.groups
    left = [
        field
        for field in filling.missing + filling.unfilled
        if not kind_of_key(field.label) and groups[field.id].about is About.SPEAKER and not groups[field.id].credit
        if not (is_delicate(field) or (is_letter(field) and task.authority.ask))
    ]
    if not left or told.person or not await task.parts.connection.is_ready():
        return False
    said = [(text, await source_of(task, text)) for text in told.unclear]
    said += [(text, source) for source, text in told.copied.items()]
    try:
        values = await leftover_values(task, left, said, filling.memories)
    except ModelError as error:
        filling.notes.append(f"The model could not help with the rest. {error.problem}")
        return False
    for label, (value, source) in values.items():
        if not task.parts.placeholders.holds_one(value):
            told.values[label], told.sources[label] = value, source
    return bool(values)
