"""What a skill is given: one request, and the means to carry it out."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from assistant.approval.sources import Source
from assistant.browser.browser import Browser
from assistant.browser.changes import Changes
from assistant.browser.tab import Tab
from assistant.errors import BrowserError, StepError
from assistant.events import Approve, Ask, Blank, Decision, Event, Question, Review, ReviewedValue
from assistant.memory import Memories, Memory
from assistant.memory.discussed import Discussed
from assistant.memory.masking import Masker
from assistant.memory.submissions import Errand
from assistant.models.connection import Connection
from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from assistant.paths import Profile
from assistant.secrets import Secrets
from assistant.settings import Settings
from assistant.store.database import Database
from assistant.task.open_logins import Sessions
from assistant.task.outbox import Outbox
from assistant.task.secret_placeholders import Placeholders
from assistant.task.steering import Steering
from assistant.text import holds


class UnnamedError(StepError):
    """A model chose a file or a local host, which only the user can name. Nothing has been done yet."""

    def __init__(self, problem: str, remedy: str, *, name: str, wish: str, address: str = "") -> None:
        super().__init__(problem, remedy)
        self.name = name
        self.wish = wish
        """What a yes would let another agent do."""
        self.address = address
        """Where a browser would show it."""


@dataclass(frozen=True)
class Caller:
    """Another agent, whose requests are second-hand: never the user's own words."""

    places: set[str] = field(default_factory=set)
    """The local sites and files that the user has opened to it."""


@dataclass(frozen=True)
class Means:
    """The parts that outlive a task."""

    profile: Profile
    settings: Settings
    browser: Browser
    memory: Memories
    database: Database
    secrets: Secrets
    placeholders: Placeholders
    embedder: Embedder
    reranker: Reranker
    connection: Connection
    approve: Approve | None
    ask: Ask | None
    conversation: deque[tuple[str, str]] = field(default_factory=lambda: deque(maxlen=2))
    """The last requests and their answers, which a follow-up may refer to."""
    steering: Steering = field(default_factory=Steering)
    sessions: Sessions = field(default_factory=Sessions)
    masker: Masker = field(default_factory=Masker)
    discussed: Discussed = field(default_factory=Discussed)
    party: list[str] = field(default_factory=list)
    """Who travels, as the last request to name them said."""
    last_task: list[object] = field(default_factory=list)
    """What the planner saw of the last task, if that succeeded and may be saved as a routine."""

    async def follow_privacy(self) -> None:
        """Use the browser that suits the conversation. What the other one was in the middle of does not carry over."""
        if await self.browser.set_private(self.memory.private):
            self.sessions.by_site.clear()
            self.conversation.clear()

    @property
    def learns(self) -> bool:
        """May it remember what it was not told to?"""
        return self.settings.learning and not self.memory.private


@dataclass(frozen=True)
class DoneStep:
    """A skill that ran and succeeded."""

    skill: str
    arguments: Mapping[str, Any]
    """As the skill got them: a control is a `Control`, and a secret is still its placeholder."""
    address: str
    """The page that it started on."""
    outcome: str
    changes: Changes | None = None
    is_idle: bool = False


@dataclass
class Task:
    request: str
    """With placeholders for secrets. For what the user has allowed, go by `own_words`."""
    means: Means
    emit: Callable[[Event], None]
    by_model: bool = False
    """A model is choosing the steps, so their arguments are not the user's words."""
    caller: Caller | None = None
    """Set where the request is second-hand."""
    model_calls: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    remote_places: set[str] = field(default_factory=set)
    """Where its prompts have gone, other than to this machine."""
    form_details: str = ""
    """What the request said about filling the form, which holds for its later pages too."""
    done_steps: list[DoneStep] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    """What the user has said in reply to this task's questions."""
    picks: list[str] = field(default_factory=list)
    """What the user has chosen from lists. A page may have written those words, so they allow nothing."""
    just_said: list[Memory] = field(default_factory=list)
    """What the request stated in passing. It is no longer in `request`."""
    memories_used: dict[str, Memory] = field(default_factory=dict)
    approvals: list[tuple[Review, Decision]] = field(default_factory=list)
    """The reviews of what is about to be sent."""
    edited: dict[ReviewedValue, Source] = field(default_factory=dict)
    """Where the values had come from that the user changed in those reviews."""
    outbox: Outbox = field(default_factory=Outbox)
    unnoted: Errand | None = None
    """What was sent last, while it is not yet remembered as an errand."""
    highlighted: str = ""
    """The page text that the request points at."""
    copied: dict[str, Source] = field(default_factory=dict)
    """Texts that were taken from one field for another, with where they came from."""
    quotations: list[str] = field(default_factory=list)
    """The words of pages that its answer rests on."""
    script_tries_left: int = 4
    renewals_left: int = 3
    """How often an expired login may still be made again."""
    waited: float = 0
    """Seconds spent waiting for the user, which no time limit counts."""
    off_record: bool = False
    """The history must not keep this task, as its request may quote what it has just erased."""

    def __post_init__(self) -> None:
        self.by_model = self.by_model or self.caller is not None

    @property
    def own_request(self) -> str:
        """The request, if it is the user who made it."""
        return "" if self.caller else self.request

    @property
    def own_words(self) -> tuple[str, ...]:
        """All that the user has said in this task."""
        return tuple(filter(None, (self.own_request, *self.answers)))

    @property
    def browser(self) -> Browser:
        return self.means.browser

    async def tab(self) -> Tab:
        """The current tab, which must be showing a page."""
        if loss := self.browser.loss:  # Another tab is current now, and the task was not meant for that one.
            raise BrowserError(loss.problem, loss.remedy)
        tab = self.browser.current or (await self.browser.tab() if self.means.settings.attach else None)
        if not tab:
            raise StepError("No page is open.", "Say “go to” and an address first.")
        return tab

    async def use(self, memories: Iterable[Memory]) -> None:
        """Date these memories' last use, and name them in the result."""
        if new := {memory.id: memory for memory in memories if memory.id not in self.memories_used}:
            self.memories_used |= new
            await self.means.memory.used(new)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        start = time.monotonic()
        try:
            yield
        finally:
            self.waited += time.monotonic() - start

    def user_said(self, text: str) -> bool:
        """Are these the user's own words, from the request or an answer?"""
        return any(holds(said, text) for said in self.own_words)

    async def ask(self, text: str, *blanks: Blank) -> Mapping[str, str]:
        """The answers that were given; none where there is nobody to ask."""
        if not self.means.ask:
            return {}
        with self.waiting():
            replies = await self.means.ask(Question(text=self.means.placeholders.scrub(text), blanks=blanks)) or {}
        given = {blank.name: reply for blank in blanks if (reply := replies.get(blank.name, "")).strip()}
        for blank in blanks:
            if blank.name in given:
                self.means.masker.note_value(blank.name, given[blank.name])
                if blank.secret:
                    self.means.placeholders.hide(given[blank.name])
                elif given[blank.name] in blank.choices:
                    self.picks.append(given[blank.name])
                elif not blank.draft:  # Most of an edited draft is still a model's wording, or a page's.
                    self.answers.append(given[blank.name])
        return given
