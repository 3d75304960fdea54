import pytest

from assistant import Assistant

FRONT = '<title>Front</title><form role="search" action="/results"><input type="search" name="q"></form>'


@pytest.fixture
async def me(site, home, monkeypatch):
    """An assistant whose search engine is the test's site. Browsers take any name under localhost for this machine."""
    monkeypatch.setenv("ASSISTANT_SEARCH_ENGINE", f"{site.url}/engine?q={{query}}")
    site.page(FRONT, "/")
    site.page(
        f'<a href="{site.url}/advert">Tubely</a> <a href="{named(site, "tubely")}watch">Watch videos</a>', "/engine"
    )
    async with Assistant.open(home, headless=True, model="none") as assistant:
        yield assistant


def named(site, name):
    return f"http://{name}.localhost:{site.server_port}/"


async def test_a_new_site_is_searched_for_once_and_by_its_domain(me, site):
    assert (await me.run("Open Tubely")).status == "done"
    assert me.address == named(site, "tubely")
    assert (await me.run("Search Tubely for cats and dogs")).status == "done"
    assert [arrival.text.strip() for arrival in site.received("/results")] == ["/results?q=cats and dogs"]
    assert len(site.received("/engine")) == 1


async def test_memory_comes_before_a_bookmark_and_that_before_a_search(me, site):
    await me.run("Bookmark this page as Tubely", url=site.page("Kept", "/kept"))
    await me.run("Open Tubely", url=site.url)
    assert me.address == f"{site.url}/kept"
    await me.memory.remember(f"Tubely is at {site.url}/mine")
    await me.run("Go to Tubely")
    assert me.address == f"{site.url}/mine"
    assert not site.received("/engine")


async def test_a_name_that_leads_nowhere_keeps_the_page_and_a_control_comes_first(me, site):
    start = site.page('<a href="/settings">Settings</a>')
    for said in ("Open Nowhereville", "Go to checkout"):
        assert (await me.run(said, url=start)).status == "failed"
        assert (me.address, len(me.page.context.pages)) == (start, 1)
    await me.run("Open Settings")
    assert me.address == f"{site.url}/settings"
    assert len(site.received("/engine")) == 1


async def test_a_search_is_not_typed_whole_into_one_of_several_fields(me, site):
    boxes = "<input><p><label>Author <input></label><p><label>Year <input></label>"
    page = site.page(f"<p>Search for a book by its subject, author or year</p>{boxes}")
    assert (await me.run("Search this site for bees by Okafor from 1999", page)).status == "failed"
    assert await me.page.input_value("input") == ""
