"""Reaching an Ollama server, and starting one where it is installed but not running."""

import asyncio
import atexit
import ipaddress
import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

import httpx
import ollama
from ollama._client import _parse_host

from assistant.errors import ModelError
from assistant.text import clipped

GET_OLLAMA = "Install it from https://ollama.com/download, then run `assistant setup`."
STARTUP_SECONDS = 30
PROBE_SECONDS = 5
# Loading a model and reading a full prompt on a slow processor can take minutes before the first token.
SILENCE_SECONDS = 600


class ModelFacts(ollama.ShowResponse):
    remote_host: str | None = None


class OllamaServer(ollama.AsyncClient):
    """The `ollama` package's client, with the requests and fields that it leaves out."""

    def __init__(self, host: str) -> None:
        self.url = _address(host)
        self.is_local = _is_loopback(self.url.host)
        self._started: subprocess.Popen[bytes] | None = None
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
        with self.explaining():
            try:
                answer = await self._request_raw("GET", "/api/version", timeout=PROBE_SECONDS)  # type: ignore[no-untyped-call]
            except ConnectionError:
                return None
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

    async def chat_uncut(self, **request: Any) -> AsyncIterator[ollama.ChatResponse]:
        """Like `chat`, but a prompt that does not fit is an error, where Ollama would silently drop part of it."""
        body = {**request, "stream": True, "truncate": False, "shift": False}
        return await self._request(ollama.ChatResponse, "POST", "/api/chat", json=body, stream=True)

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
            return ModelError(
                "The prompt is longer than the model's context.",
                "Raise the setting context_tokens, or lower view_budget.",
            )
        return ModelError(f"Ollama at {self} reported an error: {clipped(reason, 300)}", "Run `assistant doctor`.")

    async def _start(self, program: str) -> None:
        remedy = "Run `ollama serve` in another terminal to see why."
        self._stop()
        with tempfile.TemporaryFile() as log:
            try:
                self._started = subprocess.Popen(
                    [program, "serve"],
                    env={**os.environ, "OLLAMA_HOST": str(self), "OLLAMA_NO_CLOUD": "1"},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=log,
                )
            except OSError as error:
                raise ModelError(f"{program} cannot be run: {error.strerror}.", GET_OLLAMA) from error
            atexit.register(self._stop)
            try:
                async with asyncio.timeout(STARTUP_SECONDS):
                    while not await self.version():
                        if self._started.poll() is not None:
                            log.seek(0)
                            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                            raise ModelError(f"Ollama stopped as it started: {clipped(last_words, 300)}", remedy)
                        await asyncio.sleep(0.05)
            except TimeoutError:
                raise ModelError(f"Ollama did not start within {STARTUP_SECONDS} seconds.", remedy) from None

    def _stop(self) -> None:
        process, self._started = self._started, None
        if process is None:
            return
        atexit.unregister(self._stop)
        process.terminate()
        try:
            process.wait(PROBE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _address(host: str) -> httpx.URL:
    try:
        url = httpx.URL(_parse_host(host.strip()))
    except (ValueError, httpx.InvalidURL):
        raise ModelError(
            f"{host!r} is not an address for Ollama.", "Write the setting ollama_host like 127.0.0.1:11434."
        ) from None
    # OLLAMA_HOST often says where the server listens, and "everywhere" is not a place to connect to.
    return url.copy_with(host="127.0.0.1") if url.host in ("0.0.0.0", "::") else url


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
