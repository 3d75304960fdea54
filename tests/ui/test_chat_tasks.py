"""How a task is shown, and the user's hold on it."""

import threading

import pytest

from assistant.browser.browser import Browser
from assistant.events import Finished, Result, Said
from assistant.ui.telling import Telling
from tests.support.judgement import CHAT, GIVE_UP, answer, steps
from tests.ui.driving import chatting

pytestmark = pytest.mark.slow

SHOP = """<title>Shop</title><p>Kettle 30 EUR <button onclick="o.innerText += ' Kettle added'">Kettle</button>
    <p>Toaster 55 EUR <button onclick="o.innerText += ' Toaster added'">Toaster</button><p id=o>"""
TRICKS = "[b]a[/b] **b** [c](http://c) &amp; `d`"


def told(user):
    return Telling("hello", user.app.screen.transcript, lambda message: None)


def once(released, reply):
    return lambda prompt: released.wait(60) and reply


async def test_a_reply_streams_as_markdown_and_follows_only_a_reader_at_the_bottom():
    async with chatting() as user:
        telling, transcript = told(user), user.app.screen.transcript
        telling.tell(Said(message="Some **bo"))
        await user.until_seen("Some **bo")
        telling.tell(Said(message="ld** \x1b[31mwords\n\n" + "line\n\n" * 20 + "middle"))
        await user.until_seen("middle")
        assert "Some bold [31mwords" in user.transcript

        await user.press("pageup")
        place = transcript.scroll_y
        telling.tell(Said(message="\n\nline\n\nlast"))
        await user.until(lambda: "last" in user.transcript)
        assert transcript.scroll_y == place


async def test_an_answer_draws_its_table_and_leaves_what_it_quotes_plain(monkeypatch):
    opened = []
    async with chatting() as user:
        monkeypatch.setattr(user.app, "open_url", opened.append)
        table = "| Item | Price |\n| --- | --- |\n| [Kettle](http://shop.test/k) | ~~30~~ \\*each\\* |"
        text = f"The kettle.\n\n{table}\n\n- “{TRICKS}\x1b[2J”"
        told(user).tell(Finished(message=text, result=Result(status="done", answer=text, model_calls=1)))
        await user.until_seen("~~30~~ *each*")
        assert f"{TRICKS}[2J" in user.sees
        assert "---" not in user.sees

        row, line = next((row, line) for row, line in enumerate(user.sees.splitlines()) if "Kettle" in line)
        await user.pilot.click(offset=(line.index("Kettle") + 1, row))
        await user.until(lambda: user.app.clipboard == "http://shop.test/k")
        assert opened == []


async def test_page_text_with_markup_and_escape_codes_shows_as_it_is(site):
    page = site.page(f"<title>[red]T</title><p>{TRICKS.replace('&', '&amp;')} &#27;[31mend")
    async with chatting() as user:
        await user.request(f"go to {page} and read the page")
        assert f"{TRICKS} [31mend" in user.sees
        assert "\x1b" not in user.sees
        await user.press("ctrl+y")
        await user.until(lambda: TRICKS in user.app.clipboard)


async def test_step_by_step_ticks_the_plan_and_a_step_opens_to_its_reason(scripted_model, site):
    scripted_model.script(steps('Click "Kettle"', done=False), answer("Kettle added"))
    async with chatting(model="auto") as user:
        await user.request(f"go to {site.page(SHOP)}")
        assert "local scripted" in user.sees
        await user.send("/step")
        await user.until_seen("wait before each step")
        await user.send('Describe the breakfast. Click "Toaster"')
        await user.until_seen('goes on with: Click "Kettle"')
        assert await user.app.me.page.inner_text("#o") == ""

        await user.press("f5")
        await user.until_seen('goes on with: Click "Toaster"')
        assert "[x] Describe the breakfast" in user.sees
        assert '[ ] Click "Toaster"' in user.sees
        assert await user.app.me.page.inner_text("#o") == "Kettle added"

        await user.press("f5")
        await user.until(lambda: user.transcript.count("Done ·") == 2)
        await user.press("ctrl+o", "up", "enter")
        await user.until_seen("Step 1 of the plan: Describe the breakfast")
        assert "Outcome" in user.sees


async def test_words_typed_during_a_task_replace_the_step_that_was_chosen_without_them(scripted_model, site):
    released = threading.Event()
    scripted_model.script(once(released, steps('Click "Kettle"')), steps('Click "Toaster"'))
    async with chatting(model="auto") as user:
        await user.request(f"go to {site.page(SHOP)}")
        await user.send("Get me a breakfast thing")
        await user.until(lambda: scripted_model.prompts)
        await user.send("no kettles, please")
        released.set()
        await user.until(lambda: user.transcript.count("Done ·") == 2)
        assert "The user has since said: no kettles, please" in scripted_model.prompts[1]
        assert await user.app.me.page.inner_text("#o") == "Toaster added"


async def test_words_that_come_too_late_to_steer_are_the_next_request(scripted_model, site):
    released = threading.Event()
    scripted_model.script(CHAT, once(released, "Knock, knock."))
    async with chatting(model="auto") as user:
        await user.request(f"go to {site.page(SHOP)}")
        await user.send("Tell me a joke")
        await user.until(lambda: scripted_model.prompts)
        await user.send("click Toaster")
        released.set()
        await user.until(lambda: user.transcript.count("Done ·") == 3)
        assert await user.app.me.page.inner_text("#o") == "Toaster added"


async def test_the_chat_shows_that_it_is_recording_for_as_long_as_it_is(site):
    async with chatting() as user:
        await user.request(f"go to {site.page(SHOP)}")
        await user.request("watch me do this")
        await user.until_seen("● RECORDING")
        await user.request("cancel the recording")
        await user.until(lambda: "● RECORDING" not in user.sees)


async def test_after_a_takeover_the_model_goes_on_from_the_page_as_it_was_left(scripted_model, site, monkeypatch):
    released = threading.Event()
    scripted_model.script(once(released, steps('Click "Kettle"')), steps('Click "Toaster"'))
    async with chatting(model="auto") as user:
        await user.request(f"go to {site.page(SHOP)}")
        await user.press("ctrl+t")
        await user.until_seen("no window")

        monkeypatch.setattr(Browser, "has_window", True)
        await user.send("Get me breakfast things")
        await user.until(lambda: scripted_model.prompts)
        await user.press("ctrl+t")
        await user.until_seen("Pausing")
        released.set()
        await user.until_seen("The browser is yours")
        await user.app.me.page.click("button >> nth=0")
        await user.press("ctrl+t")
        await user.until(lambda: user.transcript.count("Done ·") == 2)
        assert "Kettle added" in scripted_model.prompts[1]
        assert await user.app.me.page.inner_text("#o") == "Kettle added Toaster added"


async def test_the_chat_says_what_is_being_decided_and_escape_does_not_wait_for_it(scripted_model):
    released = threading.Event()
    scripted_model.script(once(released, GIVE_UP))
    async with chatting(model="auto") as user:
        await user.send("Find me a kettle")
        await user.until(lambda: scripted_model.prompts)
        await user.until_seen("Deciding: Which actions come next?")
        await user.press("f5", "escape")
        await user.until_seen("Stopped ·")
        assert "Deciding" not in user.transcript
        await user.request("what is my email?")  # The pause ended with its task.
    released.set()
