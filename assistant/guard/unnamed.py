"""The refusal that the user can lift by naming the thing, or by a yes to another agent."""

from assistant.errors import StepError


class UnnamedError(StepError):
    """A model chose a file or a local host, which only the user can name. Nothing has been done yet."""

    def __init__(self, problem: str, remedy: str, *, name: str, wish: str, address: str = "") -> None:
        super().__init__(problem, remedy)
        self.name = name
        self.wish = wish
        """What a yes would let another agent do."""
        self.address = address
        """Where a browser would show it."""
