"""Stored logins: which one is meant, where it may be typed, and keeping a new one without losing the old."""

import asyncio
import ipaddress
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from urllib.parse import parse_qs, unquote, urlsplit

from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.secrets import Label, Secret, one_time_code
from assistant.task.task import Task
from assistant.text import folded, listed, words

_KEEP, _REPLACE = "Keep the old key", "Replace it"


def is_exposed(address: str) -> bool:
    """Could someone on the network read or change what goes to this address?"""
    parts = urlsplit(address)
    host = parts.hostname or ""
    if parts.scheme != "http" or host == "localhost" or host.endswith(".localhost"):
        return False
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return True


def refuse_exposed(login: Secret, *addresses: str) -> None:
    if login.fields.get("scheme") != "http" and any(map(is_exposed, addresses)):
        raise StepError(
            f"This form on {login.site} uses plain http, where others could read the password.",
            f"Open its https address, or allow it with `assistant secret add http://{login.site}`.",
        )


def new_login(site: str, fields: Mapping[str, str]) -> Secret:
    name = f"{fields['username']} at {site}" if fields.get("username") else site
    return Secret(name, "login", site, {key: value for key, value in fields.items() if value})


async def stored_logins(task: Task, site: str, user: str = "") -> list[Secret]:
    logins = await asyncio.to_thread(task.parts.secrets.logins, site)
    return [
        login
        for login in logins
        if user.casefold() in ("", login.name.casefold(), login.fields.get("username", "").casefold())
    ]


async def which(task: Task, question: str, secrets: Sequence[Secret]) -> Secret | None:
    """The one that the user picks, if any."""
    names = {_shown(secret): secret for secret in secrets}
    answer = await task.ask(question, Blank(name="Use", choices=tuple(names)))
    return names.get(answer.get("Use", ""))


async def chosen_login(task: Task, site: str, user: str = "") -> Secret | None:
    """None where nothing is stored."""
    logins = await stored_logins(task, site, user)
    if len(logins) < 2:
        return next(iter(logins), None)
    if chosen := await which(task, f"Which account on {site}?", logins):
        return chosen
    raise NeedsInputError(
        f"There are several logins for {site}: {listed(map(_shown, logins))}.", "Say “log in as” and which one."
    )


async def keep(task: Task, secret: Secret) -> str:
    """Save it, and say where."""
    secrets = task.parts.secrets
    if await asyncio.to_thread(secrets.save, secret):
        return f"Saved in the keyring as “{secret.name}”."
    problem = await asyncio.to_thread(secrets.problem)
    return f"“{secret.name}” is kept only until the assistant exits. {problem or ''}".strip()


async def keep_unconfirmed(task: Task, login: Secret, origin: str) -> str:
    """Save a password before the site sees it, beside any other: until a login works, either may be the right one."""
    siblings = await _same_account(task, login)
    if same := next((s for s in siblings if s.fields.get("password") == login.fields["password"]), None):
        return await keep(task, same)
    taken = {label.name.casefold() for label in await asyncio.to_thread(task.parts.secrets.labels)}
    names = (f"{login.name} (unconfirmed{f' {number}' if number > 1 else ''})" for number in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    lasting = {key: value for sibling in siblings for key, value in sibling.fields.items()}
    return await keep(task, replace(login, name=name, fields={**lasting, **login.fields, "unconfirmed": origin}))


async def keep_confirmed(task: Task, login: Secret) -> str:
    """Save a login that is known to be right, in place of the account's other passwords."""
    siblings = await _same_account(task, login)
    old = next((sibling for sibling in siblings if "unconfirmed" not in sibling.fields), None)
    fields = {**(old.fields if old else {}), **login.fields}
    fields.pop("unconfirmed", None)
    login = new_login(login.site or "", fields)
    login = replace(login, name=old.name) if old else login
    said = await keep(task, login)
    secrets = task.parts.secrets
    for sibling in siblings:
        # If the keyring failed just now, it may hold the only lasting copy.
        if "unconfirmed" in sibling.fields and (secrets.lasts(login) or not secrets.lasts(sibling)):
            await asyncio.to_thread(secrets.delete, sibling.name)
    return said


async def _same_account(task: Task, login: Secret) -> list[Secret]:
    user = login.fields.get("username", "").casefold()
    logins = await stored_logins(task, login.site or "")
    return [other for other in logins if other.fields.get("username", "").casefold() == user]


def _shown(secret: Secret) -> str:
    detail = f"ending in {secret.fields.get('number', '')[-4:]}" if secret.kind == "card" else ""
    user = secret.fields.get("username", "")
    detail = detail or (user if user not in secret.name else "")
    return f"{secret.name} ({detail})" if detail else secret.name


async def add_key(task: Task, key: str, site: str) -> str:
    """Nothing is asked where the site, or the key's own label, leaves one login."""
    one_time_code(key)
    logins = await (stored_logins(task, site) if site else _logins_for_key(task, key))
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


async def _logins_for_key(task: Task, key: str) -> list[Secret]:
    """Those of its issuer, or else all. Among thousands, reading every one is slow."""
    secrets = task.parts.secrets
    labels = await asyncio.to_thread(secrets.labels)
    sites = {label.site for label in labels if label.kind == "login" and _is_of_issuer(key, label)}
    logins = [login for site in sorted(filter(None, sites)) for login in await stored_logins(task, site)]
    return logins or await asyncio.to_thread(secrets.all, "login")


def _labelled(key: str, logins: list[Secret], *, site_is_known: bool) -> list[Secret]:
    """The logins that fit an address such as otpauth://totp/Issuer:account."""
    account = unquote(urlsplit(key).path).lstrip("/").rpartition(":")[2]
    there = [login for login in logins if site_is_known or _is_of_issuer(key, login.label)]
    return [login for login in there if folded(login.fields.get("username", "")) == folded(account)] or there


def _is_of_issuer(key: str, login: Label) -> bool:
    parts = urlsplit(key)
    in_label = unquote(parts.path).lstrip("/").rpartition(":")[0]
    issuer = "".join(words(parse_qs(parts.query).get("issuer", [in_label])[0]))
    names = (login.name, login.site or "", (login.site or "").partition(".")[0])
    return issuer in ("".join(words(name)) for name in names)
