"""The ways in which a want may be read: as it was said, and as a small model says it again in plain words.

A larger model needs no second reading, since it gets open moves where the first leads nowhere.
"""

from collections.abc import AsyncIterator

from assistant.events import Notice
from assistant.language.requests.restatements import as_restated, in_the_users_voice, with_its_kind
from assistant.language.requests.roles import Action
from assistant.language.requests.wants import Aim, Want
from assistant.planner.by_model.checklist import wants_of
from assistant.planner.by_model.errand import Errand
from assistant.planner.by_model.open_moves import are_worth_a_try

_DOUBTFUL = 0.4
_CLEARLY_SURER = 0.3


async def readings_of(errand: Errand, want: Want) -> AsyncIterator[Want]:
    """The likelier first. The model is asked at once only about a doubtful one, and otherwise when that has failed."""
    is_of_a_record = want.aim in (Aim.ANSWER, Aim.DO) and not (want.is_a_step or (want.deed and want.deed.gesture))
    if (
        want.sureness is None
        or not (is_of_a_record and errand.task.browser.current)
        or await are_worth_a_try(errand.task)
    ):
        yield want
        return
    is_doubtful = want.sureness < _DOUBTFUL or (_lacks_a_value(want) and want.action is not Action.SET)
    restated = await _restated(errand, want) if is_doubtful else None
    second = as_restated(want, restated) if restated else None
    if second and _comes_first(second, want):
        yield _announced(errand, second)
        yield want
        return
    yield with_its_kind(want, restated) if restated else want
    if not is_doubtful and (restated := await _restated(errand, want)):
        second = as_restated(want, restated)
    if second:
        yield _announced(errand, second)


def _comes_first(second: Want, first: Want) -> bool:
    """It is much the surer, has the value that the first lacks, or changes a detail where that changes the record."""
    is_surer = (second.sureness or 0) > (first.sureness or 0) + _CLEARLY_SURER
    is_smaller = first.action in (Action.RENAME, Action.DELETE) and second.action is Action.SET
    return is_surer or is_smaller or (_lacks_a_value(first) and not _lacks_a_value(second))


def _lacks_a_value(want: Want) -> bool:
    needs_one = want.action in (Action.SET, Action.RENAME, Action.APPEND) and not want.cuts
    return needs_one and not any(value.is_entered for value in want.values)


async def _restated(errand: Errand, want: Want) -> Want | None:
    plain = in_the_users_voice(await errand.restate(want.said), want.said)
    wants = await wants_of(errand.task, plain) if plain else []
    return wants[0] if len(wants) == 1 else None


def _announced(errand: Errand, want: Want) -> Want:
    errand.task.emit(Notice(message=f"Taking that to mean “{want.said}”"))
    return want
