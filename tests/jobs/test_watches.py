"""A watch from its request to its one report, on a clock that the test sets."""

from datetime import UTC, datetime, timedelta

from assistant import Assistant
from assistant.jobs.runner import Runner
from tests.jobs.conftest import METER
from tests.support.inside import parts_in
from tests.support.web import EMAIL

LOGIN = "<h1>Log in</h1><form><input name=user><input type=password><button>Log in</button></form>"
LOGGED_IN = "<nav><a href=/out>Log out</a></nav>"


def kettle(price, more=""):
    return f"<title>Shop</title>{more}<h1>Kettle &lt;img src=x&gt; &amp; lid</h1><p class=price>{price}</p>"


async def next_look(away):
    return [(report.state, report.text) for report in await away.at(away.jobs.all()[0].due)]


async def test_news_arrives_once_over_dbus_as_plain_text_and_no_browser_waits_for_it(site, home, desktop):
    async with Assistant.open(home, headless=True, model="none") as me:
        result = await me.run("Tell me when this is under £40, every minute", site.page(kettle("£55"), "/kettle"))
        assert "every 5 minutes, which is the most often" in result.answer
        assert await parts_in(me).browser.is_running()
        await parts_in(me).browser.close()
        site.page(kettle("£35"), "/kettle")
        now, loads = datetime.now(UTC), len(site.received("/kettle"))
        runner = Runner(me, lambda: now)
        now += timedelta(minutes=4)
        assert (await runner.run_due(), len(site.received("/kettle"))) == ([], loads)
        now += timedelta(minutes=2)
        [report] = await runner.run_due()
        assert not await parts_in(me).browser.is_running()
        now += timedelta(days=1)
        assert await runner.run_due() == []
    assert report.text.startswith("Before: “Kettle <img src=x> & lid: £55”\nNow: “Kettle <img src=x> & lid: £35”")
    assert desktop == [
        "Assistant: Watch 1\nBefore: “Kettle ‹img src=x› ＆ lid: £55”\nNow: “Kettle ‹img src=x› ＆ lid: £35”"
    ]


async def test_each_trouble_is_reported_as_itself_and_then_the_news_leads_to_a_routine(me, away, site, desktop):
    me.profile.routines.mkdir(exist_ok=True)
    (me.profile.routines / "buy.toml").write_text(
        f"""format = 1\nrequest = "Buy it"\nstart = "{site.page(METER)}"
        steps = [{{do = "click", target = {{role = "button", name = "Send"}}}}]"""
    )
    url = site.page(kettle("£55", LOGGED_IN), "/kettle")
    assert "no routine called" in (await me.run("Tell me when this is under £40, then run routine by", url)).answer
    job = await away.schedule("Tell me when this is under £40, then run routine buy")

    await me.page.context.set_offline(True)
    try:
        [(state, text)] = await next_look(away)
        assert (state, "not connected to a network" in text) == ("failed", True)
        assert await next_look(away) == []
    finally:
        await me.page.context.set_offline(False)
    for page, status, said in [
        (LOGIN, 200, "log in again"),
        ("Busy", 503, "503"),
        ("<h1>Our new shop</h1><p class=price>£1</p>", 200, "changed shape"),
        (kettle("£50", LOGGED_IN), 200, "I can read the page again"),
    ]:
        site.page(page, "/kettle", status=status)
        [(_, text)] = await next_look(away)
        assert said in text

    site.page(kettle("£35", LOGGED_IN), "/kettle")
    assert [state for state, _ in await next_look(away)] == ["news", "waiting"]
    assert (away.jobs.all(), site.received(), me.address) == ([], [], url)
    assert desktop[0] == f"Assistant: Watch {job.id} cannot tell: there is no network."
    assert desktop[-2:] == [
        f"Assistant: Watch {job.id} has news. The chat has it.",
        "Assistant: An errand is waiting for you in the chat.",
    ]


async def test_a_notification_holds_no_fact_about_the_user_even_from_a_public_page(me, away, site, desktop):
    job = await away.schedule("Watch this page", site.page("<h1>Draw</h1><p>No winner yet", "/draw"))
    site.page(f"<h1>Draw</h1><p>Won by {EMAIL}", "/draw")
    [(_, text)] = await next_look(away)
    assert EMAIL in text
    assert desktop == [f"Assistant: Watch {job.id} has news. The chat has it."]


async def test_what_was_forgotten_leaves_the_watch_and_is_no_change(me, away, site):
    memory = await me.memory.remember("My landlord is Odile Brassens")
    job = await away.schedule("Watch this page", site.page("<h1>Flat</h1><p>Ask Odile Brassens for the key"))
    assert "Brassens" in str(job.seen)
    await me.memory.forget(memory.id)
    assert "Brassens" not in str(away.jobs.get(job.id))
    assert await next_look(away) == []
    assert "Stopped watching" in (await me.run("Stop watching this page")).answer


async def test_a_watch_is_not_made_twice_though_its_price_has_moved(me, away, site):
    job = await away.schedule("Tell me when this is under £40", site.page(kettle("£55"), "/kettle"))
    site.page(kettle("£50"), "/kettle")
    result = await me.run("Reload, then tell me when this is under £40")
    assert (away.jobs.all(), "already" in result.answer) == ([job], True), result.answer


async def test_a_page_that_its_address_does_not_lead_back_to_is_refused(me, away, site):
    await me.run(f"Go to {site.page('<h1>Search</h1>')}")
    await me.page.set_content("<h1>Results</h1><p>No slots")
    result = await me.run("Tell me when a slot appears")
    assert (result.status, "does not lead back" in result.answer, away.jobs.all()) == ("failed", True, [])
