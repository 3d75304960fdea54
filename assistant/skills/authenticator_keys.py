"""Adding an authenticator's key to the stored login that it belongs to."""

import asyncio
from dataclasses import replace
from urllib.parse import parse_qs, unquote, urlsplit

from assistant.errors import NeedsInputError
from assistant.events import Blank
from assistant.secrets import Secret, one_time_code
from assistant.skills.accounts import keep, which
from assistant.skills.task import Task
from assistant.text import folded, listed, words

_KEEP, _REPLACE = "Keep the old key", "Replace it"


async def add_key(task: Task, key: str, site: str) -> str:
    """Nothing is asked where the site, or the key's own label, leaves one login."""
    one_time_code(key)
    stored = await asyncio.to_thread(task.means.secrets.all)
    logins = [secret for secret in stored if secret.kind == "login" and site in ("", secret.site)]
    if not logins:
        raise NeedsInputError(
            f"There is no login{f' for {site}' if site else ''} to add that key to.", "Store its password first."
        )
    fitting = logins if site and len(logins) == 1 else _labelled(key, logins, site_is_known=bool(site))
    login = fitting[0] if len(fitting) == 1 else await which(task, "Which login is that key for?", fitting or logins)
    if not login:
        names = listed((login.name for login in fitting or logins), "or")
        raise NeedsInputError(
            f"That key may be for {names}, so it was not stored.", "Use `assistant secret add NAME --kind totp`."
        )
    if login.fields.get("totp", key) != key:
        answer = await task.ask(f"“{login.name}” has a key already.", Blank(name="Key", choices=(_KEEP, _REPLACE)))
        if answer.get("Key") != _REPLACE:
            return "The old key was kept."
    kept = await keep(task, replace(login, fields={**login.fields, "totp": key}))
    return f"Added the authenticator key. {kept}"


def _labelled(key: str, logins: list[Secret], *, site_is_known: bool) -> list[Secret]:
    """The logins that fit an address such as otpauth://totp/Issuer:account."""
    parts = urlsplit(key)
    issuer, _, account = unquote(parts.path).lstrip("/").rpartition(":")
    issuer = "".join(words(parse_qs(parts.query).get("issuer", [issuer])[0]))

    def is_of_issuer(login: Secret) -> bool:
        names = (login.name, login.site or "", (login.site or "").partition(".")[0])
        return site_is_known or issuer in ("".join(words(name)) for name in names)

    there = list(filter(is_of_issuer, logins))
    return [login for login in there if folded(login.fields.get("username", "")) == folded(account)] or there
