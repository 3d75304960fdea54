"""Chrome's protections stay on, whatever Playwright would do."""

import sys

import pytest
from playwright.async_api import Error as PlaywrightError
from playwright.async_api import async_playwright

from assistant.browser.chrome import Chrome
from assistant.browser.cookie_key import PUBLIC_KEY
from assistant.browser.flags import HEADLESS
from assistant.browser.preferences import SAFE_BROWSING, preference, quieten, set_preferences
from tests.support.sealed import SITE, run_sealed
from tests.support.web import eventually

LEFT_OUT = {
    "--disable-ipc-flooding-protection",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--enable-unsafe-swiftshader",
    "--no-sandbox",
    "--unsafely-disable-devtools-self-xss-warnings",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "SkipListAccountsWithoutGaiaCookies",
    "SuppressFullscreenFromUnfocusedView",
    "TcpPortRandomizationWin",
    "ThirdPartyStoragePartitioning",
}
UPGRADED = f"""if True:
    import asyncio
    from assistant import Assistant

    async def secure(reader, writer):
        print("HTTPS was tried", flush=True)
        writer.close()

    async def plain(reader, writer):
        if await reader.read(9999):
            writer.write(b"HTTP/1.0 200 OK\\r\\nContent-Type: text/html\\r\\n\\r\\n<title>Plain shop</title>")
        writer.close()

    async def main():
        await asyncio.start_server(secure, "127.0.0.1", 443)
        await asyncio.start_server(plain, "127.0.0.1", 80)
        async with Assistant.open(model="none", headless=True) as me:
            print((await me.run("Go to http://{SITE}/")).answer)

    asyncio.run(main())
"""


def switches(arguments):
    """Each flag's name, and each feature that one of them lists."""
    found = set()
    for name, _, value in (argument.partition("=") for argument in arguments):
        found |= set(value.split(",")) if name.endswith("able-features") else {name}
    return found


async def test_every_flag_of_playwrights_is_either_taken_over_or_left_out_on_purpose(tmp_path):
    recorder = tmp_path / "recorder"
    recorder.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > {tmp_path}/arguments\n')
    recorder.chmod(0o700)
    async with async_playwright() as playwright:
        with pytest.raises(PlaywrightError):
            await playwright.chromium.launch_persistent_context(tmp_path, executable_path=recorder)
    theirs = switches((tmp_path / "arguments").read_text().splitlines())
    ours = switches([*Chrome(recorder, tmp_path, PUBLIC_KEY).arguments(driven=True), *HEADLESS, "about:blank"])
    assert theirs - (ours - {"--no-sandbox"}) == LEFT_OUT


def test_safe_browsing_is_off_until_the_user_turns_it_on_and_may_then_fetch_its_lists(tmp_path):
    chrome = Chrome(tmp_path / "chrome", tmp_path, PUBLIC_KEY)
    stopping = {"--disable-background-networking", "--disable-component-update", "--component-updater"}
    quieten(tmp_path)
    assert preference(tmp_path, SAFE_BROWSING) is False
    assert stopping <= switches(chrome.arguments(driven=True))
    set_preferences(tmp_path, {SAFE_BROWSING: True, "net.network_prediction_options": 0})
    quieten(tmp_path)
    assert (preference(tmp_path, SAFE_BROWSING), preference(tmp_path, "net.network_prediction_options")) == (True, 2)
    assert not stopping & switches(chrome.arguments(driven=True))


async def test_a_framed_site_does_not_see_its_own_storage_and_a_page_cannot_open_windows_at_will(me, site):
    site.page("<script>localStorage.who = 'ada'</script>", "/own")
    site.page("<script>fetch('/framed-sees?' + localStorage.who)</script>", "/framed")
    await me.run(f"Open {site.other}/own")
    opener = "<script>fetch('/opened?' + [open('/ad'), open('/ad'), open('/ad')].every(Boolean))</script>"
    await me.run(f"Open {site.page('<iframe src={other}/framed></iframe>' + opener)}")
    await eventually(lambda: site.received("/framed-sees") and site.received("/opened"))
    assert site.received("/framed-sees")[0].text.strip() == "/framed-sees?undefined"
    assert site.received("/opened")[0].text.strip() == "/opened?false"


@pytest.mark.slow
def test_https_is_tried_first_and_a_site_without_it_still_opens(tmp_path):
    ended = run_sealed([sys.executable, "-c", UPGRADED], tmp_path)
    assert "HTTPS was tried" in ended.output
    assert "Plain shop" in ended.output
