"""`assistant secret`: logins and cards in the keyring. A value is never an argument, which others could see."""

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from assistant.cli.confirming import YesOption, require_yes
from assistant.cli.options import JsonOption, ProfileOption, say, say_json
from assistant.errors import InputError, StoreError
from assistant.paths import Profile, expanded
from assistant.text import counted, listed

if TYPE_CHECKING:
    from assistant.secrets import Secret, SecretKind, Secrets

app = typer.Typer(help="Keep logins and cards in the system's keyring.", no_args_is_help=True)


class Kind(StrEnum):
    login = "login"
    card = "card"
    other = "other"
    totp = "totp"


_FIELDS = {
    Kind.login: ("username", "password", "totp"),
    Kind.card: ("number", "expiry", "cvc", "holder"),
    Kind.other: ("value",),
    Kind.totp: ("key",),
}
_PROMPTS = {
    "key": "Base32 key or otpauth:// address",
    "totp": "One-time code key (Enter for none)",
    "expiry": "Expiry (MM/YY)",
    "cvc": "Security code",
}
_OPTIONAL = {"totp"}
_SHOWN_AS_TYPED = {"username", "holder"}


@app.command()
def add(
    name: Annotated[str, typer.Argument(help="What to call it. For a login, its site will do.")],
    kind: Annotated[
        Kind, typer.Option(help="What it is. totp adds an authenticator's key to a stored login.")
    ] = Kind.login,
    site: Annotated[str | None, typer.Option(help="The site that it is for, if that is not its name.")] = None,
    profile: ProfileOption = None,
) -> None:
    """Save a secret. Its values are asked for, or read one to a line from standard input."""
    from assistant.approval.sites import site_of
    from assistant.secrets import Secret, expiry_of, one_time_code

    lines = None if sys.stdin.isatty() else _lines()
    if kind is Kind.login and lines and len(lines) == 1 and lines[0].lower().startswith("otpauth:"):
        kind = Kind.totp
    if kind is Kind.totp:
        _add_key(_working_secrets(profile), name, site, lines)
        return
    if kind is Kind.login and not site:
        if "." not in name or " " in name or "@" in name:
            raise InputError(f"A login needs a site, and {name!r} is not one.", "Add --site example.com.")
        site = name
    over_http = kind is Kind.login and (site or "").lower().startswith("http://")
    if site and not (site := site_of(site)):
        raise InputError("That is not a site.", "Give a name such as example.com, or a page's address.")
    secrets = _working_secrets(profile)
    fields = _ask(_FIELDS[kind]) if lines is None else _read(_FIELDS[kind], lines)
    if seed := fields.get("totp"):
        one_time_code(seed)
    if kind is Kind.card:
        expiry_of(fields["expiry"])
    if over_http:
        fields["scheme"] = "http"
    _save(
        secrets,
        Secret(name, cast("SecretKind", kind.value), site, {field: value for field, value in fields.items() if value}),
    )
    say(f"Saved {name} in the keyring{f', for {site}' if site else ''}.")


@app.command("import")
def import_file(
    file: Path,
    may_replace: Annotated[
        bool, typer.Option("--replace", help="Where a stored login or card differs, take the file's values.")
    ] = False,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Take logins, one-time code keys and cards from a password manager's export. Repeating it adds no duplicates."""
    from tqdm import tqdm

    from assistant.secrets.exports import read_export
    from assistant.upkeep.secret_import import plan_import

    export = read_export(expanded(file))
    secrets = _working_secrets(profile)
    plan = plan_import(export, secrets, may_replace=may_replace)
    saving = plan.new + plan.changed
    with tqdm(desc="Saving", total=len(saving), unit="", leave=False, delay=1, disable=None) as bar:
        try:
            secrets.save_all(saving, bar.update)
        except StoreError as error:
            raise StoreError(error.problem, f"{error.remedy} Importing again takes up what is missing.") from error
    taken = {"added": plan.new, "changed": plan.changed}
    if as_json:
        labels = {key: [one.label._asdict() for one in some] for key, some in {**taken, "known": plan.known}.items()}
        say_json({**labels, "skipped": plan.skipped, "notes": plan.notes})
        return
    for verb, some in taken.items():
        for secret in some:
            with_key = ", with its one-time code key" if "totp" in secret.fields else ""
            say(f"{verb.capitalize()} the {secret.kind} {secret.name}{with_key}")
    for line in [*(f"Skipped: {reason}" for reason in plan.skipped), *plan.notes]:
        say(line)
    say(
        f"From {file.name}: {len(plan.new)} added, {len(plan.changed)} changed, {len(plan.known)} already stored, "
        f"{len(plan.skipped)} skipped.\nThat file is not encrypted. Delete it once you have what you need from it."
    )


@app.command()
def move(yes: YesOption = False, profile: ProfileOption = None) -> None:
    """Move secrets that are in the memory, such as an imported export's, into the keyring."""
    from assistant.upkeep.moving_secrets import described, move_to_keyring, strays_of

    opened = Profile.open(profile)
    if not (strays := strays_of(opened)):
        say("No secrets were found in the memory.")
        return
    if not yes:
        require_yes(f"{described(strays)} Move them to the keyring?")
    moved = move_to_keyring(opened, strays)
    say(f"Erased them from the memory. They are in the keyring as {counted(len(moved), 'secret')} named “From …”.")
    if any(stray.is_export for stray in strays):
        say("To log in with them, export them again and run `assistant secret import FILE`.")
    say("Backups and memory exports that you made earlier still hold them.")


@app.command("list")
def list_all(profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show the names and sites of the secrets, never their values."""
    secrets = _secrets(profile)
    found = secrets.labels()
    if as_json:
        say_json([label._asdict() for label in found])
    elif found:
        say("\n".join(f"{secret.name}  {secret.kind}  {secret.site or ''}".rstrip() for secret in found))
    if not found:
        say(secrets.problem() or "There are no secrets yet. Save one with `assistant secret add`.", aside=True)


@app.command()
def remove(name: str, profile: ProfileOption = None) -> None:
    """Delete a secret from the keyring."""
    _secrets(profile).delete(name)
    say(f"Removed {name}.")


def _add_key(secrets: "Secrets", name: str, site: str | None, lines: list[str] | None) -> None:
    from assistant.approval.sites import site_of
    from assistant.secrets import one_time_code

    named = secrets.get(name)
    logins = [named] if named and named.kind == "login" else secrets.logins(site_of(site or name))
    if not logins:
        raise InputError(f"There is no login for {name!r} to add a key to.", "Store its password first.")
    if len(logins) > 1:
        names = listed((repr(login.name) for login in logins), "or")
        raise InputError(f"There are several logins for {site or name}.", f"Name one: {names}.")
    key = (_ask(_FIELDS[Kind.totp]) if lines is None else _read(_FIELDS[Kind.totp], lines))["key"].strip()
    one_time_code(key)
    _save(secrets, replace(logins[0], fields={**logins[0].fields, "totp": key}))
    say(f"Added the authenticator key to {logins[0].name}.")


def _save(secrets: "Secrets", secret: "Secret") -> None:
    if not secrets.save(secret):
        raise StoreError("The keyring did not keep the secret.", secrets.problem() or "Try again.")


def _secrets(profile: str | None) -> "Secrets":
    from assistant.secrets import Secrets

    return Secrets(Profile.open(profile))


def _working_secrets(profile: str | None) -> "Secrets":
    """A secret kept only for this run would be gone as the command ends, so do not even ask for it."""
    secrets = _secrets(profile)
    if problem := secrets.problem():
        raise StoreError("Nothing was saved.", problem)
    return secrets


def _ask(fields: tuple[str, ...]) -> dict[str, str]:
    return {
        field: typer.prompt(
            _PROMPTS.get(field, field.capitalize()),
            default="" if field in _OPTIONAL else None,
            show_default=False,
            hide_input=field not in _SHOWN_AS_TYPED,
        )
        for field in fields
    }


def _lines() -> list[str]:
    return [line.removesuffix("\r") for line in sys.stdin.read().rstrip("\r\n").split("\n")]


def _read(fields: tuple[str, ...], lines: list[str]) -> dict[str, str]:
    values = dict(zip(fields, lines, strict=False))
    remedy = f"Give {listed(fields)}, one to a line."
    if missing := [field for field in fields if field not in _OPTIONAL and not values.get(field)]:
        raise InputError(f"Standard input has no {listed(missing, 'or')}.", remedy)
    if len(lines) > len(fields):
        raise InputError("Standard input has too many lines.", remedy)
    return values
