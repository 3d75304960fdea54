import pytest

from assistant.browser.fields import read_fields


@pytest.mark.parametrize(
    "html",
    [
        "<label for=a>Town</label><input id=a>",
        "<span id=t>Town</span><hr><input aria-labelledby=t>",
        "<input placeholder=Town>",
        "<table><tr><td>Town:<td><input></table>",
        "<div><input><span>Town</span></div>",
        "<label>Town <span hidden>This is required</span><input></label>",
        "<div id=h></div><script>h.attachShadow({mode: 'open'}).innerHTML = '<label>Town <input></label>'</script>",
    ],
)
async def test_a_field_is_named_as_a_person_would_name_it(fields_of, html):
    assert [field.label for field in await fields_of(html)] == ["Town"]


@pytest.mark.parametrize(
    "html",
    [
        "<input type=hidden>",
        "<input style='display: none'>",
        "<input style='opacity: 0'>",
        "<input style='position: absolute; left: -9999px'>",
        "<div style='height: 0; overflow: hidden'><input></div>",
        "<div style='position: absolute; clip: rect(0 0 0 0)'><input></div>",
        "<div aria-hidden=true><input tabindex=-1></div>",
        "<fieldset disabled><input></fieldset>",
        "<input readonly>",
    ],
)
async def test_what_nobody_could_fill_is_not_a_field(fields_of, html):
    assert [field.label for field in await fields_of(f"<input placeholder=Real>{html}")] == ["Real"]


async def test_a_password_is_never_read(fields_of):
    [field] = await fields_of("<input type=password value=hunter2>")
    assert field.has_value
    assert "hunter2" not in repr(field)


async def test_styled_radios_are_one_question(fields_of):
    radios = "".join(f"<label><input type=radio name=s hidden required>{seat}</label>" for seat in ("Aisle", "Window"))
    [field] = await fields_of(f"<fieldset><legend>Seat</legend>{radios}</fieldset>")
    assert (field.label, field.type, field.required) == ("Seat", "radio", True)
    assert [option.label for option in field.options] == ["Aisle", "Window"]
    assert len({option.id for option in field.options}) == 2


async def test_a_hidden_list_behind_a_widget_is_read_once(fields_of):
    [field] = await fields_of("<select name=size hidden><option>S<option>M</select><span role=combobox>S</span>")
    assert (field.type, len(field.options)) == ("select", 2)


async def test_a_drawn_list_offers_its_options(fields_of):
    [field] = await fields_of(
        "<div role=combobox aria-label=Size aria-controls=l>Choose</div><ul id=l hidden><li role=option>Small</ul>"
    )
    assert (field.label, field.type, field.options[0].label) == ("Size", "combobox", "Small")


async def test_the_users_choice_is_told_from_the_pages_default(fields_of, form_page):
    [before] = await fields_of("<select><option>Austria<option>Belgium</select>")
    await form_page.select_option("select", "Belgium")
    [after] = await read_fields(form_page.main_frame)
    assert (before.preset, after.preset) == (True, False)


async def test_a_password_stays_hidden_once_the_page_shows_it(me, site):
    boxes = "<input type=password value=hunter22 aria-label=Key><input autocomplete=new-password value=Leeds aria-label=City>"
    await me.run(f"go to {site.page(boxes)}")
    await me.read_page()
    await me.page.evaluate("document.querySelector('input').type = 'text'")
    fields = await read_fields(me.page.main_frame)
    assert [(field.value, field.has_value) for field in fields] == [("", True), ("Leeds", True)]
