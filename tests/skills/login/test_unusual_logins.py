"""Logins that are more than a user name and a password in a form."""

import base64

import pytest

from tests.skills.credentials.test_logins import PASSWORD, SECRET, USER, form, login
from tests.support.web import Reply

BASIC = "Basic " + base64.b64encode(f"ada-l:{PASSWORD}".encode()).decode()
CHARACTERS = "".join(f"<option>{character}" for character in "abcdefghijklmnopqrstuvwxyz0123456789")


def singles(*labels, name="c"):
    return "".join(f"<label>{label} <input name={name} type=password maxlength=1></label>" for label in labels)


def guarded(site, path, offered, onward=None):
    """A page behind basic authentication. `offered` gets each login that reaches it."""

    def reply(headers):
        if headers["Authorization"]:
            offered.append((headers["Host"].partition(":")[0], headers["Authorization"]))
        if headers["Authorization"] != BASIC:
            return Reply("No", status=401, headers={"WWW-Authenticate": 'Basic realm="Staff"'})
        return Reply("", status=302, headers={"Location": onward}) if onward else Reply("<h1>Rota</h1>")

    return site.page(reply, path)


async def test_basic_authentication_gets_the_login_once_and_only_its_own_site_does(me, user, site, secrets):
    offered = []
    guarded(site, "/there/", offered)
    page = guarded(site, "/staff/", offered, onward=f"{site.other}/there/")
    assert (await me.run(f"Go to {page}")).status == "needs_input"
    assert (await me.run("Log in with username ada-l and password Wrong-one-1")).status == "declined"
    assert offered == []
    user.decision = True
    assert (await me.run("Log in with username ada-l and password Wrong-one-1")).status == "failed"
    assert len(offered) == 1
    secrets.save(login())
    user.reset()
    await me.run("Log in", page)
    assert (offered[1:], user.reviews) == ([("127.0.0.1", BASIC)], [])


async def test_a_link_to_a_guarded_page_offers_the_stored_login_in_a_review(me, user, site, secrets):
    secrets.save(login())
    user.decision = True
    result = await me.run("Click Rota", site.page(f"<a href={guarded(site, '/rota/', [])}>Rota</a>"))
    assert (result.status, await me.page.inner_text("h1")) == ("done", "Rota")
    assert [[value.secret for value in review.values] for review in user.reviews] == [[False, True]]


@pytest.mark.parametrize(
    ("fields", "sent"),
    [
        ("<p>Enter the 2nd, fifth and last characters of your password</p>" + singles("", "", ""), "c=r&c=b&c=x"),
        ("<label>Characters 1, 3 and 12 of your password <input name=c type=password></label>", "c=T0x"),
        (
            "".join(f"<label>Character {n} <select name=c><option>{CHARACTERS}</select></label>" for n in (1, 6)),
            "c=t&c=4",
        ),
        (
            f"<h2>Your PIN</h2>{singles('3rd', '1st', name='p')}<h2>Your password</h2>{singles('4th', '10th')}",
            "p=2&p=4&c=u&c=&",
        ),
        (f"{SECRET}<label>PIN <input name=p type=password></label>", f"password={PASSWORD}&p=4821"),
        ("<label>PIN <input name=p type=password></label>", f"p={PASSWORD}"),
    ],
    ids=["a sentence", "one box", "lists", "two secrets", "password and PIN", "the PIN is the password"],
)
async def test_each_box_gets_the_characters_that_it_asks_for(me, user, site, secrets, fields, sent):
    secrets.save(login())
    user.answers = {"PIN": "4821"}
    result = await me.run("Log in", site.page(form(USER + fields)))
    assert [arrival.text for arrival in site.received()] == [f"/send user=ada-l&{sent}"], result.answer


async def test_a_page_that_checks_the_login_itself_and_lets_the_user_in_is_proof_enough(me, user, site):
    user.decision = True
    inside = (
        "<script>onsubmit = e => { e.preventDefault(); document.body.innerHTML = '<a href=/out>Log out</a>' }</script>"
    )
    result = await me.run(
        f"Log in with username ada-l and password {PASSWORD}", site.page(form(USER + SECRET) + inside)
    )
    assert (result.status, site.received()) == ("done", []), result.answer


@pytest.mark.parametrize("box", ["Card PIN <input name=p type=password>", "Memorable word <input name=p>"])
async def test_a_second_secret_is_asked_for_and_never_given_the_password(me, user, site, secrets, box):
    secrets.save(login())
    site.page(form(f"<label>{box}</label>", "/send-second", "Continue"), "/send")
    assert (await me.run("Log in", site.page(form()))).status == "needs_input"
    assert not site.received("/send-second")
    user.answers = lambda question: {blank.name: "4821" for blank in question.blanks if blank.secret}
    assert (await me.run("Log in")).status == "done"
    assert [arrival.text for arrival in site.received("/send-second")] == ["/send-second p=4821"]


@pytest.mark.parametrize("fields", [singles("Character 2", "Character 40"), singles("Red", "Green")])
async def test_a_login_that_cannot_be_answered_is_not_sent(me, site, secrets, fields):
    secrets.save(login())
    result = await me.run("Log in", site.page(form(USER + fields)))
    assert (result.status, site.received()) == ("needs_input", [])
