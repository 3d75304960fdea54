"""What the browser's folder holds: the logins, under the system's key, and nothing that was typed."""

import asyncio
import hashlib
import json
import os
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from playwright.async_api import async_playwright

from assistant import Assistant
from assistant.browser.executable import find_browser
from assistant.browser.preferences import preference, set_preferences
from assistant.events import Notice
from assistant.secrets import Secret, Secrets
from assistant.settings import Settings
from tests.faults.running import all_end, offspring, running, said_by, until

pytestmark = pytest.mark.slow

PASSWORD, NUMBER, TOWN, TOKEN = "Marker-5d1e77c0", "4000056655665556", "Markerbury", "token-90b1f3aa"
KEEP = {"Cache-Control": "max-age=999"}
ICON = "<link rel=icon href=/icon.svg>"
SIGNED_IN = f"<script>document.cookie = 'visit={TOKEN}'; document.cookie = 'kept={TOKEN}; max-age=999'</script>"
BOTH = f"visit={TOKEN}; kept={TOKEN}"
LOG_IN = """<form method=post action=/welcome><label>User name <input name=user></label>
    <label>Password <input name=password type=password></label>
    <label><input type=checkbox checked> Show password</label><button>Log in</button></form>
    <script>oninput = ({target}) => { sessionStorage[target.name] = target.value }
    onsubmit = ({target}) => { target.password.type = 'text' }</script>"""
PAY = """<p>Total: $12.00</p><form method=post action=/paid><label>Card number <input name=number></label>
    <label>Expiry <input name=expiry placeholder=MM/YY></label><label>CVC <input name=cvc></label>
    <button>Pay now</button></form><script>oninput = ({target}) => { sessionStorage[target.name] = target.value }</script>"""
SEARCH = f"{ICON}<form action=/found><label>Town <input name=town></label><button>Search</button></form>"
ERRANDS = """if True:
    import asyncio, sys
    from assistant import Assistant

    async def yes(review):
        return True

    async def main():
        async with Assistant.open(model="none", headless=True, approve=yes) as me:
            for request in sys.argv[1:]:
                print((await me.run(request)).status, flush=True)
            await asyncio.sleep(600)

    asyncio.run(main())
"""


@pytest.fixture
def search(site):
    site.page('<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>', "/icon.svg")
    site.page(f"{ICON}<title>{TOWN}</title><h1>Hotels in {TOWN}</h1>", "/found", headers=KEEP)
    return site.page(SEARCH)


def opened():
    return Assistant.open(model="none", headless=True)


def bytes_of(path):
    try:
        return path.read_bytes()
    except FileNotFoundError:  # A running Chrome's temporary file.
        return b""


def holding(folder, *markers):
    """The names of the files, or of the folders in Chrome's `Default`, that hold any of these."""
    spellings = [marker.encode(encoding) for marker in markers for encoding in ("utf-8", "utf-16-le", "utf-16-be")]
    listed = (Path(place, name) for place, _, names in os.walk(folder) for name in names)
    files = (path for path in listed if path.is_file())
    found = (path for path in files if any(spelling in bytes_of(path) for spelling in spellings))
    return {path.parts[path.parts.index("Default") + 1] if "Default" in path.parts else path.name for path in found}


def readable_with_the_public_key(folder):
    """The names of the cookies whose value anyone can read."""
    key = hashlib.pbkdf2_hmac("sha1", b"peanuts", b"saltysalt", 1, 16)
    with closing(sqlite3.connect(folder / "Default" / "Cookies")) as database:
        rows = database.execute("SELECT name, value, encrypted_value FROM cookies").fetchall()
    assert rows
    cipher = Cipher(algorithms.AES(key), modes.CBC(b" " * 16))
    return {name for name, plain, sealed in rows if plain or TOKEN.encode() in cipher.decryptor().update(sealed[3:])}


async def cookies_seen(me, site):
    await me.run(f"Open {site.page('<h1>Shop</h1>')}")
    return "; ".join(sorted((await me.page.evaluate("document.cookie")).split("; "), reverse=True))


async def browse_with_playwrights_defaults(folder, site, search):
    """As the releases up to 0.1 did."""
    (folder / "Default").mkdir(parents=True)
    set_preferences(folder, {"session.restore_on_startup": 1, "safebrowsing.enabled": False})
    async with async_playwright() as playwright:
        context = await playwright.chromium.launch_persistent_context(
            folder,
            executable_path=find_browser(Settings()),
            args=["--restore-last-session", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        [page] = context.pages
        await page.goto(site.page(f"{SIGNED_IN}<script>localStorage.login = 'yes'</script>"))
        await page.goto(search)
        await page.get_by_label("Town").press_sequentially(TOWN)
        async with page.expect_navigation():
            await page.click("button")
        await context.close()


@pytest.mark.usefixtures("real_keyring")
def test_after_paying_logging_in_and_being_killed_no_file_holds_what_was_typed(
    site, search, profile, home, tmp_path_factory
):
    scratch = tmp_path_factory.mktemp("t")  # Chrome makes a socket here, whose path must be short.
    secrets = Secrets(profile)
    assert secrets.save(Secret("Shop", "login", "127.0.0.1", {"username": "ada-l", "password": PASSWORD}))
    assert secrets.save(Secret("Visa", "card", None, {"number": NUMBER, "expiry": "03/29", "cvc": "737"}))
    site.page(f"<h1>Welcome</h1>{SIGNED_IN}<script>localStorage.login = '{TOKEN}'</script>", "/welcome")
    site.page(f"<h1>Thank you</h1><p>Charged to {NUMBER}</p>", "/paid", headers=KEEP)
    requests = [
        f"Log in to {site.page(LOG_IN)}",
        f"Go to {site.page(PAY)}, fill in this form and submit it",
        f"Go to {search}, type {TOWN} into Town and click Search",
    ]
    with running("env", f"TMPDIR={scratch}", sys.executable, "-c", ERRANDS, *requests) as assistant:
        assert [assistant.stdout.readline().strip() for _ in requests] == ["done"] * 3
        time.sleep(11)  # Chrome writes its sessions after 2.5 seconds, and its history after 10.
        until(lambda: holding(profile.browser, TOKEN))  # It is writing, and what it may keep is found.
        processes = [psutil.Process(assistant.pid), *offspring(assistant)]
        for process in reversed(processes):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        all_end(processes)
    assert PASSWORD in site.received("/welcome")[0].text
    assert NUMBER in site.received("/paid")[0].text
    assert holding(home, PASSWORD, NUMBER) | holding(scratch, PASSWORD, NUMBER) == set()
    assert holding(profile.browser, TOWN, "ada-l") == set()
    assert preference(profile.browser, "credentials_enable_service") is False


@pytest.mark.usefixtures("real_keyring")
async def test_an_older_folder_keeps_its_logins_under_the_systems_key_and_loses_what_is_forgotten(
    site, search, profile, monkeypatch
):
    await browse_with_playwrights_defaults(profile.browser, site, search)
    assert holding(profile.browser, TOWN) >= {"Cache", "History", "Sessions", "Web Data"}
    assert readable_with_the_public_key(profile.browser) == {"visit", "kept"}

    async with opened() as me:
        await me.memory.forget((await me.memory.remember(f"I live in {TOWN}")).id)
        assert await cookies_seen(me, site) == BOTH
        assert await me.page.evaluate("localStorage.login") == "yes"
        await me.page.evaluate(f"document.cookie = 'new={TOKEN}; path=/elsewhere'")
    assert readable_with_the_public_key(profile.browser) == set()
    assert holding(profile.browser, TOKEN) == set()

    with monkeypatch.context() as without_keyring:
        without_keyring.setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=/nowhere")
        async with opened() as me:
            events = [event async for event in me.stream(f"Open {site.url}")]
            assert any(isinstance(event, Notice) and "keyring" in event.message for event in events)
            assert await cookies_seen(me, site) == ""
    async with opened() as me:
        assert await cookies_seen(me, site) == BOTH


async def test_a_chosen_folder_gets_its_own_records_back_and_none_of_the_assistants(
    site, search, tmp_path, monkeypatch
):
    await browse_with_playwrights_defaults(folder := tmp_path / "chosen", site, search)
    before = holding(folder, TOWN)
    monkeypatch.setenv("ASSISTANT_BROWSER_FOLDER", str(folder))
    async with opened() as me:
        assert await cookies_seen(me, site) == BOTH
        assert (await me.run("Type Otherton into Town and click Search", search)).status == "done"
    assert (holding(folder, TOWN), holding(folder, "Otherton")) == (before, set())
    assert preference(folder, "history.saving_disabled") is None


async def test_forgetting_from_the_command_line_reaches_the_browser(profile):
    (profile.browser / "Default").mkdir(parents=True)
    (profile.browser / "Default" / "History").write_text(TOWN)
    async with opened() as me:
        memory = await me.memory.remember(f"I live in {TOWN}")
    assert json.loads(await asyncio.to_thread(said_by, "memory", "forget", memory.id, "--yes", "--json"))
    assert holding(profile.folder, TOWN) == set()
