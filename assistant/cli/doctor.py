"""`assistant doctor`: what works, what does not, and what to do about it."""

import sys
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

import typer

from assistant.cli.interrupts import run_until_interrupted
from assistant.cli.options import JsonOption, ModelOption, OfflineOption, ProfileOption, say, say_json
from assistant.errors import InputError, StoreError
from assistant.paths import Profile

if TYPE_CHECKING:
    from assistant.upkeep.readiness import Finding


def doctor(
    profile: ProfileOption = None,
    model: ModelOption = None,
    offline: OfflineOption = False,
    as_json: JsonOption = False,
) -> None:
    """Check every part that the assistant relies on. Exits with 0 only if all are well."""
    findings: list[Finding] = []

    async def report() -> None:
        async for finding in _examine(profile, model):
            findings.append(finding)
            if not as_json:
                say(f"{'ok' if finding.ok else 'FIX':<4}{finding.part:<12}{finding.detail}")
                if finding.remedy:
                    say(f"{'':<16}{finding.remedy}")

    run_until_interrupted(report())
    if as_json:
        say_json([{"part": one.part, "ok": one.ok, "detail": one.detail, "remedy": one.remedy} for one in findings])
    faults = {finding.part for finding in findings if not finding.ok}
    can_move = "Secrets" in faults and "Keyring" not in faults and sys.stdin.isatty() and not as_json
    if can_move and typer.confirm("Move the secrets that are in the memory to the keyring?", err=True):
        from assistant.cli.secret import move

        move(yes=True, profile=profile)
        faults.remove("Secrets")
    raise typer.Exit(1 if faults else 0)


async def _examine(name: str | None, model: str | None) -> "AsyncIterator[Finding]":
    from assistant.models.connection import Connection
    from assistant.settings import Settings
    from assistant.upkeep.readiness import Finding, examine_closely
    from assistant.upkeep.variables import stray_variables

    for stray in stray_variables():  # No fault, since it may be another program's.
        yield Finding("Variables", True, stray.problem, stray.remedy)
    try:
        profile = Profile.open(name)
        settings = Settings.load(profile, model=model)
    except (InputError, StoreError) as error:
        yield Finding("Profile" if isinstance(error, StoreError) else "Settings", False, error.problem, error.remedy)
        return
    yield Finding("Settings", True, f"{profile.config}{', offline' if settings.offline else ''}")
    connection = Connection(settings, profile)
    try:
        async for finding in examine_closely(settings, profile, connection):
            yield finding
    finally:
        await connection.close()
