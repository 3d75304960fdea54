"""Filling fields that fetch their options as one types."""

import json

import pytest

from assistant import Assistant
from assistant.events import Decision
from assistant.language.facts.statements import SUBMISSION
from tests.support.web import EMAIL, User

TOWNS = ["Cambridge, England, UK", "Cambridge, MA, USA", "Cambridge Bay, NU, Canada"]
HOME = TOWNS[1]
ARIA = """<label>City <input id=city role=combobox aria-controls=list aria-expanded=false></label>
<ul id=list role=listbox></ul><script>
const show = (names) => {
  list.innerHTML = names.map((name) => `<li role=option>${name}</li>`).join("");
  city.ariaExpanded = names.length > 0;
};
city.oninput = async () => show(city.value ? await find(city.value) : []);
list.onclick = ({target}) => { city.value = f.town.value = target.textContent; show([]); f.town.onchange?.() };
</script>"""
# Like jQuery UI's: it waits for a pause, skips a term that it has searched for, and gives up when the field is left.
DEBOUNCED = """<label>City <input id=city class=ui-autocomplete-input autocomplete=off></label><script>
const menu = document.body.appendChild(document.createElement("ul"));
let timer, term;
async function search() {
  if (term === city.value || !(term = city.value)) return;
  menu.innerHTML = (await find(term)).map((name) => `<li><div>${name}</div>`).join("");
}
city.oninput = () => { clearTimeout(timer); timer = setTimeout(search, 150) };
city.onblur = () => { clearTimeout(timer); menu.innerHTML = ""; if (!f.town.value) city.value = "" };
menu.onmousedown = (event) => event.preventDefault();
menu.onclick = ({target}) => { city.value = f.town.value = target.textContent; menu.innerHTML = "" };
</script>"""
DATALIST = """<label>City <input id=city list=list></label><datalist id=list></datalist><script>
city.oninput = async () => {
  if ([...list.options].some((option) => option.value === city.value)) f.town.value = city.value;
  else if (city.value) list.replaceChildren(...(await find(city.value)).map((name) => new Option("", name)));
};
</script>"""
UNMARKED = ARIA.replace(" role=combobox aria-controls=list aria-expanded=false", "").replace(" role=listbox", "")
CHIP = ARIA.replace("city.value = f.town.value", "city.value = ''; f.town.value")
WIDGETS = {"aria": ARIA, "debounced": DEBOUNCED, "datalist": DATALIST, "unmarked": UNMARKED, "chip": CHIP}
GET = "(await fetch('/towns?q=' + text)).json()"
ELSEWHERE = GET.replace("/towns", "{other}/towns")
LISTENER = "<script>city.addEventListener('input', () => %s)</script>"
ON_PICK = "<script>onload = () => f.town.onchange = () => { %s }</script>"
REQUESTS = ["Fill in this form", f"Type {EMAIL} into Email, then select Cambridge from City"]
TRACKER = LISTENER % "fetch('{other}/track?q=' + city.value)"


@pytest.fixture(scope="module", autouse=True)
async def _details(_shared):
    await _shared[0].memory.remember("My address is 12 Elm Street, Cambridge, Massachusetts 02139")


@pytest.fixture
def form(site):
    def serve(widget, find=GET, towns=TOWNS):
        site.page(json.dumps(towns), "/towns")
        return site.page(
            f"<script>const find = async (text) => {find}</script><form id=f method=post action=/send>"
            f"<div>{widget}</div><input type=hidden name=town>{{fields}}<button>Send</button></form>"
        )

    return serve


async def picked(me):
    return await me.page.evaluate("f.town.value")


async def errands(me):
    return [memory.text for memory in await me.memory.all() if memory.kind == SUBMISSION]


@pytest.mark.parametrize("widget", WIDGETS)
async def test_a_look_up_asks_once_and_the_option_is_picked(me, user, form, widget):
    user.decision = True
    result = await me.run("Fill in this form", form(WIDGETS[widget]))
    assert [([v.value for v in r.values], r.destinations) for r in user.reviews] == [(["Cambridge"], ("127.0.0.1",))]
    assert await picked(me) == HOME
    assert result.answer.startswith("Filled 3 fields") and "dropped" not in result.answer


@pytest.mark.parametrize("widget", WIDGETS)
async def test_after_a_no_the_field_is_not_called_filled(me, user, site, form, widget):
    result = await me.run("Fill in this form", form(WIDGETS[widget]))
    assert (len(user.reviews), site.received("/towns"), await picked(me)) == (1, [], "")
    filled, _, left = result.answer.partition("Not filled")
    assert ("Email" in filled, "City" in filled, "City" in left) == (True, False, True), result.answer


@pytest.mark.parametrize(
    "find", [ELSEWHERE, "(await fetch('/towns', {method: 'POST', body: text})).json()"], ids=["elsewhere", "post"]
)
async def test_the_forms_review_still_lists_what_was_looked_up_and_only_the_form_is_an_errand(
    me, user, site, form, find
):
    user.decision, before = True, await errands(me)
    await me.run("Fill in this form", form(ARIA, find))
    assert await errands(me) == before
    await me.run("Submit it")
    assert [len(review.values) for review in user.reviews] == [1, 3]
    assert user.reviews[1].values[0].source.startswith("memory")
    assert (HOME in site.received()[0].text, len(await errands(me))) == (True, len(before) + 1)


async def test_a_look_up_by_script_tag_is_one_too(me, user, site, form):
    site.page(f"found({json.dumps(TOWNS)})", "/towns.js")
    find = """new Promise((resolve) => { window.found = resolve;
      document.head.appendChild(document.createElement('script')).src = '/towns.js?callback=found&q=' + text })"""
    user.decision = True
    await me.run("Fill in this form", form(ARIA, find))
    assert (len(user.reviews), await picked(me)) == (1, HOME)


async def test_a_list_that_only_searches_once_it_is_opened_asks_too(me, user, form):
    closed = """<div id=shown role=combobox tabindex=0 aria-label=City aria-controls=list>Choose</div>
    <div id=popup hidden><input id=city aria-label=Search><ul id=list role=listbox></ul></div><script>
    shown.onclick = () => { popup.hidden = false; shown.ariaExpanded = true; city.focus() };
    const close = city.onkeydown = ({key}) => { if (key === "Escape") { popup.hidden = true; shown.ariaExpanded = false } };
    city.oninput = async () => list.innerHTML = city.value && `<li role=option>${await find(city.value)}`;
    list.onclick = ({target}) => { shown.textContent = f.town.value = target.textContent; close({key: "Escape"}) };
    </script>"""
    user.decision = True
    result = await me.run("Fill in this form", form(closed, towns=[HOME]))
    assert (len(user.reviews), await picked(me), result.answer[:15]) == (1, HOME, "Filled 3 fields")


async def test_two_look_ups_are_one_question(me, user, site, form):
    site.page("<li>12 Elm St, Salem, OR<li>12 Elm St, Cambridge, MA", "/streets")
    street = """<label>Street address <input id=street aria-autocomplete=list></label><ul id=streets></ul><script>
    street.oninput = async () => streets.innerHTML = street.value && await (await fetch('/streets?' + street.value)).text();
    streets.onclick = ({target}) => { street.value = target.textContent; streets.innerHTML = "" }</script>"""
    user.decision = True
    await me.run("Fill in this form", form(street + ARIA))
    assert [[value.value for value in review.values] for review in user.reviews] == [["12 Elm Street", "Cambridge"]]
    assert (await me.page.evaluate("street.value"), await picked(me)) == ("12 Elm St, Cambridge, MA", HOME)


async def test_a_value_that_is_edited_in_the_review_is_the_one_looked_up(me, user, site, form):
    user.decision = Decision(approved=True, edits={0: "Cambridge Bay"})
    await me.run("Fill in this form", form(ARIA))
    assert await picked(me) == TOWNS[2]


@pytest.mark.parametrize(
    ("towns", "said"),
    [(["Cambridge, Ontario", "Cambridge, Ohio"], "“Cambridge, Ontario” or “Cambridge, Ohio”"), (["Cambridge Bay"], "")],
)
async def test_an_option_is_never_guessed(me, user, form, towns, said):
    user.decision = True
    result = await me.run("Fill in this form", form(ARIA, towns=towns))
    assert (len(user.reviews), await picked(me)) == (1, "")
    assert "no option was picked: City" in result.answer and said in result.answer


async def test_the_users_own_address_does_not_choose_among_namesakes_of_a_town_that_they_name(me, user, form):
    user.decision = True
    await me.run("Fill in this form with city: Salem", form(ARIA, towns=["Salem, MA", "Salem, OR"]))
    assert await picked(me) == ""


@pytest.mark.parametrize("allowed", [True, False])
async def test_updating_an_address_asks_too_and_says_how_it_went(me, user, form, allowed):
    user.decision = allowed
    street = "<label>Street address <input value='12 Elm Street'></label>"
    result = await me.run("Update my address", form(street + ARIA.replace("id=city", "id=city value=Salem")))
    assert (len(user.reviews), await picked(me)) == (1, HOME if allowed else "")
    assert ("Could not change City" in result.answer) != allowed


async def test_a_yes_to_the_sites_look_up_is_none_to_its_tracker(me, user, site, form):
    user.decision = True
    result = await me.run("Fill in this form", form(ARIA + TRACKER))
    assert ([review.destinations for review in user.reviews], await picked(me)) == ([("127.0.0.1",)], HOME)
    assert not any("Cambridge" in arrival.text for arrival in site.received("/track"))
    assert "to localhost were dropped" in result.answer


async def test_a_yes_to_a_look_up_submits_no_form(me, user, site, form):
    script = """<script>onload = () => f.town.onchange = () => document.body.appendChild(
      Object.assign(document.createElement('form'), {method: 'post', action: '/send'})).submit()</script>"""
    user.decision = lambda review: len(user.reviews) == 1
    await me.run("Fill in this form", form(ARIA + script))
    assert (len(user.reviews), site.received()) == (2, [])


@pytest.mark.parametrize("said", REQUESTS)
@pytest.mark.parametrize(
    "order",
    [
        "fetch('/send', {method: 'POST', body: f.town.value})",
        "location = '/send?to=' + f.town.value",
        "if (confirm('Buy it now?')) fetch('/send', {method: 'POST'})",
    ],
    ids=["post", "address", "confirm"],
)
async def test_a_yes_to_a_look_up_places_no_order(me, user, site, form, said, order):
    user.decision = lambda review: len(user.reviews) == 1
    await me.run(said, form(ARIA + ON_PICK % order, towns=["Cambridge"]))
    assert (await picked(me), site.received()) == ("Cambridge", [])


@pytest.mark.parametrize("said", REQUESTS)
async def test_a_yes_to_the_form_gives_nothing_more_to_the_site_of_its_look_up(me, user, site, form, said):
    script = ON_PICK % "fetch('{other}/track?' + f.email.value); setTimeout(() => f.submit(), 50)"
    user.decision = True
    await me.run(said, form(ARIA + script, ELSEWHERE, ["Cambridge"]))
    assert [review.destinations for review in user.reviews] == [("localhost",), ("127.0.0.1",)]
    assert (len(site.received()), site.received("/track")) == (1, [])


@pytest.mark.parametrize("said", REQUESTS)
async def test_always_allowing_a_look_up_does_not_allow_the_form(home, site, form, said):
    user = User()
    user.decision = lambda review: Decision(approved=len(user.reviews) == 1, always=True)
    async with Assistant.open(home, headless=True, model="none", approve=user.approve) as me:
        await me.memory.remember("My city is Cambridge")
        await me.run(said, form(ARIA + ON_PICK % "f.submit()", towns=["Cambridge"]))
    assert (["look up" in review.action for review in user.reviews], site.received()) == ([True, False], [])


async def test_a_look_up_that_leads_to_a_second_asks_about_that_too(me, user, site, form):
    site.page("Cambridge", "/town")
    widget = """<label>ZIP <input id=zip></label><label>City <input id=city readonly></label><script>
    const post = async (path) => (await fetch(path, {method: "POST", body: zip.value})).text();
    zip.onchange = async () => { if (zip.value) { await post("/check"); city.value = await post("/town") } }</script>"""
    user.decision = True
    await me.run("Fill in this form", form(widget))
    assert (len(user.reviews), await me.page.evaluate("city.value")) == (2, "Cambridge")


async def test_options_that_the_page_has_already_are_picked_without_a_question(me, user, form):
    await me.run("Fill in this form", form(ARIA + TRACKER, find=json.dumps(TOWNS)))
    assert (user.reviews, await picked(me)) == ([], HOME)


@pytest.mark.parametrize(
    "widget",
    [
        "<label>City <input id=city autocomplete=off></label><ul class=errors></ul>" + TRACKER,
        "<label>City <input id=city></label>" + LISTENER % "fetch('/save', {method: 'POST', body: city.value})",
        "<label>City <input id=city role=combobox></label>" + LISTENER % "navigator.sendBeacon('/save', city.value)",
        "<label>City <input id=city list=l></label><datalist id=l><option>Oslo</datalist>" + TRACKER,
    ],
    ids=["tracker", "autosave", "beacon", "fixed suggestions"],
)
async def test_a_field_that_needs_no_look_up_does_not_interrupt(me, user, site, form, widget):
    result = await me.run("Fill in this form", form(widget))
    assert (user.reviews, result.answer[:15]) == ([], "Filled 3 fields")
    assert not any("Cambridge" in arrival.text for arrival in site.arrivals)


async def test_a_look_up_for_a_named_option_is_no_errand_and_releases_nothing_else(me, user, form):
    user.decision, before = True, await errands(me)
    result = await me.run(f"Type {EMAIL} into Email, then select Salem from City", form(ARIA, ELSEWHERE, ["Salem"]))
    assert (result.status, await errands(me)) == ("done", before)
    assert [[value.value for value in review.values] for review in user.reviews] == [["Salem"]]


async def test_an_approved_search_is_no_errand(me, user, site):
    user.decision, before = True, await errands(me)
    page = site.page("<form role=search action={other}/send><input type=search name=q aria-label=Search></form>")
    await me.run("Type my email into Search, then press Enter", page)
    assert (len(user.reviews), len(site.received()), await errands(me)) == (1, 1, before)
