"""Where a look around goes, and what it leaves alone."""

import pytest

from tests.planner.by_model.judgements import judging
from tests.planner.by_model.pages import form, listed, menu, poster, sent, table

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")


@pytest.mark.parametrize("name", ["Clone", "Unlink", "Suspend"])
async def test_a_link_that_does_a_deed_is_not_looked_in(me, site, name):
    await me.run(
        "Who judges the Canal Festival?", listed(site, "<nav><a href=/events/1/go>NAME</a></nav>".replace("NAME", name))
    )
    assert site.received("/events/1/go") == []


@pytest.mark.parametrize(("opener", "path"), [("Add to diary", "/meal/3"), ("Meals", "/log-meal/3")])
async def test_a_link_that_may_record_something_is_not_looked_in(me, site, opener, path):
    items = f"<div class=dropdown-menu role=menu hidden><a role=menuitem href={path}>Lunch</a></div>"
    menu = f"<div class=dropdown><button aria-haspopup=true aria-expanded=false>{opener}</button>{items}</div>"
    await me.run("Who cooked the lunch?", site.page(f"<title>Diary</title>{menu}"))
    assert site.received(path) == []


async def test_the_same_page_in_another_language_is_not_looked_in(me, site):
    page = site.page(
        "<title>Club</title><nav><a href=/sv/home>Swedish</a> <a href=/en/boats>Boats</a></nav>", "/en/home"
    )
    await me.run("Who repaired the oar?", page)
    assert (site.received("/sv"), len(site.received("/en/boats")) > 0) == ([], True)


async def test_a_profile_is_known_by_its_address(me, site):
    site.page(form("Ada", "Phone <input name=p value='555 0101'>"), "/my/profile")
    site.page("<title>Box</title><p>Small box", "/my/box")
    page = site.page(
        "<title>Farm</title><nav><a href=/my/box>Subscription</a> <a href=/my/profile>Membership</a></nav>"
    )
    result = await me.run("my phone number's changed, it's 555 0168 now", page)
    assert (sent(site), site.received("/my/box")) == (["/send p=555 0168"], []), result.answer


@pytest.mark.parametrize(("name", "path"), [("Compact mode", "/compact-mode"), ("Export as CSV", "/out")])
async def test_a_link_that_sets_a_mode_or_exports_is_not_looked_in(me, site, name, path):
    page = site.page(f"<title>Tracker</title><nav><a href={path}>{name}</a> <a href=/all>Everything</a></nav>")
    await me.run("Who's looking after the dark mode bug?", page)
    assert (site.received(path), len(site.received("/all")) > 0) == ([], True)


async def test_the_main_sections_come_before_a_run_of_pages_that_are_alike(me, site):
    topics = [
        f"{kind} {part}"
        for kind in ("Mail", "Mailbox", "Account")
        for part in ["limits", "rules", "filters", "sizes", "copies", "relays", "queues"]
    ]
    links = [(topic, f"/parameters/{number}") for number, topic in enumerate(topics)]
    bar = f"<nav><a href=/identities>Identities</a>{menu('Tuning', *links)}</nav>"
    for topic, address in links:
        site.page(f"<title>{topic}</title>{bar}<p>Nothing is set.", address)
    rows = (f"{name}|{poster('Delete', f'/send/{name}')}" for name in ("Theo", "Joy"))
    site.page(bar + table("Name|", *rows, title="Identities"), "/identities")
    result = await me.run("Delete the mail account of Theo", site.page(f"<title>Home</title>{bar}"))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send/Theo"]), result.answer
    assert len(site.received("/parameters")) < len(topics) / 3


async def test_a_record_with_only_some_of_the_words_is_left_for_the_one_with_all(me, model, site):
    model.decide = judging(["Wen", "Ada"], accepted="launch")
    steps = table(
        "Step|Owner", "<a href=/step/1>Home page</a>|Ada", "<a href=/step/2>Basket</a>|Ada", title="Website smoke"
    )
    site.page(steps, "/plan/1")
    site.page("<title>Website launch</title><h1>Website launch</h1><p>Tester: Wen", "/run/1")
    site.page(table("Run|Day", "<a href=/run/1>Website launch</a>|2 May", "<a href=/run/2>Fares</a>|3 May"), "/runs")
    plans = table("Plan|Type", "<a href=/plan/1>Website smoke</a>|Function", "<a href=/plan/2>Riding</a>|Load")
    result = await me.run(
        "Who is the tester of the website launch check?", site.page(f"<nav><a href=/runs>Runs</a></nav>{plans}")
    )
    assert ("Wen" in result.answer, site.received("/step")) == (True, []), result.answer
