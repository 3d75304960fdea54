"""The requests that went out during an action, and which of them are the action's own."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property


@dataclass(eq=False)
class Exchange:
    method: str
    url: str
    body: bytes = b""
    is_own: bool = True
    """It went to the page's own site."""
    navigates: bool = False
    status: int = 0
    problem: str = ""
    """Why it failed, as a sentence."""
    refusal: str = ""
    """The reason that the server's answer gives for a no, whatever its status."""

    @cached_property
    def _graphql(self) -> tuple[str, str]:
        """The operation's name and text."""
        try:
            sent = json.loads(self.body)
            return str(sent.get("operationName") or ""), str(sent.get("query") or "")
        except (ValueError, AttributeError, RecursionError):
            return "", ""

    @property
    def writes(self) -> bool:
        only_asks = self._graphql[1].lstrip().startswith(("query", "{"))
        return self.method not in ("GET", "HEAD", "OPTIONS") and not only_asks

    @property
    def purpose(self) -> tuple[str, ...]:
        """The same for a request and its retry."""
        name, text = self._graphql
        return self.method, self.url, name or text

    @property
    def went_well(self) -> bool:
        return not (self.problem or self.refusal)


def last_tries(exchanges: Sequence[Exchange]) -> list[Exchange]:
    """A request that failed and was then repeated, as with a fresh token, is judged by its repeat."""
    return list({exchange.purpose: exchange for exchange in exchanges}.values())


def the_sending(exchanges: Sequence[Exchange], carries: Callable[[Exchange], bool]) -> list[Exchange]:
    """Those that an approved action stands or falls by. Counters and refreshes go out beside them."""
    tries = last_tries(exchanges)
    writes = [one for one in tries if one.writes]
    certain = [one for one in tries if one.navigates or carries(one)]
    likely = [one for one in writes if one.is_own] or writes or [one for one in tries if one.is_own]
    if any(one.writes for one in certain):
        return [one for one in certain if one.writes]
    return likely[:1] if writes else certain or likely[:1]
