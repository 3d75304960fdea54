"""Steps that describe a control or a text, where a plain step would name it."""

import pytest

from tests.planner.by_model.pages import table
from tests.support.scripted import Fields, Pick

TELLING = "<p id=o></p><script>onclick = e => e.target.dataset.says && (o.innerText += e.target.dataset.says)</script>"


def button(name, says=None):
    return f'<button data-says="[{says or name}]">{name}</button>'


def posts(*authors, more=""):
    rows = (
        f"<li><b>{author}</b> <span>Note {n} on the bees</span> {button('Like', f'like {n}')} {more.format(n=n)}"
        for n, author in enumerate(authors)
    )
    return f"<ul>{''.join(rows)}</ul>{TELLING}"


async def test_the_model_points_at_a_described_control_and_the_other_steps_go_on_once(me, model, site):
    model.script(Pick("Mallard"))
    page = site.page("".join(map(button, ["Start", "Mallard", "Trout", "Finish"])) + TELLING)
    result = await me.run("Click Start, then click the kind of duck, then click Finish", page)
    assert (result.status, await me.page.inner_text("#o")) == ("done", "[Start][Mallard][Finish]")


async def test_code_compares_the_figures_on_controls(me, site):
    page = site.page("".join(map(button, ["9", "41", "17"])) + TELLING)
    result = await me.run("Pick the card with the largest number", page)
    assert (await me.page.inner_text("#o"), result.model_calls) == ("[41]", 0)


@pytest.mark.parametrize(
    ("which", "liked"), [("all posts", "[like 0][like 2][like 3]"), ("2 posts", "[like 0][like 2]")]
)
async def test_a_named_button_is_clicked_in_as_many_records_as_are_asked_for(me, site, which, liked):
    await me.run(f'Click the "Like" button on {which} by Oda', site.page(posts("Oda", "Per", "Oda", "Oda")))
    assert await me.page.inner_text("#o") == liked


async def test_a_deed_is_found_in_its_records_own_menu(me, site):
    more = """<button onclick="this.insertAdjacentHTML('afterend', '<button data-says=mute{n}>Mute</button>')">More</button>"""
    await me.run("Mute the post by Per", site.page(posts("Oda", "Per", "Ulf", more=more)))
    assert await me.page.inner_text("#o") == "mute1"


async def test_a_described_text_comes_from_the_page_and_the_review_says_so(me, model, user, site):
    model.script(Fields({"text to type": "slate-blue"}))
    facts = table("Part|Finish", "Door|slate-blue", "Gate|moss-green")
    page = site.page(f"{facts}<form method=post action=/send><input name=finish><button>Submit</button></form>")
    result = await me.run("Enter the finish of the door into the text field and press Submit", page)
    [value] = user.reviews[0].values
    assert (result.status, value.value, site.received()) == ("declined", "slate-blue", [])
    assert value.source.startswith("the tab on")


async def test_a_described_click_that_shows_nothing_is_not_done(me, model, site):
    model.script(Pick("Mallard"))
    result = await me.run("Click the kind of duck", site.page("<button>Mallard</button><button>Trout</button>"))
    assert result.status == "failed"
