"""Failures that a user can act on. Every door shows these as a message, never as a traceback."""


class AssistantError(Exception):
    """What went wrong and why (`problem`), and what to do next (`remedy`)."""

    def __init__(self, problem: str, remedy: str = "") -> None:
        super().__init__(f"{problem} {remedy}".strip())
        self.problem = problem
        self.remedy = remedy


def in_lines(error: AssistantError) -> str:
    """The problem, and under it the remedy."""
    return f"{error.problem}\n{error.remedy}".strip()


class InputError(AssistantError):
    """A file, setting or argument cannot be used. Nothing was changed."""


class StoreError(AssistantError):
    """The profile's files or the keyring cannot be read or written."""


class BrowserError(AssistantError):
    """The browser cannot be started, or has gone away."""


class BrowserBusyError(BrowserError):
    """Another process has the profile's browser."""


class OfflineError(BrowserError):
    """The machine has no network."""


class ModelError(AssistantError):
    """A model is missing, cannot be reached, or gave no usable reply."""


class StepError(AssistantError):
    """One step could not be done on this page. Another way may still work."""


class NeedsInputError(AssistantError):
    """The task cannot go on without something that only the user can give."""


class DeclinedError(AssistantError):
    """The user did not approve a review."""

    def __init__(self, problem: str, remedy: str = "", *, reason: str = "") -> None:
        super().__init__(problem, remedy)
        self.reason = reason


def disk_trouble(error: OSError) -> StoreError:
    """For a failure of the system that nothing nearer to it has explained."""
    place = f"{error.filename}: " if error.filename else ""
    return StoreError(
        f"{place}{error.strerror or str(error) or type(error).__name__}.",
        "Check the free disk space and the permissions, and try again.",
    )
