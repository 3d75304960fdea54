"""Which account a login is for, and asking the user for what is not known of it."""

from dataclasses import replace

from assistant.approval.sources import Origin, Source
from assistant.errors import NeedsInputError
from assistant.events import Blank
from assistant.secrets import Secret
from assistant.skills.credentials.stored_logins import chosen_login, new_login
from assistant.task.task import Task


async def account_for(task: Task, site: str, user: str = "", password: str = "") -> tuple[Secret, Source]:
    """The login that the request gives, else a stored one, else one that is yet to be asked for."""
    if password:
        secret = task.parts.placeholders.reveal(password, site)
        return new_login(site, {"username": user, "password": secret}), Source(Origin.REQUEST)
    if stored := await chosen_login(task, site, user):
        return stored, Source(Origin.STORED_LOGIN, stored.name)
    return new_login(site, {"username": user}), Source(Origin.ANSWER)


async def completed(task: Task, login: Secret, *, user: bool, password: bool) -> Secret:
    """The login with its user name and its password, as far as they are wanted."""
    known, site = login.fields, login.site
    wanted = {"username": (user, Blank(name="User name")), "password": (password, Blank(name="Password", secret=True))}
    blanks = {part: blank for part, (is_wanted, blank) in wanted.items() if is_wanted and not known.get(part)}
    answers = await task.ask(f"Log in to {site}.", *blanks.values()) if blanks else {}
    if lacking := [blank.name.lower() for blank in blanks.values() if not answers.get(blank.name)]:
        raise NeedsInputError(
            f"I have no {' or '.join(lacking)} for {site}.", f"Store the login with `assistant secret add {site}`."
        )
    return replace(login, fields={**known, **{part: answers[blank.name] for part, blank in blanks.items()}})
