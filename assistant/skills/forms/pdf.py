"""The skill that fills a PDF form. It needs no browser."""

import asyncio

from assistant.errors import StepError
from assistant.forms.planning.instructions import read_instructions
from assistant.guard.user_paths import named_file, named_path, save
from assistant.skills.forms.fill import gather
from assistant.task.policy import Risk
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task


@skill(risk=Risk.KEEPS, cues="pdf", replayable=True, unattended=True)
async def fill_pdf(task: Task, file: str, details: str = "", save_as: str = "") -> Outcome:
    """Fill in a PDF form that the user named, with their details and any given as "name: value, …", as a new file."""
    # Deferred: they bring two PDF libraries.
    from assistant.forms.pdf.reading import read_form
    from assistant.skills.forms.pdf_filling import PdfFilling

    path = named_file(task, file)
    if save_as:  # Before the user has answered questions for nothing.
        target = named_path(task, save_as)
        if target.is_file():
            raise StepError(f"{target} exists already, and was left as it is.", "Name a new file.")
        if not target.parent.is_dir():
            raise StepError(f"There is no folder {target.parent}.", "Name another file.")
    form = await asyncio.to_thread(read_form, path)
    memories = await task.parts.memory.for_forms()
    told = read_instructions(details, [field.label for field in form.fields], memories)
    filling = PdfFilling(task, form, memories, told)
    await gather(filling, filling.fill)
    if not filling.plan.entries:
        return Outcome(f"{filling} No file was written.")
    data = await filling.approved_copy()
    saved = save(task, data, save_as, title=f"{path.stem} filled", suffix=".pdf")
    return Outcome(f"{filling} Saved as {saved}.")
