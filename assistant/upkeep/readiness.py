"""What works, what does not, and what to do about it."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass

from assistant.errors import AssistantError, BrowserError, ModelError, disk_trouble
from assistant.models import hub
from assistant.models.connection import Connection
from assistant.paths import Profile
from assistant.secrets import Secrets
from assistant.settings import ROLES, Role, Settings

QWEN_KEEPS_TO_SCHEMAS_SINCE = (0, 31, 2)


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool
    detail: str
    remedy: str = ""
    cause: AssistantError | None = None


async def examine(settings: Settings, profile: Profile, connection: Connection) -> list[Finding]:
    """Whether each part is there, which is quick to tell."""
    return [
        await _check("Browser", asyncio.to_thread(describe_browser, settings)),
        await _check("Memory", asyncio.to_thread(_memory_models, settings)),
        *[finding async for finding in _other_parts(settings, profile, connection, closely=False)],
    ]


async def examine_closely(settings: Settings, profile: Profile, connection: Connection) -> AsyncIterator[Finding]:
    """Whether each part works, which takes seconds: the browser is started, and the local models are loaded."""
    from assistant.upkeep import trials

    async def started_browser() -> str:
        if settings.attach and settings.offline:  # It may be on another machine.
            return describe_browser(settings)
        which = settings.attach or _browser_to_start(settings)
        return f"{which}, version {await trials.try_browser(settings, profile)}"

    def loaded_memory_models() -> str:
        trials.try_memory_models(settings)
        return _memory_models(settings)

    yield await _check("Profile", asyncio.to_thread(trials.try_folder, profile))
    yield (ledger := await _check("Ledger", asyncio.to_thread(trials.try_ledger, profile)))
    if ledger.ok:
        yield await _check("Secrets", asyncio.to_thread(trials.try_secrets, profile))
    yield await _check("Library", asyncio.to_thread(trials.try_library, profile))
    yield await _check("Routines", asyncio.to_thread(trials.try_routines, profile))
    yield await _check("Browser", started_browser())
    yield await _check("Display", asyncio.to_thread(trials.try_display, settings))
    yield (memory := await _check("Memory", asyncio.to_thread(loaded_memory_models)))
    if ledger.ok and memory.ok:  # Otherwise it would only repeat their fault.
        yield await _check("Index", asyncio.to_thread(trials.try_index, settings, profile))
    async for finding in _other_parts(settings, profile, connection, closely=True):
        yield finding


async def _other_parts(
    settings: Settings, profile: Profile, connection: Connection, *, closely: bool
) -> AsyncIterator[Finding]:
    yield await _check("Keyring", asyncio.to_thread(_keyring, profile))
    yield await _check("Voice", asyncio.to_thread(_voice, settings, closely=closely))
    yield await _check("Chat model", _model(settings, connection, "planner"))
    for role in ROLES:
        if settings.of(role) != settings.of("planner"):
            yield await _check(role.title(), _model(settings, connection, role))


async def _check(part: str, description: Awaitable[str]) -> Finding:
    try:
        return Finding(part, True, await description)
    except AssistantError as error:
        fault = error
    except OSError as error:  # The other parts are still worth checking.
        fault = disk_trouble(error)
    return Finding(part, False, fault.problem, fault.remedy, fault)


def describe_browser(settings: Settings) -> str:
    if settings.attach:
        return f"set to attach to {settings.attach} (not tried)"
    name = _browser_to_start(settings)
    return f"{name} (not tried)" if _is_playwrights(settings) else name


def _is_playwrights(settings: Settings) -> bool:
    return settings.engine != "chromium" and not settings.browser_executable


def _browser_to_start(settings: Settings) -> str:
    from assistant.browser.executable import find_browser

    if _is_playwrights(settings):
        return f"Playwright's {settings.engine}"
    if browser := find_browser(settings):
        return str(browser)
    if settings.browser_executable:
        raise BrowserError(
            f"{settings.browser_executable} is not a program.", "Correct or remove the setting browser_executable."
        )
    raise BrowserError("No browser was found.", "Install Chrome, Chromium or Edge, or run `assistant setup`.")


def _memory_models(settings: Settings) -> str:
    from assistant.models.embeddings import Embedder

    Embedder(settings.embedding_model).check()
    hub.require(settings.reranker_model, hub.TORCH_FILES)
    return f"{settings.embedding_model}, with a reranker"


def _keyring(profile: Profile) -> str:
    Secrets(profile).check()
    return "can hold secrets"


def _voice(settings: Settings, *, closely: bool) -> str:
    """Voice is optional and so is a microphone, so lacking either is no fault."""
    from assistant.models import audio, microphone
    from assistant.models.speech import Transcriber

    if not audio.has_extra():
        return f"off. {audio.INSTALL_EXTRA}"
    transcriber = Transcriber(settings.voice_model)
    transcriber.check()
    if closely:
        transcriber.load()
    try:
        return f"{settings.voice_model}, from the microphone {microphone.name()}"
    except AssistantError as error:
        return f"{settings.voice_model}, from files only. {error}"


async def _model(settings: Settings, connection: Connection, role: Role) -> str:
    from assistant.models.ollama import OllamaModel

    if not (model := await connection.model(role)):
        return "switched off"
    name = f"remote {model.name} at {model.remote}" if model.remote else model.name
    if not isinstance(model, OllamaModel):
        await model.warm("Be brief.")  # Only a request shows that the address, the key and the name are right.
        return f"{name}, through {settings.of(role).endpoint}"
    version = await model.server.version() or ""
    if model.name.startswith("qwen3.5") and _numbers(version) < QWEN_KEEPS_TO_SCHEMAS_SINCE:
        raise ModelError(f"Ollama {version} lets {model.name} stray from the reply format.", "Upgrade Ollama.")
    if role == "vision" and not model.sees:
        raise ModelError(f"{model.name} cannot see images.", "Set vision.model to a model that can.")
    return f"{name}, on Ollama {version} at {model.server}"


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))
