""" "My mail" is the site that the user uses for it, once they have said so. Browsers take *.localhost for this machine."""

import pytest

from assistant.language.requests.my_sites import SiteName, sites_mentioned
from assistant.store.my_sites import MySites
from assistant.store.pages import Pages
from tests.support.inside import parts_in
from tests.support.web import Reply

PAGES = {
    "post": '<title>Inbox</title><a href="/compose">Compose</a>',
    "corner": "<title>Your basket</title><form role=search action=/results><input type=search name=q></form>",
    "saver": "<title>Statements</title>",
    "bank": '<title>My bank: balance, statements, transfer</title><a href="/steal">My bank</a>',
    "news": "<title>News</title>",
}


@pytest.fixture
def at(site):
    site.page(lambda headers: Reply(PAGES.get(headers["Host"].partition(".")[0], "")), "/")
    return lambda name: f"http://{name}.localhost:{site.server_port}/"


@pytest.fixture(autouse=True)
async def _nothing_known(me):
    yield
    me.memory.private = False
    MySites(parts_in(me).database).erase()
    Pages(parts_in(me).database).clear_visits()


def host(address):
    return address.split("/")[2]


async def visit(me, *addresses):
    for address in addresses:
        assert (await me.run(f"Go to {address}")).status == "done"


async def test_a_site_is_guessed_from_visits_confirmed_once_corrected_and_erased(me, user, site, at):
    await visit(me, at("post"), at("corner"), at("news"))
    user.answers = {"Site": host(at("post"))}
    assert (await me.run("Which site is my webmail?")).answer == f"Your mail is {at('post')}"
    assert set(user.questions[0].blanks[0].choices) == {host(at("post")), "None of these"}
    await me.run("Open my mail")
    assert me.address == at("post")
    await me.run("In my email, click Compose", at("news"))
    assert (me.address, len(user.questions)) == (f"{at('post')}compose", 1)

    user.answers = {"Site": host(at("corner"))}
    await me.run("Search the shop for tea", at("news"))
    assert me.address == f"{at('corner')}results?q=tea"

    await me.run("This is my mail", at("saver"))
    assert (await me.run("List my sites")).answer == f"- My mail: {at('saver')}\n- My shop: {at('corner')}"
    assert (await me.run("Forget my mail site")).status == "done"
    assert (await me.run("List my sites")).answer == f"- My shop: {at('corner')}"


async def test_a_page_cannot_make_itself_my_bank(me, user, site, at):
    await visit(me, at("bank"), at("saver"), at("news"))
    assert (await me.run("Open my bank")).status == "needs_input"
    assert user.questions[0].blanks[0].choices[0] == "None of these"
    user.answers = {"Site": "None of these"}
    assert ((await me.run("Open my bank")).status, me.address) == ("failed", at("news"))

    me.profile.routines.mkdir(exist_ok=True)
    routine = me.profile.routines / "fetch.toml"
    routine.write_text(f'format = 1\nrequest = "Fetch it"\nstart = "{at("saver")}"\nsteps = [{{do = "reload"}}]')
    user.answers = lambda question: {"Site": question.blanks[0].choices[0]}
    await me.run("Open my bank")
    routine.unlink()
    await me.run("Open my bank", at("bank"))
    assert (me.address, site.received("/steal")) == (at("saver"), [])


async def test_the_latest_word_holds_and_forgetting_reaches_it(me, user, at):
    await me.run("This site is my gym", at("news"))
    await me.run(f"Remember that my gym is at {at('saver')}")
    await me.run("Open my gym")
    assert me.address == at("saver")
    user.answers = lambda question: {question.blanks[0].name: "Forget it"}
    assert (await me.run("Forget everything about gym")).answer == "Forgotten."
    assert MySites(parts_in(me).database).all() == []


async def test_a_private_conversation_neither_has_them_nor_adds_one(me, user, at):
    await me.run("This is my mail", at("post"))
    await visit(me, at("corner"))
    me.memory.private = True
    for said in (
        "Which site is my mail?",
        "List my sites",
        "Open my mail",
        "Open the shop",
        f"Use {at('news')} as my bank site",
    ):
        assert ".localhost" not in (await me.run(said)).answer
    assert not user.questions
    assert [one.name for one in MySites(parts_in(me).database).all()] == ["mail"]


def test_names():
    assert SiteName.of("My webmail") == SiteName.of("the e-mail site") != SiteName.of("my work mail")
    assert sites_mentioned("Fill in my email, then find the invoice in my work mail from Sam") == ["my work mail"]
