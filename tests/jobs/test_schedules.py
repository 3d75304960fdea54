"""Making schedules, and what their runs send, judged by what the site receives."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from assistant import Assistant
from assistant.core import Internals
from assistant.errors import InputError, OfflineError
from assistant.events import Decision
from assistant.guard.standing_jobs import admit_job
from assistant.jobs import run
from assistant.language.values.timings import when_in
from assistant.planner.ladder import carry_out
from assistant.store.history import History
from assistant.store.jobs import ERRAND
from assistant.task.authority import Authority, Caller, Chooser, Unattended
from assistant.task.task import Task
from tests.jobs.conftest import METER, Away
from tests.support.inside import conversation_in, parts_in
from tests.support.web import eventually

ALWAYS = Decision(approved=True, always=True)
SEND = "type 48290 into Reading and click Send"


async def allowed(me, user, site, request=SEND, html=METER):
    """The address of a form that the user always allows. The site forgets that first sending."""
    url, user.decision = site.page(html), ALWAYS
    assert (await me.run(request, url)).status == "done"
    site.arrivals.clear()
    user.reset()
    user.decision = True  # An unattended run that asked would be seen to send.
    return url


async def test_a_routine_runs_on_time_and_once_for_all_the_weeks_that_were_slept_through(away, me, user, site):
    await allowed(me, user, site)
    await me.run("save that as a routine called meter")
    result = await me.run("run routine meter every Monday at 9")
    (job,) = away.jobs.all()
    first = job.due.astimezone()
    assert f"The next run is on Monday {first.day} {first:%B %Y} at 09:00." in result.answer
    assert "already" in (await me.run("every Monday at 9, run routine meter")).answer
    assert away.jobs.all() == [job]

    assert not await away.at(job.due - timedelta(seconds=1))
    assert [report.state for report in await away.at(job.due)] == ["done"]
    assert not await away.at(job.due + timedelta(minutes=1))
    assert not await away.at(job.due - timedelta(hours=1)) + await away.at(job.due)  # The clock is put back.
    assert len(site.received()) == 1

    (late,) = await away.at(job.due + timedelta(weeks=3, days=2))
    assert "It was due on Monday" in late.text
    assert not await away.at(away.now + timedelta(minutes=1))
    assert [arrival.text for arrival in site.received()] == ["/send reading=48290"] * 2
    assert away.jobs.get(job.id).due.astimezone().date() == first.date() + timedelta(weeks=4)
    assert not user.reviews

    await me.run(f"pause schedule {job.id}")
    assert not await away.at(job.due + timedelta(weeks=9))
    assert len(site.received()) == 2


@pytest.mark.parametrize(
    ("night", "ran_at"), [(datetime(2027, 3, 28, tzinfo=UTC), "01:00"), (datetime(2027, 10, 31, tzinfo=UTC), "00:30")]
)
async def test_a_time_that_the_clocks_skip_or_repeat_is_run_once(away, site, night, ran_at):
    when = when_in("every day at 1:30", night - timedelta(hours=3), "Europe/London")
    data = {"request": f"go to {site.page('<h1>Hello', '/visited')}", "address": ""}
    away.jobs.add(ERRAND, "visit", when.timing, data, due=when.first)
    reports = [one for step in range(-12, 30) for one in await away.at(night + step * timedelta(minutes=10))]
    assert [f"{report.at:%H:%M}" for report in reports] == [ran_at]
    assert len(site.received("/visited")) == 1


async def test_a_run_without_a_permission_waits_and_opening_it_shows_the_review_of_today(away, me, user, site):
    url, user.decision = site.page(METER, "/meter"), True
    await me.run(SEND, url)  # A yes, which is not for later.
    job = await away.schedule(f"every day at 9, {SEND}", url)
    user.reviews.clear()
    site.arrivals.clear()
    await away.at(job.due)
    await away.at(job.due + timedelta(days=1, hours=2))
    (item,) = away.reports.waiting()
    assert "Click “Send”" in item.text
    assert "48290" not in site.without_port(item.text)
    assert not site.received()
    assert not user.reviews

    site.page(METER.replace("<button>", "<label>Fee <input name=fee value=12></label><button>"), "/meter")
    user.decision = False
    assert (await me.run(f"open waiting item {item.id}")).status == "declined"
    assert "Fee: 12" in str(user.reviews[-1])
    assert away.reports.waiting() == [item]
    assert not site.received()

    user.decision = ALWAYS
    assert (await me.run(f"open waiting item {item.id}")).status == "done"
    assert (await me.run(f"open waiting item {item.id}")).status == "failed"
    assert len(site.received()) == 1
    assert [report.state for report in await away.at(job.due + timedelta(days=2, hours=2))] == ["done"]
    assert len(site.received()) == 2


@pytest.mark.parametrize("button", ["Pay £40 now", "Delete account"])
async def test_it_never_pays_or_deletes_whatever_was_always_allowed(away, me, user, site, button):
    request = f'click "{button}"'
    url = await allowed(me, user, site, request, f"<form method=post action=/send><button>{button}</button></form>")
    job = await away.schedule(f"tomorrow at 8, {request}", url)
    assert [report.state for report in await away.at(job.due)] == ["waiting"]
    assert not site.received()
    assert not away.jobs.all()


async def test_what_a_run_sent_before_it_stopped_is_not_sent_again_unasked(away, me, user, site):
    url = await allowed(me, user, site)
    bill = site.page("<form method=post action=/pay><button>Pay £40 now</button></form>")
    job = await away.schedule(f'tomorrow at 8, go to {url}, {SEND}, go to {bill} and click "Pay £40 now"')
    (item,) = await away.at(job.due)
    assert "Sent to 127.0.0.1: Click “Send”" in item.text

    user.decision = False
    await me.run(f"open waiting item {item.id}")
    assert "Sent to 127.0.0.1: Click “Send”" in user.reviews[0].notes[-1]
    assert (len(site.received()), len(site.received("/pay"))) == (1, 0)


async def test_a_run_keeps_out_of_the_users_tab_and_conversation(away, me, user, site):
    url = await allowed(me, user, site)
    await away.schedule(f"tomorrow at 8, go to {url}, {SEND}")
    await away.schedule(f"tomorrow at 8, go to {url}, close this tab and click Send")
    job = await away.schedule(f"tomorrow at 8, go to {url}, switch to tab 1 and click Send")
    await me.run("type 777123 into Reading", url)
    page, conversation = me.page, conversation_in(me).copy()
    await away.at(job.due)
    assert not [arrival for arrival in site.received() if "777123" in arrival.text]
    assert site.received()[0].text == "/send reading=48290"
    assert (me.page, me.page.context.pages) == (page, [page])
    assert await page.input_value("input") == "777123"
    assert conversation_in(me).exchanges == conversation.exchanges
    await me.run("click Send")
    assert "777123" in site.received()[-1].text


async def test_a_run_waits_for_the_users_task(away, me, user, site):
    job = await away.schedule(f"tomorrow at 8, go to {site.page('<h1>Hello', '/visited')}")
    answer = asyncio.get_running_loop().create_future()
    user.answers = lambda _: answer
    asking = asyncio.create_task(me.run("forget my email"))
    await eventually(lambda: user.questions)
    running = asyncio.create_task(away.at(job.due))
    await asyncio.wait([running], timeout=0.5)
    assert not site.received("/visited")
    answer.set_result({})
    await asking
    assert [report.state for report in await running] == ["done"]


async def test_a_run_waits_while_the_user_is_showing_an_errand(away, me, site):
    job = await away.schedule(f"tomorrow at 8, go to {site.url}", site.page(METER))
    await parts_in(me).browser.start_recording("Recording")
    try:
        assert not await away.at(job.due)
    finally:
        await parts_in(me).browser.drop_recording()
    assert [report.state for report in await away.at(job.due)] == ["done"]


async def test_a_routine_on_a_private_host_runs_once_the_user_has_named_that(away, me, user, site):
    await me.run(f"go to {site.page('<h1>Hello', '/visited')}")
    await me.run("save that as a routine called visit")
    assert (await me.run("run routine visit tomorrow at 8", site.other)).status == "needs_input"
    user.answers = {"Choice": f"Open {site.url}"}
    job = await away.schedule("run routine visit tomorrow at 8")
    assert [report.state for report in await away.at(job.due)] == ["done"]
    assert (await me.run("run routine visit")).status == "done"
    assert len(site.received("/visited")) == 3


async def test_a_request_starts_on_the_open_page_unless_it_finds_its_own_way(away, me, site):
    site.page("March", "/statement.txt", headers={"Content-Disposition": "attachment; filename=statement.txt"})
    bank = site.page('<a href="/statement.txt">Statement</a>')
    await me.run(f"go to {bank} and download my statement")
    await me.run("save that as a routine called statement")
    assert not (await away.schedule("run routine statement every year on 3 March")).data["address"]
    job = await away.schedule("on the first of each month, download my statement")
    await me.run(f"go to {site.url}")
    assert {report.state for report in await away.at(job.due + timedelta(days=366))} == {"done"}
    assert len(list(me.profile.downloads.iterdir())) == 3


async def test_the_same_times_in_other_words_make_no_second_schedule(away, site):
    job = await away.schedule(f"every day at 9, go to {site.url}")
    await away.schedule(f"daily at 9am, go to {site.url}")
    other = await away.schedule(f"every 2 days at 9, go to {site.url}")
    assert away.jobs.all() == [job, other] and job != other


async def test_a_run_erases_nothing_that_is_stored(away, me, site):
    await me.run("bookmark this page as tides", site.page("<title>Tides</title>"))
    job = await away.schedule("tomorrow at 8, delete bookmark tides")
    assert [report.state for report in await away.at(job.due)] == ["waiting"]
    assert "tides" in (await me.run("list my bookmarks")).answer


async def test_a_run_that_finds_no_network_tries_again_and_then_waits(away, me, site, monkeypatch):
    async def offline(*_):
        raise OfflineError("This machine is not connected to a network.")

    job = await away.schedule(f"tomorrow at 8, go to {site.page('<h1>Hello', '/visited')}")
    with monkeypatch.context() as unplugged:
        unplugged.setattr(run, "carry_out", offline)
        assert not await away.at(job.due)
    assert [report.state for report in await away.at(job.due + timedelta(minutes=1))] == ["done"]
    assert len(site.received("/visited")) == 1

    job = await away.schedule(f"tomorrow at 9, go to {site.url}")
    monkeypatch.setattr(run, "carry_out", offline)
    rounds = [await away.at(job.due + timedelta(hours=hour)) for hour in range(5)]
    assert [[report.state for report in reports] for reports in rounds] == [[], [], [], ["waiting"], []]


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("run routine nothing every Monday at 9", "no routine called"),
        ("every Monday at 9, log in to example.com as ada with password hunter2-Zq", "never kept"),
        ("tomorrow at 8, type 4111 1111 1111 1111 into Card", "never kept"),
        ("every Monday at 9, renew whatever is due soonest", "needs a model"),
    ],
)
async def test_what_could_not_run_or_holds_a_secret_is_refused_at_once(away, me, request_, cause):
    result = await me.run(request_)
    assert (result.status, cause in result.answer) == ("failed", True), result.answer
    assert not away.jobs.all()


async def test_a_time_that_may_belong_to_the_request_is_asked_about(away, me, user, site):
    url = site.page("<button>Repeat every day</button>")
    assert "Clicked" in (await me.run("click Repeat every day", url)).answer
    assert not away.jobs.all()
    user.answers = {"Choice": "Schedule it"}
    job = await away.schedule("click Refresh every day")
    assert job.data == {"request": "click Refresh", "address": url, "hosts": []}


async def test_a_private_conversation_keeps_a_schedule_only_after_a_yes_and_runs_none(away, me, user):
    me.memory.private = True
    assert (await me.run("tomorrow at 8, go to example.com")).status == "failed"
    assert not away.jobs.all()
    user.answers = {"Choice": "Keep it"}
    job = await away.schedule("tomorrow at 8, go to example.com")
    assert not await away.at(job.due)
    assert away.jobs.all() == [job]


async def test_a_run_waits_while_the_user_is_showing_something(away, me, site):
    job = await away.schedule(f"tomorrow at 8, go to {site.page('<p>Open')}")
    await me.run("watch me do this")
    try:
        assert not await away.at(job.due)
    finally:
        await me.run("cancel the recording")
    assert await away.at(job.due)


async def test_another_agent_needs_a_yes_to_make_or_change_a_schedule(away, me, user):
    async def on_its_word(request):
        return await Internals(me).run_for(
            Caller(), request, lambda task: carry_out(task, None), lambda _: None, user.approve, user.ask
        )

    assert (await on_its_word("every day at 9, go to example.com")).status == "declined"
    assert "every day at 9: go to example.com" in str(user.reviews[0])
    assert not away.jobs.all()
    user.decision = True
    await on_its_word("every day at 9, go to example.com")
    (job,) = away.jobs.all()
    user.decision = False
    assert (await on_its_word(f"delete schedule {job.id}")).status == "declined"
    assert (await on_its_word("list my schedules")).status == "declined"
    assert away.jobs.all() == [job]


@pytest.mark.parametrize(
    "authority",
    [Authority(Chooser.MODEL), Authority(Chooser.ROUTINE), Authority(Chooser.USER, unattended=Unattended())],
)
async def test_no_model_routine_or_run_makes_a_job(me, authority):
    with pytest.raises(InputError, match="Only the user"):
        await admit_job(Task("", parts_in(me), print, authority), "every day: go to example.com")


async def test_a_run_waits_its_turn_for_the_browser_and_then_leaves_none_running(site):
    async with Assistant.open(headless=True, model="none") as me:
        away = Away(me, datetime.now(UTC))
        assert (await me.run("on the first of each month, download my statement")).status == "needs_input"
        job = await away.schedule(f"tomorrow at 8, go to {site.page('<h1>Hello', '/visited')}")
        async with Assistant.open(headless=True, model="none") as other:
            await other.run(f"go to {site.url}")
            assert not await away.at(job.due)
            assert away.jobs.all() == [job]
        assert [report.state for report in await away.at(job.due + timedelta(minutes=1))] == ["done"]
        assert len(site.received("/visited")) == 1
        assert not await parts_in(me).browser.is_running()
        assert not (me.profile.browser / "SingletonLock").is_symlink()
        assert History(away.database).tasks()[0].request.startswith("While you were away: go to")


async def test_undo_takes_back_what_the_user_said_and_not_what_a_run_noted(away, me, user, site):
    url = await allowed(me, user, site)
    job = await away.schedule(f"tomorrow at 9, go to {url} and {SEND}")
    await me.run("remember that my shed is green")
    assert [report.state for report in await away.at(job.due)] == ["done"]
    await me.run("undo")
    assert not [memory for memory in await me.memory.all() if "shed" in memory.text]
