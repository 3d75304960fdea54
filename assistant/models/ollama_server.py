"""Reaching an Ollama server, and starting one where it is installed but not running."""

import asyncio
import atexit
import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import httpx
import ollama
from ollama._client import _parse_host

from assistant.errors import ModelError
from assistant.models.chat import PROBE_SECONDS, SILENCE_SECONDS, BusyError, LongPromptError
from assistant.models.remote import is_loopback, require_consent
from assistant.models.watchdog import Watchdog, kill_group
from assistant.text import clipped

GET_OLLAMA = "Install it from https://ollama.com/download, then run `assistant setup`."
# Ollama opens its port, and then looks for a GPU before it answers. On Windows it gives that 90 seconds a library.
STARTUP_SECONDS = 180
_SEE_WHY = "Run `ollama serve` in another terminal to see why."
_UNCUT = {"truncate": False, "shift": False}


class ModelFacts(ollama.ShowResponse):
    remote_host: str | None = None

    @property
    def parameter_count(self) -> float:
        """One that does not say is taken to be large."""
        return float((self.modelinfo or {}).get("general.parameter_count", "inf"))

    @property
    def may_ignore_schemas(self) -> bool:
        """So does the engine that runs the -mlx models, which are stored as safetensors."""
        return bool(self.details and self.details.format == "safetensors")


class OllamaServer(ollama.AsyncClient):
    """The `ollama` package's client, with the requests and fields that it leaves out."""

    def __init__(self, host: str, *, allow_remote: bool = False) -> None:
        self.url = _address(host)
        self.is_local = is_loopback(self.url.host)
        self.allows_remote = allow_remote
        require_consent("" if self.is_local else self.url.host, given=allow_remote)
        self._started: subprocess.Popen[bytes] | None = None
        self._watchdog: Watchdog | None = None
        self._has_answered = False
        super().__init__(
            str(self.url),
            timeout=httpx.Timeout(SILENCE_SECONDS, connect=PROBE_SECONDS),
            # Prompts hold personal data: neither a proxy nor a redirect may carry them elsewhere.
            trust_env=not self.is_local,
            follow_redirects=False,
        )

    def __str__(self) -> str:
        return self.url.netloc.decode()

    async def version(self) -> str | None:
        """The server's version, or None if nothing listens at its address."""
        is_starting = self.is_local and not self._has_answered
        patience = httpx.Timeout(STARTUP_SECONDS if is_starting else PROBE_SECONDS, connect=PROBE_SECONDS)
        with self.explaining():
            try:
                answer = await self._request_raw("GET", "/api/version", timeout=patience)  # type: ignore[no-untyped-call]
            except (ConnectionError, httpx.ReadError):  # The second is what a server that is dying gives.
                self._has_answered = False
                return None
            except httpx.ReadTimeout:
                if is_starting:
                    raise _not_started() from None
                raise
            self._has_answered = True
            return str(answer.json()["version"])

    async def facts(self, model: str) -> ModelFacts | None:
        """What the server knows of a model, or None if it is not installed."""
        with self.explaining():
            try:
                return await self._request(ModelFacts, "POST", "/api/show", json={"model": model})
            except ollama.ResponseError as error:
                if error.status_code == httpx.codes.NOT_FOUND:
                    return None
                raise

    async def chat_uncut(self, **request: Any) -> AsyncGenerator[ollama.ChatResponse, None]:
        """Like `chat`, but a prompt that does not fit is an error, where Ollama would silently drop part of it."""
        body = {**request, "stream": True, **_UNCUT}
        chunks = await self._request(ollama.ChatResponse, "POST", "/api/chat", json=body, stream=True)
        return cast(AsyncGenerator[ollama.ChatResponse, None], chunks)

    async def generate_uncut(self, **request: Any) -> None:
        """Loads a model as `chat_uncut` needs it, which `generate` would not."""
        await self._request(
            ollama.GenerateResponse, "POST", "/api/generate", json={**request, "stream": False, **_UNCUT}
        )

    async def ensure_running(self) -> None:
        if await self.version():
            return
        if not self.is_local:
            raise ModelError(
                f"Ollama cannot be reached at {self}.", "Start it there, or correct the setting ollama_host."
            )
        if not (program := shutil.which("ollama")):
            raise ModelError(f"Ollama is not installed, and nothing answers at {self}.", GET_OLLAMA)
        await self._start(program)

    async def close(self) -> None:
        await asyncio.to_thread(self._stop)
        await super().close()  # type: ignore[no-untyped-call]

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn every way that a request can fail into a `ModelError`."""
        try:
            yield
        except ollama.ResponseError as error:
            if error.status_code in (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE):
                raise BusyError(f"Ollama at {self}") from error
            raise self._refusal(str(error.error)) from error
        except httpx.TimeoutException as error:
            raise ModelError(
                f"Ollama at {self} did not answer in time.", "Restart it, or choose a smaller model with --model."
            ) from error
        except (httpx.HTTPError, ConnectionError) as error:
            raise ModelError(
                f"The connection to Ollama at {self} was lost.", "Check that it is running, and try again."
            ) from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ModelError(
                f"What answers at {self} does not speak Ollama's protocol.", "Check the setting ollama_host."
            ) from error

    def _refusal(self, reason: str) -> ModelError:
        if "context length" in reason or "context size" in reason:
            return LongPromptError()
        return ModelError(f"Ollama at {self} reported an error: {clipped(reason, 300)}", "Run `assistant doctor`.")

    async def _start(self, program: str) -> None:
        no_cloud = {} if self.allows_remote else {"OLLAMA_NO_CLOUD": "1"}
        self._stop()
        with tempfile.TemporaryFile() as log:
            try:
                self._started = subprocess.Popen(
                    [program, "serve"],
                    env={**os.environ, "OLLAMA_HOST": str(self), **no_cloud},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=log,
                    start_new_session=True,  # With the processes that run its models, to be ended together.
                )
                self._watchdog = Watchdog(self._started.pid)
            except OSError as error:
                raise ModelError(f"{program} cannot be run: {error.strerror}.", GET_OLLAMA) from error
            atexit.register(self._stop)
            try:
                async with asyncio.timeout(STARTUP_SECONDS):
                    while not await self.version():
                        if self._started.poll() is not None:
                            log.seek(0)
                            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                            raise ModelError(f"Ollama stopped as it started: {clipped(last_words, 300)}", _SEE_WHY)
                        await asyncio.sleep(0.05)
            except TimeoutError:
                raise _not_started() from None

    def _stop(self) -> None:
        process, self._started = self._started, None
        if process is None:
            return
        atexit.unregister(self._stop)
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(PROBE_SECONDS)
        kill_group(process.pid)  # A server that was killed leaves its model running, and in memory.
        process.wait()
        if self._watchdog:
            self._watchdog.release()
            self._watchdog = None


def _not_started() -> ModelError:
    return ModelError(f"Ollama did not start within {STARTUP_SECONDS} seconds.", _SEE_WHY)


def _address(host: str) -> httpx.URL:
    try:
        url = httpx.URL(_parse_host(host.strip()))
    except (ValueError, httpx.InvalidURL):
        raise ModelError(
            f"{host!r} is not an address for Ollama.", "Write the setting ollama_host like 127.0.0.1:11434."
        ) from None
    # OLLAMA_HOST often says where the server listens, and "everywhere" is not a place to connect to.
    return url.copy_with(host="127.0.0.1") if url.host in ("0.0.0.0", "::") else url
