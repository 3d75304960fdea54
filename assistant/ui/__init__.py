"""The terminal app: a thin view of a task's events, and of its `approve` and `ask` callbacks."""

import asyncio
import gc
import signal
import sys
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

from assistant.errors import InputError
from assistant.ui.terminal import put_the_keyboard_first, terminal_to_ourselves

__all__ = ["chat", "pick_profile"]


def pick_profile(names: Sequence[str]) -> str | None:
    """The profile that the user picks or adds, unless they leave."""
    from assistant.ui.picker import PickerApp

    return PickerApp(names).run()


def chat(
    *,
    profile: str | None,
    model: str | None,
    headless: bool | None,
    private: bool = False,
    first_request: str | None = None,
    suggestions: Sequence[str] = (),
    preferences: Path | None = None,
) -> None:
    """Run the chat until the user quits. If memory is empty, `preferences` is imported first."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise InputError("The chat needs a terminal.", "In a script, use: assistant run TASK")

    put_the_keyboard_first()  # Before the imports, which then spend less time collecting garbage.

    from assistant.ui.app import ChatApp
    from assistant.ui.conversation import Opening
    from assistant.ui.pane import ask_terminal_about_graphics

    app = ChatApp(Opening(first_request, tuple(suggestions), preferences, welcome=not (first_request or suggestions)))

    async def converse() -> None:
        async def open_assistant() -> None:
            from assistant.core import Assistant

            gc.freeze()  # Modules never become garbage, and a collection would stop the keyboard to walk them.
            app.me = await closing.enter_async_context(
                Assistant.open(
                    profile=profile, model=model, headless=headless, approve=app.approve, ask=app.ask, private=private
                )
            )

        app.open_assistant = open_assistant
        # A closed terminal or a shutdown must close the browser too, as quitting does.
        if sys.platform != "win32":
            for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(ending, app.exit)
        async with AsyncExitStack() as closing:
            with terminal_to_ourselves():
                await app.run_async()

    ask_terminal_about_graphics()
    asyncio.run(converse())
    if app.return_code:
        sys.exit(app.crash_report or app.return_code)
    if next_profile := app.return_value:
        chat(profile=next_profile, model=model, headless=headless, private=private)
