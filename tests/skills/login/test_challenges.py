"""Second factors, in other words and markup than the practice bank's."""

import asyncio
import hashlib
import re
import time

import pyotp
import pytest

from assistant import Assistant
from assistant.demo.bank import KEY
from assistant.secrets import seconds_left
from assistant.skills.credentials.one_time_codes import fresh_code
from assistant.skills.login import phone_approval
from tests.support.inside import parts_in
from tests.support.logins import customer
from tests.support.web import User

SEED = "JBSWY3DPEHPK3PXP" * 2
LOGIN = """<title>Log in</title><form method=post action=/password><label>User name <input name=user></label>
    <label>Password <input name=password type=password></label><button>Log in</button></form>"""
INSIDE = "<title>Home</title><h1>Hello</h1><a href=/out>Sign out</a>"
BOX = "<label>Code <input name=c></label>"


def asking(words, fields=BOX, button="<button>Verify</button>"):
    return f"<title>Shop</title>{words}<form method=post action=/send>{fields}{button}</form>"


async def log_in(me, site, after_password, said="log in"):
    site.page(after_password, "/password")
    site.page(INSIDE, "/send")
    return await me.run(said, site.page(LOGIN))


def digits_sent(site):
    return [re.sub(r"\D", "", arrival.text) for arrival in site.received()]


@pytest.mark.parametrize(
    ("words", "is_asked"),
    [
        ("<p>Open your authenticator app and type the code. <a href=/sms>Have a code sent by SMS</a>", False),
        ("<h1>Two-factor authentication</h1><p>Lost your phone? We can have a code sent instead.", False),
        ("<p>Enter the code from your authenticator app or SMS.", False),
        ("<p>We've texted a 6-digit code to ••12. <a href=/app>Use my authenticator app</a>", True),
        ("<h1>Check your inbox</h1><p>An email was sent to a•••@example.org.", True),
        ("<p>Wir haben einen Code per SMS gesendet.", True),
        ("<h1>Verification</h1><p>Enter one of your backup codes, or a recovery code.", True),
    ],
)
async def test_the_stored_key_answers_only_an_authenticators_prompt(me, user, site, secrets, words, is_asked):
    secrets.save(customer())
    user.answers = {"One-time code": "481 516"}
    result = await log_in(me, site, asking(words))
    assert (result.status, user.reviews, len(user.questions)) == ("done", [], is_asked), result.answer
    [sent] = digits_sent(site)
    assert sent == "481516" if is_asked else pyotp.parse_uri(KEY).verify(sent, valid_window=1)


SENDS_ITSELF = """<div id=row>{boxes}<button onclick=send()>Verify</button></div><p id=said role=alert></p><script>
    const boxes = [...row.querySelectorAll('input')], code = () => boxes.map((box) => box.value).join('');
    row.oninput = ({target}) => { target.nextElementSibling.focus(); if (code().length == 6) setTimeout(send, 200) };
    async function send() {
      await fetch('/send', {method: 'POST', body: code()});
      if (code() != '481516') said.textContent = 'Try once more';
      else setTimeout(() => document.body.innerHTML = '<a href=/out>Sign out</a>', 700);
    }</script>"""


@pytest.mark.parametrize("box", ["<input type=password maxlength=1>", "<input inputmode=numeric aria-label='Digit 1'>"])
async def test_boxes_that_send_themselves_send_each_code_once_and_never_one_that_is_short(me, user, site, secrets, box):
    secrets.save(customer())
    codes = iter(["4815", "999000", "481-516"])
    user.answers = lambda _: {"One-time code": next(codes)}
    result = await log_in(me, site, "<p>We sent you a code.</p>" + SENDS_ITSELF.replace("{boxes}", box * 6))
    assert (result.status, user.reviews, digits_sent(site)) == ("done", [], ["999000", "481516"]), result.answer
    assert "has 6 characters" in user.questions[1].text and "Try once more" in user.questions[2].text


@pytest.mark.slow
async def test_a_code_typed_into_one_box_is_not_kept_by_the_browser_either(home, site):
    user = User()
    user.answers = {"One-time code": "48151623"}
    async with Assistant.open(home, headless=True, model="none", ask=user.ask) as me:
        parts_in(me).secrets.save(customer())
        await log_in(me, site, asking("<p>We sent you a code."))
    assert digits_sent(site) == ["48151623"]
    spellings = [b"48151623", "48151623".encode("utf-16-le")]
    assert not [f.name for f in home.rglob("*") if f.is_file() and any(s in f.read_bytes() for s in spellings)]


async def test_three_wrong_codes_end_it(me, user, site, secrets):
    secrets.save(customer())
    user.answers = {"One-time code": "999000"}
    site.page(asking("<p>Enter your authenticator code."), "/password")
    site.page(asking("<p>Enter your authenticator code.<p>Invalid code"), "/send", status=401)
    result = await me.run("log in", site.page(LOGIN))
    assert (result.status, len(site.received())) == ("failed", 3)
    assert "Invalid code" in result.answer and "clock" in user.questions[0].text


@pytest.mark.parametrize("said", ["the code is 481516", "log in with code 481 516", "SMS code: 481516"])
async def test_a_code_said_in_the_chat_finishes_the_login_and_is_masked(me, user, site, secrets, said):
    secrets.save(customer())
    secrets.save(customer("ben"))
    assert (await log_in(me, site, asking("<p>We sent you a code."), "log in as ben")).status == "needs_input"
    result = await me.run(said)
    assert result.answer.startswith("Logged in to 127.0.0.1 as ben."), result.answer
    assert (digits_sent(site), user.reviews, len(user.questions)) == (["481516"], [], 1)
    assert "481" not in me.masked(said)


async def test_a_code_that_no_page_asks_for_starts_no_login(me, site, secrets):
    secrets.save(customer())
    result = await me.run("the code is 481516", site.page(LOGIN))
    assert (result.status, site.received("/password")) == ("failed", [])


async def test_a_keys_digits_period_and_algorithm_are_honoured(me, site, secrets):
    secrets.save(customer(totp=f"otpauth://totp/Old:ada?secret={SEED}&issuer=New&digits=8&period=60&algorithm=sha256"))
    await log_in(me, site, asking("<p>Enter your authenticator code.", "<input name=c maxlength=1>" * 8))
    assert pyotp.TOTP(SEED, digits=8, interval=60, digest=hashlib.sha256).verify(*digits_sent(site), valid_window=1)


async def test_a_code_that_is_about_to_run_out_is_not_used():
    key = f"otpauth://totp/ada?secret={SEED}&period=2"
    while not 0.4 < seconds_left(key, at=(moment := time.time())) < 0.9:
        await asyncio.sleep(0.02)
    dying = pyotp.parse_uri(key).at(int(moment))
    assert await fresh_code(None, key) != dying


async def test_a_method_is_asked_for_only_without_a_key_and_no_device_is_trusted(me, user, site, secrets):
    links = "<h1>Choose a way to sign in</h1><a href=/sms>Text me at ••12</a> <a href=/app>Use Google Authenticator</a>"
    site.page(asking("<p>We sent you a code."), "/sms")
    site.page(asking("<p>Enter your authenticator code."), "/app")
    site.page(links, "/password")
    site.page("<h1>Trust this browser?</h1><a href=/yes>Trust</a> <a href=/no>Not now</a>", "/send")
    site.page(INSIDE, "/no")
    user.answers = {"Method": "Text me at ••12", "One-time code": "481516"}
    for key in (KEY, ""):
        secrets.save(customer(totp=key))
        assert (await me.run("log in", site.page(LOGIN))).status == "done"
    ways = [arrival.path for arrival in site.arrivals if arrival.path in ("/sms", "/app", "/yes", "/no")]
    assert (ways, len(user.questions), user.reviews) == (["/app", "/no", "/sms", "/no"], 2, [])


def waiting(then):
    return f"""<h1>2-Step Verification</h1><p>We sent a notification to your Pixel. Tap Yes, then tap 73 on your phone.
        <p id=said><a href=/sms>Text me instead</a> <a href=/push>Resend notification</a><form id=done method=post action=/send></form>
        <script>setInterval(() => fetch('/poll', {{method: 'POST', body: 'ada'}}), 100);
        setTimeout(() => {{ {then} }}, 2500)</script>"""


@pytest.mark.parametrize(
    ("then", "status", "told"),
    [
        ("done.submit()", "done", "Logged in"),
        ("said.textContent = 'You declined the request.'", "failed", "You declined the request."),
        ("", "needs_input", "not approved within"),
    ],
)
async def test_the_phone_wait_ends_in_a_yes_a_no_or_its_time_limit(me, site, secrets, monkeypatch, then, status, told):
    monkeypatch.setattr(phone_approval, "PATIENCE_S", 60 if then else 1)
    secrets.save(customer())
    site.page(waiting(then), "/password")
    site.page(INSIDE, "/send")
    events = [event async for event in me.stream("log in", site.page(LOGIN))]
    assert (events[-1].result.status, told in events[-1].message) == (status, True), events[-1].message
    assert any("The number is 73." in event.message for event in events)


@pytest.mark.slow
async def test_logging_in_after_a_denial_makes_a_new_request(me, practice, secrets):
    secrets.save(customer("cleo"))
    for said, verdict in ((f"log in to {practice.url}/bank", "denied"), ("log in", "approved")):
        async for event in me.stream(said):
            if "The number is" in event.message:
                practice.banking.attempts[-1].verdict = verdict
    assert (practice.banking.logins, len(practice.banking.attempts)) == (["cleo"], 2)


async def test_a_code_may_come_before_the_password(me, user, site, secrets):
    secrets.save(customer())
    user.answers = {"One-time code": "481516"}
    site.page(asking("<p>We emailed you a code."), "/user")
    site.page(LOGIN.replace("<label>User name <input name=user></label>", ""), "/send")
    site.page(INSIDE, "/password")
    start = "<h1>Sign in</h1><form method=post action=/user><label>Email <input name=u></label><button>Next</button>"
    result = await me.run("log in", site.page(start))
    assert (result.status, len(site.received("/password")), user.reviews) == ("done", 1, []), result.answer


async def test_a_check_that_needs_a_passkey_is_not_taken_for_a_login(me, site, secrets):
    secrets.save(customer())
    result = await log_in(me, site, "<h1>Two-factor authentication</h1><p>Touch your security key.")
    assert (result.status, "Touch your security key." in result.answer) == ("needs_input", True)


async def test_a_page_behind_the_login_that_talks_of_phones_and_codes_is_no_challenge(me, user, site, secrets):
    secrets.save(customer())
    inside = (
        f"{INSIDE}<p>Approve your payments. Choose how: <a href=/a>Email</a> <a href=/b>SMS</a> <input name=promo_code>"
    )
    assert (await log_in(me, site, inside)).status == "done"
    assert not user.questions


@pytest.mark.parametrize("decision", [True, False])
async def test_a_login_that_is_not_stored_takes_one_review_for_all_its_pages(me, user, practice, secrets, decision):
    user.decision = decision
    user.answers = lambda _: {"One-time code": practice.banking.attempts[-1].code}
    await me.run(f"log in to {practice.url}/bank as ben with password {customer().fields['password']}")
    assert (len(user.reviews), practice.banking.logins, bool(practice.posts)) == (1, ["ben"] * decision, decision)


@pytest.mark.parametrize(
    "said",
    [
        "{}",
        "import {}",
        "add {} to my 127.0.0.1 login",
        "remember my 2FA key is {}",
        "here is my authenticator key: {}",
    ],
)
async def test_a_key_joins_the_login_that_its_label_names(me, user, secrets, said):
    key = f"otpauth://totp/127.0.0.1:ben?secret={SEED}"
    secrets.save(customer(totp=""))
    secrets.save(customer("ben", totp=""))
    result = await me.run(said.format(key))
    assert secrets.all() == [customer(totp=""), customer("ben", totp=key)], result.answer
    assert not user.questions


@pytest.mark.parametrize("key", [f"otpauth://totp/a?secret={SEED}", "otpauth://totp/a?secret=1", f"{KEY}&period=0"])
async def test_a_stored_key_is_not_lost_to_a_bad_one_or_without_a_yes(me, secrets, key):
    secrets.save(customer())
    result = await me.run(f"add {key} to my 127.0.0.1 login")
    assert re.search("old key was kept|cannot be read", result.answer)
    assert secrets.all() == [customer()]
