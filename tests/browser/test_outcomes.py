"""Every action says what it changed, and waits for that no longer than it must."""

import pytest


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("", "Nothing changed"),
        ("location = '/next'", "Now on “Received”"),
        ("history.pushState(0, '', '/inbox')", "/inbox"),
        ("o.innerText = 'Saved'", "Appeared: “Saved”"),
        ("p.remove()", "Gone: “Old news”"),
        ("this.ariaExpanded = true", "“Go” is now expanded"),
        ("o.innerHTML = '<b class=error>No stock</b>'", "shows an error: “No stock”"),
        ("d.showModal()", "A dialog opened"),
        ("setTimeout(() => o.innerText = 'Late', 600)", "“Late”"),
        ("fetch('/slow').then(() => fetch('/slow')).then(() => o.innerText = 'Loaded')", "“Loaded”"),
        ("fetch('/broken')", "The server answered 500"),
        ("location = '/broken'", "The server answered 500"),
    ],
)
async def test_a_click_says_what_happened(me, site, script, said):
    site.page("", "/slow", delay=0.3)
    site.page("Oops", "/broken", status=500)
    page = f'<button onclick="{script}">Go</button><p id=p>Old news<p id=o></p><dialog id=d>Hello</dialog>'
    result = await me.run("Click Go", url=site.page(page))
    assert said in result.answer
    assert result.status == ("failed" if "500" in said else "done")


@pytest.mark.parametrize(
    "restless",
    [
        "setInterval(() => o.innerText = Math.random(), 5)",
        "setInterval(() => o.append(document.createElement('i'), '.'), 5)",
        "(function poll() { fetch('/poll').then(() => setTimeout(poll, 10)) })()",
        "(function tick() { o.style.left = Math.random() + 'px'; requestAnimationFrame(tick) })()",
        "o.animate({opacity: [0, 1]}, {duration: 200, iterations: Infinity})",
        "onclick = () => new EventSource('/never')",
    ],
)
@pytest.mark.timeout(60)
async def test_waiting_ends_on_a_page_that_never_rests(me, site, restless):
    site.page("", "/never", delay=100)
    page = f"<button onclick=\"this.innerText = 'Pressed'\">Go</button><p id=o></p><script>{restless}</script>"
    result = await me.run("Click Go", url=site.page(page))
    assert result.status == "done"
    assert "Pressed" in result.answer


async def test_a_broken_counter_on_another_site_is_no_failure(me, site):
    site.page("", "/count", status=500)
    result = await me.run("Click Go", url=site.page("<button onclick=\"fetch('{other}/count')\">Go</button>"))
    assert result.status == "done"
