"""A change goes to the field that it is meant for, of the record that it is about, or nowhere."""

import pytest

from tests.planner.by_model.pages import shop, table
from tests.support.inside import parts_in
from tests.support.judgement import GIVE_UP
from tests.support.scripted import Pick

OAR = """<title>Spruce oar</title><h1>Spruce oar</h1><form method=post action=/send>
<label>Name <input name=name value="Spruce oar"></label><label>Price <input type=number name=price value=40></label>
<label>Tags <input name=tags value="wood, light"></label><label>Email <input name=email value=shed@example.org></label>
<label>Kind <select name=kind><option>Spare<option>Oar<option>Loan</select></label>
<label>Notes <textarea name=notes>Oiled each Monday.</textarea></label><button>Save</button></form>"""
AS_IT_WAS = {"name": "Spruce oar", "price": "40", "tags": "wood, light", "email": "shed@example.org", "kind": "Spare"}
AS_IT_WAS |= {"notes": "Oiled each Monday."}
SECTIONS = ("Members", "Events", "Invoices", "Letters", "Products")


@pytest.fixture
def shed(site, user):
    user.decision = True
    site.page(OAR, "/oar")
    rows = ("<a href=/rope>Hemp rope</a>|12|7", "<a href=/oar>Spruce oar</a>|40|3")
    return site.page(table("Product|Price|In stock", *rows, title="Products"), "/Products")


def changed(site):
    [sent] = site.received()
    fields = dict(pair.split("=", 1) for pair in sent.text.partition(" ")[2].split("&"))
    return {name: value for name, value in fields.items() if value != AS_IT_WAS[name]}


@pytest.mark.parametrize(
    ("request_", "change"),
    [
        ("Change the price of the spruce oar to £45", {"price": "45"}),
        ("Add the tag varnished to the spruce oar", {"tags": "wood, light, varnished"}),
        ('Set the notes of the spruce oar to "Cracked."', {"notes": "Cracked."}),
        ("Change the kind of the spruce oar from spare to loan", {"kind": "Loan"}),
        ('Add "Keep dry." to the notes of the spruce oar', {"notes": "Oiled each Monday.\r\nKeep dry."}),
        ('Add "Spare." at the top of the spruce oar', {"notes": "Spare.\r\nOiled each Monday."}),
        ("The spruce oar says Monday but it should be Friday, fix that", {"notes": "Oiled each Friday."}),
    ],
)
async def test_only_the_field_that_is_meant_changes(me, site, shed, request_, change):
    result = await me.run(request_, shed)
    assert (result.status, changed(site), result.model_calls) == ("done", change, 0)


async def test_a_field_that_only_shares_a_word_is_left_alone(me, model, site, shed):
    model.script(GIVE_UP)
    result = await me.run('Set the email signature of the spruce oar to "Row on"', shed)
    assert (result.status, site.received()) == ("failed", [])


@pytest.mark.parametrize(
    "request_",
    [
        "Delete the long pine oar",
        "Remove the price from the long spruce oar",
        "Remove the line about varnish from the long spruce oar",
    ],
)
async def test_neither_a_like_record_nor_the_owner_of_a_field_is_deleted(me, user, site, monkeypatch, request_):
    user.decision = True
    monkeypatch.setattr(await parts_in(me).connection.model("navigator"), "is_small", True)
    page = "<title>Long spruce oar</title><p>Price: 40<p>It needs varnish.<form method=post action=/send><button>Delete</button></form>"
    result = await me.run(request_, site.page(page))
    assert (result.status, site.received()) == ("failed", [])


async def test_a_quantity_is_read_from_its_record_and_no_rows_are_counted(me, shed):
    assert (await me.run("How many hemp ropes are in stock?", shed)).answer.startswith("In stock: 7")


async def test_the_model_says_which_section_to_look_in_first(me, model, site, shed):
    for name in SECTIONS[:-1]:
        site.page(f"<title>{name}</title>", f"/{name}")
    model.script(Pick("Products"))
    links = "".join(f"<a href=/{name}>{name}</a> " for name in SECTIONS)
    result = await me.run(
        "Rename the spruce oar to Long oar", site.page(f"<nav>{links}<a href=/lang/de>Deutsch</a></nav>")
    )
    assert (result.status, changed(site)) == ("done", {"name": "Long oar"})
    assert [one.path for one in site.arrivals if one.path[1:] in (*SECTIONS, "lang/de")] == ["/Products"]


async def test_of_several_bare_makers_the_one_for_its_kind_is_used(me, user, site):
    user.decision = True
    for kind in ("boat", "member"):
        site.page(
            f"<form method=post action=/send/{kind}><label>Name <input name=n></label><button>Save</button>",
            f"/{kind}/add",
        )
    page = "<p>Fleet <a href=/boat/add>Add</a><p>People <a href=/member/add>Add</a>"
    await me.run("Add a member called Siv", site.page(page))
    assert [one.text for one in site.received()] == ["/send/member n=Siv"]


async def test_a_table_whose_footer_holds_another_is_still_a_list(me, site):
    rows = "<tr><th>Job<th>Owner<tr><th colspan=2>Urgent<tr><td>Roof leaks<td>Ulf<tr><td>Gate sags<td>Siv"
    page = f"<table>{rows}<tr><td colspan=2><table><tr><td>Page<td>1 of 1</table></table>"
    assert (await me.run("Who is the owner of the gate job?", site.page(page))).answer.startswith("Owner: Siv")


async def test_a_record_is_opened_by_its_own_link_and_not_by_one_that_deletes_or_leaves(me, site):
    site.page("<title>Record</title><table><tr><td>Shelf<td>B4<tr><td>Added<td>May</table>", "/show")
    links = "<a href=/show>View record</a> <a href=/erase>Delete record</a>"
    rows = (f"{links}|<a href={site.other}/{name}>{name} for beginners</a>" for name in ("Knots", "Tides"))
    result = await me.run("What shelf is the tides link on?", site.page(table("|Entry", *rows)))
    assert ("B4" in result.answer, [one.path for one in site.arrivals if one.path in ("/erase", "/Tides")]) == (
        True,
        [],
    )


@pytest.mark.parametrize(("button", "status"), [("<button>Submit</button>", "done"), ("", "failed")])
async def test_a_preview_is_not_the_deed(me, user, site, monkeypatch, button, status):
    user.decision = True
    monkeypatch.setattr(await parts_in(me).connection.model("navigator"), "is_small", True)
    show = f"fetch('/draft', {{method: 'POST'}}).then(() => o.innerHTML = 'Like this {button}'); return false"
    field = "<label>Summary <input name=s></label>"
    page = f'''<form method=post action=/send>{field}<button onclick="{show}">Preview</button><p id=o></form>'''
    result = await me.run("File a ticket called Oar split", site.page(f"<title>New ticket</title>{page}"))
    assert (result.status, len(site.received("/send"))) == (status, int(bool(button))), result.answer


async def test_a_change_to_the_sites_settings_is_made_there_and_not_only_noted(me, user, site):
    user.decision = True
    field = "<label>Last name <input name=n value=Byron></label>"
    page = site.page(f"<title>Profile</title><form method=post action=/send>{field}<button>Save</button></form>")
    await me.run("I got married, so change my last name to Lovelace in my profile", page)
    assert [one.text for one in site.received()] == ["/send n=Lovelace"]


async def test_code_adds_up_the_prices_of_what_is_named(me, site):
    result = await me.run("How much do Fern and Orchid cost together?", site.page(shop()))
    assert ("43" in result.answer.partition("together")[0], result.model_calls) == (True, 0)


async def test_a_form_at_hand_is_not_used_for_a_kind_that_has_its_own_section(me, user, site):
    user.decision = True
    form = "<form method=post action=/send/{}><label>Title <input name=t></label><button>Save</button></form>"
    site.page(f"<title>New category</title>{form.format('category')}", "/categories")
    await me.run("Add a category called Oars", site.page(f"<a href=/categories>Categories</a>{form.format('post')}"))
    assert [one.path for one in site.received()] == ["/send/category"]


async def test_a_new_name_is_not_put_in_the_summary_of_an_edit(me, user, site, monkeypatch):
    user.decision = True
    monkeypatch.setattr(await parts_in(me).connection.model("navigator"), "is_small", True)
    fields = "<label>Text <textarea name=t>Oars.</textarea></label><label>Summary <input name=s></label>"
    site.page(f"<title>Editing</title><form method=post action=/send>{fields}<button>Save</button></form>", "/edit")
    result = await me.run(
        "Rename the boathouse page to Shed", site.page("<title>Boathouse</title><a href=/edit>Edit</a>")
    )
    assert (result.status, site.received()) == ("failed", [])


async def test_a_change_that_follows_its_reason_is_made_and_not_only_noted(me, site, shed):
    await me.run("We're never going to sell the spruce oar by Easter, so push that product to loan.", shed)
    assert changed(site) == {"kind": "Loan"}
