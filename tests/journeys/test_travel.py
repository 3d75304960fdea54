"""Booking a flight for two, from the chat, judged by what the airline was sent."""

from datetime import date
from decimal import Decimal

import pytest

from assistant.demo.airline import Search
from assistant.language.requests.trips import meanings
from assistant.ui.question import QuestionDialog
from tests.ui.driving import chatting

MINE, SAMS = "548812907", "PB7731905"
KNOWN = """Name: Marisol Thackeray
Email: marisol@example.com
Date of birth: 4 March 1988
Nationality: American
Passport expiry: 12 April 2031
"""


async def until_asked(user):
    await user.until(lambda: isinstance(user.app.screen, QuestionDialog) and user.app.screen.listening)
    return [blank.name for blank in user.app.screen.question.blanks]


@pytest.mark.slow
async def test_two_people_are_booked_each_from_their_own_details_and_the_payment_asks(practice, tmp_path):
    (known := tmp_path / "me.txt").write_text(KNOWN)
    fridays = meanings("next Friday", date.today())
    async with chatting() as user:
        await user.app.me.memory.import_file(known)
        await user.request(f"My passport number is {MINE}. My wife is Sam Lee")
        await user.request(f"Sam's passport number is {SAMS} and Sam's date of birth is 9 July 1990")
        await user.request("My wife's nationality is Irish. Sam is vegetarian. Remember that I have asthma")

        await user.send(f"Go to {practice.url}/airline and search for flights to Lisbon next Friday for me and Sam")
        assert await until_asked(user) == ["Your home airport", "Leaving on"][: len(fridays)]
        await user.press(*"Dublin", "enter")
        if len(fridays) > 1:
            await user.press("enter", "down", "enter", "ctrl+s")
        await user.until(lambda: user.transcript.count("model call") == 4)
        assert practice.travel.searches == [Search("DUB", "LIS", fridays[0], None, 2)]

        await user.send("Click Select for TN208, fill in the form and untick travel insurance")
        assert await until_asked(user) == ["Sam's passport expiry", "Remember these answers"]
        await user.press(*"3 June 2032", "enter", "y", "ctrl+s")
        await user.until(lambda: user.transcript.count("model call") == 5)

        await user.send("Fill in the form with card number 4242 4242 4242 4242, expiry 12/29, CVC 123 and submit it")
        await user.until_review()
        assert "Passport number" in user.sees
        assert MINE not in user.sees
        await user.press("v")
        assert MINE in user.sees
        await user.press("a", "y")
        await user.until(lambda: practice.travel.bookings[0].passengers)

        await user.until_seen("Make this payment?")
        await user.until_review()
        assert "€300.80" in user.sees
        assert practice.travel.bookings[0].charged is None
        await user.press("y")
        await user.until_seen("TRN4817")
        await user.until(lambda: user.transcript.count("model call") == 6)

        [booking] = practice.travel.bookings
        assert [list(passenger.values()) for passenger in booking.passengers] == [
            ["Marisol", "Thackeray", "04/03/1988", "United States", MINE, "12/04/2031", "", "asthma"],
            ["Sam", "Lee", "09/07/1990", "Ireland", SAMS, "03/06/2032", "Vegetarian", ""],
        ]
        assert (booking.contact["email"], booking.charged) == ("marisol@example.com", Decimal("300.80"))
        shown = "\n".join(f"{m.text} {m.detail} {m.reason}" for m in user.app.screen.transcript.messages)
        assert not [private for private in (MINE, SAMS, "asthma") if private in shown]

        await user.request(f"Go to {practice.url}/airline and find flights to Porto tomorrow for 3 nights")
        assert (practice.travel.searches[-1].origin, practice.travel.searches[-1].adults) == ("DUB", 1)
        assert "Sam's passport expiry: 3 June 2032" in [memory.text for memory in await user.app.me.memory.all()]


async def test_a_passport_number_shows_only_when_it_is_revealed():
    async with chatting() as user:
        await user.app.me.memory.remember(f"Passport number: {MINE}")
        await user.request("What is my passport number?")
        assert "Your passport number is ••••••" in user.sees
        await user.send("/memory")
        await user.until_seen("sensitive")
        assert MINE not in user.sees
        await user.press("v")
        await user.until_seen(MINE)
        await user.press("escape")
        await user.send("/reveal")
        await user.until_seen(MINE)
