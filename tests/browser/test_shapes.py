"""A button that is only a drawing is named by its shape, when the shape leaves no doubt."""

import re

STYLE = """<style>svg { width: 20px; height: 20px; fill: none; stroke: black; stroke-width: 2 }
.solid { fill: black; stroke: none } .open svg { rotate: 45deg } .shut g { opacity: 0 } .gone g { display: none }</style>"""
RING = "<circle cx=15 cy=15 r=13 />"
MINUS = "<line x1=7 y1=15 x2=23 y2=15 />"
PLUS = f"{MINUS}<g><line x1=15 y1=7 x2=15 y2=23 /></g>"
CROSS = "<path d='M8 8 22 22M22 8 8 22' />"
PENCIL = "<polygon class=solid points='3,27 5,20 22,3 27,8 10,25' />"
BIN = "<path d='M4 8H26M11 8V3H19V8M7 8 8 27H22L23 8' />"
LENS = "<circle cx=12 cy=12 r=9 /><path d='M18.5 18.5 27 27' />"
DOTS = "".join(f"<circle class=solid cx={x} cy=15 r=2.5 />" for x in (6, 15, 24))
KNOWN = [
    ("edit", PENCIL),
    ("edit", f"<path d='M14 6H3V27H24V16' /><g transform='translate(9 -1) scale(.72)'>{PENCIL}</g>"),
    ("add", PLUS),
    ("add", RING + PLUS),
    ("add", f"<rect class=solid x=2 y=2 width=26 height=26 rx=4 /><g stroke=white>{PLUS}</g>"),
    ("delete", BIN),
    ("more", DOTS),
    ("more", f"<g transform='rotate(90 15 15)'>{DOTS}</g>"),
    ("close", CROSS),
    ("close", RING + CROSS),
    ("menu", "<path d='M4 8H26M4 15H26M4 22H26' />"),
    ("search", LENS),
]
OTHERS = [
    MINUS,
    RING + MINUS,
    BIN + "<path d='M15 23V14M12 17 15 14 18 17' />",
    LENS + "<path d='M8 12H16' />",
    "<path d='M4 8H26M8 15H22M12 22H18' />",
    "<path d='M5 25 25 5M14 5H25V16' />",
    "<path d='M4 16 11 23 26 7' />",
    "<rect x=6 y=5 width=18 height=22 /><rect x=11 y=2 width=8 height=5 />",
]
ODD = [
    "<svg></svg>",
    f"<svg style='width: 0; height: 0'>{PLUS}</svg>",
    f"<svg viewBox='0 0 0 0'>{RING}</svg>",
    f"<svg style='width: 90000px; height: 200px'>{PLUS}</svg>",
    "<svg><use href=#1 /></svg>",
    "<svg><path /><path d=nonsense /><polygon /><circle r=-1 /><ellipse /><rect width=50% /></svg>",
    "<svg><path d='M0 0 1e30 1e30' /><g transform='scale(0)'><circle r=5 /></g></svg>",
    f"<svg>{MINUS * 2000}</svg>",
]


def button(drawing, attributes=""):
    return f"<button {attributes}><svg viewBox='0 0 30 30'>{drawing}</svg></button>"


async def names_of(me, site, buttons):
    view = (await me.run("Show the fields", site.page(STYLE + "".join(buttons)))).answer
    return re.findall(r'\[\d+ button(?: "([^"]*)")?', view)


async def test_common_shapes_are_named(me, site):
    assert await names_of(me, site, [button(drawing) for _, drawing in KNOWN]) == [name for name, _ in KNOWN]


async def test_other_shapes_stay_nameless(me, site):
    assert await names_of(me, site, map(button, OTHERS)) == [""] * len(OTHERS)


async def test_the_same_markup_is_named_as_its_styles_draw_it(me, site):
    buttons = [f"<p class={state}>{button(PLUS)}</p>" for state in ("plain", "open", "shut", "gone")]
    assert await names_of(me, site, buttons) == ["add", "close", "", ""]


async def test_a_shape_yields_to_the_authors_words_but_not_to_classes(me, site):
    buttons = [button(CROSS, "title=Remove"), button(CROSS, "data-icon=ban"), button(CROSS, "class=toolbar")]
    assert await names_of(me, site, buttons) == ["Remove", "ban", "close"]


async def test_a_cross_whose_class_says_that_it_deletes_is_not_called_close(me, site):
    buttons = [button(CROSS, "class=remove"), button(CROSS, "class='btn deleteRow'")]
    assert await names_of(me, site, buttons) == ["remove", "delete row"]


async def test_odd_drawings_do_not_stop_a_page_from_being_read(me, site):
    buttons = [*(f"<button>{svg}</button>" for svg in ODD), button(PLUS)]
    assert await names_of(me, site, buttons) == [""] * len(ODD) + ["add"]
