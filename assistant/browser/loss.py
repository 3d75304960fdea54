"""The ways in which a task loses the page that it is working on."""

from dataclasses import dataclass

from assistant.errors import StepError

_ELSEWHERE = "Try again later, or open another address."
# From outside, a page that Chrome is still laying out looks the same as one that hangs.
_WHY_SILENT = "It is stuck, or too large for this machine."


def unresponsive() -> StepError:
    return StepError(f"The page does not respond. {_WHY_SILENT}", "Reload it, or open a smaller part of it.")


@dataclass
class Loss:
    problem: str
    remedy: str
    is_news: bool = True
    """The user neither did it nor has been told."""

    @classmethod
    def browser_gone(cls) -> "Loss":
        return cls("The browser was closed, or has crashed.", "Say “go to” and an address to reopen it.", is_news=False)

    @classmethod
    def tab_closed(cls) -> "Loss":
        return cls("The tab was closed during the task.", "Open the page again.", is_news=False)

    @classmethod
    def crashed(cls) -> "Loss":
        return cls("The page crashed, and its tab was closed.", "Open it again.")

    @classmethod
    def unresponsive(cls) -> "Loss":
        return cls(
            f"The page does not respond, so its tab was closed. {_WHY_SILENT}",
            "Open it again, or a smaller part of it.",
        )

    @classmethod
    def runaway(cls, doing: str) -> "Loss":
        return cls(f"The page {doing}, so its tab was closed.", _ELSEWHERE)
