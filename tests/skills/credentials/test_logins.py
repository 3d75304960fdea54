"""Logging in, signing up and paying with what the keyring holds."""

import re

import pyotp
import pytest

from assistant.errors import StepError
from assistant.secrets import Secret
from assistant.skills.credentials.stored_logins import refuse_exposed
from tests.support.web import EMAIL

PASSWORD, SEED, NUMBER = "Tr0ub4dor&3x", "JBSWY3DPEHPK3PXP" * 2, "4242424242424242"
USER = "<label>User name <input name=user></label>"
SECRET = "<label>Password <input name=password type=password></label>"
JOIN = f"""<form method=post action=/send>{{fields}}{SECRET.replace("type=", "maxlength=14 type=")}
    <label>Confirm password <input name=again type=password></label><button>Create account</button></form>"""
CARD = """<label>Card number <input name=number></label><label>Expiry <input name=expiry placeholder=MM/YY></label>
    <label>CVC <input name=cvc></label>"""


def form(fields=USER + SECRET, action="/send", button="Log in"):
    return f"<title>Log in</title><form method=post action={action}>{fields}<button>{button}</button></form>"


def login(user="ada-l", site="127.0.0.1", **more):
    return Secret(f"{user} at {site}", "login", site, {"username": user, "password": PASSWORD, **more})


def card(name="Visa", number=NUMBER):
    return Secret(name, "card", None, {"number": number, "expiry": "03/29", "cvc": "737", "holder": "I Valcourt"})


def passwords(secrets):
    return {secret.name: secret.fields["password"] for secret in secrets.all()}


@pytest.mark.smoke
async def test_a_stored_login_goes_to_its_site_unasked_by_way_of_the_sign_in_link(me, user, site, secrets):
    secrets.save(login())
    home = site.page(f"<a href={site.page(form())}>Sign in</a><input type=email aria-label=Newsletter>")
    events = [event async for event in me.stream(f"Log in to {home}")]
    assert events[-1].message.startswith("Logged in to 127.0.0.1 as ada-l.")
    assert [sent.text for sent in site.received()] == [f"/send user=ada-l&password={PASSWORD}"]
    assert not user.reviews
    assert [event.approved for event in events if event.type == "reviewed"] == [True]


@pytest.mark.parametrize(
    "code", ["<label>Verification code <input name=c></label>", "<input name=c maxlength=1>" * 6], ids=["one", "six"]
)
async def test_name_password_and_code_may_be_asked_one_after_another(me, user, site, secrets, code):
    secrets.save(login(totp=f"otpauth://totp/Shop?secret={SEED}"))
    site.page(form(SECRET, "/send-password", "Next"), "/send-user")
    site.page(form(code, "/send-code", "Verify"), "/send-password")
    result = await me.run("log in", site.page(form(USER, "/send-user", "Next")))
    assert (result.status, user.reviews) == ("done", []), result.answer
    assert pyotp.TOTP(SEED).verify(re.sub(r"\D", "", site.received("/send-code")[0].text), valid_window=1)


async def test_a_login_sent_by_script_works(me, user, site, secrets):
    secrets.save(login())
    send = "fetch('/send', {method: 'POST', body: document.querySelector('[type=password]').value})"
    page = (
        f"""<div>{USER}{SECRET}<button onclick="{send}.then(() => document.body.innerText = 'Hi')">Sign in</button>"""
    )
    assert (await me.run("sign in", site.page(page))).status == "done"
    assert (len(site.received()), user.reviews) == (1, [])


async def test_with_two_accounts_the_user_picks_or_names_one(me, user, site, secrets):
    secrets.save(login())
    secrets.save(login("grace"))
    assert (await me.run("log in", site.page(form()))).status == "needs_input"
    user.answers = {"Use": "grace at 127.0.0.1"}
    await me.run("log in", site.page(form()))
    await me.run("log in as ada-l", site.page(form()))
    assert [sent.text[11:16] for sent in site.received()] == ["grace", "ada-l"]


async def test_an_unknown_login_is_asked_for_masked_and_stored_once_it_has_worked(me, user, site, secrets):
    user.decision, user.answers = True, {"User name": "ada-l", "Password": PASSWORD, "Store": "Yes"}
    result = await me.run("log in", site.page(form()))
    assert [blank.secret for blank in user.questions[0].blanks] == [False, True]
    assert passwords(secrets) == {"ada-l at 127.0.0.1": PASSWORD}
    assert "kept only until the assistant exits. No secure keyring" in result.answer


@pytest.mark.parametrize(
    ("markup", "status"), [("<p>{}", 200), ("<p role=alert>{}", 200), ("<p role=alert>{}", 401), ("<p>{}", 401)]
)
async def test_a_wrong_password_fails_in_the_sites_words_and_is_not_stored(me, user, site, secrets, markup, status):
    user.decision, user.answers = True, {"Store": "Yes"}
    site.page(markup.format("We do not know that pair") + form(), "/send", status=status)
    result = await me.run("log in with username ada-l and password hunter2", site.page(form()))
    assert result.status == "failed"
    assert "We do not know that pair" in result.answer
    assert (len(site.received()), secrets.all()) == (1, [])


@pytest.mark.parametrize(
    ("page", "said"),
    [
        (form(action="{other}/send"), "log in"),
        (form().replace("<form", """<form onsubmit="this.action = '{other}/send'" """), "log in"),
        (
            form("<label>Note <input name=note></label>" + USER + SECRET),
            "type Leave it with Carla into Note and log in",
        ),
    ],
    ids=["posted elsewhere", "redirected by script", "other values"],
)
async def test_anything_more_than_the_login_to_its_site_is_reviewed(me, user, site, secrets, page, said):
    secrets.save(login())
    assert (await me.run(said, site.page(page))).status == "declined"
    assert (len(user.reviews), site.received()) == (1, [])


@pytest.mark.parametrize("said", ["log in", "fill in this form"])
@pytest.mark.parametrize("stored_for", ["127.0.0.1", "localhost"])
async def test_a_login_is_never_typed_into_a_frame_of_another_site(me, site, secrets, said, stored_for):
    secrets.save(login(site=stored_for))
    site.page(form(), "/framed")
    await me.run(said, site.page("<iframe src={other}/framed></iframe>"))
    assert await me.page.frames[1].input_value("[type=password]") == ""


def test_plain_http_is_refused_unless_it_is_this_machine_or_the_login_allows_it():
    refuse_exposed(login(), "https://example.com/", "http://127.0.0.1:8000/", "http://localhost/")
    refuse_exposed(login(scheme="http"), "http://example.com/")
    with pytest.raises(StepError, match="plain http"):
        refuse_exposed(login(), "https://example.com/", "http://example.com/post")


async def test_filling_a_login_form_uses_the_stored_account_and_sends_nothing(me, site, secrets):
    secrets.save(login("ada@shop.example"))
    await me.run("Fill in this form", site.page(form(f"<label>Email <input type=email></label>{SECRET}")))
    assert [await box.input_value() for box in await me.page.locator("input").all()] == ["ada@shop.example", PASSWORD]
    assert not site.received()


async def test_with_no_secret_the_fields_stay_empty_and_are_named(me, site, secrets):
    result = await me.run("Fill in this form", site.page(JOIN))
    assert "left empty: Password and Confirm password" in result.answer
    assert (await me.page.input_value("[name=password]"), secrets.all()) == ("", [])


async def test_a_secret_is_never_typed_into_an_ordinary_field(me, site):
    result = await me.run(f"Fill in this form with full name {NUMBER}", site.page(JOIN))
    assert (result.status, await me.page.input_value("[name=name]")) == ("failed", "")


async def test_a_card_may_go_into_a_payment_frame_which_the_review_names(me, user, site, secrets):
    secrets.save(card())
    site.page(CARD, "/framed")
    page = site.page(form("{fields}<iframe src={other}/framed></iframe>", button="Send"))
    await me.run("Fill in this form and submit it", page)
    held = [await box.input_value() for box in await me.page.frames[1].locator("input").all()]
    assert held == [NUMBER, "03/29", "737"]
    [review] = user.reviews
    assert (review.stakes, review.destinations) == ("payment", ("127.0.0.1", "localhost"))
    assert not re.search(r"4242|\"737", site.without_port(str(review) + await me.read_page()))


async def test_of_several_cards_the_user_picks_one_and_its_expiry_fits_two_lists(me, user, site, secrets):
    secrets.save(card())
    secrets.save(card("Work", "5555555555554444"))
    months = "".join(f"<option>{month:02}" for month in range(1, 13))
    years = "".join(f"<option>{year}" for year in range(2026, 2036))
    lists = f"<select autocomplete=cc-exp-month>{months}</select><select autocomplete=cc-exp-year>{years}</select>"
    user.answers = {"Use": "Work (ending in 4444)"}
    await me.run("Fill in this form", site.page(form(f"<label>Card number <input></label>{lists}")))
    held = [await box.input_value() for box in await me.page.locator("input, select").all()]
    assert held == ["5555555555554444", "03", "2029"]


async def test_a_card_may_come_from_the_request(me, site):
    result = await me.run(f"Fill in this form with card {NUMBER}, exp 12/30 and CVC 123", site.page(form(CARD)))
    assert result.status == "done"
    assert [await box.input_value() for box in await me.page.locator("input").all()] == [NUMBER, "12/30", "123"]


@pytest.mark.parametrize(("said", "shape"), [("password hunter22", "hunter22"), ("a new password", ".{14}")])
async def test_signing_up_stores_the_password_before_the_site_has_it(me, user, site, secrets, said, shape):
    at_review = {}
    user.decision = lambda _: at_review.update(passwords(secrets)) or True
    result = await me.run(f"Sign up with {said}", site.page(f"<a href={site.page(JOIN)}>Register</a>"))
    assert result.status == "done", result.answer
    [password] = at_review.values()
    assert re.fullmatch(shape, password)
    assert site.received()[0].text.endswith(f"password={password}&again={password}")
    assert passwords(secrets) == {f"{EMAIL} at 127.0.0.1": password}


async def test_the_old_password_is_kept_until_a_login_with_the_new_one_works(me, user, site, secrets):
    secrets.save(old := login(EMAIL, totp=SEED))
    assert (await me.run("Sign up with password hunter22", site.page(JOIN))).status == "declined"
    assert passwords(secrets) == {old.name: PASSWORD, f"{old.name} (unconfirmed)": "hunter22"}
    user.answers = {"Use": f"{old.name} (unconfirmed)"}
    await me.run("log in", site.page(form()))
    assert [dict(secret.fields) for secret in secrets.all()] == [{**old.fields, "password": "hunter22"}]


@pytest.mark.parametrize(("answer", "stored"), [("Yes", {"ada at example.com": "hunter2"}), ("No", {})])
async def test_asking_to_remember_a_password_offers_the_keyring(me, user, secrets, answer, stored):
    user.answers = {"User name": "ada", "Store": answer}
    known = await me.memory.all()
    await me.run("Remember my password for example.com is hunter2")
    assert passwords(secrets) == stored
    assert await me.memory.all() == known


@pytest.mark.parametrize(
    ("said", "name"),
    [("My wifi key is", "wifi key"), ("Remember that my Ledger recovery phrase is", "Ledger recovery phrase")],
)
async def test_a_wifi_key_or_a_recovery_phrase_goes_to_the_keyring_whole(me, user, secrets, said, name):
    user.answers = {"Store": "Yes"}
    known = await me.memory.all()
    result = await me.run(f"{said} apple then brick")
    assert secrets.all() == [Secret(name, "other", None, {"value": "apple then brick"})], result.answer
    assert await me.memory.all() == known


async def test_the_practice_bookshop_takes_a_stored_login(me, user, practice, secrets):
    secrets.save(login(EMAIL))
    result = await me.run(f"Log in to {practice.url}/books")
    assert (result.status, user.reviews) == ("done", []), result.answer
    assert "already logged in" in (await me.run("log in")).answer
