"""What a routine's slots stand for in one run: what the request gave, the saved values, memories, and answers."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.planner.routines.routine import Routine, Step
from assistant.planner.routines.templates import filled, references_to, slots_in
from assistant.skills.credentials.stored_logins import is_exposed, refuse_exposed, which
from assistant.skills.memory.remember import remembered_value
from assistant.store.routines import FORGOTTEN
from assistant.task.task import Task
from assistant.text import listed


@dataclass
class Values:
    task: Task
    routine: Routine
    given: Mapping[str, str]
    known: dict[str, str] = field(default_factory=dict)
    references: dict[str, str] = field(default_factory=dict)
    _allowed: set[tuple[str, str]] = field(default_factory=set)
    """The secrets that the user has let this run type, each with the site."""

    @property
    def in_request(self) -> list[str]:
        named = {slot.name for slot in slots_in(self.routine.request)}
        return [self.known[name] for name in self.routine.parameters if name in named]

    async def complete(self) -> None:
        """Settle all but the secrets before any step is taken."""
        task, routine = self.task, self.routine
        memories = await task.parts.memory.all()
        self.references = references_to(memories)
        saved = {n: v for n, v in routine.parameters.items() if v and FORGOTTEN not in v and n not in self.given}
        self.known = {
            slot.name: self.references.get(slot.name, slot.name) for slot in slots_in(routine.request) if slot.is_memory
        }
        for name in {s.name for text in (*routine.texts, *saved.values()) for s in slots_in(text) if s.is_memory}:
            self.known[name] = self.references.get(name) or await remembered_value(task, name)
            await task.use(memory for memory in memories if name in references_to([memory]))
        self.known |= self.given
        blank = dict.fromkeys(routine.names, "")
        self.known |= {name: filled(value, blank | self.known) for name, value in saved.items()}
        if missing := [name for name in routine.parameters if name not in self.known]:
            self.known |= await task.ask("The routine needs to know:", *(Blank(name=name) for name in missing))
        unstored = [name for name in self._secrets_in(*routine.texts) if name not in routine.stored]
        self._require([*routine.parameters, *(() if task.authority.ask else unstored)])
        for text in routine.texts:  # A day that is none is refused now, and not half way.
            filled(text, blank | self.known)

    async def ask_secrets(self, step: Step) -> None:
        """At the step that needs them, so that the question can name the one site where they will be good."""
        placeholders = self.task.parts.placeholders
        for name in self._secrets_in(*step.texts):
            if placeholders.holds_one(self.known.get(name, "")):
                continue
            tab = self.task.browser.current
            site = tab.site if tab else ""
            if name not in self.known and name in self.routine.stored:
                self.known |= await self._from_keyring(name, site)
            if name not in self.known:
                question = f"The routine needs your {name.replace('_', ' ')} for {site or 'the site'}."
                self.known |= await self.task.ask(question, Blank(name=name, secret=True))
            self._require([name])
            self.known[name] = placeholders.hold(self.known[name], {site} - {""})

    async def _from_keyring(self, name: str, site: str) -> dict[str, str]:
        """A file may name any secret. So a login goes only to its own site, and any other needs the user's word."""
        stored = self.routine.stored[name]
        secret = await asyncio.to_thread(self.task.parts.secrets.get, stored.secret)
        if not secret or secret.site not in (None, site) or stored.part not in secret.fields or stored.part == "totp":
            return {}
        address = (await self.task.tab()).page.url
        if secret.kind == "login" and secret.site:
            refuse_exposed(secret, address)
        elif is_exposed(address):
            raise StepError("This page uses plain http, where others could read the secret.", "Open its https address.")
        elif (secret.name, site) not in self._allowed:
            if not await which(self.task, f"May the routine type this into {site}?", [secret]):
                return {}
            self._allowed.add((secret.name, site))
        return {name: secret.fields[stored.part]}

    def _secrets_in(self, *texts: str) -> list[str]:
        used = {slot.name for text in texts for slot in slots_in(text)}
        return [name for name in self.routine.secrets if name in used]

    def _require(self, names: list[str]) -> None:
        if missing := [name for name in names if name not in self.known]:
            raise NeedsInputError(f"The routine needs {listed(missing)}.", f"Run it again “with {missing[0]}: …”.")
