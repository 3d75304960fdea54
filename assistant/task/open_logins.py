"""The sites that this run has logged in to, so that a login which expires can be made again. Held in memory only."""

from dataclasses import dataclass, field

from assistant.browser.snapshot import Snapshot
from assistant.secrets import Secret


@dataclass
class Session:
    login: Secret
    door: str
    """The address at which the login began."""
    asked_for: bool
    """The user's own step named this site. That stands until they log out, or the assistant exits."""
    method: str = ""
    """The second factor that was chosen, in the site's words."""


@dataclass
class Sessions:
    by_site: dict[str, Session] = field(default_factory=dict)
    begun: Session | None = None
    """A login that was stopped part of the way, and that “log in” would take up."""
    last_page: Snapshot | None = None
    """Where the last step ended, unless that was a login page."""
    spent_codes: set[str] = field(default_factory=set, repr=False)
    """Authenticator codes that have been sent. Most sites take each only once."""

    def begun_on(self, site: str) -> Session | None:
        return self.begun if self.begun and self.begun.login.site == site else None
