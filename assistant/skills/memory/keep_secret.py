"""A secret that the user asks to have remembered goes to the keyring."""

import asyncio
import re

from assistant.approval.sites import site_of
from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank
from assistant.language.requests.secrets import read_confided, siteless_secret
from assistant.secrets import Secret, expiry_of, one_time_code
from assistant.skills.credentials.stored_logins import (
    add_key,
    chosen_login,
    keep,
    keep_confirmed,
    new_login,
)
from assistant.skills.memory.remember import remember
from assistant.task.policy import Risk
from assistant.task.secret_placeholders import PLACEHOLDER
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task

_STORE = Blank(name="Store", choices=("Yes", "No"))


@skill(risk=Risk.KEEPS, cues="")
async def keep_secret(task: Task, text: str) -> Outcome:
    """Offer to keep a password, a key, a recovery phrase or a card in the keyring, never in the memory."""
    return await (_offer_keyring if task.parts.placeholders.holds_one(text) else remember)(task, text)


async def _offer_keyring(task: Task, text: str) -> Outcome:
    task.authority.require_user("store a secret")
    placeholders = task.parts.placeholders
    if siteless := siteless_secret(text):
        name, placeholder = siteless
        return Outcome(await _keep_other(task, name, placeholders.for_keyring(placeholder)))
    parts = {name: placeholders.for_keyring(value) for name, value in read_confided(text).parts.items()}
    if seed := re.search(
        r"otpauth(-migration)?://\S+", "\n".join(map(placeholders.for_keyring, PLACEHOLDER.findall(text))), re.I
    ):
        parts["totp"] = seed[0]
    if "number" in parts:
        return Outcome(await _keep_card(task, parts))
    if parts.keys() & {"password", "new password", "totp"}:
        return Outcome(await _keep_login(task, text, parts))
    raise StepError("That holds a secret, which memory never keeps.", "Use `assistant secret add`.")


async def _keep_other(task: Task, name: str, value: str) -> str:
    is_stored = await asyncio.to_thread(task.parts.secrets.get, name)
    if not await _offer(task, f"it, in place of the stored “{name}”," if is_stored else f"it as “{name}”", []):
        return "Nothing was stored."
    return await keep(task, Secret(name, "other", None, {"value": value}))


async def _keep_login(task: Task, text: str, parts: dict[str, str]) -> str:
    named = re.search(r"(?<![\w@.-])(https?://\S+|[\w-]+(\.[\w-]+)+(?![\w.-]*@))", text)
    address, password = named[0] if named else "", parts.get("password") or parts.get("new password", "")
    if not password:
        return await add_key(task, parts["totp"], site_of(address) if address else "")
    if "totp" in parts:
        one_time_code(parts["totp"])
    blanks = [*([] if address else [Blank(name="Site")]), Blank(name="User name")]
    answers = await _offer(task, f"it{f' for {site_of(address)}' if address else ''}", blanks)
    if not answers:
        return "Nothing was stored."
    address = address or answers.get("Site", "")
    if "." not in (site := site_of(address)) and site != "localhost":
        raise NeedsInputError("A login needs its site, so nothing was stored.", "Name one such as example.com.")
    old = await chosen_login(task, site, answers.get("User name", ""))
    given = {"username": answers.get("User name", ""), "password": password, "totp": parts.get("totp", "")}
    given["scheme"] = "http" if address.startswith("http://") else ""
    fields = {**(old.fields if old else {}), **{name: value for name, value in given.items() if value}}
    return await keep_confirmed(task, new_login(site, fields))


async def _keep_card(task: Task, parts: dict[str, str]) -> str:
    asked = {"expiry": Blank(name="Expiry (MM/YY)"), "cvc": Blank(name="Security code", secret=True)}
    asked = {part: blank for part, blank in asked.items() if part not in parts} | {"holder": Blank(name="Name on card")}
    if not (answers := await _offer(task, "the card", list(asked.values()))):
        return "Nothing was stored."
    fields: dict[str, str] = {part: parts[part] for part in ("number", "expiry", "cvc") if part in parts}
    fields |= {part: answers[blank.name] for part, blank in asked.items() if blank.name in answers}
    if "expiry" in fields:
        expiry_of(fields["expiry"])
    return await keep(task, Secret(f"Card {fields['number'][-4:]}", "card", None, fields))


async def _offer(task: Task, what: str, blanks: list[Blank]) -> dict[str, str]:
    """The answers, or none after a no."""
    answers = await task.ask(f"Memory never keeps a secret. Store {what} in the keyring?", *blanks, _STORE)
    if _STORE.name not in answers:
        raise NeedsInputError("Memory never keeps a secret, and nothing was stored.", "Use `assistant secret add`.")
    return dict(answers) if answers[_STORE.name].lower() == "yes" else {}
