"""A public-looking name that leads to this machine is closed to another agent too."""

from functools import partial

from assistant import Assistant
from assistant.browser import flags
from assistant.core import Internals
from assistant.planner.ladder import carry_out
from assistant.task.authority import Caller

ONLY_THE_TEST_SITE = "--host-resolver-rules=MAP intranet.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


async def test_a_name_that_leads_to_this_machine_needs_a_yes(site, monkeypatch):
    monkeypatch.setattr(flags, "_QUIET", [*flags._QUIET, ONLY_THE_TEST_SITE, "--no-proxy-server"])
    address = site.page("<title>Marmalade</title><p>Marmalade</p>").replace("127.0.0.1", "intranet.example")
    framing = site.page(f'<iframe src="{address}"></iframe>')
    asked = []

    async def read(page, *, approved):
        async def approve(review):
            asked.append(review.action)
            return approved

        work = partial(carry_out, address=page)
        return await Internals(me).run_for(Caller({"127.0.0.1"}), "Read the page", work, lambda _: None, approve, None)

    async with Assistant.open(headless=True, model="none") as me:
        for page in (address, framing):
            refused = await read(page, approved=False)
            assert (refused.status, "Marmalade" in refused.answer) == ("declined", False)
        assert "Marmalade" in (await read(address, approved=True)).answer
    assert all("intranet.example" in action for action in asked)
