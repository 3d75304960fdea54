"""The first run: what is ready, how to fix the rest, and where to begin."""

import asyncio
import subprocess
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.worker import Worker, WorkerState

from assistant.errors import BrowserError
from assistant.events import Blank, Question
from assistant.models.choice import MissingModelError
from assistant.models.hub import IncompleteFolderError
from assistant.ui.conversation import ChatScreen
from assistant.ui.dialog import Buttons, Dialog, Frame, KeyButton
from assistant.ui.plain import Plain, explained
from assistant.ui.question import QuestionDialog
from assistant.ui.screens.listing import action
from assistant.ui.typed_path import asking_to_replace, file_to_import
from assistant.upkeep.readiness import Finding, examine

DETAILS = Question(
    text="Forms are filled from these. They stay on this computer, and any can be left empty.",
    blanks=tuple(Blank(name=name) for name in ("First name", "Last name", "Email", "Phone", "City")),
)
THINGS_TO_TRY = (
    "Remember that I prefer aisle seats",
    "Go to <address> and fill in the form",
    "What do you know about me?",
)
FIXES = {
    "Browser": "Press f to download Chromium.",
    "Memory": "Press f to download it.",
    "Voice": "Press f to download it.",
}


class Welcome(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter", "cancel", id="welcome.close"),
        Binding("f", "fetch", id="welcome.fetch"),
        Binding("m", "models", id="welcome.models"),
        Binding("d", "details", id="welcome.details"),
        Binding("i", "import", id="welcome.import"),
    ]

    def __init__(self, chat: ChatScreen) -> None:
        super().__init__()
        self._chat, self._parts = chat, chat.parts
        self._findings = VerticalGroup(Plain("Checking what is ready…"), classes="findings")
        self._message = Plain(classes="message")
        self._fetch = KeyButton("f", "Fix", "fetch")
        self._fetch.display = False
        self._missing: set[str] = set()

    def compose(self) -> ComposeResult:
        with Frame("Welcome"):
            yield Plain("I run errands in your browser, and send nothing until you say yes.", "lead")
            yield self._findings
            yield self._message
            yield Plain("Things to try", "heading")
            yield Plain("\n".join(f"› {thing}" for thing in THINGS_TO_TRY))
            with Buttons():
                yield self._fetch
                yield KeyButton("m", "Models", "models")
                yield KeyButton("d", "Your details", "details")
                yield KeyButton("i", "Import", "import")
                yield KeyButton("Enter", "Start", "cancel", "primary")

    def on_mount(self) -> None:
        self.query_one(Frame).border_subtitle = "All of this can wait: /setup brings it back"
        self._check()

    def on_worker_state_changed(self, change: Worker.StateChanged) -> None:
        if change.state is WorkerState.ERROR and (error := change.worker.error):
            self._message.show(explained(error))

    @work(exit_on_error=False, exclusive=True, group="check")
    async def _check(self) -> None:
        connection = self._parts.connection
        findings = await examine(connection.settings, self._parts.profile, connection)
        faults = [each for each in findings if not each.ok and not isinstance(each.cause, IncompleteFolderError)]
        self._missing = {each.part for each in faults if each.part in FIXES}
        if self._parts.settings.browser_executable:  # A download would not mend that setting.
            self._missing.discard("Browser")
        if self._parts.settings.offline:
            self._missing.clear()
        self._fetch.display = bool(self._missing)
        await self._findings.remove_children()
        await self._findings.mount_all(map(self._line, findings))

    def _line(self, finding: Finding) -> HorizontalGroup:
        remedy = FIXES[finding.part] if finding.part in self._missing else finding.remedy
        if finding.part == "Chat model" and not finding.ok:
            if isinstance(finding.cause, MissingModelError) and not self._parts.settings.offline:
                remedy = "Press m to pull one."
            remedy += " Plain steps and forms work without one."
        return HorizontalGroup(
            Plain(f"{'✓' if finding.ok else '✗'} {finding.part}", "field"),
            Plain(f"{finding.detail} {remedy}".strip(), "value"),
            classes="ready" if finding.ok else "missing",
        )

    @action
    async def action_fetch(self) -> None:
        from assistant.models.speech import Transcriber
        from assistant.upkeep.fetching import browser_download, missing_memory_models, require_online

        require_online(self._parts.settings, "a missing part")
        missing, self._missing = self._missing, set()
        try:
            if "Memory" in missing:
                self._message.show("Downloading the memory models…")
                for model in await asyncio.to_thread(missing_memory_models, self._parts.settings):
                    await asyncio.to_thread(model.fetch)
            if "Voice" in missing:
                self._message.show("Downloading the voice model…")
                await asyncio.to_thread(Transcriber(self._parts.settings.voice_model).fetch)
            if "Browser" in missing:
                self._message.show("Downloading Chromium…")
                if not await _succeeds(browser_download("chromium")):
                    raise BrowserError("Chromium could not be downloaded.", "Quit, and run `assistant setup`.")
            self._message.show("")
        finally:
            if self.is_attached:
                self._check()

    @action
    async def action_models(self) -> None:
        from assistant.ui.screens.models import ModelsScreen

        await self.app.push_screen_wait(ModelsScreen(self._chat))
        self._check()

    @action
    async def action_details(self) -> None:
        if given := await self.app.push_screen_wait(QuestionDialog(DETAILS)):
            for name, value in given.items():
                await self._parts.memory.remember(f"{name}: {value}")
            self._message.show("Remembered. /memory shows it all.")

    @action
    async def action_import(self) -> None:
        if file := await file_to_import(self.app):
            self._message.show(str(await self._parts.memory.import_file(file, confirm=asking_to_replace(self.app))))


async def show(chat: ChatScreen, _: str) -> None:
    await chat.app.push_screen(Welcome(chat))


async def _succeeds(command: list[str]) -> bool:
    """Closing the welcome ends the command."""
    nowhere = subprocess.DEVNULL
    process = await asyncio.create_subprocess_exec(*command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
    try:
        return await process.wait() == 0
    finally:
        if process.returncode is None:
            process.terminate()
