"""A payment asks every time, also where its button says no more than "Continue"."""

import pytest

from assistant.events import Decision

CHECKOUT = """<h1>Your trip</h1><p>Trip total: $481.40</p>
    <form method=post action=/send><p>Visa ending 4242</p><button>{}</button></form>"""
buttons = pytest.mark.parametrize("button", ["Pay now", "Agree and continue", "Continue"])


@buttons
async def test_under_a_standing_permission(me, user, site, button):
    user.decision = Decision(approved=True, always=True)
    await me.run(f"Click {button}", url=site.page(f"<form method=post action=/free><button>{button}</button></form>"))
    await me.run(f"Click {button}", url=site.page(CHECKOUT.format(button)))
    user.decision = False
    result = await me.run(f"Click {button}", url=site.page(CHECKOUT.format(button)))
    assert (result.status, len(site.received())) == ("declined", 1)


async def test_in_a_routine_that_was_approved_when_it_was_saved(me, user, site):
    user.decision = Decision(approved=True, always=True)
    url = site.page(CHECKOUT.format("Continue"))
    await me.run("Click Continue", url=url)
    assert (await me.run("Save that as a routine called fare")).status == "done"
    user.decision = False
    result = await me.run("Run routine fare", url=url)
    assert (result.status, len(site.received())) == ("declined", 1)
    assert user.reviews[-1].stakes == "payment"
