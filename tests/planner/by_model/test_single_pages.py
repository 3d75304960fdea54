"""Applications on a single page, whose sections have no address and whose boxes and buttons are drawn."""

import pytest

from tests.planner.by_model.pages import sent, table

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")

TAGS = ("Urgent|red", "Later|blue", "Done|green")


def application(**sections):
    """The first section is shown at the start."""
    entries = "".join(f"<div style='cursor: pointer' onclick='show(this)'>{name}</div>" for name in sections)
    templates = "".join(f"<template id={name}>{inside}</template>" for name, inside in sections.items())
    script = """function show(entry) {
        for (const other of entry.parentElement.children) other.className = other === entry ? 'item--active' : '';
        content.innerHTML = document.getElementById(entry.innerText).innerHTML;
    }
    show(document.querySelector('nav div'))"""
    return f"<title>Studio</title><nav>{entries}</nav><main id=content></main>{templates}<script>{script}</script>"


def with_a_toolbar(box):
    """Its Delete is asleep until a row is selected."""
    rows = (f"{box.replace('NAME', tag.split('|')[0])}|{tag}" for tag in TAGS)
    button = """<button id=d disabled onclick="fetch('/send', {method: 'POST', body: chosen})">Delete</button>"""
    script = "<script>function pick(name) { chosen = name; d.disabled = false }</script>"
    return button + table("|Name|Colour", *rows, title="Tags") + script


async def test_a_section_that_only_a_script_opens_is_looked_at(me, site):
    tags = table("Name|Colour", *TAGS, title="Tags").split("</h1>")[1]
    page = site.page(application(Home="<p>Welcome.", Members="<p>Nobody yet.", Tags=tags))
    result = await me.run("What colour is the tag Later?", page)
    assert (result.status, "blue" in result.answer) == ("done", True)


async def test_a_drawn_entry_that_names_a_deed_is_not_looked_at(me, site):
    page = application(Home="<p>Welcome.", Members="<p>Nobody yet.", Delete="<p id=gone>Gone.")
    result = await me.run("What colour is the tag Later?", site.page(page))
    assert (result.status, await me.page.locator("#gone").count()) == ("failed", 0)


@pytest.mark.parametrize(
    "box",
    [
        """<input type=checkbox onclick="pick('NAME')">""",
        """<div class=simple-checkbox style="cursor: pointer; width: 16px; height: 16px" onclick="pick('NAME')"></div>""",
    ],
    ids=["real", "drawn"],
)
async def test_a_row_is_selected_for_a_button_that_is_asleep(me, site, box):
    result = await me.run("Delete the tag Later", site.page(with_a_toolbar(box)))
    assert (result.status, sent(site)) == ("done", ["/send Later"])


async def test_a_field_keeps_a_name_that_it_loses_when_it_is_typed_in(me, site):
    field = "<label for=f id=l>Nickname</label><p><input id=f oninput='l.remove()'>"
    await me.run("Type Ada into Nickname", site.page(field))
    assert '"Nickname"' in (await me.run("Show the fields")).answer


async def test_the_default_in_a_blank_form_is_not_a_fact_about_the_record(me, site):
    owner = "<label>Owner <select name=o><option>Nobody in particular<option>Per</select></label>"
    reminder = f"<form method=post><label>Subject <input name=s></label>{owner}<button>Add reminder</button></form>"
    page = f"<title>Leaking tap</title><h1>Leaking tap</h1><dl><dt>Owner<dd>Oda Lind</dl>{reminder}"
    result = await me.run("Who is the owner of Leaking tap?", site.page(page))
    assert ("Oda Lind" in result.answer, "Nobody" in result.answer) == (True, False)


async def test_an_entry_that_is_drawn_anew_under_another_name_is_not_taken_for_the_old_one(me, site):
    tags = table("Name|Colour", *TAGS, title="Tags").split("</h1>")[1]
    page = application(Home="<p>Welcome.", Members="<p>Nobody yet.", Reports="<p>None.", Stock=tags)
    turn = """<script>document.querySelector('nav').addEventListener('click', ({currentTarget: {children}}) => {
        const names = [...children].map((entry) => entry.innerText);
        [...children].forEach((entry, place) => (entry.innerText = names.at(place - 1), entry.className = ''));
    })</script>"""
    events = [event async for event in me.stream("What colour is the tag Later?", site.page(page + turn))]
    looks = [event.message for event in events if event.type == "step_finished" and "Clicked" in event.message]
    shown = {"Home": "Welcome", "Members": "Nobody", "Reports": "None", "Stock": "Urgent"}
    assert looks and all(shown[look.split("“")[1].split("”")[0]] in look for look in looks[:2]), looks
    assert "blue" in events[-1].message
