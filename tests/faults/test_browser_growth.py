"""What a long run keeps stays bounded. benchmarks/endurance.py measures the processes themselves."""

import gc

from assistant.approval import gate
from assistant.browser import refs, script
from assistant.browser.tab import Tab
from tests.support.inside import parts_in

PAGE = (
    "<label>Note <input></label><button onclick='n.innerText++'>Count</button><p id=n>0</p><iframe srcdoc=Hi></iframe>"
)


async def test_what_is_kept_for_tabs_values_and_elements_does_not_grow_with_the_tasks(me, site, monkeypatch):
    monkeypatch.setattr(gate, "_MOST_PAST_ENTRIES", 2)
    monkeypatch.setattr(refs, "_MOST_REMEMBERED", 2)
    monkeypatch.setattr(script, "_MOST_HANDLES", 2)
    browser, page = parts_in(me).browser, site.page(PAGE)
    await me.run(f"Open {page}")

    async def kept_after(turns):
        for turn in turns:
            for request in (
                f"Open {page} in a new tab, read the page and close this tab",
                f"Type remark{turn}@example.org into Note, click Count and read the page",
            ):
                result = await me.run(request)
                assert result.status == "done", result.answer
        gc.collect()
        inner = me.page._impl_obj
        remote = [each._type for each in inner._connection._objects.values()]
        return {
            "entries": len(browser.gate.entries),
            "refs": len(browser.refs._numbers),
            "tabs": sum(type(each) is Tab for each in gc.get_objects()),
            "shortcuts": len(script._shortcuts) + len(script._handles),
            "listeners": len(inner.listeners("request")) + len(inner.listeners("close")),
            **{kind: remote.count(kind) for kind in ("ElementHandle", "JSHandle", "CDPSession", "Page", "Request")},
        }

    assert await kept_after(range(3)) == await kept_after(range(3, 6))


async def test_a_tab_that_stays_open_lets_go_of_the_requests_of_its_earlier_pages(me, site):
    page = site.page("<h1>Gallery</h1>" + "".join(f"<link rel=stylesheet href=/style{n}.css>" for n in range(120)))
    kept = []
    for turn in range(5):
        await me.run(f"Open {page}?{turn}")
        await me.page.wait_for_load_state()
        kept.append(sum(each._type == "Request" for each in me.page._impl_obj._objects.values()))
    assert max(kept) < 3 * 120, kept

    # A program can still read the answer to a page's first request, however many followed.
    response = await me.page.goto(page)
    assert "Gallery" in await response.text()
