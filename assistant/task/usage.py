"""What a task has spent, which its result reports and its limits count."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class Usage:
    model_calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    remote_places: set[str] = field(default_factory=set)
    """Where its prompts have gone, other than to this machine."""
    waited: float = 0
    """Seconds spent waiting for the user, which no time limit counts."""

    @contextmanager
    def waiting(self) -> Iterator[None]:
        start = time.monotonic()
        try:
            yield
        finally:
            self.waited += time.monotonic() - start
