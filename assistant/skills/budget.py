"""The limits on what one task may spend."""

from assistant.errors import ModelError, StepError
from assistant.skills.task import Task
from assistant.text import counted


class SpentError(StepError):
    """Going on would pass a limit on steps, calls or time, or could do something twice."""


class OutOfCallsError(SpentError, ModelError):
    """It ends an errand, while a skill that can do without a model goes on."""


def require_a_call_left(task: Task) -> None:
    if task.model_calls >= (limit := task.means.settings.max_model_calls):
        raise OutOfCallsError(f"It reached the limit of {counted(limit, 'model call')}.")
