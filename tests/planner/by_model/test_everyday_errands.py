"""Ordinary errands in a person's words, which the tagger reads and no rule has a verb for."""

import pytest

from tests.planner.by_model.pages import cart, form, sent, shop, table
from tests.support.scripted import Fields

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")


def with_buttons(title, *names):
    buttons = "".join(f"<form method=post action=/send/{name[0]}><button>{name}</button></form>" for name in names)
    return f"<title>{title}</title><h1>{title}</h1>{buttons}"


@pytest.mark.parametrize(
    ("request_", "meant", "others"),
    [
        ("Take the regatta page offline, but don't delete it", "Unpublish", ["Delete"]),
        ("I can't make the regatta after all, so take my name off", "Withdraw", ["Delete", "Print"]),
        ("The regatta thread keeps pinging me, make it stop", "Mute", ["Delete", "Pin"]),
        ("Put me down for the regatta", "Sign up", ["Print"]),
    ],
)
async def test_a_click_is_known_however_it_is_worded(me, site, request_, meant, others):
    result = await me.run(request_, site.page(with_buttons("Regatta", *others, meant)))
    assert (result.status, [one.path for one in site.received()]) == ("done", [f"/send/{meant[0]}"]), result.answer


async def test_a_click_may_be_a_box_of_the_records_form(me, site):
    page = form("Bo Holm", "Name <input name=n value='Bo Holm'>", "<input type=checkbox name=a checked> Active")
    result = await me.run("Bo Holm has left, so deactivate his account", site.page(page))
    assert sent(site) == ["/send n=Bo Holm"], result.answer


async def test_a_detail_in_a_sentence_of_its_own_goes_in_the_same_message(me, site):
    page = form("Compose", "To <input name=to>", "Subject <input name=s>", "Message <textarea name=m></textarea>")
    request = 'Send an email to bo@example.org. Subject: Split oar. Message: "It cracked at the collar."'
    result = await me.run(request, site.page(page.replace("Save", "Send")))
    assert sent(site) == ["/send to=bo@example.org&s=Split oar&m=It cracked at the collar."], result.answer


@pytest.mark.parametrize(
    ("request_", "goods"),
    [
        ("We each want a Cactus. Add two to my cart, I'll pay later.", "Cactus Cactus"),
        ("orchid into the basket pls", "Orchid"),
    ],
)
async def test_goods_and_their_count_may_stand_anywhere(me, site, request_, goods):
    result = await me.run(request_, site.page(shop()))
    assert (result.status, await cart(me)) == ("done", goods), result.answer


async def test_a_word_that_the_new_value_repeats_is_not_doubled(me, site):
    page = form("Mooring", "Text <textarea name=t>It costs 85 pounds a year.</textarea>")
    result = await me.run("Change 85 to 90 pounds on the mooring page", site.page(page))
    assert sent(site) == ["/send t=It costs 90 pounds a year."], result.answer


async def test_a_form_that_is_drawn_again_for_an_option_is_filled_to_its_end(me, site):
    redraws = "fetch('/').then(() => rest.innerHTML = rest.innerHTML)"
    page = f"""<title>New ticket</title><form method=post action=/send><label>Type <select name=k onchange="{redraws}">
    <option>Bug<option>Chore</select></label><p id=rest><label>Title <input name=t></label></p><button>Create</button>"""
    result = await me.run('Create a ticket called "Oil the winch" with type Chore', site.page(page))
    assert sent(site) == ["/send k=Chore&t=Oil the winch"], result.answer


async def test_a_title_may_be_a_box_for_long_text(me, site):
    page = form("New post", "Add title <textarea name=t></textarea>", "Body <textarea name=b></textarea>")
    result = await me.run('Create a post called "Tides" with the text "Low at six."', site.page(page))
    assert sent(site) == ["/send t=Tides&b=Low at six."], result.answer


async def test_a_project_is_not_made_where_an_issue_is_wanted(me, model, site):
    page = form("New Project", "Title <input name=t>").replace("Save", "Create Project")
    result = await me.run('Create an issue called "Oil the winch"', site.page(page))
    assert (result.status, sent(site)) == ("failed", [])


async def test_the_parts_of_a_page_are_not_counted_for_a_word_of_its_title(me, site):
    parts = "".join(f"<li><b>{name}</b> <button>Add</button>" for name in ("Subtasks", "Related", "Files"))
    page = f"<title>Boat racks</title><h1>Boat racks</h1><p>They hold eight boats.<ul>{parts}</ul>"
    result = await me.run("How many boats do they hold?", site.page(page))
    assert "eight" in result.answer and "counted" not in result.answer


async def test_a_record_whose_name_starts_with_a_verb_is_opened(me, model, site):
    site.page("<title>Book the survey</title><h1>Book the survey</h1><p>The report is kept in the safe.", "/task/7")
    rows = ["<a href=/task/7>Book the survey</a>|Ulf", "<a href=/task/8>Paint the hull</a>|Bo"]
    model.decide = lambda _, fields: Fields({"answer": "in the safe"}) if fields and "answer" in fields else None
    result = await me.run("Where does the survey task say the report is kept?", site.page(table("Task|Who", *rows)))
    assert "in the safe" in result.answer


async def test_the_users_own_detail_does_not_answer_for_somebody_on_the_site(me, site):
    await me.run("My email is ada@example.org")
    people = table("Name|Email", "Ulf Berg|ulf@example.org", "Bo Holm|bo@example.org")
    result = await me.run("what address did Ulf email me from?", site.page(people))
    assert "ulf@example.org" in result.answer and "ada@" not in result.answer


async def test_what_a_count_was_of_stays(me, site):
    page = form("Soup", "Text <textarea name=t>Sweat three leeks in butter.</textarea>")
    result = await me.run("the soup page says three leeks, should be four. fix it", site.page(page))
    assert sent(site) == ["/send t=Sweat four leeks in butter."], result.answer


async def test_a_value_that_is_an_option_does_not_replace_the_records_name(me, site):
    fields = "Name of the deal <input name=n value=Desks>", "Phase <select name=p><option>Open<option>Lost</select>"
    result = await me.run("Desks fell through, so set the deal to Lost", site.page(form("Desks deal", *fields)))
    assert sent(site) == ["/send n=Desks&p=Lost"], result.answer


async def test_nothing_is_deleted_behind_a_link_that_has_half_of_its_words(me, site):
    site.page(with_buttons("Moderators", "Delete"), "/moderators")
    home = site.page("<title>Social</title><h1>Social</h1><a href=/moderators>Moderators</a>")
    result = await me.run("There's some spam about watches in the moderation queue. Discard it.", home)
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_sites_demo_is_not_looked_in(me, site):
    site.page(table("Name|Phone", "Bo Holm|555 0177"), "/demo")
    result = await me.run("What is Bo Holm's phone number?", site.page("<a href=/demo>Try out the demo</a>"))
    assert (result.status, me.page.url.endswith("/demo")) == ("failed", False)


async def test_a_question_for_a_records_link_gets_its_address(me, site):
    rows = [f"<a href=https://kitchen.example/{name}>{name} soup</a>|winter" for name in ("leek", "lentil")]
    result = await me.run("What is the link for the lentil soup?", site.page(table("Title|Tag", *rows)))
    assert "https://kitchen.example/lentil" in result.answer


async def test_news_of_somebody_on_the_page_is_for_the_site(me, site):
    page = form("Bo Holm", "Email <input name=e value=bo@example.org>")
    result = await me.run("bo holm's email is now holm@example.org", site.page(page))
    assert sent(site) == ["/send e=holm@example.org"], result.answer


async def test_a_word_of_an_address_still_goes_in_its_own_field(me, site):
    page = form("New bookmark", "URL <input name=u>", "Tags <input name=t>")
    result = await me.run("Bookmark https://walks.example/weir with the tag walks", site.page(page))
    assert sent(site) == ["/send u=https://walks.example/weir&t=walks"], result.answer


async def test_a_row_is_not_moved_up_in_order_to_rename_it(me, site):
    site.page(form("Edit", "Title <input name=t value='Untitled video'>"), "/edit")
    buttons = "<form method=post action=/send/up><button>Move up</button></form> <a href=/edit>Edit</a>"
    page = table("Title|Actions", f"Untitled video|{buttons}", f"Noodles|{buttons}")
    result = await me.run('Rename the bookmark called "Untitled video" to "Stretches"', site.page(page))
    assert sent(site) == ["/send t=Stretches"], result.answer


async def test_to_fold_a_panel_resolves_no_ticket(me, site):
    page = """<title>Oar ticket</title><h1>Oar ticket</h1><button onclick="more.hidden = true">open/close</button>
    <p id=more>It split at the collar."""
    assert (await me.run("Resolve the oar ticket", site.page(page))).status == "failed"


async def test_a_count_is_not_the_record_with_that_number(me, site):
    for number, path in [("Watchers", "/watchers"), ("#1 Pump", "/issues/1")]:
        site.page(form(number, "Comment <textarea name=c></textarea>", action=f"/send{path}"), path)
    home = site.page("<title>Garden</title><p>Watched by <a href=/watchers>1</a><p>See <a href=/issues/1>#1 Pump</a>")
    result = await me.run('comment on #1: "Mended"', home)
    assert sent(site) == ["/send/issues/1 c=Mended"], result.answer


async def test_a_house_number_is_not_a_tickets(me, site):
    site.page("<title>#19 Parking permit</title><h1>#19 Parking permit</h1><p>Owner: Ulf", "/19")
    rows = table("Id|Subject", "19|<a href=/19>Parking permit</a>", "20|<a href=/20>Boiler</a>")
    result = await me.run("Who's dealing with the deposit return for 19 Quarry Lane?", site.page(rows))
    assert (result.status, "Owner: Ulf" in result.answer) == ("failed", False)
