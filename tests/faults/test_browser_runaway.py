"""Pages that hang, redirect for ever or open windows in a loop."""

import asyncio

import pytest

from assistant.browser import activity, lookout, pulse
from assistant.browser.preferences import set_preferences
from assistant.paths import Profile
from assistant.skills.browsing import navigation
from tests.faults.browsing import FORM, SEND, own_assistant, stalling, still_works
from tests.support.web import EMAIL, eventually

pytestmark = pytest.mark.slow
HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<h1>The beginning</h1>" + b" " * 2000
# Any other kind of request waits for the gate, and a page that hangs never hears its answer.
BEGUN = "{ const x = new XMLHttpRequest(); x.open('GET', '/begun', false); x.send() }"
LOOP, ALERTS = "for (;;);", "for (;;) alert('Again')"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(pulse, "_SCRIPT_PATIENCE_S", 3)


async def fails(me, request, url=None):
    result = await me.run(request, url)
    assert result.status == "failed", result.answer
    return result.answer


@pytest.mark.parametrize("first", [b"", HEAD], ids=["never answers", "never ends"])
async def test_a_stalling_server_is_given_up_and_the_tab_can_be_read(me, site, first, monkeypatch):
    await me.run(f"Open {site.page('<h1>Before</h1>')}")
    with stalling(first) as (address, asked), monkeypatch.context() as patch:
        patch.setattr(navigation, "LOAD_PATIENCE_MS", 3000)
        answer, _ = await asyncio.gather(fails(me, f"Open {address}"), asked())
        assert "did not answer in time" in answer
        assert ("The beginning" if first else "Before") in (await me.run("Read the page")).answer
    await still_works(me, site)


async def test_a_link_to_a_server_that_never_answers_fails_and_keeps_the_page(me, site, monkeypatch):
    with stalling() as (address, _):
        await me.run(f"Open {site.page(f'<a href={address}>Onward</a>')}")
        monkeypatch.setattr(activity, "_SEND_CEILING_S", 1)
        assert "has not answered" in await fails(me, "Click Onward")
        assert "Onward" in (await me.run("Read the page")).answer


async def test_a_submission_that_is_never_answered_is_sent_once_and_said_to_be(me, user, site, monkeypatch):
    user.decision = True
    site.page("Thank you", "/send", delay=100)
    await me.run(f"Open {site.page(FORM)}")
    with monkeypatch.context() as patch:
        patch.setattr(activity, "_SEND_CEILING_S", 2)
        answer = await fails(me, SEND)
    assert "has not answered POST /send" in answer
    assert "sent to 127.0.0.1" in answer.lower()
    await still_works(me, site)
    assert len(site.received()) == 1


async def test_an_endless_script_on_loading_is_stopped(me, site, impatient):
    assert "would not end" in await fails(me, f"Open {site.page(f'<script>{LOOP}</script>')}")
    await still_works(me, site)


@pytest.mark.parametrize("script", [ALERTS, f"onclick = () => {{ {ALERTS} }}"], ids=["on loading", "on a click"])
async def test_endless_alerts_end_with_their_tab(me, site, script):
    page = site.page(f"<button>More</button><script>{script}</script>")
    assert "kept showing dialogs" in await fails(me, "Click More", page)
    await still_works(me, site)


@pytest.mark.parametrize("handler", ["onclick", "oninput"])
async def test_an_endless_handler_is_stopped_and_the_form_keeps_its_values(me, site, impatient, handler):
    page = site.page(FORM + f"<button>More</button><script>{handler} = () => {{ {LOOP} }}</script>")
    assert "would not end" in await fails(me, f"Type {EMAIL} into Email and click More", page)
    assert await me.page.input_value("[name=email]") == EMAIL
    await still_works(me, site)


@pytest.mark.parametrize("place", ["page", "frame"])
async def test_a_page_that_cannot_be_brought_back_loses_its_tab(me, site, impatient, place):
    page = site.page("<button onclick='setInterval(() => { for (;;); }); for (;;);'>More</button>", "/inner")
    if place == "frame":
        page = site.page("<iframe src={other}/inner></iframe>")
    assert "does not respond, so its tab was closed" in await fails(me, "Click More", page)
    await still_works(me, site)


async def test_a_page_too_large_to_read_in_time_is_called_that_and_keeps_its_tab(me, site, monkeypatch):
    await me.run(f"Open {site.page('<h1>Index</h1>')}")
    page = me.page
    await page.evaluate("document.body.innerHTML = '<p><a href=/>More</a>'.repeat(40_000); document.body.offsetHeight")
    await page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
    with monkeypatch.context() as patch:
        patch.setattr(lookout, "_ROUND_S", 0.01)
        patch.setattr(pulse, "_SCRIPT_PATIENCE_S", 0.3)
        assert "too large for this machine to read in time" in await fails(me, "Read the page")
    assert not page.is_closed()
    assert "would not end" not in (await me.run(f"Open {site.page('<h1>Small</h1>')}")).answer


@pytest.mark.parametrize("timer", ["setTimeout", "setInterval"])
async def test_a_page_that_hangs_between_tasks_can_be_left(me, site, impatient, timer):
    await still_works(me, site)
    await me.page.evaluate(f"{timer}(() => {{ {BEGUN} for (;;); }})")
    await eventually(lambda: site.received("/begun"))
    await still_works(me, site)


@pytest.mark.parametrize("trap", ["event.preventDefault()", "for (;;);"])
async def test_a_page_cannot_keep_the_assistant_from_leaving(me, site, impatient, trap):
    page = site.page(FORM + f"<script>onbeforeunload = event => {{ {trap} }}</script>")
    for leaving in (f"Open {site.url}", "Close this tab"):
        await me.run(f"Open {page} in a new tab, click Email and type {EMAIL} into Email")
        result = await me.run(leaving)
        assert (result.status, me.address != page) == ("done", True), result.answer
    await still_works(me, site)


@pytest.mark.parametrize(
    "reply",
    [
        {"html": "", "status": 302, "headers": {"Location": "/loop"}},
        {"html": "<meta http-equiv=refresh content='0; /loop'>"},
        {"html": "<script>location = '/loop?' + Math.random()</script>"},
        {"html": "<script>onload = () => location.reload()</script>"},
    ],
    ids=["http", "meta", "script", "reload"],
)
async def test_endless_redirects_are_named_and_ended(me, site, reply):
    assert "redirects for ever" in await fails(me, f"Open {site.page(path='/loop', **reply)}")
    await still_works(me, site)


async def test_a_long_chain_of_redirects_is_followed_to_its_end(me, site):
    for hop in range(8):
        site.page(f"<meta http-equiv=refresh content='0; /hop{hop + 1}'>", f"/hop{hop}")
    site.page("<title>The end</title>", "/hop8")
    assert "The end" in (await me.run(f"Open {site.url}/hop0")).answer


@pytest.mark.parametrize(
    "script", ["setInterval(() => open('/ad'), 20)", "open('/ad'); open('/ad')", "for (;;) open()"]
)
async def test_a_flood_of_windows_that_the_user_lets_open_is_closed_and_other_tabs_are_kept(site, script):
    (folder := Profile.open().browser).mkdir()
    set_preferences(folder, {"profile.default_content_setting_values.popups": 1})
    site.page(f"<script>{script}</script>" if script.startswith("open") else "Buy", "/ad")
    async with own_assistant() as (me, _):
        await me.run(f"Open {site.page('<h1>Mine</h1>')}")
        mine, earlier = me.page, set(me.page.context.pages)
        await me.run(
            f"Open {site.page(f'<button>More</button><script>onclick = () => {{ {script} }}</script>')} in a new tab"
        )
        assert "kept opening windows" in await fails(me, "Click More, then wait up to 30 seconds for Never to appear")
        opened_by_hand = await mine.context.new_page()
        await eventually(lambda: set(mine.context.pages) <= {*earlier, opened_by_hand})
        assert not mine.is_closed()
        assert not opened_by_hand.is_closed()
        await still_works(me, site)


async def test_many_windows_that_a_person_opens_are_left_alone(me, site):
    await me.run(f"Open {site.page('<a href=/story target=_blank>Story</a>')}")
    page = me.page
    for _ in range(12):
        async with page.context.expect_page():
            await page.click("a", button="middle")
    assert "Story" in (await me.run("Read the page")).answer
    assert len(page.context.pages) == 13


@pytest.mark.parametrize(
    "script",
    [LOOP, ALERTS, "location = location + '1'", "setInterval(() => open('/ad'), 300)", "location = '/never'"],
)
async def test_stop_and_quit_work_while_a_page_runs_away(site, script, monkeypatch):
    monkeypatch.setattr("assistant.browser.tab._MOST_DIALOGS", 10**6)
    monkeypatch.setattr("assistant.browser.tab.MOST_HOPS", 10**6)
    site.page("", "/never", delay=100)
    page = site.page(FORM + f"<script>oninput = () => {{ {BEGUN} {script} }}</script>")
    async with own_assistant() as (me, _):
        task = asyncio.create_task(
            me.run(f"Type {EMAIL} into Email, then wait up to 30 seconds for Never to appear", page)
        )
        await eventually(lambda: site.received("/begun") or task.done())
        me.stop()
        assert (await task).status == "stopped"
    assert not [arrival for arrival in site.arrivals if EMAIL in arrival.text]
