"""The commands that concern only the window, and so work before the assistant has opened."""

from assistant.ui.conversation import ChatScreen


async def switch_theme(chat: ChatScreen, _: str) -> None:
    chat.app.action_toggle_dark()


async def leave(chat: ChatScreen, _: str) -> None:
    chat.app.exit()
