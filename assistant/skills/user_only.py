"""What only the user may ask for: never a model or a routine's file, and so never a page."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar, cast

from assistant.errors import StepError
from assistant.skills.task import Task

_Work = TypeVar("_Work", bound=Callable[..., Awaitable[Any]])
_guarded: set[object] = set()


def user_only(deed: str, remedy: str = "") -> Callable[[_Work], _Work]:
    """Put this under `@skill`. It guards the function itself, since skills also call each other.

    Another agent gets past it for one step at a time, when the user has said yes to that step.
    """

    def guard(work: _Work) -> _Work:
        @wraps(work)
        async def guarded(task: Task, *arguments: Any, **named: Any) -> Any:
            if task.by_model:
                raise StepError(f"Only the user can {deed}.", remedy)
            return await work(task, *arguments, **named)

        _guarded.add(guarded)
        return cast(_Work, guarded)

    return guard


def is_user_only(work: object) -> bool:
    return work in _guarded
