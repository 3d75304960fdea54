"""Calls into the in-page library, which is the files of `js/` joined into one closure."""

import asyncio
import json
import secrets
from collections import deque
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from playwright.async_api import CDPSession, ElementHandle, Frame, JSHandle, Page
from playwright.async_api import Error as PlaywrightError

_FOLDER = Path(__file__).parent / "js"
# Unique to this process, so that an attached Chrome never answers with an older version's library.
_ENTRY = f"_{secrets.token_hex(6)}"
# One JSON string crosses the wire several times faster than Playwright's own encoding of the same value.
_CALL = f"""async ([name, args]) =>
    window.{_ENTRY} && JSON.stringify([await window.{_ENTRY}()[name](...JSON.parse(args))])"""
_COMMAND_PATIENCE_S = 2
_MOST_HANDLES = 50
_shortcuts: dict[Page, CDPSession] = {}
_handles: dict[Page, deque[JSHandle]] = {}


@cache
def library() -> str:
    """The script that every document gets. Only the hooks run at once; the rest waits for the first call."""
    sources = {path.stem: path.read_text(encoding="utf-8") for path in sorted(_FOLDER.glob("*.js"))}
    hooks, shared = sources.pop("hooks") + sources.pop("holding"), sources.pop("dom") + sources.pop("words")
    rest = "\n".join(sources.values())
    return f"""(() => {{
        "use strict";
        if (window.{_ENTRY}) return;
        {hooks}
        const load = () => {{ const api = {{}}; {shared}\n{rest}\nreturn api }};
        let loaded;
        Object.defineProperty(window, "{_ENTRY}", {{ value: () => (loaded ??= load()) }});
    }})()"""


def at_start(name: str, *args: object) -> str:
    """A script that runs `api[name](...args)` in a document, whether or not that has the library yet."""
    return f"{library()}; window.{_ENTRY}().{name}(...{json.dumps(args)})"


@cache
def function_in(name: str) -> str:
    """A file under this package that holds one function, as an expression."""
    return f"({(_FOLDER.parent / name).read_text(encoding='utf-8').strip().removesuffix(';')})"


async def call(frame: Frame, name: str, *args: object) -> Any:
    """Run `api[name](...args)` in a frame and return its result."""
    request = [name, json.dumps(args)]
    reply = await frame.evaluate(_CALL, request)
    if reply is None:  # The page was open before the assistant came.
        await frame.evaluate(library())
        reply = await frame.evaluate(_CALL, request)
    return json.loads(reply)[0]


async def open_shortcut(page: Page) -> str:
    """Let `call_first` skip Playwright's helper script, where the engine allows it. Returns Chrome's id for the tab."""
    target = ""
    with suppress(PlaywrightError):
        _shortcuts[page] = session = await page.context.new_cdp_session(page)
        target = (await session.send("Target.getTargetInfo"))["targetInfo"]["targetId"]
    if page.is_closed():
        let_go(page)
    return target


def let_go(page: Page) -> None:
    """Drop what is kept here for a page that has gone."""
    _shortcuts.pop(page, None)
    _handles.pop(page, None)


async def command(page: Page, method: str) -> None:
    """Tell Chrome something about a page that may be past answering. Other engines are not told."""
    if session := _shortcuts.get(page):
        with suppress(PlaywrightError, TimeoutError):
            async with asyncio.timeout(_COMMAND_PATIENCE_S):
                await session.send(method)


async def call_first(page: Page, name: str) -> Any:
    """`call` in the main frame. Setting up Playwright's helper in a new document takes as long as reading a page."""
    if session := _shortcuts.get(page):
        expression = f"window.{_ENTRY} && JSON.stringify(window.{_ENTRY}().{name}())"
        reply = await session.send("Runtime.evaluate", {"expression": expression})
        if reply["result"]["type"] == "string" and "exceptionDetails" not in reply:
            return json.loads(reply["result"]["value"])
    return await call(page.main_frame, name)


async def handle_of(frame: Frame, element_id: str, *, surface: bool) -> ElementHandle | None:
    """Good for the step at hand. A handle keeps its element alive in a page that never reloads, so old ones go."""
    handle = await frame.evaluate_handle(f"args => window.{_ENTRY}?.().element(...args)", [element_id, surface])
    held = _handles.setdefault(frame.page, deque())
    held.append(handle)
    if len(held) > _MOST_HANDLES:
        with suppress(PlaywrightError):
            await held.popleft().dispose()
    return handle.as_element()


async def id_of(handle: ElementHandle) -> str:
    return str(await handle.evaluate(f"element => window.{_ENTRY}?.().id(element)"))


async def id_of_frame(frame: Frame) -> str:
    """The id of the element that holds a frame."""
    handle = await frame.frame_element()
    element_id = await id_of(handle)
    await handle.dispose()
    return element_id
