from datetime import date, timedelta

import pytest

from assistant.ui.question import QuestionDialog
from tests.ui.driving import chatting

pytestmark = pytest.mark.slow

KNOWN = """Name: Ada King
Email: ada@example.com
Street: 31 Cedar Road
Apartment: Apt 4
City: Tacoma
State: WA
ZIP: 98402"""
OLD = ["31 Cedar Road", "Apt 4", "Tacoma", "Washington", "98402"]
NEW = ["880 Pine Street", "", "Portland", "Oregon", "97205"]


def address(sent, prefix):
    return [sent[f"{prefix}{n}"] for n in range(1, 6)]


async def approve(user, request, *, after_an_offer=False):
    """Any other question would keep the review from coming."""
    before = user.transcript.count("model call")
    await user.send(request)
    if after_an_offer:
        await user.until(lambda: isinstance(user.app.screen, QuestionDialog) and user.app.screen.listening)
        assert "old address" in user.sees
        await user.press("enter")
    await user.until_review()
    await user.press("y")
    await user.until(lambda: user.transcript.count("model call") > before)


async def test_a_move_is_told_once_and_reaches_every_form(practice):
    site, accounts = f"{practice.url}/utilities", practice.accounts
    async with chatting() as user:
        await user.app.me.memory.remember(KNOWN)
        await approve(user, f"Go to {site}, fill in the form and submit it")
        assert address(accounts.account, "a") == OLD

        day = date.today() + timedelta(30)
        await user.request(f"I'm moving to 880 Pine Street, Portland, OR 97205 on {day.day} {day:%B}")
        await approve(user, f"Go to {site}/moving, fill in the form and submit it")
        [move] = accounts.moves
        assert (address(move, "a"), address(move, "b"), move["when"]) == (OLD, NEW, f"{day:%m/%d/%Y}")
        await user.request("Which sites have my new address?")
        assert "1 site has your new address" in user.transcript

        # Until the day, the account is given the address that still holds.
        await approve(user, f"Go to {site}, fill in the form and submit it")
        assert address(accounts.account, "a")[0] == "31 CEDAR RD"

        await user.request("I've moved")
        await user.request("Which sites have my old address?")
        assert "1 site has your old address:\n- 127.0.0.1" in user.transcript

        await approve(user, f"Go to {site} and submit the form", after_an_offer=True)
        assert address(accounts.account, "a") == NEW
        await user.request("Which sites have my old address?")
        assert "No site still has your old address" in user.transcript

        await approve(user, f"Go to {site}/apply, fill in the form and submit it")
        [application] = accounts.applications
        assert (address(application, "a"), address(application, "b")) == (NEW, OLD)
        assert application["since"] == f"{date.today():%m/%d/%Y}"
