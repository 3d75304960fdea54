"""Controls without a label are called what a person would call them."""

import re

SIDEBAR = """<div><div role=combobox tabindex=0><strong>{0}</strong></div><div>No {0}</div></div>"""
PAGE = f"""<style>.row {{ display: flex }} .row > * {{ width: 200px }} .unseen {{ position: absolute; clip: rect(0,0,0,0) }}
button, i {{ display: inline-block; width: 20px; height: 20px }}</style>
{SIDEBAR.format("Labels")}{SIDEBAR.format("Milestone")}
<div><div class=row><h4>Item</h4><h4>Quantity</h4></div>
<div class=row><div><a href=/dune>Dune</a><p>In stock (20 available)</p></div><div><input type=number name=form-0-n></div></div></div>
<div><strong>Due date</strong><p>No due date set.</p><input type=date placeholder=yyyy-mm-dd></div>
<div><label for=to>To</label><textarea id=to hidden></textarea><ul><li><input role=combobox></ul></div>
<div><label>Licence</label><div style=cursor:pointer><span>Select one</span><input role=combobox></div></div>
<dl><dt>Type<dd><input type=checkbox> <a href=/books>Book</a></dl>
<button class="btn btn-outline-secondary"><span class=unseen>More ways to pay</span></button>
<button class="ui icon" data-bs-title="Archive"></button>
<button><i class="bi bi-three-dots"></i></button>
<button class="btn btn-sm px-2 css-1x7k2 remove"></button>
<button class="btn btn-primary"></button>
<h3>Passport</h3><p>Both pages, please</p><div>Drag a file here</div><p>PDF, max 5 MB</p><input type=file hidden>
<p>Resume</p><div style=cursor:pointer>Drop a file or browse</div><input type=file hidden>"""


async def test_controls_are_named_by_what_a_person_reads(me, site):
    view = (await me.run("Show the fields", site.page(PAGE))).answer
    assert re.findall(r'\[\d+ (\w+)(?: "([^"]*)")?', view) == [
        ("combobox", "Labels"),
        ("combobox", "Milestone"),
        ("spinbutton", "Quantity"),
        ("date", "Due date"),
        ("combobox", "To"),
        ("combobox", "Licence"),
        ("checkbox", "Book"),
        ("button", "More ways to pay"),
        ("button", "Archive"),
        ("button", "more"),
        ("button", "remove"),
        ("button", ""),
        ("file", "Passport"),
        ("file", "Resume"),
    ]
