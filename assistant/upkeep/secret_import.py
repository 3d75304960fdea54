"""Taking the logins and cards of a password manager's export into the keyring."""

import ipaddress
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from urllib.parse import urlsplit

from assistant.approval.sites import site_of
from assistant.errors import InputError
from assistant.secrets import Secret, Secrets, expiry_of, one_time_code
from assistant.secrets.exports import Export, Item
from assistant.secrets.store import fits_any_keyring
from assistant.text import clipped, holds, printable

_LONGEST_NAME = 100
_HOST = re.compile(r"localhost|[\w-]+(?:\.[\w-]+)+|[\da-f]*:[\da-f:]+")
_AT_HOME = (".local", ".lan", ".home.arpa", ".internal")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_RESPELLED = ("username", "number", "scheme")  # They say whose secret it is, and are no reason to replace one.


class _SkippedError(Exception):
    """Its text is the reason."""


@dataclass
class Plan:
    """What an import comes to. Its notes name entries, and hold none of their secrets."""

    new: list[Secret] = field(default_factory=list)
    changed: list[Secret] = field(default_factory=list)
    known: list[Secret] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class _Found:
    secret: Secret
    origin: str
    """Its place and title in the file."""
    other_name: str
    """For where its own is taken."""


def plan_import(export: Export, secrets: Secrets, *, may_replace: bool) -> Plan:
    """Nothing is saved yet. What is stored stays as it is, unless the file adds to it or `may_replace` it."""
    plan = Plan(notes=list(export.notes))
    accounts: dict[tuple[str, ...], list[_Found]] = defaultdict(list)
    for item in export.items:
        title = clipped(printable(item.parts.get("title", "")), 40)
        origin = f"{item.place} ({title})" if title else item.place
        try:
            for found in _secrets_in(item, origin, plan.notes):
                _add_once(accounts[_account(found.secret)], found)
        except _SkippedError as reason:
            plan.skipped.append(f"{origin}: {reason}.")
    stored, taken = _stored(secrets, accounts), {label.name.casefold() for label in secrets.labels()}
    for account, in_file in accounts.items():
        for found, old in _paired(in_file, stored[account]):
            try:
                _decide(plan, found, old, taken, may_replace)
            except _SkippedError as reason:
                plan.skipped.append(f"{found.origin}: {reason}.")
    return plan


def _secrets_in(item: Item, origin: str, notes: list[str]) -> list[_Found]:
    if item.is_discarded:
        raise _SkippedError("it is archived or in the bin")
    if "number" in item.parts:
        found = [_card(item.parts, origin, notes)]
    elif item.parts.keys() & {"password", "totp"}:
        found = _logins(item.parts, origin, notes)
    else:
        raise _SkippedError("it has no password and is no card")
    if "notes" in item.parts:
        notes.append(f"{origin}: its notes and extra fields were left out.")
    return found


def _logins(parts: Mapping[str, str], origin: str, notes: list[str]) -> list[_Found]:
    """One for each site that the entry names. Where it names none, its title may be one."""
    addresses = [line.strip() for line in parts.get("url", parts.get("title", "")).split("\n")]
    by_site = {site_of(address): address for address in reversed(addresses) if _host(address)}
    if not by_site:
        raise _SkippedError("it has no web address")
    user = (parts.get("username") or parts.get("email", "")).strip()
    fields = {"username": user, "password": parts.get("password", ""), "totp": parts.get("totp", "").strip()}
    if fields["totp"]:
        try:
            one_time_code(fields["totp"])
        except InputError:
            fields["totp"] = ""
            notes.append(f"{origin}: its one-time code key cannot be read, and was left out.")
    found = []
    for site, address in reversed(by_site.items()):
        # An export keeps addresses from before its sites had https. That must not allow plain http on the internet.
        fields["scheme"] = "http" if address.lower().startswith("http://") and _is_at_home(_host(address)) else ""
        name, other_name = (f"{user} at {place}" if user else place for place in (site, _host(address)))
        found.append(_Found(Secret(name, "login", site, _filled(fields)), origin, other_name))
    return found


def _host(address: str) -> str:
    """Empty for what a browser does not log in to, such as an app or a database."""
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host = parts.hostname or ""
    except ValueError:
        return ""
    if parts.scheme:
        return host if parts.scheme in ("http", "https") else ""
    return host if _HOST.fullmatch(host) and "@" not in address else ""


def _is_at_home(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(_AT_HOME)


def _card(parts: Mapping[str, str], origin: str, notes: list[str]) -> _Found:
    number = re.sub(r"[\s-]", "", parts["number"])
    if not re.fullmatch(r"\d{12,19}", number):
        raise _SkippedError("its card number is not 12 to 19 digits")
    fields = {"number": number, "cvc": parts.get("cvc", "").strip(), "holder": parts.get("holder", "").strip()}
    written = parts.get("expiry") or f"{parts.get('month', '')}/{parts.get('year', '')}"
    if re.search(r"\w", written):
        try:
            month, year = expiry_of(_month_first(written))
            fields["expiry"] = f"{month:02}/{year % 100:02}"
        except InputError:
            notes.append(f"{origin}: its expiry cannot be read, and was left out.")
    title, brand = parts.get("title", "").strip(), parts.get("brand", "").strip()
    if brand and not holds(title, brand):  # So that "my Visa card" finds it.
        title = f"{title} {brand}".strip()
    if not title or re.search(r"\d{5}", re.sub(r"[\s-]", "", title)):  # A name is shown, so it cannot be the number.
        title = f"Card {number[-4:]}"
    return _Found(Secret(title, "card", None, _filled(fields)), origin, f"{title} {number[-4:]}")


def _month_first(expiry: str) -> str:
    """LastPass writes "April,2029", and 1Password 202904."""
    month, comma, year = expiry.strip().lower().partition(",")
    if comma and month[:3] in _MONTHS:
        return f"{_MONTHS.index(month[:3]) + 1}/{year}"
    return re.sub(r"^(20\d\d)[-/]?(\d\d)$", r"\2/\1", expiry.strip())


def _filled(fields: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in fields.items() if value}


def _account(secret: Secret) -> tuple[str, ...]:
    if secret.kind == "card":
        return ("card", re.sub(r"\D", "", secret.fields.get("number", "")))
    return ("login", secret.site or "", secret.fields.get("username", "").casefold())


def _add_once(others: list[_Found], found: _Found) -> None:
    """A browser has an entry for each host of a site, most often with the same password."""
    for other in others:
        if not _differences(found.secret, other.secret):
            other.secret = replace(other.secret, fields={**found.secret.fields, **other.secret.fields})
            return
    others.append(found)


def _stored(secrets: Secrets, accounts: Mapping[tuple[str, ...], object]) -> dict[tuple[str, ...], list[Secret]]:
    sites = {account[1] for account in accounts if account[0] == "login"}
    stored = defaultdict(list)
    for label in secrets.labels():
        is_concerned = label.kind == "card" or (label.kind == "login" and label.site in sites)
        if is_concerned and (secret := secrets.get(label.name)):
            stored[_account(secret)].append(secret)
    return stored


def _paired(in_file: list[_Found], stored: list[Secret]) -> Iterator[tuple[_Found, Secret | None]]:
    """Each of one account's entries with the stored secret that is the same, or else with one that none matches."""
    unmatched = []
    for found in in_file:
        if same := next((old for old in stored if not _differences(found.secret, old)), None):
            stored.remove(same)
            yield found, same
        else:
            unmatched.append(found)
    stored = [old for old in stored if "unconfirmed" not in old.fields]
    for found in unmatched:
        named = [old for old in stored if old.name.casefold() == found.other_name.casefold()]
        old = next(iter(named or stored), None)
        if old:
            stored.remove(old)
        yield found, old


def _differences(new: Secret, old: Secret) -> set[str]:
    shared = (new.fields.keys() & old.fields.keys()) - set(_RESPELLED)
    return {name for name in shared if new.fields[name] != old.fields[name]}


def _decide(plan: Plan, found: _Found, old: Secret | None, taken: set[str], may_replace: bool) -> None:
    if old:
        if _differences(found.secret, old) and not may_replace:
            raise _SkippedError(f"“{old.name}” is stored with other values. Add --replace to take the file's")
        kept = {name: value for name, value in old.fields.items() if name in _RESPELLED}
        secret = replace(old, fields={**old.fields, **found.secret.fields, **kept})
    elif found.secret.kind == "login" and "password" not in found.secret.fields:
        raise _SkippedError("it has no password, and no login is stored for its one-time code key")
    else:
        secret = replace(found.secret, name=next(name for name in _names(found) if name.casefold() not in taken))
    if secret == old:
        plan.known.append(secret)
    elif not fits_any_keyring(secret):
        raise _SkippedError("it is too long for a keyring")
    else:
        taken.add(secret.name.casefold())
        (plan.changed if old else plan.new).append(secret)


def _names(found: _Found) -> Iterator[str]:
    name, other = (clipped(printable(name), _LONGEST_NAME) for name in (found.secret.name, found.other_name))
    yield name
    yield other
    yield from (f"{other} ({number})" for number in count(2))
