"""Filling a form from the request, the memory and the user, and seeing it through."""

import pytest

from tests.support.inside import parts_in
from tests.support.web import EMAIL, NAME

VALUES = "Object.fromEntries([...new FormData(document.forms[0])].filter(([, value]) => value))"
USUAL = {"name": NAME, "email": EMAIL}


def form(extra="", button="Send", script=""):
    return f"<form id=f method=post action=/send>{{fields}}{extra}<button>{button}</button></form><script>{script}</script>"


@pytest.fixture(scope="module", autouse=True)
async def _details(_shared):
    for fact in (
        "My work email is ines@atelier.example",
        "My phone is +1 617 555 0119",
        "My postcode is 02139",
        "My country is United States",
        "My state is Massachusetts",
        "My date of birth is 1991-11-23",
        "My sister's name is Odile Valcourt",
        "Dietary needs: vegetarian",
    ):
        await _shared[0].memory.remember(fact)


@pytest.mark.parametrize(
    ("details", "extra", "expected"),
    [
        (
            "with my work email, for 2 guests",
            "<label>Number of guests <input name=g></label>",
            {"email": "ines@atelier.example", "g": "2"},
        ),
        (
            "with name Bo Lund and size L",
            "<label>Size <select name=s><option><option>M<option>L</select></label>",
            {"name": "Bo Lund", "s": "L"},
        ),
        (
            'with message: "salt, and pepper"',
            "<label>Message <textarea name=m></textarea></label>",
            {"m": "salt, and pepper"},
        ),
        (
            "and accept the terms",
            "<label><input type=checkbox name=t> I accept the terms</label><label><input type=checkbox name=n> Newsletter</label>",
            {"t": "on"},
        ),
        (
            "",
            "<label><input type=checkbox name=t required> I accept the terms</label><input name=website style='position:absolute;left:-9999px'><label>Coupon <input name=c></label>",
            {},
        ),
        (
            "",
            "<label>Dietary requirements <select name=d><option><option>Vegan<option>Vegetarian</select></label>",
            {"d": "Vegetarian"},
        ),
    ],
)
async def test_values_in_the_request_come_first(me, site, details, extra, expected):
    result = await me.run(f"Fill in this form {details}", url=site.page(form(extra)))
    assert (result.status, await me.page.evaluate(VALUES)) == ("done", USUAL | expected), result.answer


async def test_a_value_that_fits_no_field_is_named(me, site):
    result = await me.run("Fill in this form with name Bo Lund and colour: green", url=site.page(form()))
    assert "No field was changed for: colour." in result.answer


async def test_a_longer_name_for_a_field_finds_it(me, site):
    await me.run("Fill in this form with coach seat: Window", url=site.page(form("<label>Seat <input name=s></label>")))
    assert await me.page.evaluate(VALUES) == USUAL | {"s": "Window"}


async def test_another_persons_form_gets_none_of_the_users_details(me, site):
    await me.run("Fill in this form for my sister", url=site.page(form()))
    assert await me.page.evaluate(VALUES) == {"name": "Odile Valcourt"}


@pytest.mark.parametrize("details", ["with whatever suits a quiet weekend", "with my billing email"])
async def test_a_request_that_cannot_be_followed_fills_nothing(me, site, details):
    result = await me.run(f"Fill in this form {details}", url=site.page(form()))
    assert (result.status != "done", await me.page.evaluate(VALUES)) == (True, {})


async def test_values_can_come_from_highlighted_text(me, user, site):
    await me.run(
        "Go to "
        + site.page(
            "<pre id=p>Name: Kai Brandt\nWrite to kai@example.net today</pre>"
            + form("<label>Phone <input name=p></label>")
        )
    )
    await me.page.evaluate("getSelection().selectAllChildren(document.querySelector('pre'))")
    await me.run("Fill in this form from the highlighted text and submit it")
    assert [(v.value, v.source) for v in user.reviews[0].values] == [
        ("Kai Brandt", "the highlighted text"),
        ("kai@example.net", "the highlighted text"),
    ]


async def test_values_can_come_from_another_tab(me, site):
    await me.run("Go to " + site.page("<table><tr><th>Booking reference<td>QX7-221</table>"))
    await me.run(f"Open {site.page(form('<label>Booking reference <input name=r></label>'))} in a new tab")
    await me.run("Fill in this form from the other tab")
    assert await me.page.evaluate(VALUES) == USUAL | {"r": "QX7-221"}


async def test_what_is_missing_is_asked_for_once_and_can_be_remembered(me, user, site):
    page = site.page(
        form(
            "<label>Locker <input name=l required></label><label>Floor <select name=o required><option><option>1<option>2</select></label><label>Motto <input></label>"
        )
    )
    user.answers = {"Locker": "B-17", "Floor": "2", "Remember these answers": "Yes"}
    result = await me.run("Fill in this form", url=page)
    assert [[blank.name for blank in question.blanks] for question in user.questions] == [list(user.answers)]
    assert "Left empty: Motto" in result.answer
    await me.run("Fill in this form", url=page)
    assert (await me.page.evaluate(VALUES), len(user.questions)) == (USUAL | {"l": "B-17", "o": "2"}, 1)


async def test_what_the_user_typed_stays(me, site):
    await me.run("Go to " + site.page(form()))
    await me.page.fill("[name=email]", "mine@example.net")
    await me.run("Fill in this form")
    assert await me.page.evaluate(VALUES) == USUAL | {"email": "mine@example.net"}


async def test_a_form_that_grows_and_wipes_fields_is_filled_to_the_end(me, site):
    extra = "<label>ZIP <input name=z></label><label>Country <select name=c><option><option>Canada<option>United States</select></label><p id=more></p>"
    script = "f.c.onchange = () => { f.z.value = ''; setTimeout(() => more.innerHTML = '<label>State <select name=s><option><option>MA<option>ME</select></label>', 150) }"
    await me.run("Fill in this form", url=site.page(form(extra, script=script)))
    assert await me.page.evaluate(VALUES) == USUAL | {"z": "02139", "c": "United States", "s": "MA"}


async def test_a_mask_that_follows_the_keys_is_typed_key_by_key(me, site):
    script = """let digits = ''; f.p.oninput = () => f.p.value = digits.replace(/(...)(...)(.*)/, '($1) $2-$3');
        f.p.onkeydown = e => { if (/^\\d$/.test(e.key)) digits += e.key }"""
    await me.run(
        "Fill in this form",
        url=site.page(form("<label>Phone <input name=p placeholder='(___) ___-____'></label>", script=script)),
    )
    assert (await me.page.evaluate(VALUES))["p"] == "(617) 555-0119"


async def test_a_field_that_will_not_take_its_value_is_named_and_left_empty(me, site):
    result = await me.run(
        "Fill in this form",
        url=site.page(form(script="f.email.oninput = () => f.email.value = f.email.value.slice(0, 5)")),
    )
    assert "Would not take their values: Email" in result.answer
    assert await me.page.evaluate(VALUES) == {"name": NAME}


async def test_three_pages_that_send_at_the_end_ask_once(me, user, site):
    page = """<form id=f><p id=page></p><button id=b>Next</button></form><script>const kept = {}, pages = [
        '<label>Full name <input name=name></label>', '<label>Email <input name=email></label>', '<label>Phone <input name=tel></label>'];
        page.innerHTML = pages.shift();
        f.onsubmit = e => { e.preventDefault(); Object.assign(kept, Object.fromEntries(new FormData(f)));
          if (!pages.length) return fetch('/send', {method: 'POST', body: JSON.stringify(kept)}).then(() => f.outerHTML = 'Thanks');
          page.innerHTML = pages.shift(); if (!pages.length) b.innerText = 'Finish' }</script>"""
    user.decision = True
    result = await me.run("Fill in this form and submit it", url=site.page(page))
    assert result.status == "done", result.answer
    assert [[value.field for value in review.values] for review in user.reviews] == [["Full name", "Email", "Phone"]]
    assert [EMAIL in arrival.text for arrival in site.received()] == [True]


async def test_each_page_that_goes_to_the_server_is_reviewed(me, user, site):
    site.page(
        "<form method=post action=/send><label>Phone <input name=p></label><button>Submit</button></form>", "/second"
    )
    user.decision = True
    await me.run("Fill in this form and submit it", url=site.page(form(button="Continue").replace("/send", "/second")))
    assert (len(user.reviews), len(site.received("/second")), len(site.received())) == (2, 1, 1)


@pytest.mark.parametrize(
    ("field", "valid", "complaint", "sent"),
    [
        ("Phone", r"^\d{10}$", "Enter 10 digits", "6175550119"),
        ("Phone", r"^\d{3}-\d{3}-\d{4}$", "Use the format 555-555-5555", "617-555-0119"),
        ("Date of birth", r"^\d\d\.\d\d\.\d{4}$", "Write it as DD.MM.YYYY", "23.11.1991"),
    ],
)
async def test_a_complaint_about_a_format_is_mended(me, user, site, field, valid, complaint, sent):
    script = (
        f"f.onsubmit = () => {{ e.innerText = /{valid}/.test(f.x.value) ? '' : '{complaint}'; return !e.innerText }}"
    )
    user.decision = True
    page = site.page(form(f"<p><label>{field} <input name=x></label><span id=e class=error></span></p>", script=script))
    result = await me.run("Fill in this form and submit it", url=page)
    assert (result.status, [f"x={sent}" in arrival.text for arrival in site.received()]) == ("done", [True]), (
        result.answer
    )
    assert sent in [value.value for value in user.reviews[-1].values]


async def test_a_complaint_that_only_the_user_can_mend_is_reported(me, user, site):
    site.page(
        f"<form><p><label>Email <input value={EMAIL}></label><span class=error>Already registered</span></form>",
        "/send",
    )
    user.decision = True
    result = await me.run("Fill in this form and submit it", url=site.page(form()))
    assert (result.status, len(site.received())) == ("failed", 1)
    assert "Already registered" in result.answer and "Already registered" in user.questions[0].text


@pytest.mark.parametrize("allowed", [True, False])
async def test_an_address_look_up_that_the_form_needs_asks_once(me, user, site, allowed):
    site.page("Cambridge", "/lookup")
    script = "f.z.onchange = async () => f.z.value && (f.c.value = await (await fetch('{other}/lookup?' + f.z.value)).text())"
    user.decision = allowed
    await me.run(
        "Fill in this form",
        url=site.page(
            form("<label>ZIP <input name=z></label><label>City <input name=c readonly></label>", script=script)
        ),
    )
    assert [([v.value for v in review.values], review.destinations) for review in user.reviews] == [
        (["02139"], ("localhost",))
    ]
    assert ((await me.page.evaluate(VALUES)).get("c"), len(site.received("/lookup"))) == (
        ("Cambridge", 1) if allowed else (None, 0)
    )


async def test_a_captcha_is_left_to_the_user(me, user, site, monkeypatch):
    page = site.page(
        form("<iframe title=reCAPTCHA src=/widget></iframe><textarea name=g-recaptcha-response hidden></textarea>")
    )
    user.decision = True
    result = await me.run("Fill in this form and submit it", url=page)
    assert (result.status, user.reviews) == ("needs_input", [])

    async def solve(question):
        await me.page.evaluate("f['g-recaptcha-response'].value = 'solved'")

    monkeypatch.setattr(type(parts_in(me).browser), "has_window", True)
    user.answers = solve
    assert (await me.run("Submit it")).status == "done"
    assert ["solved" in arrival.text for arrival in site.received()] == [True]


async def test_leftover_fields_go_to_the_model_in_one_call_and_it_cannot_invent(thinking_me, scripted_model, site):
    me, user = thinking_me
    await me.memory.remember("I never eat meat")
    extra = "<label>Menu <select name=m><option><option>Steak<option>Lentil stew</select></label><label>Badge number <input name=b></label><label>Message <textarea name=t></textarea></label>"
    scripted_model.script(
        {
            "field1": {"fact": 2, "value": "Lentil stew"},
            "field2": {"fact": 2, "value": "4417"},
            "field3": {"fact": 1, "value": "I will be there after eight."},
        }
    )
    result = await me.run(
        "Fill in this form, saying that I come after eight, and submit it", url=site.page(form(extra))
    )
    assert result.model_calls == 1 and EMAIL not in scripted_model.prompts[0]
    assert [(value.value, value.source) for value in user.reviews[0].values[2:]] == [
        ("Lentil stew", "chosen by the model from memory: I never eat meat"),
        ("I will be there after eight.", "drafted by the model"),
    ]


async def test_text_is_copied_between_fields_to_the_letter_but_never_a_password(me, site):
    page = site.page(
        "<textarea aria-label=Draft>Two  spaces </textarea><input type=password aria-label=Key value=x><input aria-label=Title>"
    )
    assert (await me.run("Copy Key into Title", url=page)).status == "failed"
    await me.run("Copy the text area, paste it into the text input")
    assert await me.page.input_value("[aria-label=Title]") == "Two  spaces "


async def test_a_value_that_the_model_finds_in_another_tab_is_not_shown_as_the_users(thinking_me, scripted_model, site):
    me, user = thinking_me
    await me.run("Go to " + site.page("<p>Your stall is the one called Osprey.</p>"))
    await me.run(f"Open {site.page(form('<label>Stall <input name=s></label>'))} in a new tab")
    scripted_model.script({"field1": {"fact": 1, "value": "Osprey"}})
    await me.run("Fill in this form from the other tab and submit it")
    assert [(v.value, v.source) for v in user.reviews[0].values[2:]] == [("Osprey", "the tab on 127.0.0.1")]


async def test_a_card_that_the_site_refuses_is_not_asked_for_in_the_open(me, user, site):
    card = (
        "<p><label>Card number <input autocomplete=cc-number value=4111></label><span class=error>Invalid card</span>"
    )
    site.page(f"<form>{card}</form>", "/send")
    user.decision = True
    result = await me.run("Fill in this form and submit it", url=site.page(form()))
    assert (result.status, user.questions) == ("failed", [])
    assert "Invalid card" in result.answer


async def test_an_answer_about_somebody_in_another_tab_is_not_remembered_as_the_users(me, user, site):
    await me.run("Go to " + site.page("<p>Name: Oskar Brandt</p>"))
    await me.run(f"Open {site.page(form('<label>Phone <input name=p required></label>'))} in a new tab")
    user.answers = {"Phone": "+493055501234", "Remember these answers": "Yes"}
    await me.run("Fill in this form from the other tab")
    assert await me.page.evaluate(VALUES) == {"name": "Oskar Brandt", "p": "+493055501234"}
    assert [memory.value for memory in await me.memory.all() if memory.kind == "tel"] == ["+1 617 555 0119"]


async def test_an_answer_for_other_details_of_the_user_leaves_the_usual_ones(me, user, site):
    page = site.page(form("<label>Phone <input name=p required></label>"))
    user.answers = {"Phone": "+1 617 555 0142", "Remember these answers": "Yes"}
    await me.run("Fill in this form with my billing details", url=page)
    phones = {memory.label: memory for memory in await me.memory.all() if memory.kind == "tel"}
    assert {label: one.value for label, one in phones.items()} == {
        None: "+1 617 555 0119",
        "billing": "+1 617 555 0142",
    }
    await me.memory.forget(phones["billing"].id)
