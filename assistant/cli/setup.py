"""`assistant setup`: fetch whatever is missing."""

import os
import shutil
import subprocess
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.interrupts import run_until_interrupted
from assistant.cli.options import ModelOption, OfflineOption, ProfileOption, say
from assistant.errors import AssistantError, ModelError, in_lines
from assistant.paths import Profile

if TYPE_CHECKING:
    from assistant.settings import Settings

_TRIED_TASKS = 5
_CACHED = "Such models are kept in the Hugging Face cache."
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Install without asking.")]


def setup(
    profile: ProfileOption = None, model: ModelOption = None, yes: YesOption = False, offline: OfflineOption = False
) -> None:
    """Find or install a browser, and fetch the models. Exits with 0 once browser and memory are ready."""
    from assistant.settings import OLLAMA, ROLES, Settings

    opened = Profile.open(profile)
    settings = Settings.load(opened, model=model)
    ready, has_model = True, settings.model.lower() != "none"
    for step in (_browser, _memory_models):
        try:
            step(settings, yes)
        except AssistantError as error:
            ready = False
            say(in_lines(error), aside=True)
    try:
        _voice_model(settings, yes)
    except ModelError as error:
        say(f"{in_lines(error)}\nAll but voice works without it.", aside=True)
    on_ollama = {role.model: role for role in map(settings.of, ROLES) if role.endpoint == OLLAMA}
    for wanted in (role for name, role in on_ollama.items() if name.lower() != "none"):
        try:
            run_until_interrupted(_chat_model(wanted, yes))
        except ModelError as error:
            has_model = False
            say(f"{in_lines(error)}\nDirect steps and forms work without a chat model.", aside=True)
    if ready and has_model:
        _offer_trial(opened, settings, yes)
    raise typer.Exit(0 if ready else 1)


def _agreed(question: str, yes: bool) -> bool:
    if yes or os.environ.get("CI"):
        return True
    return sys.stdin.isatty() and typer.confirm(question, default=True, err=True)


def _may_fetch(settings: "Settings", wanted: str, yes: bool, *, note: str = "") -> bool:
    from assistant.upkeep.fetching import require_online

    require_online(settings, wanted)
    return _agreed(f"Fetch {wanted}? {note}".strip(), yes)


def _offer_trial(profile: Profile, settings: "Settings", yes: bool) -> None:
    """It installs nothing and can take minutes, so only a person's own yes starts it."""
    question = f"Try the model on {_TRIED_TASKS} practice tasks? It can take several minutes."
    if yes or os.environ.get("CI") or not _agreed(question, yes=False):
        say(f"To score the model: assistant bench --to {_TRIED_TASKS}", aside=True)
        return

    from assistant.bench.practice import bundled_tasks
    from assistant.bench.results import REPORT, folder_of
    from assistant.bench.runner import Run

    run = Run(
        suite=bundled_tasks(),
        profile=profile,
        settings=settings.model_copy(update={"headless": True}),
        folder=folder_of(None),
        tell=lambda line: say(line, aside=True),
        last=_TRIED_TASKS,
    )
    try:
        say(f"{run_until_interrupted(run.carry_out()).summary}\nReport: {run.folder / REPORT}")
    except AssistantError as error:
        say(in_lines(error), aside=True)


def _browser(settings: "Settings", yes: bool) -> None:
    from assistant.browser.executable import find_browser
    from assistant.upkeep.readiness import describe_browser

    if not (settings.browser_executable or settings.attach):
        if settings.engine != "chromium":
            if not settings.offline:  # Only the download can tell whether it is needed.
                _playwright_download(settings, yes)
        elif not find_browser(settings):
            _playwright_download(settings, yes)
            if not find_browser(settings) and shutil.which("apt-get"):
                _chromium_from_apt(yes)
    say(f"Browser: {describe_browser(settings)}")


def _playwright_download(settings: "Settings", yes: bool) -> None:
    from assistant.upkeep.fetching import browser_download

    if _may_fetch(settings, f"Playwright's build of {settings.engine.title()}", yes):
        subprocess.run(browser_download(settings.engine), stdout=sys.stderr, check=False)


def _chromium_from_apt(yes: bool) -> None:
    """For networks that reach the system's packages but not Playwright's downloads."""
    apt = ["sudo", "apt-get"] if sys.platform != "win32" and os.geteuid() and shutil.which("sudo") else ["apt-get"]
    if _agreed(f"Install Chromium with {' '.join(apt)}?", yes):
        for arguments in (["update"], ["install", "--yes", "chromium"]):
            subprocess.run([*apt, *arguments], stdout=sys.stderr, check=False)


def _memory_models(settings: "Settings", yes: bool) -> None:
    from assistant.upkeep.fetching import missing_memory_models

    if missing := missing_memory_models(settings):
        if not _may_fetch(settings, "the models that search your memory", yes, note=_CACHED):
            raise ModelError("The memory models were not downloaded.", "Run `assistant setup --yes` to get them.")
        for model in missing:
            model.fetch()
    say(f"Memory: {settings.embedding_model}, with a reranker")


def _voice_model(settings: "Settings", yes: bool) -> None:
    from assistant.models.audio import has_extra
    from assistant.models.speech import Transcriber

    if not has_extra():
        return
    transcriber = Transcriber(settings.voice_model)
    if not transcriber.available:
        if not _may_fetch(settings, f"the voice model {transcriber.name}", yes, note=_CACHED):
            raise ModelError("The voice model was not downloaded.", "Run `assistant setup --yes` to get it.")
        transcriber.fetch()
    say(f"Voice: {transcriber.name}")


async def _chat_model(settings: "Settings", yes: bool) -> None:
    import asyncio

    from tqdm import tqdm

    from assistant.models.choice import MissingModelError, choose
    from assistant.models.ollama_server import OllamaServer
    from assistant.models.remote import remote_place
    from assistant.upkeep.fetching import pull

    async with OllamaServer(settings.ollama_host, allow_remote=settings.allow_remote_models) as server:
        await server.ensure_running()
        try:
            name, _ = await choose(server, settings.model)
        except MissingModelError as missing:
            name = missing.wanted
            note = "Ollama keeps it, and it can be several gigabytes."
            # On this thread, the question would keep Ctrl+C waiting for its answer.
            if not await asyncio.to_thread(_may_fetch, settings, f"the model {name}", yes, note=note):
                raise
            with tqdm(desc=name, unit="B", unit_scale=True) as bar:
                async for done, total in pull(server, name):
                    bar.total = total
                    bar.update(done - bar.n)
            await choose(server, name)
    remote = remote_place(server.url.host, name)
    say(f"Chat model: remote {name} at {remote}" if remote else f"Chat model: {name}")
