"""A task that succeeded is done again without a model, and never on stale facts or with borrowed trust."""

import asyncio
import os
import shutil
import sys

import pytest
from typer.testing import CliRunner

from assistant.browser.executable import find_browser
from assistant.cli.app import app
from assistant.language.values.days import days_in
from assistant.planner.routines import matching
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.routines.routine import Routine
from tests.support.inside import parts_in, with_nobody_to_ask
from tests.support.judgement import answer, click_after, steps
from tests.support.web import EMAIL

RUN = {"Choice": "Run the routine"}
FORM = """<form method=post action=/send><label>Topic <input name=topic></label> <label>Email <input name=mail></label>
    <label>Password <input name=pw type=password></label> <button type=button>Idle</button> <button>Send</button></form>"""


def shop(*items, label="Add to cart"):
    row = """<p>{0} {1} EUR <button onclick="o.innerText = '{0} is in your cart'">{2}</button>"""
    return "<title>Shop</title>" + "".join(row.format(*item.split(), label) for item in items) + "<p id=o>"


async def save(me, request, url=None, name="errand"):
    """Do the task, save it, and return its file."""
    for result in (await me.run(request, url=url), await me.run(f"Save that as a routine called {name}")):
        assert result.status == "done", result.answer
    return me.profile.routines / f"{name}.toml"


def write(me, steps, name="errand", head='format = 1\nrequest = "Do the errand"'):
    me.profile.routines.mkdir(exist_ok=True)
    (me.profile.routines / f"{name}.toml").write_text(f"{head}\nsteps = [{steps}]")


async def cart(me):
    return await me.page.inner_text("#o")


@pytest.fixture(autouse=True)
def _no_routines(_shared):
    shutil.rmtree(_shared[0].profile.routines, ignore_errors=True)


@pytest.mark.slow
@pytest.mark.smoke
async def test_a_second_run_takes_no_model_call_whatever_the_order_and_the_item(thinking_me, scripted_model, site):
    me, user = thinking_me
    await save(me, "I want the toaster in my cart", site.page(shop("Kettle 30", "Toaster 55"), "/shop"))
    url = site.page(shop("Toaster 50", "Mixer 20", "Kettle 30"), "/shop")
    result = await me.run("I want the toaster in my cart", url=url)
    assert (result.status, result.model_calls, await cart(me), user.questions) == (
        "done",
        0,
        "Toaster is in your cart",
        [],
    )
    user.answers = RUN
    result = await me.run("I want the mixer in my cart", url=url)
    assert (result.status, result.model_calls, await cart(me)) == ("done", 0, "Mixer is in your cart")
    assert "item: mixer" in user.questions[0].text


async def test_the_first_stays_the_first(thinking_me, scripted_model, site):
    me, _ = thinking_me
    await save(me, "I want the first one in my cart", site.page(shop("Kettle 30", "Toaster 55"), "/shop"))
    site.page(shop("Toaster 55", "Kettle 30"), "/shop")
    result = await me.run("run routine errand")
    assert (result.status, result.model_calls, await cart(me)) == ("done", 0, "Toaster is in your cart")


@pytest.mark.slow
async def test_the_first_result_is_whichever_link_stands_first(thinking_me, scripted_model, site):
    me, _ = thinking_me
    links = "<a href=/about>About</a><p><a href=/book/{0}>{0}</a><p><a href=/book/{1}>{1}</a>"
    scripted_model.script(steps("Click [2]", done=False), answer("Thank you"))
    await save(me, "I want to see the first book on the site", site.page(links.format("Dune", "Emma"), "/list"))
    result = await me.run("run routine errand", url=site.page(links.format("Kim", "Dune"), "/list"))
    assert (result.status, result.model_calls, me.address) == ("done", 0, f"{site.url}/book/Kim")


async def test_the_cheapest_is_judged_again_once_the_page_has_changed(thinking_me, scripted_model, site):
    me, _ = thinking_me
    await save(me, "I want the cheapest in my cart", site.page(shop("Kettle 30", "Toaster 55"), "/shop"))
    site.page(shop("Toaster 55", "Kettle 30"), "/shop")
    assert ((await me.run("run routine errand")).model_calls, await cart(me)) == (0, "Kettle is in your cart")
    site.page(shop("Kettle 30", "Toaster 25"), "/shop")
    assert ((await me.run("run routine errand")).status, await cart(me)) == ("done", "Toaster is in your cart")


async def test_an_answer_is_what_the_page_says_now(thinking_me, scripted_model, site):
    me, _ = thinking_me
    page = "<h1>Rovers</h1>{}<p>Score: {}<h2>Coach</h2><p>{}"
    scripted_model.script(answer("Score: 2 to 1", "Ada Quill"))
    file = await save(
        me, "Summarise the match on this page", site.page(page.format("", "2 to 1", "Ada Quill"), "/match")
    )
    site.page(page.format("<p>News", "4 to 4", "Bo Marsh"), "/match")
    result = await me.run("run routine errand")
    assert (result.model_calls, result.answer.count(site.url)) == (0, 2)
    assert "Score: 4 to 4" in result.answer and "Bo Marsh" in result.answer
    assert "Quill" not in file.read_text()


async def test_days_are_worked_out_anew(thinking_me, scripted_model, site):
    me, _ = thinking_me
    (_, friday), (_, tomorrow) = days_in("next Friday, tomorrow")
    scripted_model.script({"quotations": []}, steps(f"Type {friday} into Day"), answer("Day"))
    await save(
        me, "I travel next Friday, see to it on the site", site.page("<label>Day <input type=date id=d></label>")
    )
    assert (await me.run("run routine errand with day: tomorrow")).status == "done"
    assert await me.page.input_value("#d") == str(tomorrow)
    assert "is not a day" in (await me.run("run routine errand with day: soon")).answer


@pytest.mark.slow
async def test_the_model_repairs_a_step_once(thinking_me, scripted_model, site):
    me, _ = thinking_me
    file = await save(me, "Click Add to cart for Toaster", site.page(shop("Kettle 30", "Toaster 55"), "/shop"))
    file.write_text("# Mine\n" + file.read_text())
    site.page(shop("Kettle 30", "Toaster 55", label="Take"), "/shop")
    scripted_model.script(click_after("Toaster 55"))
    assert (await me.run("run routine errand")).model_calls == 1
    result = await me.run("run routine errand with item: Kettle")
    assert (result.model_calls, await cart(me)) == (0, "Kettle is in your cart")
    assert file.read_text().startswith("# Mine")


@pytest.mark.slow
async def test_without_a_model_a_near_name_is_repaired_and_a_missing_row_is_named(me, site):
    file = await save(me, "Click Add to cart for Toaster", site.page(shop("Kettle 30", "Toaster 55"), "/shop"))
    site.page(shop("Kettle 30", "Toaster 55", label="Add to cart now"), "/shop")
    assert (await me.run("run routine errand")).status == "done"
    assert "Add to cart now" in file.read_text()
    site.page(shop("Kettle 30", label="Add to cart now"), "/shop")
    result = await me.run("run routine errand")
    assert (result.status, await cart(me)) == ("failed", "")
    assert "step 1 (Click button “Add to cart now” for Toaster)" in result.answer


async def test_a_replay_is_reviewed_and_its_file_holds_no_private_value(me, user, site):
    user.decision = True
    steps = (
        f'Type "Late parcel" into Topic, type {EMAIL} into Email, type s3cr3t-Pw into Password, click Idle, click Send'
    )
    text = (await save(me, steps, site.page(FORM) + "?from=" + EMAIL.replace("@", "%40"))).read_text()
    assert "{my email}" in text and "{my email:url}" in text
    assert not any(word in text for word in ("valcourt", "s3cr3t", 'name = "Idle"'))
    user.answers, user.decision = {"password": 'an0ther "one"'}, lambda review: "Send" not in review.action
    assert (await me.run("run routine errand")).status == "declined"
    assert len(site.received()) == 1 and user.questions[-1].blanks[0].secret
    user.decision = True
    assert (await me.run("run routine errand with topic: Refund")).status == "done"
    assert f'topic=Refund&mail={EMAIL}&pw=an0ther "one"' in site.received()[-1].text


async def test_with_nobody_to_ask_a_like_request_replays_but_not_on_another_page(me, site, monkeypatch):
    url = site.page(FORM)
    await save(me, "Type parcel into Topic", url)
    with_nobody_to_ask(me, monkeypatch)
    for address, replays in ((url, True), (site.page(FORM), False)):
        said = [event.message async for event in me.stream("Type refund into Topic", url=address)]
        assert ("Running the routine “errand”." in said, me.address) == (replays, address)


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("please order Emma for tomorrow.", {"book": "Emma", "day": "tomorrow"}),
        ('Order "War and Peace" for 2 May', {"book": "War and Peace", "day": "2 May"}),
        ("Order Emma unless it is dear for tomorrow", None),
        ("Order Emma for tomorrow and pay", None),
        ("Order the cheapest book for tomorrow", None),
        ("Order Emma for Ada", None),
    ],
)
def test_a_request_that_says_more_than_the_routine_is_not_like_it(said, found):
    saved = {"request": "Order {book} for {day}", "parameters": {"book": "Dune", "day": "next Friday"}}
    assert matching.values_in(said, Routine(format=1, steps=[{"do": "reload"}], **saved), {}) == found


async def test_a_file_cannot_name_local_files_or_hosts_or_change_the_memory(me, site, tmp_path):
    (diary := tmp_path / "diary.txt").write_text("Dear diary")
    for step, why in {
        f"do = 'open_page', address = '{diary.as_uri()}'": "You did not name the file",
        f"do = 'open_page', address = '{site.other}/send'": "you did not name it",
        "do = 'remember', text = 'errand'": "which a routine cannot do",
    }.items():
        write(me, f"{{{step}}}")
        assert why in (await me.run("run routine errand", url=site.page(FORM))).answer
    assert not site.received()


async def test_what_is_forgotten_is_in_no_routine(me, site):
    file = await save(me, "Type Zoë Quill into Topic", site.page(FORM), name="for-zoe")
    write(me, '"zo\\u00eb quill" # Zoë Quill', name="broken")
    await me.memory.forget((await me.memory.remember("Dentist: Zoë Quill")).id)
    assert "quill" not in "".join(path.read_text().lower() for path in file.parent.iterdir())
    assert "needs topic" in (await me.run("run routine for zoe")).answer


async def test_only_a_success_in_an_ordinary_conversation_is_saved(me, site):
    await me.run("Click Nothing", url=site.page(FORM))
    assert "no task to save" in (await me.run("save this as errand")).answer
    me.memory.private = True
    await me.run("Type parcel into Topic")
    refused = await me.run("save this as errand")
    me.memory.private = False
    assert "private" in refused.answer and (await me.run("save this as errand")).status == "failed"
    assert not me.profile.routines.exists()


@pytest.mark.parametrize(
    ("head", "why"),
    [("format = 2", "newer version"), ("format = ", "not valid TOML"), ("format = 1\nrequest = '{x}'", "not among")],
)
async def test_a_bad_file_is_explained_and_stops_nothing_else(me, site, head, why):
    write(me, "{do = 'reload'}", head=head)
    assert why in (await me.run("run routine errand")).answer
    assert (await me.run("Type parcel into Topic", url=site.page(FORM))).status == "done"


@pytest.mark.slow
async def test_the_exported_script_does_the_task_and_the_commands_manage_the_file(me, user, site, tmp_path):
    user.decision, nasty = True, "Send '); exit(1) #{x}"
    url = site.page(FORM.replace(">Send<", f">{nasty}<"))
    file = await save(me, f"Type parcel into Topic, type {EMAIL} into Email, wait 1 second, click Send", url)

    def command(*words, piped=None):
        home = {"ASSISTANT_HOME": str(me.profile.folder.parents[1])}
        return CliRunner().invoke(app, ["routine", *words], env=home, input=piped).stdout

    (script := tmp_path / "errand.py").write_text(text := command("export", "errand"))
    assert "no approval gate" in text and EMAIL not in text
    assert "wait_for_timeout(1000 * (1 + 60 * 0))" in text
    given = {
        "HEADLESS": "1",
        "BROWSER_PATH": str(find_browser(parts_in(me).settings)),
        "ROUTINE_EMAIL": "bo@example.net",
    }
    process = await asyncio.create_subprocess_exec(sys.executable, script, env=os.environ | given)
    assert await process.wait() == 0
    assert "topic=parcel&mail=bo@example.net" in site.received()[-1].text
    assert (
        command("list").startswith("errand  Type {topic}")
        and command("show", "errand").strip() == file.read_text().strip()
    )
    command("delete", "errand", piped="y\n")
    assert file.exists()
    command("delete", "errand", "--yes")
    assert not file.exists()


@pytest.mark.parametrize(("named", "left"), [("Pay Rent", "pay-rent.toml"), ("pay-rent", "Pay Rent.toml")])
def test_of_two_files_that_come_to_one_name_the_one_that_was_named_is_deleted(tmp_path, named, left):
    for name in ("Pay Rent", "pay-rent"):
        (tmp_path / f"{name}.toml").touch()
    RoutineFolder(tmp_path).delete(named)
    assert [path.name for path in tmp_path.glob("*.toml")] == [left]
