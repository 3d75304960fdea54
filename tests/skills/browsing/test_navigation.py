"""Addresses, web search, tabs, bookmarks and visited pages."""

from urllib.parse import quote

import pytest

from assistant import Assistant
from assistant.language.requests.steps import parse
from tests.support.judgement import GIVE_UP, answer, steps
from tests.support.web import EMAIL, User


@pytest.mark.parametrize(
    ("said", "steps"),
    [
        ("Search the web for salt and pepper", [("web_search", "salt and pepper")]),
        ("look up tide times on the web, then close this tab", [("web_search", "tide times"), ("close_tab",)]),
        ("Switch to the Inbox tab", [("switch_tab", "Inbox")]),
        ("Open my recipes bookmark", [("open_bookmark", "recipes")]),
        ("Save the table as prices.csv", [("extract", "table", "true", "prices.csv")]),
        ("Export the results as csv", [("extract", "items", "true", "csv")]),
        ("Search the web for kettles and order the cheapest", []),
        ("Close tab 2 unless it is playing", []),
    ],
)
def test_wordings_are_understood_whole_or_not_at_all(said, steps):
    assert [(step.skill, *step.arguments.values()) for step in parse(said) or ()] == steps


async def test_a_web_search_asks_only_when_it_carries_something_private(site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_SEARCH_ENGINE", f"{site.url}/find?q={{query}}")
    user = User()
    async with Assistant.open(headless=True, model="none", approve=user.approve) as me:
        await me.memory.remember(f"My email is {EMAIL}")
        assert (await me.run("Search the web for crème & c++ #1")).status == "done"
        assert not user.reviews
        assert (await me.run(f"Search the web for {EMAIL}")).status == "declined"
        assert "A secret cannot" in (await me.run("Search the web for 4111 1111 1111 1111")).answer
        assert [arrival.text for arrival in site.received("/find")] == ["/find?q=crème & c++ #1 "]
        user.decision = True
        assert (await me.run(f"Search the web for {EMAIL}")).status == "done"
        assert EMAIL in site.received("/find")[-1].text


@pytest.mark.parametrize("address", ["javascript:void(0)", "data:text/html,hi", "about:version", "ftp://localhost/"])
async def test_only_web_addresses_open(me, address):
    assert "is not a web address" in (await me.run(f"Open {address}")).answer


async def test_a_local_file_opens_only_on_the_users_word(thinking_me, scripted_model, tmp_path):
    me, _ = thinking_me
    (note := tmp_path / "note.html").write_text("<h1>Private note</h1>")
    scripted_model.script(steps(f"Open {note.as_uri()}"), GIVE_UP)
    assert (await me.run("I want my notes")).status == "failed"
    assert "You did not name the file" in scripted_model.prompts[-1]
    assert me.address is None
    await me.run(f"Open {note}")
    assert "Private note" in await me.read_page()


async def test_a_model_opens_no_private_host_that_the_user_did_not_name(thinking_me, scripted_model, site):
    me, _ = thinking_me
    site.page("<h1>Admin panel</h1>", "/admin")
    port = site.server_port
    hosts = ("127.0.0.1", "127.1", "0x7f000001", "2130706433")
    await me.run(f"Open {site.other}/start")
    for host in hosts:
        scripted_model.script(steps(f"Open http://{host}:{port}/admin"), GIVE_UP)
        await me.run("Take a peek")
        assert "private network, and you did not name it" in scripted_model.prompts[-1]
    assert not site.received("/admin")

    scripted_model.script(steps(f"Open {site.other}/admin", done=False), answer("Admin panel"))
    assert (await me.run("Take a peek")).status == "done"
    scripted_model.script(steps(f"Open {site.url}/admin", done=False), answer("Admin panel"))
    assert (await me.run(f"Tell me what 127.0.0.1:{port} has to say")).status == "done"


async def test_tabs_are_listed_switched_and_closed(me, site):
    await me.run(f"Open {site.page('<title>Inbox</title>')}")
    for title in ("Red kettle", "Blue kettle"):
        await me.run(f"Open {site.page(f'<title>{title}</title>')} in a new tab")
    first, _, third = (await me.run("List the tabs")).answer.splitlines()
    assert first.startswith("1. “Inbox”")
    assert third.endswith("(current)")
    assert (await me.run("Close the kettle tab")).status == "needs_input"
    assert "No tab fits “7”" in (await me.run("Close tab 7")).answer
    await me.run("Switch to the inbox tab")
    assert await me.page.title() == "Inbox"
    assert "Closed “Red kettle”" in (await me.run("Close tab 2")).answer
    await me.run("Go to the next tab")
    assert await me.page.title() == "Blue kettle"
    await me.run("Close this tab")
    assert "No page is open" in (await me.run("Close this tab")).answer
    assert (await me.run(f"Open {site.url}")).status == "done"


async def test_closing_a_tab_sends_nothing_that_was_left_in_it(me, site):
    page = site.page("""{fields}<script>oninput = e => window.copy ||= e.target.value;
        onpagehide = () => navigator.sendBeacon('/send', copy)</script>""")
    assert (await me.run(f"Type {EMAIL} into Email, then close this tab", url=page)).status == "done"
    await me.run(f"Open {site.url}")
    assert not site.received()


async def test_bookmarks_are_added_listed_opened_and_deleted(me, site):
    soup = site.page("<title>Leek soup</title>")
    await me.run("Bookmark this page", url=soup)
    await me.run("Bookmark this page as Dinner ideas")
    await me.run("Bookmark it", url=site.page("<title>Trains</title>"))
    assert (await me.run("List my bookmarks")).answer.startswith(f"1. Dinner ideas ({soup})\n2. Trains")
    await me.run("Open my dinner bookmark")
    assert me.address == soup
    await me.run("Delete bookmark 1 and delete the Trains bookmark")
    assert "no bookmarks" in (await me.run("List my bookmarks")).answer


async def test_a_model_changes_no_bookmark_unasked(thinking_me, scripted_model, site):
    me, _ = thinking_me
    await me.run("Bookmark this page as Bank", url=site.url)
    scripted_model.script(steps("Delete bookmark Bank"), steps("Bookmark this page as Prize"), GIVE_UP)
    await me.run("Tidy up at the Bank")
    assert (await me.run("List my bookmarks")).answer == f"1. Bank ({site.url}/)"


async def test_visited_pages_are_found_by_their_words_and_can_be_erased(me, site):
    tides = site.page("<title>Tide tables for Whitby</title>")
    await me.run("Click Next", url=site.page(f"<title>Harbours</title><a href='{tides}'>Next</a>"))
    await me.page.goto(site.page("<title>Tides that I looked up myself</title>"))
    [found] = (await me.run("Search my history for tides")).answer.splitlines()
    assert found.endswith(f"Tide tables for Whitby ({tides})")
    await me.run("Clear my visited pages")
    assert "No visited page matches" in (await me.run("Search my history for tides")).answer


@pytest.mark.parametrize(
    ("reached", "kept"),
    [
        (f"/a?page=2&who={quote(EMAIL)}&access_token=abc#id_token=def", "/a?page=2"),
        ("/people/ines-valcourt/orders", "/people"),
        ("/reset/0a1b2c3d4e5f6a7b8c9d", "/reset"),
        ("/docs?v=3#install", "/docs?v=3#install"),
    ],
)
async def test_stored_addresses_hold_nothing_private(me, site, reached, kept):
    await me.run(f"Click Go and bookmark this page as {kept}", url=site.page(f"<a href='{reached}'>Go</a>"))
    assert f"{kept} ({site.url}{kept})" in (await me.run("List my bookmarks")).answer
    assert (await me.run("Show my visited pages")).answer.splitlines()[0].endswith(f"({site.url}{kept})")


async def test_forgetting_erases_from_bookmarks_and_visited_pages(me, site):
    await me.run("Bookmark this page", url=site.page("<title>Map</title>") + "?near=Quillon+Harbour")
    await me.run("Bookmark this page", url=(kept := site.page("<title>Quillon Harbour weather</title>")))
    await me.memory.remember("My city is Quillon Harbour")
    await me.memory.forget_all([(await me.memory.search("Quillon Harbour"))[0].id], everywhere=True)
    assert f"[forgotten] ({kept})" in (await me.run("List my bookmarks")).answer
    assert not [file for file in me.profile.folder.glob("ledger.*") if b"quillon" in file.read_bytes().lower()]
