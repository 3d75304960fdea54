"""The one way in which outside text reaches the screen: never as markup, never with escape codes."""

from collections.abc import Callable

from textual.content import Content
from textual.widgets import Static

from assistant.errors import AssistantError, in_lines
from assistant.text import printable

_mask: Callable[[str], str] = str


def draw_through(mask: Callable[[str], str]) -> None:
    """Have the open profile's sensitive facts masked in all that is drawn from now on."""
    global _mask  # A process has one terminal, and every widget draws on it through `plain`.
    _mask = mask


def masked(text: str) -> str:
    return _mask(printable(text))


def plain(text: str, style: str = "", *, revealed: bool = False) -> Content:
    content = Content((printable(text) if revealed else masked(text)).expandtabs(4))
    return content.stylize(style) if style else content


def hide_secrets(text: str) -> str:
    """What the user typed, without its passwords and card numbers."""
    from assistant.secret_patterns import replace_secrets  # Compiling its patterns would delay the first frame.

    return replace_secrets(text)


def explained(error: BaseException) -> str:
    """What to tell the user. The text of an unforeseen error is left out, since it may quote a secret."""
    if isinstance(error, AssistantError):
        return in_lines(error)
    return f"That failed through a fault in the assistant ({type(error).__name__}). The chat still works."


class Plain(Static):
    """A label that is safe for any text."""

    def __init__(self, text: str = "", classes: str = "") -> None:
        super().__init__(plain(text), classes=classes, markup=False)

    def show(self, text: str) -> None:
        self.update(plain(text))
