"""Two people, one laptop. What a site takes someone for is judged by the bookshop's own orders and pages."""

import keyring
import pytest

from assistant import Assistant
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from tests.support.terminal import terminal
from tests.ui.driving import chatting

pytestmark = pytest.mark.slow

CHAT = ("--headless", "--model", "none")
ADAS_LOGIN = Secret("books", "login", "127.0.0.1", {"username": "ada@example.org", "password": "analytical-engine"})


def person(name):
    profile = Profile.open(name)
    (profile.folder / "welcomed").touch()
    return profile


def files_holding(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


async def is_logged_in(user, practice):
    await user.request(f"go to {practice.url}/books")
    return "Log out" in await user.app.me.page.inner_text("body")


def test_each_person_picks_their_own_profile_and_nothing_crosses(real_keyring, practice, home):
    ada, _ = person("ada"), person("bob")
    Secrets(ada).save(ADAS_LOGIN)
    entries = {"service": (ada.folder / "keyring-scope").read_text()}
    books = f"{practice.url}/books"

    with terminal(*CHAT) as screen:
        screen.until_seen("Who is this?")
        screen.press("\r")
        screen.until_seen("ada · no model")
        screen.request("remember that my nickname is Countess")
        assert "Done" in screen.request(f"go to {books} and log in")
        screen.quit()
    assert [post.values["email"] for post in practice.posts] == ["ada@example.org"]

    with terminal(*CHAT) as screen:
        screen.until_seen("Who is this?")
        screen.press("2")
        screen.until_seen("bob · no model")
        assert "Countess" not in screen.request("what is my nickname?")
        assert "Done" not in screen.request(f"go to {books} and click Log out")
        for command, empty in [("/secrets", "Secrets · 0"), ("/sent", "What was sent where · 0")]:
            screen.press(f"{command}\r")
            screen.until_seen(empty)
            screen.press("\x1b")
            screen.until_seen("bob · no model")

        screen.press("/profiles\r")
        screen.until_seen("in use")
        screen.press("d")
        screen.until_seen("erased for good")
        screen.press("y")
        screen.until_seen("Deleted ada")
        screen.quit()

    assert len(practice.posts) == 1
    assert [profile.name for profile in Profile.all()] == ["bob"]
    assert files_holding(home, "Countess") == files_holding(home, "ada@example.org") == []
    assert not list(keyring.get_keyring().get_preferred_collection().search_items(entries))


def test_a_newcomer_adds_a_profile_in_the_picker_and_leaving_it_opens_none():
    person("ada")
    with terminal(*CHAT) as screen:
        screen.until_seen("Who is this?")
        screen.press("\x1b")
        screen.until(lambda: screen.process.poll() == 0)
    assert [path.name for path in Profile.named("ada").folder.glob("ledger*")] == []

    with terminal(*CHAT) as screen:
        screen.until_seen("Who is this?")
        screen.press("a")
        screen.until_seen("What is it called?")
        screen.press("Cleo\r")
        screen.until_seen("Welcome")
    assert [profile.name for profile in Profile.all()] == ["ada", "cleo"]


def test_a_named_profile_is_opened_without_asking():
    person("ada"), person("bob")
    with terminal(*CHAT, "--profile", "bob") as screen:
        screen.until_seen("bob · no model")


async def test_a_private_conversation_has_its_own_cookies_and_leaves_none(real_keyring, practice, site):
    profile = person("default")
    Secrets(profile).save(ADAS_LOGIN)
    async with chatting() as user:
        await user.request(f"go to {practice.url}/books and log in")
        await user.send("/private")
        await user.until_seen("This conversation is private")
        assert not await is_logged_in(user, practice)
        gift = site.page("<title>A surprise for Bob</title><script>localStorage.gift = 'telescope'</script>")
        await user.request(f"go to {gift}")

        await user.send("/private")
        await user.until_seen("no longer private")
        assert await is_logged_in(user, practice)
    assert files_holding(profile.folder, "telescope") == files_holding(profile.folder, gift) == []
    assert list(profile.browser.glob("throwaway-*")) == []


async def test_a_form_that_is_not_sent_is_not_closed_unasked(practice):
    async with chatting() as user:
        await user.request(f"go to {practice.url}/signup and type ada@example.org into Email")
        await user.send("/private")
        await user.until_seen("Close the browser?")
        await user.press("n")
        assert not user.app.me.memory.private
        assert await user.app.me.page.get_by_label("Email").first.input_value() == "ada@example.org"


async def test_the_folder_of_a_private_browser_that_was_killed_goes_at_the_next_start(site):
    left = Profile.open().browser / "throwaway-0123"
    left.mkdir(parents=True)
    (left / "assistant.lock").touch()
    async with Assistant.open(headless=True, model="none", private=True) as first:
        await first.run(f"go to {site.page('<title>Here</title>')}")
        [in_use] = left.parent.glob("throwaway-*")
        async with Assistant.open(headless=True, model="none") as second:
            await second.run(f"go to {site.page('<title>There</title>')}")
        assert in_use != left
        assert in_use.is_dir()
