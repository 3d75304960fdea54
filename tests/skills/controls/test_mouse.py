import pytest

ARIA_SLIDER = """<div style="width:400px"><div id=s role=slider aria-label=Volume tabindex=0 aria-valuemin=0 aria-valuemax=100
aria-valuenow=20 style="width:20px;height:20px;background:red"></div></div><script>%s</script>"""
BY_KEYS = "s.onkeydown = (e) => s.ariaValueNow = +s.ariaValueNow + ({ArrowRight: 1, ArrowLeft: -1, PageUp: 10, PageDown: -10}[e.key] ?? 0)"
BY_POINTER = "onmousemove = (e) => e.buttons && (s.ariaValueNow = Math.round((e.clientX - 8) / 4))"
CARD = """<p draggable=true id=card>Write report</p><div style="height:900px"></div>
<div id=done ondragover="return %s" ondrop="this.append(card)" style="padding:30px">Finished</div>"""


async def test_hovering_says_what_appeared(me, site):
    page = "<style>ul {display:none} nav:hover ul {display:block}</style><nav><span>Products</span><ul><li><a href=/k>Kettles</a></ul></nav>"
    assert "Kettles" in (await me.run("Hover over Products", site.page(page))).answer


@pytest.mark.parametrize(
    "page",
    ["<input id=s type=range aria-label=Volume>", ARIA_SLIDER % BY_KEYS, ARIA_SLIDER % BY_POINTER],
    ids=["native", "keys", "pointer"],
)
async def test_a_slider_reaches_its_value(me, site, page):
    result = await me.run("Set Volume to 73", site.page(page))
    assert (result.status, await me.page.evaluate("s.value ?? s.ariaValueNow")) == ("done", "73")


@pytest.mark.parametrize(("value", "said"), [(73, "it is at 70"), (120, "from 0 to 100")])
async def test_a_value_that_a_slider_lacks_is_reported(me, site, value, said):
    result = await me.run(f"Slide Volume to {value}", site.page("<input type=range step=10 aria-label=Volume>"))
    assert result.status == "failed"
    assert said in result.answer


@pytest.mark.parametrize("takes", [True, False])
async def test_a_drag_succeeds_only_where_the_drop_is_taken(me, site, takes):
    result = await me.run("Drag Write report to Finished", site.page(CARD % ("false" if takes else "true")))
    assert (result.status == "done", await me.page.evaluate("done.contains(card)")) == (takes, takes)


async def test_the_page_and_its_panes_scroll_apart(me, site):
    page = """<div id=terms aria-label=Terms style="height:100px;overflow:auto"><p style="height:900px">Long</p></div>
    <p style="height:3000px"></p><h2>Returns</h2><p style="height:3000px"></p>"""
    await me.run("Scroll to the bottom of Terms", site.page(page))
    assert await me.page.evaluate("[scrollY, terms.scrollTop > 800]") == [0, True]
    assert "Nothing moved" in (await me.run("Scroll up")).answer
    await me.run("Scroll down")
    assert 0 < await me.page.evaluate("scrollY") < 1000
    await me.run("Scroll to Returns")
    assert 2000 < await me.page.evaluate("scrollY") < 3300
