"""Passport numbers and health facts are masked, and never reach a remote model."""

import json
from io import BytesIO

import pytest
from PIL import Image

from assistant import Assistant
from assistant.browser.screenshot import MASK_COLOUR
from assistant.memory.masking import Masker
from assistant.skills.browsing.extracting import picture_of
from assistant.task.model_calls import reply
from tests.support.inside import parts_in, task_for
from tests.support.judgement import GIVE_UP

PASSPORT = "PB7731905"


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("my passport number is PB7731905, please keep it", "PB7731905"),
        ("Sam's passport: 548 812 907", "548 812 907"),
        ("type x1234567 into Passport number", "x1234567"),
        ("fill in the form with passport C01X00T47", "C01X00T47"),
        ("My SSN is 078-05-1120", "078-05-1120"),
        ("my national insurance number is QQ 12 34 56 C", "QQ 12 34 56 C"),
        ("Driver's licence no. D1234-5678", "D1234-5678"),
        ("my tax ID is 12-3456789", "12-3456789"),
        ("my ID number is 8001015009087", "8001015009087"),
        ('[7 textbox "Passport number" = "N8812345" required]', "N8812345"),
        ("“Medical conditions” now holds “lupus”.", "lupus"),
        ("I'm allergic to shellfish, so find a table", "shellfish"),
        ("My wife has type 2 diabetes", "type 2 diabetes"),
        ("I have lupus", "lupus"),
        ("I had knee surgery in May", "surgery"),
        ("Sam uses a wheelchair", "wheelchair"),
        ("I take Ramipril 5 mg", "Ramipril 5 mg"),
        ("Blood type: A+", "A+"),
    ],
)
def test_a_sensitive_value_is_masked_the_first_time_that_it_is_said(text, hidden):
    assert Masker().mask(text) == text.replace(hidden, "••••••")


@pytest.mark.parametrize(
    "text",
    [
        "My passport expires on 12 April 2031",
        "Passport expiry: 2031-04-12",
        "Add travel insurance, €18.00 each",
        "Order ID 1234567 has shipped",
        "Search is disabled. Special assistance is available at the gate.",
        "Renew a passport in 2027",
        "Tax 1200.00",
        "find a recipe with peanuts",
    ],
)
def test_other_text_is_left_alone(text):
    assert Masker().mask(text) == text


async def test_what_is_remembered_is_masked_however_a_page_writes_it_and_stays_whole_in_python(me):
    kept = await me.memory.remember(f"Passport: {PASSPORT}")
    await me.memory.remember("I am allergic to tree nuts")
    await me.memory.remember("My locker code is 7741-B")
    assert (await me.run("My locker code is sensitive")).status == "done"
    covered = parts_in(me).masker.mask("pb 773 1905, ?q=tree+nuts, 7741-B, and at last PB7731…")
    assert covered == "••••••, ?q=••••••, ••••••, and at last ••••••…"
    assert PASSPORT in kept.text
    assert PASSPORT in await me.memory.export()


@pytest.fixture
def remote(scripted_model, monkeypatch):
    """The recording endpoint, under a name that says that its model runs elsewhere."""
    scripted_model.installed["big-cloud"] = {"capabilities": ["completion"]}
    monkeypatch.setenv("ASSISTANT_MODEL", "big-cloud")
    monkeypatch.setenv("ASSISTANT_ALLOW_REMOTE_MODELS", "true")
    return scripted_model


FORM = """<h1>Check in</h1><form><label>Passport number <input></label><label>Notes <input></label>
<label>Visa number <input value="V99120034"></label></form><p>On file: PB 773 1905"""


async def ask_about_a_filled_form(model, site):
    model.script(GIVE_UP)
    async with Assistant.open(headless=True) as me:
        await me.memory.remember(f"My passport number is {PASSPORT}")
        await me.memory.remember("I have epilepsy")
        await me.run("Type my passport number into Passport number", url=site.page(FORM))
        await me.run("Given my epilepsy and Sam's passport K4410982, is anything missing on this page")
    return json.dumps([model.requests, model.questions])


async def test_a_remote_model_gets_nothing_sensitive_from_the_request_memory_page_or_earlier_steps(remote, site):
    sent = await ask_about_a_filled_form(remote, site)
    assert "Check in" in sent
    assert not [value for value in (PASSPORT, "773 1905", "epilepsy", "K4410982", "V99120034") if value in sent]


async def test_a_local_model_may_see_them(scripted_model, site):
    assert PASSPORT in await ask_about_a_filled_form(scripted_model, site)


async def test_a_remote_model_can_choose_a_value_that_it_was_never_shown(remote):
    remote.script({"text": "{private1}"})
    async with Assistant.open(headless=True) as me:
        await me.memory.remember(f"My passport number is {PASSPORT}")
        task = task_for(me)
        chosen = await reply(task, "navigate", f"Known: {PASSPORT}", {"properties": {"text": {"enum": [PASSPORT]}}})
    assert json.loads(chosen) == {"text": PASSPORT}
    assert PASSPORT not in json.dumps(remote.requests)


async def test_a_picture_for_a_model_has_the_sensitive_fields_and_lines_blacked_out(me, site):
    await me.memory.remember(f"Passport: {PASSPORT}")
    await me.run(f"Go to {site.page(FORM.replace('PB 773 1905', '<b>PB 773 1905</b>'))}")
    parts = parts_in(me)
    picture = Image.open(BytesIO(await picture_of(parts, parts.browser.current, annotated=False)))
    for selector, is_masked in (("[value]", True), ("b", True), ("input >> nth=1", False)):
        box = await me.page.locator(selector).bounding_box()
        assert (picture.getpixel((box["x"] + 5, box["y"] + 5)) == MASK_COLOUR) == is_masked
