"""Targets as applications have them: described by a picture, tied with others, in a row, or late."""

import pytest

ICON = "<svg width=16 height=16 {}><rect width=16 height=16 /></svg>"
PAGE = f"""<title>Dune</title>
<aside><button id=side>Notes</button> <a id=cart1 role=button href=/cart>View cart</a></aside>
<div role=menubar><span id=file role=menuitem tabindex=0 onclick="menu.hidden = false">File</span></div>
<div id=menu role=menu hidden style="position: absolute; background: white"><p id=listed role=menuitem>Archive
<p id=print role=menuitem>Print Ctrl+P<p id=all role=menuitem>Print all Ctrl+Shift+P</div>
<main>
<section><h1>Dune</h1><button id=own>Add to cart</button> <button id=archive>Archive</button></section>
<section><h3>Emma</h3><button id=other>Add to cart</button> <button id=notes>Notes</button></section>
</main>
<p><a id=cart2 href=/cart>View cart</a>
<form><input aria-label=Nickname><button id=save1 type=button>Save</button></form>
<form><input aria-label=Motto><button id=save2 type=button>Save</button></form>
<p>Beans <button id=bin1 aria-label=Discard>{ICON.format("class=fa-trash")}</button>
<p>Peas <button id=bin2 aria-label=Discard onclick="ask.showModal()">{ICON.format("class=fa-trash")}</button>
<div><h3>Kale</h3><p><a id=drop1 href=#>Drop</a></div><div><h3>Leek</h3><p><a id=drop2 href=#>Drop</a></div>
<p><button id=change aria-label=Change>{ICON.format("data-testid=EditIcon")}</button>
<ul><li id=row ondblclick="clicks.push('opened'); this.after('milk')">list.txt
<li id=mail><span id=sender onclick="this.after('Hello')">Sam Okafor</span></ul>
<p><a id=long href=#5>Timer drifts by ten minutes</a>
<dialog id=ask>Discard it? <button id=no>Keep it</button> <button id=yes>Throw away</button></dialog>
<script>clicks = []; addEventListener("click", (event) => {{
  clicks.push(event.target.closest("[id]").id); event.preventDefault() }})</script>"""
CLICKS = {
    "click Add to cart": "own",
    "click Add to basket for Emma": "other",
    "click View cart": "cart1",
    "go to the cart": "cart1",
    "type Onward into Motto and click Save": "save2",
    "click Notes in the sidebar": "side",
    "click File > Archive": "file listed",
    "open the File menu and click Print": "file print",
    "click Drop next to Kale": "drop1",
    "click the pencil icon": "change",
    "click the bin next to Peas and confirm": "bin2 yes",
    "open list.txt": "row row row opened",
    "open the mail from Sam Okafor": "sender",
    "open Timer drifts by ten minutes": "long",
}


@pytest.mark.slow
async def test_a_target_is_found_as_a_person_would_find_it(me, site, user):
    user.decision, done = True, {}
    for said in CLICKS:
        result = await me.run(said, url=site.page(PAGE))
        done[said] = await me.page.evaluate("clicks.join(' ')") or result.answer
    assert done == CLICKS


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("click Save", "needs_input"),
        ("click the trash icon", "needs_input"),
        ('click "Add to basket"', "failed"),
        ("confirm", "failed"),
        ("open other.txt", "failed"),
    ],
)
async def test_nothing_is_clicked_where_the_page_leaves_doubt(me, site, said, status):
    start = site.page(PAGE)
    result = await me.run(said, url=start)
    assert (result.status, me.address, await me.page.evaluate("clicks")) == (status, start, [])


async def test_a_projects_own_tab_comes_before_the_sites(me, site):
    tabs = "<a href=/issues>Issues</a> <p><a href=/ada/garden/issues>Issues 4</a>"
    await me.run("click Issues", url=site.page(tabs, "/ada/garden"))
    assert me.address == f"{site.url}/ada/garden/issues"
    await me.run("click Issues", url=site.page(tabs, "/explore"))
    assert me.address == f"{site.url}/issues"


async def test_a_target_is_waited_for_while_the_page_is_loading(me, site):
    late = "document.body.innerHTML = '<a href=/there>Reports</a>'"
    await me.run("read the page", url=site.page("<p aria-busy=true>Starting</p>"))
    await me.page.evaluate(f"void setTimeout(() => {late}, 1500)")
    await me.run("click Reports")
    assert me.address == f"{site.url}/there"


async def test_text_that_the_page_has_highlighted_is_typed_over(me, site):
    page = "<input aria-label=Filter><input id=n value=draft><button onclick='n.select()'>Edit name</button>"
    await me.run("click Edit name and type notes", url=site.page(page))
    assert await me.page.input_value("#n") == "notes"


async def test_words_are_found_in_an_editor(me, site):
    result = await me.run("find shed on the page", url=site.page("<textarea>Gate: 12\nShed: 4711</textarea>"))
    assert "4711" in result.answer and "Gate" not in result.answer
