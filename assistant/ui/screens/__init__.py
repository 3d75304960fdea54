"""The screens beside the chat. Each is imported when it is first opened, which keeps the first frame quick."""

from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assistant.skills.task import Means
    from assistant.ui.conversation import Conversation


def means_of(chat: "Conversation") -> "Means":
    """The screens show parts that the public interface leaves out."""
    return chat.me._means


def welcome_once(chat: "Conversation") -> None:
    with suppress(OSError):  # The mark is there already, or the profile cannot keep one.
        (chat.me.profile.folder / "welcomed").touch(exist_ok=False)
        chat.action_command("/setup")
