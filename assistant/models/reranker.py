"""Judging how well passages answer a query, by reading each together with it."""

import json
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, TypeVar

from assistant.errors import ModelError
from assistant.models import hub
from assistant.settings import RERANKER

Ranked = TypeVar("Ranked")

# Long enough for `assistant run` to have ended without paying for a model that it will never use.
_WARMING_DELAY_S = 3
_LOCK = threading.Lock()  # Every reranker in the process shares one copy of the model.


class Reranker:
    """Loads its model at first use, which takes seconds, and never from the network."""

    def __init__(self, name: str = RERANKER) -> None:
        self.name = name
        self._worker: _Worker | None = None
        self._warming: threading.Timer | None = None

    @property
    def is_warm(self) -> bool:
        """Whether `score` would answer without first loading the model."""
        return self._worker is not None and self._worker.is_alive

    @property
    def available(self) -> bool:
        return hub.local_folder(self.name, hub.TORCH_FILES) is not None

    def fetch(self) -> None:
        hub.download(self.name, hub.TORCH_FILES)

    def warm_up(self) -> None:
        """Load the model in the background, a little later."""
        if self._warming is None and self.available:
            self._warming = threading.Timer(_WARMING_DELAY_S, self._warm)
            self._warming.daemon = True
            self._warming.start()

    def cancel_warm_up(self) -> None:
        if self._warming:
            self._warming.cancel()

    def score(self, query: str, passages: Sequence[str]) -> list[float]:
        """One score for each passage. Higher is better."""
        if not passages:
            return []
        with _LOCK:
            self._worker = _Worker.shared(self.name)
            return self._worker.score([(query, passage) for passage in passages])

    def if_warm(self, rank: Callable[[Callable[[str, Sequence[str]], list[float]] | None], Ranked]) -> Ranked:
        """Rank with `score`, or else with None: no query waits for the model to load, or fails because it died."""
        if self.is_warm:
            with suppress(ModelError):
                return rank(self.score)
        return rank(None)

    def _warm(self) -> None:
        with suppress(ModelError):  # Every caller does without it.
            self.score("warm", ["up"])
            self._warming = None  # A model that loaded once is worth loading again if its process dies.


class _Worker:
    """The model, in a process of its own: importing torch holds the interpreter for long enough to stall typing."""

    _latest: ClassVar[dict[str, "_Worker"]] = {}

    @classmethod
    def shared(cls, name: str) -> "_Worker":
        if name not in cls._latest or not cls._latest[name].is_alive:
            with hub.loading(name, hub.TORCH_FILES) as folder:
                cls._latest[name] = cls(folder)
        return cls._latest[name]

    def __init__(self, folder: Path) -> None:
        self._process = subprocess.Popen(
            # Without -P, the worker's neighbours would hide libraries of the same name.
            [sys.executable, "-P", Path(__file__).with_name("reranker_worker.py"), folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            start_new_session=True,  # Ctrl+C stops a task, and should not cost the model.
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        try:
            if fault := json.loads(self._replies.readline() or '"its process ended"'):
                raise ChildProcessError(fault)
        except BaseException:
            self._end()
            raise

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def score(self, pairs: list[tuple[str, str]]) -> list[float]:
        try:
            print(json.dumps(pairs), file=self._requests, flush=True)
            return list(json.loads(self._replies.readline()))
        except (OSError, ValueError) as error:
            self._end()
            raise ModelError("The reranker's process ended, perhaps for lack of memory.", "Try again.") from error
        except KeyboardInterrupt:
            self._end()  # The unread reply would answer the next query.
            raise

    def _end(self) -> None:
        self._process.kill()
        self._process.wait()
        self._replies.close()
        with suppress(OSError):  # Closing sends what is left of a request.
            self._requests.close()
