"""A login that expires in the middle of a task."""

import pytest

from tests.support.inside import parts_in
from tests.support.logins import customer
from tests.support.scripted import Fields

pytestmark = pytest.mark.slow

TRANSFER = "click Transfers, type Carla Mendes into Payee, type 25 into Amount, select Same day from Speed"
LOGIN = """<title>Sign in</title><form method=post action=/password><label>User name <input name=user></label>
    <label>Password <input name=password type=password></label><button>Sign in</button></form>"""
INSIDE = "<title>Home</title><a href=/out>Sign out</a>"


@pytest.fixture
async def bank(me, practice, secrets):
    secrets.save(customer("dev"))
    secrets.save(customer("ben"))
    assert (await me.run(f"log in to {practice.url}/bank as dev")).status == "done"
    return practice.banking


@pytest.fixture
async def shop(me, site, secrets):
    """Logged in to a site that always lands on its home page."""
    secrets.save(customer())
    site.page(INSIDE, "/password")
    assert (await me.run("log in", site.page(LOGIN, "/door"))).status == "done"
    return site


async def test_a_later_request_logs_in_as_the_same_account_unasked_and_opens_the_page_once(me, user, practice, bank):
    bank.expire()
    result = await me.run(f"go to {practice.url}/bank/statements and click March")
    assert (result.status, bank.logins, user.questions, user.reviews) == ("done", ["dev", "dev"], [], [])
    assert [each.path for each in practice.received].count("/bank/statements") == 2  # Turned away, and let in.


@pytest.mark.parametrize("resend", [True, False])
async def test_a_form_that_was_turned_away_is_refilled_and_sent_only_on_a_new_yes(me, user, bank, resend):
    bank.pages_left, user.decision = 1, True
    errands = sum("Paid 25 to Carla Mendes" in memory.text for memory in await me.memory.all())
    user.answers = {"Choice": "Send it again"} if resend else {}
    result = await me.run(f"{TRANSFER} and click Send money")
    if not resend:
        assert (result.status, bank.transfers) == ("needs_input", []), result.answer
        await me.run("submit it")
    assert bank.transfers == [{"user": "dev", "payee": "Carla Mendes", "amount": "25", "speed": "Same day"}]
    assert sum("Paid 25 to Carla Mendes" in memory.text for memory in await me.memory.all()) == errands + 1
    first, second = user.reviews
    assert [value.value for value in first.values] == [value.value for value in second.values]


async def test_a_form_that_the_site_may_have_taken_is_never_sent_again(me, user, shop):
    user.decision, user.answers = True, {"Choice": "Send it again"}
    shop.page("", "/send", status=303, headers={"Location": "/receipt"})
    shop.page("", "/receipt", status=302, headers={"Location": "/door"})
    result = await me.run("click Pay", shop.page(f"{INSIDE}<form method=post action=/send><button>Pay</button></form>"))
    assert (result.status, len(shop.received()), len(shop.received("/password"))) == ("needs_input", 1, 2)
    assert "did not send it again" in result.answer


async def test_logging_out_ends_it(me, practice, bank, user):
    user.decision = True
    await me.run("click Log out")
    await me.run(f"go to {practice.url}/bank/statements")
    assert (bank.logins, me.address) == (["dev"], f"{practice.url}/bank/login")


async def test_a_login_that_this_run_did_not_make_is_reviewed(me, user, bank, secrets):
    parts_in(me).sessions.by_site.clear()
    secrets.delete(customer("ben").name)
    bank.expire()
    assert (await me.run("click Statements")).status == "declined"
    assert (len(user.reviews), len(bank.attempts)) == (1, 1)


async def test_a_site_that_keeps_asking_gets_one_login(me, shop):
    result = await me.run(f"go to {shop.page('', status=302, headers={'Location': '/door'})}")
    assert (result.status, len(shop.received("/password"))) == ("needs_input", 2)
    assert "keeps asking" in result.answer


async def test_a_link_is_followed_again_where_the_site_forgets_it(me, user, shop):
    shop.page("", "/orders", status=302, headers={"Location": "/door"})
    link = "<a href=/orders onclick=\"fetch('/stats', {method: 'POST', keepalive: true})\">Orders</a>"
    await me.run(f"go to {shop.page(INSIDE + link)}")
    async for event in me.stream("click Orders"):
        if event.type == "notice":
            shop.page(f"{INSIDE}<h1>Your orders</h1>", "/orders")
    assert (me.address, event.result.status, len(shop.received("/stats"))) == (f"{shop.url}/orders", "done", 1)


async def test_opening_the_login_page_on_purpose_logs_nobody_in(me, shop):
    await me.run(f"go to {shop.url}/door")
    await me.run("type grace into User name")
    assert len(shop.received("/password")) == 1


async def test_a_page_that_timed_out_by_itself_comes_back_with_its_form(me, shop):
    await me.run("type Carla Mendes into Payee", shop.page(f"{INSIDE}<input aria-label=Payee><input aria-label=Note>"))
    await me.page.goto(shop.page(f"<p>You were signed out due to inactivity.</p>{LOGIN}"))
    assert (await me.run("type rent into Note")).status == "done"
    assert [await box.input_value() for box in await me.page.locator("input").all()] == ["Carla Mendes", "rent"]


async def test_a_click_that_a_script_answers_with_a_login_dialog_is_done_again(me, user, shop):
    shop.page("", "/denied", status=401)
    page = """<a href=/out>Sign out</a><button onclick=more()>Show more</button><p id=said></p>
        <dialog id=box><h2>Session expired</h2><label>Password <input type=password id=secret></label>
        <button onclick=enter()>Sign in</button></dialog><script>let path = '/denied';
        const more = async () => (await fetch(path, {method: 'POST'})).ok ? said.append('Row 2') : box.showModal();
        async function enter() { await fetch('/password', {method: 'POST', body: secret.value}); path = '/rows'; box.close() }
        </script>"""
    result = await me.run("click Show more", shop.page(page))
    assert (result.status, user.reviews, len(shop.received("/rows"))) == ("done", [], 1), result.answer


async def test_a_routine_goes_on(me, user, practice, bank):
    await me.run(f"go to {practice.url}/bank/, click Statements and click February")
    await me.run("save that as a routine called february")
    bank.pages_left = 1
    result = await me.run("run routine february")
    (me.profile.routines / "february.toml").unlink()
    assert (result.status, bank.logins, user.reviews) == ("done", ["dev", "dev"], []), result.answer
    assert me.address.endswith("/February")


async def test_a_planned_task_goes_on_and_its_model_sees_no_login_and_no_code(thinking_me, scripted_model, practice):
    (me, user), bank = thinking_me, practice.banking
    parts_in(me).secrets.save(customer("ben"))
    user.answers = lambda _: {"One-time code": bank.attempts[-1].code}
    await me.run(f"log in to {practice.url}/bank and click Statements")
    bank.expire()
    scripted_model.decide = lambda _, fields: Fields({"answer": "1,530.72"}) if fields else None
    result = await me.run("How much did I have at the end of March?")
    assert (result.status, bank.logins, user.reviews) == ("done", ["ben", "ben"], []), result.answer
    assert "1,530.72" in result.answer
    prompts = "".join(scripted_model.prompts + scripted_model.questions)
    assert not any(text in prompts for text in ("User name", *(attempt.code for attempt in bank.attempts)))
