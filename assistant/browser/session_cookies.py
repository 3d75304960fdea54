"""Keeping the logins that last only for a session when the user closes the window.

Chrome heeds --restore-last-session only as it starts. As its last window closes it goes by a preference.
"""

import sys
from contextlib import suppress

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Playwright

from assistant.browser.chrome import Chrome
from assistant.browser.preferences import preference, set_preferences

_ON_STARTUP, _CONTINUE = "session.restore_on_startup", 1
_IS_SIGNED = sys.platform in ("win32", "darwin")
"""There Chrome resets this preference, and warns of tampering, if anyone else has written it."""


async def keep_session_cookies(chrome: Chrome, playwright: Playwright) -> None:
    if preference(chrome.folder, _ON_STARTUP) == _CONTINUE:
        return
    if not _IS_SIGNED:
        set_preferences(chrome.folder, {_ON_STARTUP: _CONTINUE})
        return
    async with chrome.unseen(playwright) as context:
        with suppress(PlaywrightError):  # A policy may forbid the page. The browser is still of use.
            await context.pages[0].goto("chrome://settings/onStartup")
            await context.pages[0].evaluate("pair => chrome.settingsPrivate.setPref(...pair)", [_ON_STARTUP, _CONTINUE])
