"""Changing what belongs to the record that was asked about, and not what only stands near it."""

import pytest

from tests.planner.by_model.pages import form, listed, menu, poster, sent, table

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")


async def test_the_part_that_is_named_has_the_button(me, site):
    shifts = (
        f"<li><b>{name}</b> <span>{hours}</span>{poster('Sign up', f'/send/{name}')}"
        for name, hours in [("Morning", "9 to 1"), ("Afternoon", "1 to 5"), ("Evening", "5 to 9")]
    )
    result = await me.run("Put me down for the afternoon at the Canal Festival", listed(site, f"<ul>{''.join(shifts)}"))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send/Afternoon"]), result.answer


async def test_a_tick_with_no_words_approves(me, site):
    rows = (
        f"{name}|{hours}|" + poster("<i class='fa fa-check' style='padding: 8px'></i>", f"/send/{name}")
        for name, hours in [("Kirsty", 2), ("Jamal", 6)]
    )
    result = await me.run("Approve Jamal's hours", site.page(table("Name|Hours|", *rows)))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send/Jamal"]), result.answer


async def test_a_new_street_leaves_the_town(me, site):
    page = form("Nadia Petrova", "Address <textarea name=a>60 Canal Walk\nEastmere</textarea>")
    said = "Nadia's moved house. She's at 7 Poplar Court now, still in Eastmere. Could you update her record?"
    result = await me.run(said, site.page(page))
    assert [one.split() for one in sent(site)] == [["/send", "a=7", "Poplar", "Court", "Eastmere"]], result.answer


async def test_to_give_a_record_to_somebody_sets_its_assignee(me, site):
    page = form("Map freezes", "Summary <input name=s value='Map freezes'>", "Assignee <input name=a value=tomas>")
    result = await me.run("Give the bug about the map freezing to Priya instead", site.page(page))
    assert sent(site) == ["/send s=Map freezes&a=Priya"], result.answer


async def test_one_link_in_two_menus_is_no_choice(me, site):
    site.page("<title>Gone</title><p>Deleted.", "/events/1/delete")
    items = "<div class=dropdown-menu role=menu hidden><a role=menuitem href=/events/1/delete>Delete</a></div>"
    menus = (
        f"<div class=dropdown><button aria-haspopup=true onclick='nextSibling.hidden = false'>{name}</button>{items}</div>"
        for name in ("Options", "Tools")
    )
    result = await me.run("Delete the Canal Festival", listed(site, "".join(menus)))
    assert len(site.received("/events/1/delete")) == 1, result.answer


async def test_the_menu_of_a_row_is_not_for_the_record_that_has_the_row(me, site):
    for path in ("/events/1/delete", "/stalls/1/delete", "/stalls/2/delete"):
        site.page("<title>Gone</title><p>Deleted.", path)
    stalls = (f"{name}|{menu('More', ('Delete', f'/stalls/{n}/delete'))}" for n, name in [(1, "Tea"), (2, "Cakes")])
    own = menu("Options", ("Delete", "/events/1/delete"))
    result = await me.run(
        "Delete the Canal Festival", listed(site, table("Stall|", *stalls).partition("</h1>")[2] + own)
    )
    assert (len(site.received("/events/1/delete")), site.received("/stalls")) == (1, []), result.answer


async def test_a_comment_may_be_called_what_the_user_calls_it(me, site):
    site.page(form("Memo for Canal Festival", "Content <textarea name=c></textarea>"), "/events/1/write")
    page = listed(site, "<a href=/events/1/remind>New alert</a> <a href=/events/1/write>New memo</a>")
    result = await me.run('Leave a memo on Canal Festival saying "Bring boots".', page)
    assert sent(site) == ["/send c=Bring boots"], result.answer


async def test_a_form_with_only_a_figure_makes_a_record(me, site):
    site.page(form("Add weight entry", "Weight <input name=w type=number step=any required>"), "/weight/add")
    page = site.page("<title>Diary</title><a href=/weight/add>Add weight entry</a>")
    result = await me.run("Add a weight entry of 69.3 kg", page)
    assert sent(site) == ["/send w=69.3"], result.answer
