"""`assistant login`: signing in by hand, in the browser that tasks will use."""

import sys
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from assistant.cli.interrupts import run_until_interrupted
from assistant.cli.options import ProfileOption, say
from assistant.errors import InputError
from assistant.paths import Profile


def login(
    site: Annotated[str, typer.Argument(help="The site's address.", show_default=False)], profile: ProfileOption = None
) -> None:
    """Open the profile's browser window, to sign in to a site by hand."""
    from assistant.browser.by_hand import lend_window
    from assistant.guard.hosts import web_address
    from assistant.settings import Settings

    address, opened = web_address(site), Profile.open(profile)
    settings = Settings.load(opened, headless=False)
    if settings.attach:
        raise InputError("This profile attaches to a running Chrome.", "Sign in there, or remove the attach setting.")
    leave = "quit that browser" if sys.platform == "darwin" else "close the window"
    invite = partial(say, f"Sign in, then {leave} or press Ctrl+C.")
    with suppress(KeyboardInterrupt):
        run_until_interrupted(lend_window(settings, opened, address, on_open=invite, tell=partial(say, aside=True)))
    say(f"The profile “{opened.name}” keeps what the site stored in the browser.")
