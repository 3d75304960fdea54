import pytest

PICKER = """<label>Arrival <input id=field %s></label>
<div id=picker hidden><button onclick="turn(-1)">‹</button> <b id=heading></b> <button onclick="turn(1)">›</button><div id=days></div></div>
<script>
const shown = new Date(2026, 10, 1);
function turn(by) {
  shown.setMonth(shown.getMonth() + by);
  heading.textContent = shown.toLocaleDateString("de", {month: "long", year: "numeric"});
  const cells = [29, 30, ...Array.from({length: 30}, (_, i) => i + 1), 1, 2];
  days.innerHTML = cells.map((day, i) => `<button data-own=${i > 1 && i < 32} ${day == 13 ? "disabled" : ""}>${day}</button>`).join("");
}
field.onclick = () => { picker.hidden = false; turn(0) };
days.onclick = ({target}) => {
  if (target.dataset.own == "true") field.value = window.chosen = `${target.textContent}.${shown.getMonth() + 1}.${shown.getFullYear()}`;
  picker.hidden = true;
};
</script>"""


@pytest.mark.parametrize(
    ("attributes", "request_", "chosen"),
    [
        ("readonly", "Set Arrival to 2 March 2027", "2.3.2027"),
        ("readonly", "Pick September 29th, 2026 as Arrival", "29.9.2026"),
        ("", "Type 2027-01-30 into Arrival", "30.1.2027"),
    ],
)
async def test_a_click_only_picker_is_clicked_through(me, site, attributes, request_, chosen):
    result = await me.run(request_, site.page(PICKER % attributes))
    assert (result.status, await me.page.evaluate("window.chosen")) == ("done", chosen)


@pytest.mark.parametrize(
    "attributes",
    ["readonly", 'onkeydown="return false"', "onblur=\"this.value = ''\"", "onchange=\"this.value = '1/1/2020'\""],
)
async def test_text_typed_into_a_picker_that_does_not_take_it_is_no_success(me, site, attributes):
    result = await me.run("Type 14/03/2027 into Arrival", site.page(f"<label>Arrival <input {attributes}></label>"))
    assert result.status == "failed"


async def test_a_day_that_the_picker_bars_is_reported(me, site):
    result = await me.run("Set Arrival to 13 December 2026", site.page(PICKER % "readonly"))
    assert result.status == "failed"
    assert "does not offer 13 December 2026" in result.answer


@pytest.mark.parametrize(
    ("attributes", "said", "held"),
    [
        ("type=date", "14 March 2027", "2027-03-14"),
        ("placeholder=MM/DD/YYYY", "14 March 2027", "03/14/2027"),
        ("placeholder=TT.MM.JJJJ", "2027-03-04", "04.03.2027"),
        ("placeholder=MM/DD/YYYY", "03/04/2026", "03/04/2026"),
        ("value=25/12/2026", "4 March 2027", "04/03/2027"),
    ],
)
async def test_a_date_is_written_as_its_field_wants(me, site, attributes, said, held):
    result = await me.run(f"Set Arrival to {said}", site.page(f"<label>Arrival <input {attributes}></label>"))
    assert (result.status, await me.page.input_value("input")) == ("done", held)


@pytest.mark.parametrize(("layout", "chosen"), [("DD/MM/YYYY", "3.4.2027"), ("MM/DD/YYYY", "4.3.2027")])
async def test_an_ambiguous_date_follows_the_fields_format(me, site, layout, chosen):
    await me.run("Set Arrival to 03/04/2027", site.page(PICKER % f"readonly placeholder={layout}"))
    assert await me.page.evaluate("window.chosen") == chosen


@pytest.mark.parametrize(
    "page", [PICKER % "readonly", "<label>Arrival <input type=date></label>"], ids=["picker", "native"]
)
async def test_an_ambiguous_date_is_refused_where_the_field_names_no_format(me, site, page):
    result = await me.run("Set Arrival to 03/04/2026", site.page(page))
    assert "3 April 2026 or 4 March 2026" in result.answer
    assert (result.status, await me.page.input_value("input")) == ("failed", "")
