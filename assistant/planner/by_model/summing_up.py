"""A summary of the open page in one call, for a model that is too small for open moves."""

from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.journal import as_data
from assistant.task.model_calls import speak

_MOST_READ = 3000


async def summary(errand: Errand) -> str | None:
    """None while no page is open."""
    page = await errand.look()
    if not page:
        return None
    text = page.snapshot.text
    written = await speak(errand.task, "sum_up", f"{as_data(text[:_MOST_READ])}\n{errand.prompt.brief}")
    return f"{written}\n\nI read only the start of the page." if len(text) > _MOST_READ else written
