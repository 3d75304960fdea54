"""`assistant doctor`: what works, what does not, and what to do about it."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import TYPE_CHECKING

import typer

from assistant.cli.options import JsonOption, ModelOption, ProfileOption, say, say_json
from assistant.errors import AssistantError, BrowserError, ModelError, StoreError
from assistant.paths import Profile

if TYPE_CHECKING:
    from assistant.settings import Role, Settings

QWEN_KEEPS_TO_SCHEMAS_SINCE = (0, 31, 2)


@dataclass(frozen=True)
class Finding:
    part: str
    ok: bool
    detail: str
    remedy: str = ""


def doctor(profile: ProfileOption = None, model: ModelOption = None, as_json: JsonOption = False) -> None:
    """Check every part that the assistant relies on. Exits with 0 only if all are well."""
    findings = _examine(Profile.open(profile), model)
    if as_json:
        say_json([asdict(finding) for finding in findings])
    else:
        for finding in findings:
            say(f"{'ok' if finding.ok else 'FIX':<4}{finding.part:<12}{finding.detail}")
            if finding.remedy:
                say(f"{'':<16}{finding.remedy}")
    raise typer.Exit(0 if all(finding.ok for finding in findings) else 1)


def _examine(profile: Profile, model: str | None) -> list[Finding]:
    from assistant.settings import ROLES, Settings

    try:
        settings = Settings.load(profile, model=model)
    except AssistantError as error:
        return [Finding("Settings", False, error.problem, error.remedy)]
    return [
        Finding("Settings", True, str(profile.config)),
        _check("Browser", lambda: describe_browser(settings)),
        _check("Memory", lambda: _memory_models(settings)),
        _check("Keyring", lambda: _keyring(profile)),
        _check("Voice", lambda: _voice(settings)),
        _check("Chat model", partial(describe_model, settings, profile, "planner")),
        *(
            _check(role.title(), partial(describe_model, settings, profile, role))
            for role in ROLES
            if settings.of(role) != settings.of("planner")
        ),
    ]


def _check(part: str, describe: Callable[[], str]) -> Finding:
    try:
        return Finding(part, True, describe())
    except AssistantError as error:
        return Finding(part, False, error.problem, error.remedy)


def describe_browser(settings: "Settings") -> str:
    from assistant.browser.executable import find_browser

    if settings.attach:
        return f"set to attach to {settings.attach} (not tried)"
    if settings.engine != "chromium" and not settings.browser_executable:
        return f"set to Playwright's {settings.engine} (not tried)"
    if browser := find_browser(settings):
        return str(browser)
    if settings.browser_executable:
        raise BrowserError(
            f"{settings.browser_executable} is not a program.", "Correct or remove the setting browser_executable."
        )
    raise BrowserError("No browser was found.", "Install Chrome, Chromium or Edge, or run `assistant setup`.")


def _memory_models(settings: "Settings") -> str:
    from assistant.models.embeddings import Embedder
    from assistant.models.reranker import Reranker

    if not Embedder(settings.embedding_model).available:
        raise ModelError(f"{settings.embedding_model} is not downloaded.", "Run `assistant setup`.")
    if not Reranker().available:
        raise ModelError("The reranker is not downloaded.", "Run `assistant setup`.")
    return f"{settings.embedding_model}, with a reranker"


def _keyring(profile: Profile) -> str:
    from assistant.secrets import Secrets

    if problem := Secrets(profile).problem():
        raise StoreError(problem)
    return "can hold secrets"


def _voice(settings: "Settings") -> str:
    """Voice is optional and so is a microphone, so lacking either is no fault."""
    from assistant.models import audio, microphone
    from assistant.models.speech import Transcriber

    if not audio.has_extra():
        return f"off. {audio.INSTALL_EXTRA}"
    Transcriber(settings.voice_model).check()
    try:
        return f"{settings.voice_model}, from the microphone {microphone.name()}"
    except AssistantError as error:
        return f"{settings.voice_model}, from files only. {error}"


def describe_model(settings: "Settings", profile: Profile, role: "Role") -> str:
    import asyncio

    from assistant.models.connection import Connection
    from assistant.models.ollama import OllamaModel

    async def describe() -> str:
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

    connection = Connection(settings, profile)
    with asyncio.Runner() as runner:
        try:
            return runner.run(describe())
        finally:
            runner.run(connection.close())


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))
