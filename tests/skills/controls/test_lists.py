import json

import pytest

from tests.support.web import NAME

COLOURS = "<option>Red<option>Green<option>Black and white<option>Blue"
DRAWN = """<span id=label>City</span>
<div id=city role=combobox tabindex=0 aria-labelledby=label aria-controls=list aria-expanded=false>Choose</div>
<div id=list role=listbox hidden style="height:120px;overflow:auto;position:relative"></div>
<script>
const show = (names) => list.innerHTML = names.map((name) => `<div role=option>${name}</div>`).join("");
const toggle = (open) => { list.hidden = !open; city.ariaExpanded = open };
city.onclick = () => { toggle(true); load() };
list.onclick = ({target}) => { city.textContent = window.chosen = target.textContent; toggle(false) };
%s</script>"""
SEARCHED = """<label>Person <input id=person role=combobox></label><ul id=list></ul><script>
person.oninput = async () => list.innerHTML = await (await fetch("/people?q=" + person.value)).text();
list.onclick = ({target}) => { person.value = window.chosen = target.textContent; list.innerHTML = "" };
</script>"""


async def test_a_list_that_loads_its_options_on_opening_is_not_called_empty(me, site):
    site.page(json.dumps(["Lima", "Oslo"]), "/cities", delay=0.6)
    page = site.page(DRAWN % "const load = async () => show(await (await fetch('/cities')).json())")
    result = await me.run("Select Oslo from City", page)
    assert (result.status, await me.page.evaluate("window.chosen")) == ("done", "Oslo")


async def test_a_native_list_may_load_on_opening_too(me, site):
    site.page(COLOURS, "/colours", delay=0.2)
    page = """<select aria-label=Colour onmousedown="fetch('/colours').then(r => r.text()).then(t => this.innerHTML = t)">"""
    assert "Chose “Blue”" in (await me.run("Select Blue from Colour", site.page(page))).answer


async def test_an_option_is_found_in_a_list_that_draws_only_its_visible_rows(me, site):
    rows = """const load = list.onscroll = () => {
      const first = Math.floor(list.scrollTop / 20);
      list.innerHTML = '<div style="height:4000px"></div>' + Array.from({length: Math.min(8, 200 - first)}, (_, i) =>
        `<div role=option style="position:absolute;top:${20 * (first + i)}px">Town ${first + i}</div>`).join("") }"""
    result = await me.run("Select Town 150 from City", site.page(DRAWN % rows))
    assert (result.status, await me.page.evaluate("window.chosen")) == ("done", "Town 150")


async def test_a_missing_option_is_answered_with_those_on_offer(me, site):
    result = await me.run("Select Rome from City", site.page(DRAWN % "const load = () => show(['Lima', 'Oslo'])"))
    assert result.status == "failed"
    assert "“Lima” or “Oslo”" in result.answer


async def test_a_choice_that_the_list_ignores_is_no_success(me, site):
    page = DRAWN % "const load = () => show(['Lima', 'Oslo']); list.onclick = () => toggle(false)"
    assert (await me.run("Select Oslo from City", site.page(page))).status == "failed"


async def test_a_list_that_needs_typing_is_searched(me, site, user):
    site.page("<li><b>Ada</b> Okafor</li><li><b>Ada</b> Lindqvist</li>", "/people")
    result = await me.run("Select Ada Lindqvist from Person", site.page(SEARCHED))
    assert (result.status, await me.page.evaluate("window.chosen"), user.reviews) == ("done", "Ada Lindqvist", [])


@pytest.mark.parametrize("approved", [False, True])
async def test_searching_a_list_for_a_remembered_value_asks_first(me, site, user, approved):
    user.decision = approved
    site.page(f"<li>{NAME}</li>", "/people")
    result = await me.run("Select my full name from Person", site.page(SEARCHED))
    assert (result.status, len(user.reviews)) == ("done" if approved else "declined", 1)
    assert any(NAME in arrival.text for arrival in site.received("/people")) == approved


TRACKER = "<script>person.addEventListener('input', () => fetch('{other}/send?q=' + person.value))</script>"
ELSEWHERE = SEARCHED.replace('await (await fetch("/people', 'person.value && await (await fetch("{other}/people')
SENT = "<form method=post action=/send>%s<button>Send</button></form>"


async def test_what_is_typed_into_a_list_reaches_its_own_site_and_no_tracker(me, site, user):
    site.page("<li>Bo Lindqvist</li>", "/people")
    result = await me.run("Select Bo Lindqvist from Person", site.page(SENT % SEARCHED + TRACKER))
    assert (result.status, user.reviews, site.received()) == ("done", [], [])
    await me.run("Click Send")
    assert [value.value for value in user.reviews[0].values] == ["Bo Lindqvist"]
    assert user.reviews[0].dropped == ("GET localhost/send",)


@pytest.mark.parametrize("approved", [False, True])
async def test_a_list_that_looks_its_options_up_on_another_site_asks_once(me, site, user, approved):
    user.decision = approved
    site.page("<li>Cy Lindqvist</li>", "/people")
    page = site.page(SENT % ELSEWHERE)
    result = await me.run("Select Cy Lindqvist from Person", page)
    assert (result.status, [review.destinations for review in user.reviews]) == (
        "done" if approved else "declined",
        [("localhost",)],
    )
    assert bool(site.received("/people")) == approved


async def test_a_choice_that_was_looked_up_on_another_site_is_still_in_its_forms_review(me, site, user):
    user.decision = True
    site.page("<li>Flo Lindqvist</li>", "/people")
    await me.run("Select Flo Lindqvist from Person, then click Send", site.page(SENT % ELSEWHERE))
    assert [(value.value, value.source) for value in user.reviews[1].values] == [("Flo Lindqvist", "your request")]


async def test_a_list_is_no_way_out_for_what_was_typed_into_another_field(me, site, user):
    await me.run("Type Di Lindqvist into Note", site.page(f"<label>Note <input></label>{SEARCHED}"))
    await me.run("Type nothing much into Note")
    assert (await me.run("Select Di Lindqvist from Person")).status == "declined"
    assert not any("Lindqvist" in arrival.text for arrival in site.arrivals)


async def test_a_list_in_a_search_form_is_not_watched(me, site, user):
    site.page("<li>Ed Lindqvist</li>", "/people")
    page = site.page(f"<form role=search>{ELSEWHERE}</form>")
    assert ((await me.run("Select Ed Lindqvist from Person", page)).status, user.reviews) == ("done", [])


@pytest.mark.parametrize(("said", "chosen"), [("Red and Blue", "Red, Blue"), ("Black and white", "Black and white")])
async def test_a_multiple_list_takes_several_options(me, site, said, chosen):
    await me.run(f"Select {said} from Colours", site.page(f"<select multiple aria-label=Colours>{COLOURS}</select>"))
    assert ", ".join(await me.page.locator("option:checked").all_inner_texts()) == chosen


async def test_an_option_is_found_without_naming_its_list(me, site):
    await me.run("Select Blue", site.page(f"<select><option>S<option>M</select><select id=c>{COLOURS}</select>"))
    assert await me.page.input_value("#c") == "Blue"


async def test_a_menu_command_that_deletes_asks_first(me, site, user):
    page = """<button onclick="menu.hidden = false">Actions</button>
    <div id=menu role=menu hidden><div role=menuitem onclick="fetch('/send')">Delete project</div></div>"""
    assert (await me.run("Choose Delete project from Actions", site.page(page))).status == "declined"
    assert (await me.run("Choose project from Actions", site.page(page))).status == "failed"
    assert not site.received()


async def test_a_list_drawn_in_place_of_a_native_one_goes_by_its_label(me, site):
    page = DRAWN.replace("<span id=label>City</span>", "<label for=n>Town</label><select id=n hidden></select>")
    await me.run("Select Oslo from Town", site.page(page % "const load = () => show(['Lima', 'Oslo'])"))
    assert await me.page.evaluate("window.chosen") == "Oslo"


async def test_a_date_may_be_an_option_of_a_list(me, site):
    page = site.page(DRAWN % "const load = () => show(['1 May 2027', '8 May 2027'])")
    result = await me.run("Select 8 May 2027 from City", page)
    assert (result.status, await me.page.evaluate("window.chosen")) == ("done", "8 May 2027")
