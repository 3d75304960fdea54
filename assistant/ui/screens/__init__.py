"""The screens beside the chat. Each is imported when it is first opened, which keeps the first frame quick."""

from contextlib import suppress
from typing import TYPE_CHECKING

from assistant.ui.prompt import Prompt

if TYPE_CHECKING:
    from assistant.ui.conversation import Conversation


def welcome_once(chat: "Conversation") -> None:
    """Someone who has begun to type is left alone until the next start, or their letters would press its keys."""
    if not chat.query_one(Prompt).text:
        with suppress(OSError):  # The mark is there already, or the profile cannot keep one.
            (chat.me.profile.folder / "welcomed").touch(exist_ok=False)
            chat.action_command("/setup")
