"""Starting, attaching to, losing and signing in to the browser."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
from contextlib import asynccontextmanager

import httpx
import pytest
from platformdirs import user_config_path
from playwright.async_api import async_playwright

from assistant import Assistant
from assistant.browser.executable import find_browser
from assistant.browser.wire import Wire
from assistant.settings import Settings
from tests.support.web import EMAIL, User, eventually

FORM = "<title>Form</title><form method=post action=/send>{fields}<button>Send</button></form>"
SIGN_IN = "<script>document.cookie = 'visit=1'; document.cookie = 'kept=2; max-age=999'</script>"
SIGN_IN += "<script>fetch('/signed-in?driven=' + navigator.webdriver)</script>"
COOKIES = "<body><script>document.write(document.cookie)</script>"


def opened(**options):
    return Assistant.open(model="none", **{"headless": True, **options})


@asynccontextmanager
async def running_chrome(folder, address):
    """A Chrome that the user started, and its debugging port."""
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--remote-debugging-port=0"]
    command = [find_browser(Settings()), *flags, f"--user-data-dir={folder}", address]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as chrome:
        try:
            announced = folder / "DevToolsActivePort"
            await eventually(lambda: announced.exists() and announced.read_text())
            yield announced.read_text().split()[0]
        finally:
            chrome.terminate()


@pytest.fixture
def screen(monkeypatch):
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        monkeypatch.setenv("DISPLAY", f":{xvfb.stdout.readline().strip()}")
        yield
        xvfb.terminate()


@pytest.mark.slow
async def test_an_attached_chrome_is_guarded_and_left_running_without_unsent_values(site, tmp_path, monkeypatch):
    form = site.page(FORM + "<script>oninput = e => window.copy ||= e.target.value; fetch('/loaded')</script>")
    async with running_chrome(tmp_path / "chrome", form) as port:
        await eventually(lambda: site.received("/loaded"))
        monkeypatch.setenv("ASSISTANT_ATTACH", port)
        async with opened() as me:
            assert "Email" in (await me.run("Read the fields")).answer
            assert "Say “reload” first" in (await me.run(f"Type {EMAIL} into Email")).answer
            assert (await me.run(f"Reload, type {EMAIL} into Email and click Send")).status == "declined"
            assert await me.page.evaluate("window.copy") == EMAIL
        async with async_playwright() as playwright:
            [page] = (await playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")).contexts[0].pages
            assert (page.url, await page.input_value("[name=email]")) == (form, "")
            assert await page.evaluate("window.copy") is None
        assert httpx.get(f"http://127.0.0.1:{port}/json/version", trust_env=False).is_success
    assert not site.received()


async def test_attaching_where_no_chrome_answers_says_how_to_start_one(site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_ATTACH", site.url)
    async with opened() as me:
        assert "--remote-debugging-port" in (await me.run("Read the page")).answer


async def test_a_chosen_browser_folder_is_used_by_one_assistant_at_a_time(site, tmp_path, monkeypatch):
    monkeypatch.setenv("ASSISTANT_BROWSER_FOLDER", str(tmp_path / "chosen"))
    async with opened() as me, opened(profile="second") as second:
        await me.run(f"Open {site.url}")
        assert (tmp_path / "chosen/Default").is_dir()
        assert not me.profile.browser.exists()
        assert "is in use" in (await second.run(f"Open {site.url}")).answer


async def test_chromes_default_folder_is_refused_with_a_way_forward(site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_BROWSER_FOLDER", str(user_config_path() / "google-chrome" / "Default"))
    async with opened() as me:
        assert "assistant login" in (await me.run(f"Open {site.url}")).answer


@pytest.mark.slow
async def test_a_closed_browser_reopens_with_its_logins_and_its_gate_but_not_its_tabs(site):
    async with opened() as me:
        await me.run(f"Open {site.page(SIGN_IN, '/sign-in')}")
        await me.page.context.close()
        assert "No page is open" in (await me.run("Read the page")).answer
        assert "visit=1; kept=2" in (await me.run("Read the page", url=site.page(COOKIES))).answer
        assert (await me.run(f"Type {EMAIL} into Email and click Send", url=site.page(FORM))).status == "declined"
        assert len(me.page.context.pages) == len(site.received("/sign-in")) == 1


@pytest.mark.slow
async def test_a_login_by_hand_is_not_automated_and_is_there_for_later_tasks(site, screen, real_keyring):
    command = ("-m", "assistant", "login", site.page(SIGN_IN))
    login = await asyncio.create_subprocess_exec(sys.executable, *command, stdout=subprocess.PIPE)
    assert b"Sign in" in await login.stdout.readline()
    await eventually(lambda: site.received("/signed-in"))
    assert "driven=false" in site.received("/signed-in")[0].text
    os.kill(login.pid, signal.SIGINT)
    assert await login.wait() == 0
    async with opened(headless=False) as me:
        assert "visit=1; kept=2" in (await me.run("Read the page", url=site.page(COOKIES))).answer
        assert "Headless" not in await me.page.evaluate("navigator.userAgent")


@pytest.mark.slow
@pytest.mark.parametrize("is_signed", [False, True], ids=["as on Linux", "as on Windows"])
async def test_a_login_survives_closing_the_very_first_window(site, screen, monkeypatch, is_signed):
    monkeypatch.setattr("assistant.browser.session_cookies._IS_SIGNED", is_signed)
    async with opened(headless=False) as me:
        await me.run(f"Open {site.page(SIGN_IN)}")
        async with me.page.context.expect_event("close"):
            await me.page.close()
        assert "visit=1; kept=2" in (await me.run("Read the page", url=site.page(COOKIES))).answer


async def test_the_gate_of_other_engines_stops_forms_and_background_requests(site, monkeypatch):
    lay = Wire.lay
    monkeypatch.setattr(Wire, "lay", lambda wire, context, chromium: lay(wire, context, chromium=False))
    page = site.page(FORM + "<script>oninput = e => fetch('{other}/track?v=' + e.target.value)</script>")
    user = User()
    async with opened(approve=user.approve) as me:
        assert (await me.run(f"Type {EMAIL} into Email and click Send", url=page)).status == "declined"
        assert not site.received()
        user.decision = True
        assert (await me.run("Click Send")).status == "done"
    assert [EMAIL in arrival.text for arrival in site.received()] == [True]
    assert not site.received("/track")
