"""Whole errands, through the real chat, browser and memory."""

import pytest

from assistant.paths import Profile
from tests.ui.driving import chatting

pytestmark = pytest.mark.slow

ADA = {"first_name": "Ada", "last_name": "Quill", "email": "ada.quill@example.org"}


@pytest.mark.smoke
async def test_remember_fill_decline_approve_restart_and_recall(practice):
    async with chatting() as user:
        for name, value in ADA.items():
            await user.request(f"remember that my {name.replace('_', ' ')} is {value}")
        await user.request(f"go to {practice.url}/signup and fill in the form")
        assert await user.app.me.page.input_value("#email") == ADA["email"]
        heard = list(practice.received)

        await user.send("submit it")
        await user.until_review()
        assert all(value in user.sees for value in ADA.values())
        await user.press("n")
        await user.until_seen("Declined ·")
        assert practice.received == heard
        assert practice.posts == []

        await user.send("submit it")
        await user.until_review()
        await user.press("y")
        await user.until(lambda: user.transcript.count("Done ·") == len(ADA) + 2)
        await user.send("/page text")
        await user.until_seen("Thank you, Ada")

    [post] = practice.posts
    assert {name: value for name, value in post.values.items() if value} == ADA

    async with chatting() as user:
        await user.request("what is my email?")
        assert ADA["email"] in user.sees


async def test_every_suggestion_of_the_demo_works_in_turn(practice):
    preferences = Profile.open("demo").starting_files / "preferences.txt"
    async with chatting(profile="demo", suggestions=practice.suggestions, preferences=preferences) as user:
        for number in range(1, len(practice.suggestions) + 1):
            await user.press("tab", "enter")
            while user.transcript.count("model call") < number:
                if getattr(user.app.screen, "listening", False):
                    await user.press("y")
                await user.pilot.pause(0.05)
            assert user.transcript.count("Done ·") == number, user.transcript

    [signup] = practice.signups
    assert signup.items() >= {"first_name": "Marisol", "city": "Portland", "shirt_size": "M", "newsletter": ""}.items()
    assert [post.path for post in practice.posts] == ["/signup", "/books/cart/add/4"]
    assert any(each.values.items() >= {"q": "garden", "sort": "best"}.items() for each in practice.received)


@pytest.mark.parametrize(("row", "name"), [(5, "city"), (0, "first_name")], ids=["alone", "also inside the email"])
async def test_a_value_edited_in_the_review_is_what_the_site_receives(practice, row, name):
    preferences = Profile.open("demo").starting_files / "preferences.txt"
    request = f"go to {practice.url}/signup and fill in the form and submit it"
    async with chatting(preferences=preferences, first_request=request) as user:
        await user.until_review()
        await user.press(*["down"] * row, "e", "ctrl+u", *"Bend", "enter")
        review = user.app.screen
        await user.press("y")
        await user.until(lambda: user.app.screen is not review)
        await user.until(lambda: getattr(user.app.screen, "listening", False))
        await user.press("escape")  # The correction is for this form only.
        await user.until(lambda: "model call" in user.transcript or "Send this?" in user.sees)
        assert "Done ·" in user.sees, user.sees

    assert [signup[name] for signup in practice.signups] == ["Bend"]
