"""The browser, its driver, a renderer or a tab goes away in the middle of a task."""

import asyncio

import pytest

from assistant.browser import browser, processes
from tests.browser.test_starting import screen  # noqa: F401
from tests.faults.browsing import FORM, SEND, own_assistant, stalling, still_works
from tests.support.inside import parts_in
from tests.support.web import EMAIL, eventually

pytestmark = pytest.mark.slow
GONE = "The browser was closed, or has crashed. Say “go to”"
FAULTS = {"chrome": GONE, "driver": GONE, "renderer": "The page crashed", "tab": "The tab was closed"}


async def strike(fault, me, own):
    if fault == "tab":
        await me.page.close()
    else:
        for process in own.renderers if fault == "renderer" else [getattr(own, fault)]:
            process.kill()


async def agree(review):
    return True


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_loss_at_any_point_of_a_task_is_named_sends_nothing_twice_and_spares_the_next_task(site, fault):
    reviewing, withdrawn, answers = asyncio.Event(), asyncio.Event(), []

    async def approve(review):
        if answers:
            return answers.pop()
        reviewing.set()
        try:
            await asyncio.Future()
        finally:
            withdrawn.set()

    async def struck(request, url, moment):
        task = asyncio.create_task(me.run(request, url))
        await moment
        await strike(fault, me, own)
        result = await task
        assert (result.status, FAULTS[fault] in result.answer) == ("failed", True), result.answer
        return result.answer

    async with own_assistant(approve) as (me, own):
        await still_works(me, site)
        with stalling() as (address, asked):
            await struck("Read the page", address, asked())
        await still_works(me, site)

        slow = (
            "<script>oninput = () => { const r = new XMLHttpRequest; r.open('GET', '/hold', false); r.send() }</script>"
        )
        site.page("", "/hold", delay=60)
        await struck(SEND, site.page(FORM + slow), eventually(lambda: site.received("/hold")))
        await still_works(me, site)

        assert "May have" not in await struck(SEND, site.page(FORM), reviewing.wait())
        assert withdrawn.is_set()
        await still_works(me, site)
        assert not site.received()

        site.page("Thank you", "/send", delay=60)
        answers.append(True)
        assert "May have been sent" in await struck(SEND, site.page(FORM), eventually(site.received))
        await still_works(me, site)
    assert [EMAIL in arrival.text for arrival in site.received()] == [True]


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_question_outlasts_a_loss_so_that_its_answers_are_kept(site, fault):
    async def answer(question):
        await strike(fault, me, own)
        await eventually(lambda: not me.address)
        return {"Locker": "B-17", "Remember these answers": "Yes"}

    page = site.page(FORM.format(fields="<label>Locker <input name=locker required></label>"))
    async with own_assistant(agree, ask=answer) as (me, own):
        result = await me.run("Fill in the form and submit it", page)
        assert (result.status, FAULTS[fault] in result.answer) == ("failed", True), result.answer
        assert not site.received()
        assert (await me.run("Fill in the form and submit it", page)).status == "done"
    assert [arrival.text for arrival in site.received()] == ["/send locker=B-17"]


async def test_a_loss_between_tasks_costs_the_next_task_nothing(site):
    async with own_assistant() as (me, own):
        await still_works(me, site)
        for fault in FAULTS:
            chrome = own.chrome
            await strike(fault, me, own)
            await eventually(
                lambda chrome=chrome: not me.address or not chrome.is_running() or chrome.status() == "zombie"
            )
            await still_works(me, site)


async def test_a_page_that_crashed_between_tasks_is_mentioned_once(site):
    async with own_assistant() as (me, own):
        await still_works(me, site)
        await strike("renderer", me, own)
        await eventually(lambda: not me.address)
        said = [event.message for _ in range(2) async for event in me.stream(f"Open {site.url}")]
    assert sum("The page crashed" in message for message in said) == 1


async def test_a_download_that_cannot_be_saved_says_where(me, site, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(parts_in(me).browser, "downloads", tmp_path / "file/downloads")
    page = site.page(f"<a download href={site.page('Total', '/bill.txt')}>Bill</a>")
    result = await me.run(f"Open {site.url}, open {page} in a new tab and click Bill")
    assert result.status == "failed"
    assert f"cannot be written to {tmp_path}" in result.answer


async def test_a_task_whose_tab_is_closed_does_not_go_on_in_another_tab(site):
    async with own_assistant(agree) as (me, _):
        await me.run(f"Open {site.page(f'Ready {FORM}')}")
        await me.run(f"Open {site.page(FORM)} in a new tab")
        async for event in me.stream(f"Wait for Ready to appear, then {SEND}"):
            if len(me.page.context.pages) == 2:
                await me.page.close()
            answer = event.message
        assert "The tab was closed" in answer
        assert await me.page.input_value("[name=email]") == ""
    assert not site.received()


async def test_closing_the_window_mid_task_ends_the_task_and_frees_the_folder(site, screen):  # noqa: F811
    async with own_assistant(headless=False) as (me, own):
        await still_works(me, site)
        with stalling() as (address, asked):
            task = asyncio.create_task(me.run(f"Open {address}"))
            await asked()
            await me.page.close()
            assert "was closed" in (await task).answer
        await still_works(me, site)
        assert own.driver
        await me.page.close()
        await eventually(lambda: not own.any_left())
        async with own_assistant() as (second, _):
            await still_works(second, site)


@pytest.mark.parametrize("frozen", ["chrome", "driver"])
async def test_a_frozen_browser_is_replaced_and_holds_up_no_quitting(site, frozen, monkeypatch):
    async with own_assistant() as (me, own):
        await still_works(me, site)
        getattr(own, frozen).suspend()
        with monkeypatch.context() as patch:
            patch.setattr(browser, "_ANSWER_PATIENCE_S", 0.5)
            assert "No page is open" in (await me.run("Read the page")).answer
        await still_works(me, site)
        getattr(own, frozen).suspend()
        monkeypatch.setattr(processes, "_CLOSE_PATIENCE_S", 0.5)


async def test_a_second_assistant_is_refused_the_folder_and_gets_it_when_the_first_browser_is_killed(site):
    async with own_assistant() as (me, own):
        await still_works(me, site)
        chrome = own.chrome
        async with own_assistant() as (second, _):
            assert "is in use by another assistant" in (await second.run(f"Open {site.url}")).answer
            await still_works(me, site)
            chrome.kill()
            await eventually(lambda: not own.any_left())
            assert (me.profile.browser / "SingletonLock").is_symlink()
            await still_works(second, site)
