"""The ways in which a task loses the page that it is working on."""

from dataclasses import dataclass

_ELSEWHERE = "Try again later, or open another address."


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
    def runaway(cls, doing: str) -> "Loss":
        return cls(f"The page {doing}, so its tab was closed.", _ELSEWHERE)
