"""Finding, quoting, extracting and picturing what a page shows."""

import csv
import json
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from assistant.browser.passages import Passage, best_passages
from assistant.browser.screenshot import MASK_COLOUR
from assistant.models.embeddings import Embedder
from assistant.models.reranker import Reranker
from tests.support.judgement import GIVE_UP, answer, moves, steps

FILLER = "".join(f"<h2>Aisle {n}</h2><p>Shelf {n} holds boxes of screws, washers and nails.</p>" for n in range(60))
RETURNS = "You may send any item back within 45 days for a full refund."
LONG_PAGE = f"<title>Shop</title>{FILLER}<h2>Our promise</h2><p>{RETURNS}</p><p hidden>Returns are never accepted."
PRICES = """<title>Prices</title><table><caption>Fares</caption>
    <thead><tr><th rowspan=2>Town<th colspan=2>Fare<tr><th>Adult<th>Child</thead>
    <tr><th rowspan=2>Zürich<td>-12.50<td>=1+1
    <tr><td colspan=2>"free",<br>today<span hidden>never</span>
    <tr hidden><td>Gone<td>0<td>0
    <tr><td>@home<td>-2+3<td>+4%</table>
    <h2>Staff</h2><div role=table><div role=row><b role=columnheader>Name</b></div><div role=row><i role=cell>Ola</i></div></div>"""


def saved(result):
    return Path(re.search(r" to (/.+)\.$", result.answer)[1])


async def test_a_table_is_read_where_a_library_has_replaced_array_from(me, site):
    old_library = "<script>Array.from = (list) => [].slice.call(list)</script>"
    result = await me.run("Save the table as CSV", url=site.page(old_library + PRICES.replace("Fares", "Tolls")))
    assert "Zürich" in saved(result).read_text("utf-8-sig")


async def test_find_gives_lines_with_refs_and_scrolls_to_the_first(me, site):
    page = site.page(f"{FILLER}<p id=it>Crème <b>brûlée</b> $5 <button>Order</button></p>{FILLER}<p>More creme brulee")
    answer = (await me.run("Find creme brulee on this page", url=page)).answer
    assert "in 2 lines" in answer
    assert re.search(r'\[\d+ button "Order"\]', answer)[0] in await me.read_page()
    assert 0 < (await me.page.locator("#it").bounding_box())["y"] < 720
    assert "is not on this page" in (await me.run('Find "$6"')).answer


async def test_highlighted_text_is_read_in_any_frame(me, site):
    inner = site.page("<p>Only these words</p><p>Not those").replace(site.url, site.other)
    await me.run(f"Open {site.page(f'<iframe src={inner}></iframe>')}")
    assert "No text is highlighted" in (await me.run("Read the highlighted text")).answer
    await me.page.frame_locator("iframe").get_by_text("Only").select_text()
    assert (await me.run("Read the highlighted text")).answer == "Only these words"


async def test_without_a_model_a_question_is_answered_by_quoting_the_page(me, site):
    result = await me.run("How long do I have to return a purchase?", url=(page := site.page(LONG_PAGE)))
    assert result.answer.startswith(f"From {page}:\n\n“{RETURNS}” (under “Our promise”)")
    assert "never accepted" not in result.answer
    assert "Nothing on this page" in (await me.run("Who painted the Mona Lisa?")).answer
    assert "needs a model" in (await me.run("Can you order some nails?")).answer


async def test_a_model_can_ask_the_page(thinking_me, scripted_model, site):
    me, _ = thinking_me
    ask = {"action": "ask_page", "question": "How long do I have to return a purchase?"}
    scripted_model.script(moves(ask), answer("within 45 days"))
    assert (await me.run("What is the deadline?", url=site.page(LONG_PAGE))).status == "done"
    assert f"“{RETURNS}”" in scripted_model.prompts[-1]


@pytest.mark.slow
def test_the_reranker_prefers_the_answer_to_an_echo_of_the_question():
    echo = Passage("", "Visitors often ask when the museum opens, and when the museum shop opens.")
    answer = Passage("", "The museum opens at 9 am every day except Monday.")
    embedder, judge = Embedder(), Reranker().score
    assert best_passages("When does the museum open?", [echo, answer], embedder, judge)[0] == answer
    assert not best_passages("Who founded the museum?", [echo, answer], embedder, judge)


async def test_a_table_keeps_its_headers_and_spans(me, site):
    assert json.loads((await me.run("Extract the table", url=site.page(PRICES))).answer) == [
        {"Town": "Zürich", "Fare / Adult": "-12.50", "Fare / Child": "=1+1"},
        {"Town": "Zürich", "Fare / Adult": '"free", today', "Fare / Child": '"free", today'},
        {"Town": "@home", "Fare / Adult": "-2+3", "Fare / Child": "+4%"},
    ]
    assert (await me.run("Extract the staff table as CSV")).answer == "Name\nOla"


async def test_in_csv_formulas_stay_text_and_numbers_stay_numbers(me, site):
    path = saved(await me.run("Save the table", url=site.page(PRICES)))
    assert path == me.profile.downloads / "fares.csv"
    _, first, _, last = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    assert (first, last) == (["Zürich", "-12.50", "'=1+1"], ["'@home", "'-2+3", "+4%"])
    assert saved(await me.run("Save the table")).name == "fares-2.csv"


async def test_no_file_is_replaced(me, site, tmp_path):
    file = tmp_path / "My Fares.json"
    await me.run(f'Save table 2 to "{file}"', url=site.page(PRICES))
    assert "exists already" in (await me.run(f'Save table 1 to "{file}"')).answer
    assert json.loads(file.read_text()) == [{"Name": "Ola"}]
    assert "cannot be written" in (await me.run(f"Save the table to {tmp_path}/missing/a.csv")).answer


async def test_a_model_cannot_choose_where_to_write(thinking_me, scripted_model, site, tmp_path):
    me, _ = thinking_me
    scripted_model.script(steps(f"Save the table to {tmp_path}/a.csv"), GIVE_UP)
    await me.run("I need these fares", url=site.page(PRICES))
    assert "You did not name the file" in scripted_model.prompts[-1]
    assert not (tmp_path / "a.csv").exists()


async def test_cards_become_rows_and_a_missing_field_shifts_nothing(me, site):
    menu = "".join(f"<li><a href=/{n}>Department {n}</a>" for n in range(12))
    cards = "".join(
        f"<div class=card>{badge}<h3><a href=/{name}>{name}</a></h3><span class=card-price>{price}</span><button>Add</button></div>"
        for name, price, badge in [("Kettle", "$20", ""), ("Toaster", "$35", "<em>Sale</em>"), ("Mug", "$4", "")]
    )
    result = await me.run("Extract the items", url=site.page(f"<nav><ul>{menu}</ul></nav><main>{cards}</main>"))
    assert json.loads(result.answer)[:2] == [
        {"title": "Kettle", "price": "$20", "text": "", "link": f"{site.url}/Kettle"},
        {"title": "Toaster", "price": "$35", "text": "Sale", "link": f"{site.url}/Toaster"},
    ]
    assert "shows no table" in (await me.run("Extract the table")).answer


async def test_an_annotated_screenshot_boxes_controls_in_frames_and_leaves_the_page_alone(me, site):
    inner = site.page("<button style='margin: 30px; border: 0; background: blue; color: blue'>Pay</button>")
    frame = f"<iframe style='margin: 50px; border: 9px solid; padding: 7px' src={inner.replace(site.url, site.other)}></iframe>"
    await me.run(f"Open {site.page(frame)}")
    before = await me.page.content()
    plain = Image.open(saved(await me.run("Take a screenshot")))
    left, top, right, bottom = ImageChops.subtract(plain.getchannel("B"), plain.getchannel("R")).getbbox()
    annotated, middle = Image.open(saved(await me.run("Take an annotated screenshot"))), (top + bottom) // 2
    untouched = [annotated.getpixel((x, middle)) == plain.getpixel((x, middle)) for x in (left, left + 9, right + 3)]
    assert untouched == [False, True, True]
    assert await me.page.content() == before


async def test_a_screenshot_masks_a_secret_and_its_echo(me, site):
    page = site.page("""<label>Card number <input oninput="echo.innerHTML = `<b>${value.slice(0, 8)}</b>${value.slice(8)}`"></label>
        <p><span id=echo></span><p><span id=plain>Nothing secret here</span>""")
    picture = Image.open(saved(await me.run("Type 4111111111111111 into Card number and take a screenshot", url=page)))
    for selector, masked in (("input", True), ("#echo", True), ("#plain", False)):
        x, y, width, height = (await me.page.locator(selector).bounding_box()).values()
        colours = {colour for _, colour in picture.crop((x + 1, y + 1, x + width - 1, y + height - 1)).getcolors(9999)}
        assert (colours == {MASK_COLOUR}) == masked
