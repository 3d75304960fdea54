"""Reaching a server that speaks OpenAI's protocol, Azure's variant included."""

import json
import re
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

import httpx

from assistant.errors import ModelError
from assistant.models.chat import PROBE_SECONDS, SILENCE_SECONDS, BusyError, LongPromptError
from assistant.models.remote import is_loopback
from assistant.text import clipped

_TOO_LONG = re.compile(r"context[ _](length|size|window)", re.IGNORECASE)
_CHECK_SETTINGS = "Check the settings endpoint and model. Most endpoints end in /v1."


class RejectedError(ModelError):
    """The server finds fault with the request. A plainer one may do."""


class Endpoint:
    def __init__(self, url: httpx.URL, key: str | None, api_version: str | None) -> None:
        self._url, self._key, self._is_azure = url, key, bool(api_version)
        credentials = {"api-key": key} if api_version else {"Authorization": f"Bearer {key}"}
        self._client = httpx.AsyncClient(
            base_url=url,
            headers={name: value for name, value in credentials.items() if key and value},
            params={"api-version": api_version} if api_version else None,
            timeout=httpx.Timeout(SILENCE_SECONDS, connect=PROBE_SECONDS),
            # Prompts for this machine must not pass through a proxy. Redirects are off by default.
            trust_env=not is_loopback(url.host),
        )

    def __str__(self) -> str:
        return self._url.netloc.decode()

    async def models(self) -> list[str]:
        with self.explaining():
            answer = await self._client.get("models", timeout=PROBE_SECONDS)
            await self._check(answer)
            return [model["id"] for model in answer.json()["data"]]

    async def complete(self, request: dict[str, Any]) -> AsyncGenerator[dict[str, Any], None]:
        """The chunks of a reply. A server that does not stream gives one."""
        deployment = f"openai/deployments/{quote(request['model'], safe='')}/" if self._is_azure else ""
        async with self._client.stream("POST", f"{deployment}chat/completions", json=request) as answer:
            await self._check(answer)
            if "event-stream" not in answer.headers.get("Content-Type", ""):
                yield self._chunk(await answer.aread())
                return
            # Not `aiter_lines`, which also breaks at separators that JSON allows inside a string.
            unread = b""
            async for received in answer.aiter_bytes():
                *lines, unread = (unread + received).split(b"\n")
                for line in lines:
                    if line.startswith(b"data:") and (data := line[5:].strip()) not in (b"", b"[DONE]"):
                        yield self._chunk(data)

    async def close(self) -> None:
        await self._client.aclose()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn every way that a request can fail into a `ModelError`."""
        try:
            yield
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise ModelError(f"{self} cannot be reached.", "Start it, or correct the setting endpoint.") from error
        except httpx.TimeoutException as error:
            raise ModelError(f"{self} did not answer in time.", "Try again, or choose a smaller model.") from error
        except httpx.HTTPError as error:
            raise ModelError(f"The connection to {self} was lost.", "Check that it runs, and try again.") from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ModelError(f"What answers at {self} does not speak OpenAI's protocol.", _CHECK_SETTINGS) from error

    def _chunk(self, data: bytes) -> dict[str, Any]:
        chunk: dict[str, Any] = json.loads(data)
        if chunk.get("error"):
            raise self._failure(httpx.codes.OK, data.decode())
        return chunk

    async def _check(self, answer: httpx.Response) -> None:
        if answer.status_code in (httpx.codes.TOO_MANY_REQUESTS, httpx.codes.SERVICE_UNAVAILABLE):
            wait = answer.headers.get("Retry-After", "")
            raise BusyError(str(self), float(wait) if wait.isdecimal() else None)
        if not answer.is_success:
            await answer.aread()
            raise self._failure(answer.status_code, answer.text)

    def _failure(self, status: int, body: str) -> ModelError:
        if status in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
            return ModelError(
                f"{self} did not accept the API key." if self._key else f"{self} needs an API key.",
                f"Save it with `assistant secret add {self} --kind other`, or set ASSISTANT_API_KEY.",
            )
        if _TOO_LONG.search(body):
            return LongPromptError()
        reason = _reason(body).replace(self._key, "<key>") if self._key else _reason(body)
        problem = f"{self} reported an error: {clipped(reason, 300) or status}"
        if status in (httpx.codes.BAD_REQUEST, httpx.codes.UNPROCESSABLE_ENTITY):
            return RejectedError(problem, _CHECK_SETTINGS)
        return ModelError(problem, _CHECK_SETTINGS if status == httpx.codes.NOT_FOUND else "Run `assistant doctor`.")


def _reason(body: str) -> str:
    try:
        error = json.loads(body)["error"]
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError):
        return body
