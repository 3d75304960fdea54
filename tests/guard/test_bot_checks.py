"""A page that keeps robots out is neither a result nor a failure: the user gets the window."""

import pytest

from assistant.browser.browser import Browser
from tests.support.inside import parts_in

CHECK = """<title>Just a moment...</title><p>Verify you are human.</p>
    <button onclick="fetch('/proof', {method: 'POST'}).then(() => location = '/shop')">Verify</button>"""


@pytest.fixture(autouse=True)
def shop(site, monkeypatch):
    monkeypatch.setattr("assistant.guard.bot_checks._SELF_PASSING_LOOKS", 1)
    site.page("<title>Shop</title><h1>Kettles</h1>", "/shop")


async def test_the_user_passes_a_check_behind_a_link_and_the_task_goes_on(me, user, site, monkeypatch):
    async def pass_it(question):
        await me.page.click("button")
        await me.page.wait_for_url("**/shop")
        return {"Then": "Go on"}

    monkeypatch.setattr(Browser, "has_window", True)
    door = site.page(f"<a href={site.page(CHECK, status=403)}>Enter</a>")
    assert (await me.run("Click Enter", door)).status == "needs_input"
    user.answers = pass_it
    result = await me.run("Click Enter, then read the page", door)
    assert (result.status, "Kettles" in result.answer, user.reviews) == ("done", True, []), result.answer


async def test_a_check_that_passes_by_itself_needs_nobody_and_a_plain_refusal_is_a_failure(me, user, site, monkeypatch):
    monkeypatch.setattr("assistant.guard.bot_checks._SELF_PASSING_LOOKS", 40)
    passing = site.page(CHECK + "<script>setTimeout(() => location = '/shop', 2500)</script>", status=403)
    result = await me.run(f"Open {passing}")
    assert (result.status, me.address, user.questions) == ("done", f"{site.url}/shop", [])
    assert (await me.run(f"Open {site.page('<h1>Forbidden</h1>', status=403)}")).status == "failed"


@pytest.mark.parametrize(
    "reply",
    [
        {"html": "<p>Please complete the following challenge. Select all squares with a goose.</p>", "status": 202},
        {"html": "", "status": 302, "headers": {"Location": "/oops"}},
    ],
    ids=["with a challenge", "without a word"],
)
async def test_a_search_that_was_blocked_is_not_done(me, site, monkeypatch, reply):
    site.page("<p>Unexpected error.</p>", "/oops")
    engine = site.page(**reply) + "?q={query}"
    monkeypatch.setitem(parts_in(me).settings.__dict__, "search_engine", engine)
    result = await me.run("Search the web for tide tables")
    assert (result.status, "--window" in result.answer) == ("needs_input", True), result.answer
