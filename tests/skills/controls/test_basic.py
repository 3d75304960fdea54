import pytest

from tests.support.web import EMAIL

BANNER = '<h1>Shop</h1><div id=b style="position:fixed;bottom:0" onclick="window.chosen = event.target.innerText; %s">We use cookies. %s</div>'


async def test_a_click_that_opens_a_tab_moves_the_work_there(me, site):
    other = site.page("<button onclick=\"this.innerText = 'Pressed'\">Inside</button>")
    result = await me.run("Click Details, then click Inside", site.page(f"<a target=_blank href={other}>Details</a>"))
    assert (result.status, me.page.url, await me.page.inner_text("button")) == ("done", other, "Pressed")


async def test_an_alert_is_reported_and_hangs_nothing(me, site):
    result = await me.run("Click Greet", site.page("<button onclick=\"alert('Hello')\">Greet</button>{fields}"))
    assert "“Hello”" in result.answer
    assert (await me.run("Type Ada into Full name")).status == "done"


@pytest.mark.parametrize("approved", [False, True])
async def test_a_destructive_confirm_is_put_to_the_user(me, site, user, approved):
    user.decision = approved
    await me.run(
        "Click Tidy", site.page("<button onclick=\"confirm('Delete all notes?') && fetch('/send')\">Tidy</button>")
    )
    assert [review.stakes for review in user.reviews] == ["deletion"]
    assert len(site.received()) == approved


async def test_a_server_error_is_a_failure_even_if_the_page_says_thank_you(me, site, user):
    user.decision = True
    site.page("", "/send", status=500)
    page = "<button onclick=\"fetch('/send', {method: 'POST'}); this.outerHTML = 'Thank you'\">Send</button>"
    result = await me.run("Click Send", site.page(page))
    assert result.status == "failed"
    assert "500" in result.answer


async def test_a_prompt_is_answered_and_the_answer_is_watched(me, site, user):
    user.decision = True
    page = "<button onclick=\"fetch('/send?' + prompt('New name?'))\">Rename</button>"
    result = await me.run("Click Rename and answer Holiday plans", site.page(page))
    assert (result.status, [value.value for value in user.reviews[0].values]) == ("done", ["Holiday plans"])
    assert ["Holiday plans" in arrival.text for arrival in site.received()] == [True]


async def test_several_fields_are_typed_in_one_step(me, site):
    await me.run("Type Salt and Pepper into Full name and my email into Email", site.page("{fields}"))
    assert [await field.input_value() for field in await me.page.locator("input").all()] == ["Salt and Pepper", EMAIL]


async def test_nothing_is_typed_unless_every_field_is_found(me, site):
    result = await me.run("Type Ada into Full name and Lovelace into Pen name", site.page("{fields}"))
    assert (result.status, await me.page.input_value("[name=name]")) == ("failed", "")


async def test_a_name_that_reads_as_two_steps_is_one_control(me, site):
    page = "<a href=/review>Review</a> <a href=/whole>Review and go back</a>"
    await me.run("Click Review and go back", site.page(page))
    assert me.page.url.endswith("/whole")


async def test_waiting_ends_when_words_come_or_go(me, site):
    page = site.page("<p id=p>Working</p><script>setTimeout(() => p.innerText = 'Report ready', 1500)</script>")
    assert "Report ready" in (await me.run("Wait for Report ready", page)).answer
    assert (await me.run("Wait until Working disappears")).status == "done"
    assert (await me.run("Wait up to 1 second for Report to disappear")).status == "failed"


async def test_a_pause_between_steps_gives_the_page_its_time(me, site):
    page = site.page("<button onclick='setTimeout(() => innerText = `Report ready`, 3000)'>Go</button>")
    assert "Report ready" in (await me.run("Click Go, wait 4 seconds and read the page", page)).answer
    for span in ("0 seconds", "11 minutes"):
        result = await me.run(f"Wait {span}")
        assert (result.status, "from 1 to 600 seconds" in result.answer) == ("failed", True)


@pytest.mark.parametrize(
    ("buttons", "chosen"),
    [
        (("Accept all", "Reject all"), "Reject all"),
        (("Alle akzeptieren", "Nur notwendige"), "Nur notwendige"),
        (("Accept", "Continue without accepting"), "Continue without accepting"),
        (("Got it",), "Got it"),
    ],
)
async def test_cookies_are_rejected_where_that_is_offered(me, site, buttons, chosen):
    page = BANNER % ("b.remove()", "".join(f"<button>{name}</button>" for name in buttons))
    result = await me.run("Dismiss the cookie banner", site.page(page))
    assert (result.status, await me.page.evaluate("window.chosen")) == ("done", chosen)


async def test_asking_to_reject_cookies_never_accepts_them(me, site):
    result = await me.run("Reject cookies", site.page(BANNER % ("b.remove()", "<button>Accept</button>")))
    assert (result.status, await me.page.evaluate("window.chosen")) == ("failed", None)


async def test_a_banner_that_stays_is_not_called_dismissed(me, site):
    assert (await me.run("Reject cookies", site.page(BANNER % ("", "<button>Reject</button>")))).status == "failed"
