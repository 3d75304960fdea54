"""Reviews and questions in a plain terminal."""

import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass

from assistant.cli.options import say
from assistant.events import Blank, Question, Review
from assistant.text import printable


@dataclass(frozen=True, kw_only=True)
class Terminal:
    may_ask: bool
    """Whether a review may be put to the user."""
    always: bool
    """Whether reviews that neither pay nor delete are approved unasked."""
    aside: bool
    """Whether reviews must stay off standard output."""
    mask: Callable[[str], str] = str
    """Masks the sensitive facts in a text."""

    @property
    def attended(self) -> bool:
        return sys.stdin.isatty() and sys.stderr.isatty()

    async def approve(self, review: Review) -> bool:
        unasked = self.always and review.stakes == "send"
        asking = self.may_ask and self.attended and not unasked
        # Whoever is asked must see the review, wherever standard output goes.
        say(self.mask(f"\n{review}\n"), aside=self.aside or asking)
        if self.always and not unasked:
            say(f"--approve always does not cover a {review.stakes}.", aside=True)
        elif self.may_ask and not (asking or unasked):
            way = "--approve always sends without asking" if review.stakes == "send" else "Run it in one"
            say(f"There is no terminal on which to ask you. {way}.", aside=True)
        if asking:
            return await self.agrees("Approve?")
        return unasked

    async def agrees(self, question: str) -> bool:
        return (await _read(f"{question} [y/N] ")).strip().lower() in ("y", "yes")

    async def ask(self, question: Question) -> dict[str, str]:
        say(f"\n{self.mask(question.text)} (Enter skips.)", aside=True)
        return {blank.name: answer for blank in question.blanks if (answer := await _fill(blank))}


async def _fill(blank: Blank) -> str:
    if blank.draft or blank.multiline:
        say(f"{blank.name}: edit it, then press Esc and Enter.", aside=True)
        return await _read("", draft=blank.draft, multiline=True)
    numbered = {str(number): choice for number, choice in enumerate(blank.choices, 1)}
    for number, choice in numbered.items():
        say(f"  {number}. {choice}", aside=True)
    answer = await _read(f"{blank.name}: ", hidden=blank.secret)
    if blank.secret:
        return answer
    answer = answer.strip()
    return answer if answer in blank.choices else numbered.get(answer, answer)


async def _read(label: str, *, hidden: bool = False, draft: str = "", multiline: bool = False) -> str:
    """One line, read without stopping the event loop: the browser's requests are still judged meanwhile."""
    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output

    _discard_typed_ahead()
    session: PromptSession[str] = PromptSession(output=create_output(sys.stderr))
    try:
        return await session.prompt_async(
            printable(label), default=printable(draft), multiline=multiline, is_password=hidden, handle_sigint=False
        )
    except KeyboardInterrupt:
        # The prompt takes Ctrl+C as a key. Pass it on, so that it stops the task.
        signal.raise_signal(signal.SIGINT)
    except EOFError:
        pass
    return ""


def _discard_typed_ahead() -> None:
    """What was typed before a question appeared is not its answer."""
    from prompt_toolkit.application import get_app_session
    from prompt_toolkit.input.typeahead import clear_typeahead

    clear_typeahead(get_app_session().input)
    if sys.platform != "win32":
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
