"""Secrets typed into the chat are cut out exactly, and ordinary requests are left as they are."""

import re

import pytest

from assistant.browser.fields import Field
from assistant.errors import NeedsInputError
from assistant.secret_patterns import MASK, replace_secrets
from assistant.skills.credentials.cards import card_text
from assistant.skills.credentials.passwords import fits, generate_password
from assistant.task.secret_placeholders import Placeholders


@pytest.mark.parametrize(
    "marked",
    [
        "log in with password <hunter2>",
        "log in with password <purple horse battery staple>",
        "log in as ada with password <Correct Horse Battery 9> and click Statements",
        "sign up with password <plum kettle moon>, then submit it",
        "log in with password <swordfish> on the bank site",
        "log in with password <swordfish> username ada",
        "log in with password <swordfish> this time please",
        "sign up with password <swordfish> and submit it",
        "log in as ada password <swordfish>.",
        "log in as ada@example.org / <hunter2>",
        "log in with ada@example.org and <hunter2>",
        "credentials ada:<hunter2>",
        "user ada, pass: <swordfish>",
        "password is: <p@ss,w0rd!>",
        "pw=<hunter2>",
        "password -> <hunter2>",
        "the password is `<two words>`",
        'use "<two words>" as the password',
        "<hunter2> is my email password",
        "remember my password for the bank is <correct horse battery staple>",
        "remember that my password for example.com is <hunter2>",
        "change my password from <hunter2> to <swordfish>",
        "set the password to <swordfish>",
        "type <swordfish> into the password field",
        "pay with card <4242 4242 4242 4242>, exp 12/29, CVC <123>",
        "pay with <4242-4242-4242-4242> 12/29 <123>",
        "the security code is <1234>",
        "my PIN is <8812>",
        "my wifi key is <purple elephant 9>",
        "remember that my Wi-Fi password for the cottage is <sunshine> and my shoe size is 42",
        "my recovery phrase is <field then box, input please wrong>.",
        "my seed phrase: <1. apple 2. brick 3. cable>",
        "my backup codes are <8841-2207 9934-1100>",
        "store <otpauth://totp/Shop:ada?secret=JBSWY3DPEHPK3PXP&issuer=Shop> for shop.com",
        "my 2FA key is <jbsw y3dp ehpk 3pxp>",
    ],
)
def test_a_secret_is_cut_out_exactly(marked):
    secret = re.compile(r"<(.+?)>")
    assert replace_secrets(secret.sub(r"\1", marked)) == secret.sub(MASK, marked)


@pytest.mark.parametrize(
    "said",
    [
        "Click Forgot password",
        "Click Forgot password? then type ada into Email",
        "reset my password please",
        "reset my password on example.com",
        "Click Show password twice",
        "search for password managers",
        "what is a good password length",
        "my password is wrong",
        "my password manager is Bitwarden",
        "sign up with a new password and submit it",
        "sign up with a generated password, using my work email",
        "enter the password to continue",
        "pin this tab",
        "where do I find my recovery codes",
        "my wifi key is on the router",
        "where is the security code printed",
        "buy a day pass 2 days ahead",
        "log in with email ada@example.org",
        "go to https://example.com/password/reset?step=2",
    ],
)
def test_an_ordinary_request_is_left_alone(said):
    assert replace_secrets(said) == said


def test_a_secret_that_was_clipped_is_still_masked():
    placeholders = Placeholders()
    placeholders.hide("hunter2-long")
    assert placeholders.scrub("You typed hunter2-l…") == f"You typed {MASK}…"


@pytest.mark.parametrize(
    ("limits", "least", "shape"),
    [
        ({}, 0, r".{20}"),
        ({"max_length": 12}, 0, r".{12}"),
        ({}, 30, r".{30}"),
        ({"pattern": "[A-Za-z0-9]{8,10}"}, 0, r"[A-Za-z0-9]{10}"),
        ({"pattern": r"\d{6}"}, 0, r"\d{6}"),
    ],
)
def test_a_generated_password_keeps_to_the_fields_limits(limits, least, shape):
    assert re.fullmatch(shape, generate_password([Field("a", "Password", **limits)], least))


def test_limits_that_no_password_meets_are_reported():
    with pytest.raises(NeedsInputError):
        generate_password([Field("a", "Password", max_length=8)], 12)


@pytest.mark.parametrize(
    ("field", "written"),
    [
        ({}, "03/29"),
        ({"placeholder": "MM / YYYY"}, "03 / 2029"),
        ({"max_length": 4}, "0329"),
        ({"type": "month"}, "2029-03"),
    ],
)
def test_an_expiry_takes_the_fields_form(field, written):
    assert card_text({"expiry": "3/2029"}, Field("a", "Expiry", **field), "cc-exp") == written


def test_an_earlier_password_is_not_used_again_under_a_pattern_that_never_finishes():
    assert not fits("a" * 60, [Field("a", "Password", pattern=r"(a|aa)+(?<!a)")])
