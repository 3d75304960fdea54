"""`assistant skills`: what the assistant can do."""

from dataclasses import asdict

from assistant.cli.options import JsonOption, say, say_json


def skills(as_json: JsonOption = False) -> None:
    """List the skills, and the ways to ask for them that need no model."""
    from assistant.planner.skill_list import as_text, catalogue

    if as_json:
        say_json([asdict(listing) for listing in catalogue()])
    else:
        say(as_text(catalogue()))
