"""Steps that name no control, and answers that leave nothing out."""

import pytest

from assistant.language.requests.steps import parse
from assistant.planner.skill_list import catalogue
from assistant.task.secret_placeholders import Placeholders
from tests.support.web import EMAIL

VALUES = "Array.from(document.querySelectorAll('input'), input => input.value)"
MENU = "<details><summary>Ines</summary><a href=/out>Sign Out</a></details>"


@pytest.mark.parametrize("said", ["new tab", "Open a new tab", "open new tab", "open another tab"])
async def test_a_new_tab_takes_the_next_address_and_leaves_the_first_page_open(me, site, said):
    first, second = site.page("First"), site.page("Second")
    assert (await me.run(said, url=first)).status == "done"
    await me.run(f"go to {second}")
    assert [page.url for page in me.page.context.pages] == [first, second]


@pytest.mark.parametrize(
    "html",
    [
        "<a href=/all>Log out of all devices</a> <a href=/out>Log out</a>",
        "<a href=/out>Logout</a> <p>Text</p> <a href=/out>Logout</a>",
        "<a href=/out>Déconnexion</a>",
        "<p>Kurs <a href=/cancel>Abmelden</a></p> <a href=/out>Logout</a>",
        MENU,
    ],
)
async def test_log_out_finds_the_sites_own_word_for_it(me, site, user, html):
    user.decision = True
    result = await me.run("log out", url=site.page(html))
    assert (result.status, me.address) == ("done", f"{site.url}/out"), result.answer


async def test_log_out_of_another_site_goes_there_first(me, site, user):
    user.decision = True
    there = site.page(MENU).replace(site.url, site.other)
    await me.run(f"sign out of {there}", url=site.page(MENU))
    assert [arrival.host for arrival in site.received("/out")] == ["localhost"]


@pytest.mark.parametrize(
    ("html", "status"),
    [
        ("<a href=/out>Log out of all devices</a>", "failed"),
        ("<p>Laptop <a href=/out1>Sign out</a><p>Phone <a href=/out2>Sign out</a>", "needs_input"),
    ],
)
async def test_log_out_never_guesses(me, site, html, status):
    assert (await me.run("log out", url=site.page(html))).status == status
    assert not site.received("/out")


@pytest.mark.parametrize(
    ("html", "values"),
    [
        ("<input aria-label=Note>", ["hello world"]),
        ("<input aria-label=Title> <input aria-label=Note autofocus>", ["", "hello world"]),
    ],
)
async def test_a_text_goes_into_the_only_field_or_the_one_with_the_cursor(me, site, html, values):
    await me.run("type hello world", url=site.page(html))
    assert await me.page.evaluate(VALUES) == values


async def test_a_remembered_value_goes_into_its_own_field_wherever_the_cursor_is(me, site):
    await me.run("type my email", url=site.page("<input aria-label=Name autofocus> <input aria-label='Email address'>"))
    assert await me.page.evaluate(VALUES) == ["", EMAIL]


@pytest.mark.parametrize(
    ("said", "html", "answer"),
    [
        ("type hello", "<input aria-label=Title> <input aria-label=Note>", "Which one?"),
        ("type hello", "<input aria-label=Title value=Kept autofocus> <input aria-label=Note>", "Which one?"),
        ("type city Leeds", "<input aria-label=City>", "type … into …"),
        ("type hello", "<h1>Nothing here</h1>", "There is no field"),
    ],
)
async def test_nothing_is_typed_where_there_is_doubt(me, site, said, html, answer):
    await me.run(f"go to {site.page(html)}")
    before = await me.page.evaluate(VALUES)
    assert answer in (await me.run(said)).answer
    assert await me.page.evaluate(VALUES) == before


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I am vegetarian. My passport expires on 12 April 2031", ["vegetarian", "expires"]),
        ("I am left-handed and remember that I have a dog", ["left-handed", "dog"]),
        ("I prefer aisle seats. Remember that my job title is nurse", ["aisle", "nurse"]),
    ],
)
async def test_the_answer_confirms_every_fact_of_a_request(me, said, facts):
    answer = (await me.run(said)).answer
    assert [fact for fact in facts if fact in answer] == facts


async def test_filling_a_form_again_says_that_it_is_filled(me, site):
    await me.run("fill in the form", url=site.page("<form>{fields}</form>"))
    assert (await me.run("fill in the form")).answer == "Filled nothing. Already filled in: Full name and Email."


def test_the_list_of_skills_opens_with_whole_everyday_requests():
    names = [one.name for one in catalogue()]
    assert names[:4] == ["open_page", "fill_form", "submit_form", "click"]
    for one in catalogue()[: names.index("forget_document") + 1]:
        for request in one.wordings:
            masked = Placeholders().take_from(request, set())
            assert [step.skill for step in parse(masked)] == [one.name], request
