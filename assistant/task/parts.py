"""What lasts for as long as a profile is open."""

from dataclasses import dataclass, field

from assistant.browser.browser import Browser
from assistant.memory import Memories
from assistant.memory.masking import Masker
from assistant.models.connection import Connection
from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from assistant.models.tagger import Tagger
from assistant.paths import Profile
from assistant.secrets import Secrets
from assistant.settings import Settings
from assistant.store.database import Database
from assistant.task.open_logins import Sessions
from assistant.task.secret_placeholders import Placeholders
from assistant.task.steering import Steering


@dataclass(frozen=True)
class Parts:
    profile: Profile
    settings: Settings
    browser: Browser
    memory: Memories
    database: Database
    secrets: Secrets
    embedder: Embedder
    reranker: Reranker
    tagger: Tagger
    connection: Connection
    placeholders: Placeholders = field(default_factory=Placeholders)
    steering: Steering = field(default_factory=Steering)
    sessions: Sessions = field(default_factory=Sessions)
    masker: Masker = field(default_factory=Masker)

    @property
    def learns(self) -> bool:
        """May it remember what it was not told to?"""
        return self.settings.learning and not self.memory.private

    def masked(self, text: str) -> str:
        """Without secrets or sensitive facts. Secrets go first: one that was partly masked would not be found."""
        return self.masker.mask(self.placeholders.scrub(text))
