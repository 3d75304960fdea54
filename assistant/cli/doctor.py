"""`assistant doctor`: what works, what does not, and what to do about it."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import typer

from assistant.cli.options import JsonOption, ModelOption, ProfileOption, say, say_json
from assistant.errors import AssistantError
from assistant.paths import Profile

if TYPE_CHECKING:
    from assistant.upkeep.readiness import Finding


def doctor(profile: ProfileOption = None, model: ModelOption = None, as_json: JsonOption = False) -> None:
    """Check every part that the assistant relies on. Exits with 0 only if all are well."""
    import asyncio

    findings = asyncio.run(_examine(Profile.open(profile), model))
    if as_json:
        say_json([asdict(finding) for finding in findings])
    else:
        for finding in findings:
            say(f"{'ok' if finding.ok else 'FIX':<4}{finding.part:<12}{finding.detail}")
            if finding.remedy:
                say(f"{'':<16}{finding.remedy}")
    raise typer.Exit(0 if all(finding.ok for finding in findings) else 1)


async def _examine(profile: Profile, model: str | None) -> "list[Finding]":
    from assistant.models.connection import Connection
    from assistant.settings import Settings
    from assistant.upkeep.readiness import Finding, examine

    try:
        settings = Settings.load(profile, model=model)
    except AssistantError as error:
        return [Finding("Settings", False, error.problem, error.remedy)]
    connection = Connection(settings, profile)
    try:
        return [Finding("Settings", True, str(profile.config)), *await examine(settings, profile, connection)]
    finally:
        await connection.close()
