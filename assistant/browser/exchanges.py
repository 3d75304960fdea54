"""The requests that went out during an action, and which of them are the action's own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.approval.effects import is_read
from assistant.approval.outgoing import Outgoing


@dataclass(eq=False)
class Exchange:
    request: Outgoing
    is_own: bool = True
    """It went to the page's own site."""
    status: int = 0
    problem: str = ""
    """Why it failed, as a sentence."""
    refusal: str = ""
    """The reason that the server's answer gives for a no, whatever its status."""

    @property
    def navigates(self) -> bool:
        return self.request.kind == "page"

    @cached_property
    def writes(self) -> bool:
        return not is_read(self.request)

    @property
    def broke(self) -> bool:
        """It got no answer, or one that says nothing about the request."""
        return bool(self.problem) and not 400 <= self.status < 500


def last_tries(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """A request that failed and was then repeated, as with a fresh token, is judged by its repeat."""
    tries = {(one.request.method, one.request.url, one.writes, *one.request.operations): one for one in exchanges}
    return list(tries.values())


def the_sending(exchanges: Sequence[Exchange], carries: Callable[[Outgoing], bool]) -> list[Exchange]:
    """Those that an approved action stands or falls by. Counters and refreshes go out beside them."""
    tries = last_tries(exchanges)
    writes = [one for one in tries if one.writes]
    telling = [one for one in tries if one.navigates or carries(one.request)]
    if not writes:
        return telling or [one for one in tries if one.is_own][:1]
    own_writes = [one for one in writes if one.is_own]
    return [one for one in telling if one.writes] or own_writes[:1] or writes[:1]
