"""The one narrow question that the rungs below the model's loop may ask."""

from collections.abc import Sequence

from assistant.task.model_calls import choose, lettered
from assistant.task.task import Task

_NONE = "None of these"


async def one_of(task: Task, question: str, options: Sequence[str], *, least: float = 0.5) -> int | None:
    """The option that the model takes with at least this likelihood, if any. It costs one token."""
    prompt = f"{question}\n{lettered([*options, _NONE])}\nOutput only the letter.\nAnswer:"
    *odds, _ = await choose(task, prompt, len(options) + 1, role="planner")
    return odds.index(max(odds)) if max(odds) >= least else None
