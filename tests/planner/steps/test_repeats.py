import pytest

from assistant.planner.steps import repeats

COUNTER = """<p id="count">0 rows</p><button onclick="count.textContent = `${++n} rows`; this.disabled = n == 5">More</button>
<script>n = 0</script>"""


@pytest.mark.parametrize(
    ("said", "clicks"),
    [
        ("Click More twice", 2),
        ("Go to {address}, click More, repeat 3 times", 3),
        ("Click More\nRepeat two more times", 3),
        ("Repeat 2 times: click More and click More", 4),
        ('Keep clicking More until "3 rows" appears', 3),
        ('Click More until "0 rows" appears', 0),
        ('Click More. Loop until "0 rows" is gone', 1),
        ("Click More and loop", 5),
    ],
)
async def test_steps_are_repeated_as_often_as_was_said(me, site, said, clicks):
    address = site.page(COUNTER)
    result = await me.run(said.format(address=address), url=address)
    assert (result.status, await me.page.evaluate("n")) == ("done", clicks)


async def test_an_end_that_never_comes_is_a_failure_at_the_cap(me, site, monkeypatch):
    monkeypatch.setattr(repeats, "MOST_ROUNDS", 2)
    result = await me.run("Click More until Finished appears", url=site.page(COUNTER))
    assert (result.status, await me.page.evaluate("n")) == ("failed", 2)
    assert "after 2 rounds" in result.answer


async def test_too_many_rounds_are_refused_before_the_first_step(me, site):
    result = await me.run("Click More. Then click More 9999 times", url=site.page(COUNTER))
    assert (result.status, await me.page.evaluate("n")) == ("failed", 0)


async def test_each_round_that_commits_is_reviewed(me, site, user):
    user.decision = lambda _: len(user.reviews) == 1
    page = site.page("""<button onclick="fetch('/send', {method: 'POST'})">Buy now</button>""")
    result = await me.run("Click Buy now 3 times", url=page)
    assert (result.status, len(user.reviews), len(site.received())) == ("declined", 2, 1)
