"""What a skill is given: one request, on whose word it is done, and what it has come to so far."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from assistant.approval.sources import Source
from assistant.browser.browser import Browser
from assistant.browser.changes import Changes
from assistant.browser.tab import Tab
from assistant.errors import BrowserError, StepError
from assistant.events import Blank, Event, Question
from assistant.memory import Memory
from assistant.task.authority import Authority, Chooser
from assistant.task.conversation import Conversation
from assistant.task.outbox import Outbox
from assistant.task.parts import Parts
from assistant.task.usage import Usage
from assistant.text import holds

_State = TypeVar("_State")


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
    chooser: Chooser = Chooser.USER


@dataclass
class Notes:
    """What a task has picked up on its way, for its later steps and its result."""

    just_said: list[Memory] = field(default_factory=list)
    """What the request stated in passing. It is no longer in `Task.request`."""
    memories_used: dict[str, Memory] = field(default_factory=dict)
    form_details: str = ""
    """What the request said about filling the form, which holds for its later pages too."""
    highlighted: str = ""
    """The page text that the request points at."""
    copied: dict[str, Source] = field(default_factory=dict)
    """Texts that were taken from one field for another, with where they came from."""
    quotations: list[str] = field(default_factory=list)
    """The words of pages that its answer rests on."""
    off_record: bool = False
    """The history must not keep this task, as its request may quote what it has just erased."""


@dataclass(frozen=True)
class Task:
    request: str
    """With placeholders for secrets. For what the user has allowed, go by `own_words`."""
    parts: Parts
    emit: Callable[[Event], None]
    authority: Authority
    conversation: Conversation = field(default_factory=Conversation)
    done_steps: list[DoneStep] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    """What the user has said in reply to this task's questions."""
    picks: list[str] = field(default_factory=list)
    """What the user has chosen from lists. A page may have written those words, so they allow nothing."""
    notes: Notes = field(default_factory=Notes)
    usage: Usage = field(default_factory=Usage)
    outbox: Outbox = field(default_factory=Outbox)
    _states: dict[type, object] = field(default_factory=dict, repr=False)

    def chosen_by(self, chooser: Chooser) -> "Task":
        """Another view of the same task, as `reworded` is. All views share what it has done and noted."""
        return replace(self, authority=replace(self.authority, chooser=chooser))

    def reworded(self, request: str) -> "Task":
        return replace(self, request=request)

    def state(self, kind: type[_State]) -> _State:
        """This task's one instance of a class, for a module to keep its own counts in."""
        if kind not in self._states:
            self._states[kind] = kind()
        return cast(_State, self._states[kind])

    @property
    def own_request(self) -> str:
        """The request, if it is the user who made it."""
        return "" if self.authority.caller else self.request

    @property
    def own_words(self) -> tuple[str, ...]:
        """All that the user has said in this task."""
        return tuple(filter(None, (self.own_request, *self.answers)))

    @property
    def is_improvised(self) -> bool:
        """May a model or another agent have made up the step's arguments? Those of a plain replay are the user's."""
        return self.authority.is_delegated and bool(self.usage.model_calls or self.authority.caller)

    @property
    def browser(self) -> Browser:
        return self.parts.browser

    async def tab(self) -> Tab:
        """The current tab, which must be showing a page."""
        loss = self.browser.loss
        if loss:  # Another tab is current now, and the task was not meant for that one.
            raise BrowserError(loss.problem, loss.remedy)
        if self.browser.current:
            return self.browser.current
        if self.parts.settings.attach:
            return await self.browser.tab()
        raise StepError("No page is open.", "Say “go to” and an address first.")

    async def use(self, memories: Iterable[Memory]) -> None:
        """Date these memories' last use, and name them in the result."""
        used = self.notes.memories_used
        new = {memory.id: memory for memory in memories if memory.id not in used}
        if new:
            used.update(new)
            await self.parts.memory.used(new)

    def user_said(self, text: str) -> bool:
        """Are these the user's own words, from the request or an answer?"""
        return any(holds(said, text) for said in self.own_words)

    async def ask(self, text: str, *blanks: Blank) -> Mapping[str, str]:
        """The answers that were given; none where there is nobody to ask."""
        if self.authority.unattended:
            self.authority.unattended.has_a_question = True
        if not self.authority.ask:
            return {}
        question = Question(text=self.parts.placeholders.scrub(text), blanks=blanks)
        with self.usage.waiting():
            replies = await self.authority.ask(question) or {}
        given = {}
        for blank in blanks:
            reply = replies.get(blank.name, "")
            if reply.strip():
                given[blank.name] = reply
                self._note_reply(blank, reply)
        return given

    async def choose(self, question: str, *choices: str) -> str:
        """The user's reply, which is empty if they gave none. Put the safe choice first."""
        answers = await self.ask(question, Blank(name="Choice", choices=choices))
        return answers.get("Choice", "")

    def _note_reply(self, blank: Blank, reply: str) -> None:
        self.parts.masker.note_value(blank.name, reply)
        if blank.secret:
            self.parts.placeholders.hide(reply)
        elif reply in blank.choices:
            self.picks.append(reply)
        elif not blank.draft:  # Most of an edited draft is still a model's wording, or a page's.
            self.answers.append(reply)
