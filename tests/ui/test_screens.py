"""The list screens and the welcome."""

import sys
from contextlib import ExitStack
from functools import partial

import pytest

from assistant.events import Review, ReviewedValue
from assistant.paths import Profile
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.routines.routine import Routine, Step
from assistant.planner.skill_list import catalogue
from assistant.secrets import Secret, Secrets
from assistant.settings import Settings
from assistant.store.history import History
from assistant.store.permissions import Permissions
from tests.support.full_disk import full_disk
from tests.support.inside import conversation_in, parts_in
from tests.support.ollama import unused_address
from tests.ui.driving import chatting


async def open_screen(user, command, text):
    await user.send(command)
    await user.until(lambda: len(user.app.screen_stack) > 1)
    await user.until_seen(text)


async def leave(user):
    await user.press("escape")
    await user.until(lambda: len(user.app.screen_stack) == 1)


async def remembered(user):
    return [memory.text for memory in await user.app.me.memory.all()]


async def test_memory_is_searched_while_typing_and_shows_source_and_history():
    async with chatting() as user:
        for text in ("Town: Leeds", "Town: York", "I like jazz"):
            await user.app.me.memory.remember(text)
        await open_screen(user, "/memory", "Memory · 2")
        await user.press("/", *"yo")
        await user.until_seen("Town: Leeds")
        assert "you said" in user.sees
        await user.press("ctrl+u", *"music")
        await user.until(lambda: "1 of 2" in user.sees and "I like jazz" in user.sees)


async def test_a_memory_is_edited_as_plain_text():
    async with chatting() as user:
        await user.app.me.memory.remember("I like [b]tea")
        await open_screen(user, "/memory", "I like [b]tea")
        await user.press("e", *" hot", "enter")
        await user.until_seen("you edited")
        assert await remembered(user) == ["I like [b]tea hot"]


async def test_forgetting_can_be_undone_until_the_screen_closes():
    async with chatting() as user:
        await user.app.me.memory.remember("I like jazz")
        await open_screen(user, "/memory", "Memory · 1")
        await user.press("f", "u")
        await leave(user)
        assert await remembered(user) == ["I like jazz"]
        await open_screen(user, "/memory", "Memory · 1")
        await user.press("f")
        await leave(user)
        assert await remembered(user) == []


async def test_what_is_forgotten_on_the_screen_is_not_told_to_a_model_as_earlier_talk():
    async with chatting() as user:
        await user.request("remember that my email is ada@example.org")
        earlier_talk = conversation_in(user.app.me).exchanges
        assert "ada@example.org" in str(earlier_talk)
        await open_screen(user, "/memory", "Memory · 1")
        await user.press("f")
        await leave(user)
        assert "ada@example.org" not in str(earlier_talk)


async def test_quitting_on_the_memory_screen_still_erases_what_was_forgotten():
    async with chatting() as user:
        await user.app.me.memory.remember("I like jazz")
        await open_screen(user, "/memory", "Memory · 1")
        await user.press("f")
    async with chatting() as user:
        assert await remembered(user) == []


async def test_an_erase_that_fails_says_so_and_is_tried_again():
    async with chatting() as user:
        await user.app.me.memory.remember("I like jazz")
        await open_screen(user, "/memory", "Memory · 1")
        await user.press("f")
        with full_disk():
            await user.press("escape")
            await user.until_seen("1 item could not be erased")
        assert await remembered(user) == ["I like jazz"]
        await leave(user)
        assert await remembered(user) == []


async def test_an_erase_that_fails_on_quitting_is_reported_on_the_terminal():
    with ExitStack() as disk:
        async with chatting() as user:
            await user.app.me.memory.remember("I like jazz")
            await open_screen(user, "/memory", "Memory · 1")
            await user.press("f")
            disk.enter_context(full_disk())
            await user.press("ctrl+q")
    assert user.app.return_code == 1
    assert "1 item could not be erased" in user.app.crash_report


async def test_a_failed_import_is_explained_and_the_screen_stays_usable(tmp_path):
    (file := tmp_path / "me.txt").write_text("City: Leeds\n")
    async with chatting() as user:
        await open_screen(user, "/memory", "Nothing is remembered yet")
        await user.press("i", *"nowhere", "enter")
        await user.until(lambda: user.app.screen.query(".failed"))
        await user.press("i")
        await user.paste(str(file))
        await user.press("enter")
        await user.until_seen("City: Leeds")


async def test_secrets_are_listed_by_name_alone_and_deleted_after_asking(real_keyring):
    secrets = Secrets(Profile.open())
    secrets.save(Secret("shop", "login", "shop.example", {"username": "ada", "password": "hunter2"}))
    async with chatting() as user:
        await open_screen(user, "/secrets", "shop.example")
        assert "hunter2" not in user.sees
        await user.press("d", "enter")
        assert secrets.get("shop")
        await user.press("d", "y")
        await user.until_seen("no secrets yet")
    assert secrets.all() == []


@pytest.mark.slow
async def test_a_routine_is_shown_run_and_deleted(practice):
    shelf = RoutineFolder(Profile.open().routines)
    steps = [Step(do="open_page", address=f"{practice.url}/books")]
    shelf.save("books", Routine(format=1, request=f"Open {practice.url}/books", steps=steps))
    async with chatting() as user:
        await user.request(f"go to {practice.url}/signup")
        await open_screen(user, "/routines", "1. Open page")
        await user.press("r")
        await user.until(lambda: user.transcript.count("model call") == 2)
        assert user.app.me.address == f"{practice.url}/books"
        await open_screen(user, "/routines", "Routines · 1")
        await user.press("d", "y")
        await user.until_seen("no routines")
    assert shelf.names() == []


async def test_a_standing_permission_is_revoked():
    async with chatting() as user:
        permissions = Permissions(parts_in(user.app.me).database)
        permissions.allow("shop.example", "Click “Subscribe”", [])
        await open_screen(user, "/permissions", "shop.example")
        await user.press("r")
        await user.until_seen("will ask again")
        assert permissions.all() == []


async def test_what_was_sent_can_be_found_by_field():
    async with chatting() as user:
        for site, field in (("shop.example", "Phone"), ("news.example", "Email")):
            values = (ReviewedValue(field=field, value="private", source="memory"),)
            review = Review(site=site, action="Submit", destinations=(f"api.{site}",), values=values)
            History(parts_in(user.app.me).database).record_decision(review, approved=True)
        await open_screen(user, "/sent phone", "api.shop.example")
        assert "news.example" not in user.sees


async def test_a_pulled_model_can_be_chosen_takes_effect_and_is_saved(scripted_model, monkeypatch):
    monkeypatch.delenv("ASSISTANT_MODEL")
    profile = Profile.open()
    before = profile.config.read_text()
    async with chatting() as user:
        await open_screen(user, "/models", "● none")
        await user.press("p", "ctrl+u", *"new:1b", "enter")
        await user.until_seen("○ new:1b")
        await user.press("end", "u")
        await user.until_seen("● new:1b")
        await leave(user)
        await user.until_seen("new:1b ·")
    assert Settings.load(profile).model == "new:1b"
    assert set(before.splitlines()) <= set(profile.config.read_text().splitlines())


async def test_a_model_that_cannot_be_reached_is_not_chosen(monkeypatch):
    monkeypatch.setenv("ASSISTANT_OLLAMA_HOST", unused_address())
    monkeypatch.setenv("PATH", "")
    async with chatting() as user:
        await open_screen(user, "/models", "Ollama is not installed")
        user.app.screen.say("")
        await user.press("u")
        await user.until_seen("Ollama is not installed")
        assert await user.app.me.connect_model() is None
    assert "\nmodel =" not in Profile.open().config.read_text()


async def test_profiles_are_added_deleted_and_switched_to():
    Profile.open("work")
    async with chatting() as user:
        await open_screen(user, "/profiles", "Profiles · 2")
        await user.press("d")
        await user.until_seen("That profile is in use")
        await user.press("a", *"zoo", "enter")
        await user.until_seen("Profiles · 3")
        await user.press("end", "d", "y")
        await user.until_seen("Profiles · 2")
        await user.pilot.press("end", "s")
    assert [profile.name for profile in Profile.all()] == ["default", "work"]
    assert user.app.return_value == "work"


async def test_the_welcome_says_what_is_ready_takes_details_and_comes_only_once():
    async with chatting(welcome=True) as user:
        await user.until_seen("✗ Keyring")
        assert "✓ Browser" in user.sees
        await user.press("d")
        await user.until(lambda: getattr(user.app.screen, "listening", False))
        await user.press(*"Ada", "ctrl+s")
        await user.until_seen("Remembered")
        await leave(user)
    async with chatting(welcome=True) as user:
        await user.request("What is my first name?")
        assert "Ada" in user.sees
        assert len(user.app.screen_stack) == 1


@pytest.mark.slow
async def test_the_side_pane_shows_the_page_only_where_there_is_room(practice, monkeypatch):
    monkeypatch.delitem(sys.modules, "textual_image.widget", raising=False)
    async with chatting() as user:
        await user.request(f"go to {practice.url}/books")
        assert "Browser" not in user.sees
        await user.pilot.resize_terminal(160, 50)
        await user.until_seen("▀▀▀▀▀▀")
        assert f"● {await user.app.me.page.title()}" in user.sees
        await user.press("f3")
        await user.until(lambda: "▀▀▀▀▀▀" not in user.sees)


@pytest.mark.slow
async def test_the_side_pane_draws_with_textual_image_and_masks_secrets(practice):
    from textual_image import widget

    async with chatting() as user:
        await user.request(f"go to {practice.url}/books")
        parts_in(user.app.me).placeholders.hide("hunter2-secret")
        await user.app.me.page.set_content("<title>hunter2-secret</title><p>[b]Yours is hunter2-secret")
        await user.pilot.resize_terminal(160, 50)
        await user.until(lambda: any(each.size.height > 5 for each in user.app.screen.query(widget.Image)))
        assert "[b]Yours is" in user.sees
        assert "hunter2" not in user.sees
        first = user.app.screen.query_one(widget.Image)
        await user.request(f"go to {practice.url}/signup")
        pictures = partial(user.app.screen.query, widget.Image)
        await user.until(lambda: any(each is not first and each.size.height > 5 for each in pictures()))


async def test_skills_open_at_the_everyday_ones_and_can_be_searched():
    async with chatting() as user:
        await open_screen(user, "/skills", "go to example.com")
        await leave(user)
        await open_screen(user, "/skills bookmark", "list bookmarks")
        assert "go to example.com" not in user.sees


async def test_the_smallest_terminal_shows_every_way_to_ask_for_a_skill():
    first = catalogue()[0]
    async with chatting() as user:
        await user.pilot.resize_terminal(80, 24)
        await open_screen(user, "/skills", first.wordings[0])
        await user.until(lambda: all(wording in user.sees for wording in first.wordings[1:]))
