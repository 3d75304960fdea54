"""Skills for a job application as a whole, and for its cover letter."""

from playwright.async_api import Frame

from assistant.browser.snapshot import FIELD_ROLES
from assistant.browser.tab import fields_by_frame
from assistant.errors import StepError
from assistant.events import Notice
from assistant.forms.planning.instructions import Instructions
from assistant.forms.recognition.common_questions import is_letter
from assistant.forms.recognition.page_phrases import PHRASES
from assistant.memory.career.entries import entries_among
from assistant.skills.controls.basic import click
from assistant.skills.forms.add_sections import fill_with_sections, has_adder
from assistant.skills.forms.entering_plan import Filling
from assistant.skills.forms.extensions import Extension, extension
from assistant.skills.forms.fill import fill
from assistant.skills.forms.submit import submit_form
from assistant.skills.recipes.cover_letter import write_letter
from assistant.task.choosing import NotFoundError
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task

_MOST_FIELDS_BESIDE_AN_ADVERT = 2  # A search box, and one for a newsletter.


@extension
class Application(Extension):
    """A form may need a section added for each job, and a cover letter."""

    async def can_begin(self, filling: Filling) -> bool:
        return await has_adder(filling)

    async def after_filling(self, filling: Filling, frames: list[Frame]) -> None:
        if filling.instructions.person:
            return
        if entries_among(filling.memories):
            await fill_with_sections(filling, frames)
        letters = filter(is_letter, filling.missing + filling.unfilled)
        if any([await write_letter(filling, field) for field in letters]):
            await filling.fill(frames)


@skill(risk=Risk.ACTS, cues="", who=Who.ANY_AGENT)
async def apply_for_job(task: Task, details: str = "") -> Outcome:
    """Open the page's application, fill in each of its pages, and send it. The user reviews what is sent."""
    controls = (await (await task.tab()).snapshot()).usable_controls
    if sum(control.role in FIELD_ROLES for control in controls) <= _MOST_FIELDS_BESIDE_AN_ADVERT:
        openers = [
            c
            for c in controls
            if c.role in ("link", "button", "clickable") and PHRASES.mentions(c.name, "start_applying")
        ]
        direct = [opener for opener in openers if " with " not in opener.name.lower()]  # "Apply with LinkedIn"
        if len({opener.href for opener in direct if opener.href}) > 1:
            raise NotFoundError("This page has several jobs to apply for.", "Open the one that you mean.")
        if direct:
            await click(task, direct[0])
        elif not any(control.role == "file" for control in controls):
            raise NotFoundError("I see no application here.", "Open the job's own page.")
    task.notes.form_details = details
    task.emit(Notice(message=str(await fill(task))))
    return await submit_form(task)


@skill(risk=Risk.ACTS, cues="letter", who=Who.ANY_AGENT)
async def write_cover_letter(task: Task, wishes: str = "") -> Outcome:
    """Draft the form's cover letter for the user to edit, and enter it."""
    tab = await task.tab()
    for frame, fields in (await fields_by_frame(tab)).items():
        if field := next(filter(is_letter, fields), None):
            filling = Filling(
                task, tab, await task.parts.memory.all(), Instructions(unclear=[wishes] if wishes else [])
            )
            if not await write_letter(filling, field):
                return Outcome(f"“{field.label}” is as it was.")
            await filling.enter(frame, (await filling.plan_for([field])).entries)
            return Outcome(str(filling))
    raise StepError("This page has no box for a cover letter.", "Go to the page of the application that has one.")
