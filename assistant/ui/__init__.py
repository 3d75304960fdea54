"""The terminal app: a thin view of a task's events, and of its `approve` and `ask` callbacks."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

from assistant.errors import InputError

__all__ = ["chat"]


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

    from assistant.core import Assistant
    from assistant.ui.app import ChatApp
    from assistant.ui.conversation import Opening
    from assistant.ui.pane import ask_terminal_about_graphics
    from assistant.ui.terminal import terminal_to_ourselves

    app = ChatApp(Opening(first_request, tuple(suggestions), preferences, welcome=not (first_request or suggestions)))

    async def converse() -> None:
        async with Assistant.open(
            profile=profile, model=model, headless=headless, approve=app.approve, ask=app.ask, private=private
        ) as app.me:
            with terminal_to_ourselves():
                await app.run_async()

    ask_terminal_about_graphics()
    asyncio.run(converse())
    if app.return_code:
        sys.exit(app.crash_report or app.return_code)
    if next_profile := app.return_value:
        chat(profile=next_profile, model=model, headless=headless, private=private)
