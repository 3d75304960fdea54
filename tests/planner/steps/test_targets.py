"""The many ways to say a step all reach the same control, on a real page."""

from datetime import date

import pytest

PAGE = """<title>Trip</title>
<label>Username <input id="user"></label> <label>Nickname <input id="nick"></label>
<label>Password <input id="pass" type="password"></label> <label>Repeat password <input id="again" type="password"></label>
<label>Arrival <input id="day" type="date"></label> <label>Pick-up <input id="hour" type="time"></label>
<label>Guests <input id="guests" type="number"></label>
<label>Size <select id="size"><option>Small<option>Large</select></label>
<p><label><input id="tea" type="checkbox"> Tea</label> <label><input id="milk" type="checkbox"> Milk</label>
<label><input id="salt" type="checkbox"> Salt and pepper</label>
<p>Seat <label><input id="aisle" type="radio" name="seat"> Aisle</label>
<label><input id="window" type="radio" name="seat"> Window</label>
<p><button id="go">Continue</button> <a id="help" href="#">Help</a> <button id="ok">OK</button>
<ul><li>Dune <button id="dune">Preview</button><li>Emma <button id="emma">Preview</button></ul>
<details><summary id="more">Extras</summary><details><summary id="deep">Rare</summary>
<button id="gift">Gift wrap</button></details></details>
<button id="two" role="tab" aria-controls="second" onclick="second.hidden = false">Reviews</button>
<div id="second" hidden><a id="write" href="#">Write one</a> <label>Title <input id="heading"></label></div>
<div role="dialog" style="position: fixed; right: 0; bottom: 0">News
<button id="cross">×</button> <button id="fine">OK</button></div>
<script>clicks = []; addEventListener("click", (e) => e.target.matches("a, button, summary") && clicks.push(e.target.id))
</script>"""
EFFECTS = """() => [
  ...[...document.querySelectorAll("input")].filter((i) => /checkbox|radio/.test(i.type) ? i.checked : i.value)
    .map((i) => i.checked ? i.id : `${i.id}=${i.value}`),
  ...(size.selectedIndex ? [size.value] : []), ...clicks].join(" ")"""
WAYS = {
    "go": [
        "Hit the Continue button.",
        'Could you press the button labelled "Continue" for me?',
        "Find the Continue button and click it",
        "Tap the button that says Continue to proceed",
        "On this page, click ‘Continue’",
    ],
    "help": ['Locate and click on the link "Help".', "Follow the Help link below", "Open Help"],
    "emma": ["For Emma, click Preview", "Click the second Preview button", "Press Preview next to Emma"],
    "fine": ["In the dialog, click OK", 'Click the button in the pop-up labeled "OK"'],
    "cross": [
        "Dismiss the popup",
        "To close the dialog, click X",
        'Close the dialog by clicking the "x"',
        "Click the X to close the dialog",
    ],
    "user=ines": [
        'Key in the text "ines" in the Username field',
        'In the Username box, type "ines"',
        'Use "ines" as the username',
        'Type "INES" in lowercase into Username',
        "Enter the username ines",
    ],
    "user=ines nick=Val": [
        'Set Username to ines and Nickname to "Val"',
        "Fill Username with ines and Nickname with Val",
    ],
    "user=ines pass=t0ps3cret": [
        'Enter the username "ines" and the password "t0ps3cret" into the fields',
        'Type "ines" as the username and "t0ps3cret" as the password',
    ],
    "pass=t0ps3cret again=t0ps3cret": [
        'Enter the password "t0ps3cret" into both password fields',
        'Type "t0ps3cret" into Password and Repeat password',
    ],
    "day=2031-03-14": ["Enter 03/14/2031 as the date", "Pick the date 14 March 2031"],
    "hour=20:04": ["Enter 8:04 PM as the time", "Set Pick-up to 8:04pm"],
    "guests=3": ["Select 3 with the spinner", "Use the stepper to choose 3"],
    "Large": ["Choose Large from the dropdown", "From the list pick Large", "Select the option Large"],
    "tea milk": [
        "Select Tea, Milk",
        "Tick Tea and Milk",
        "Tick these boxes: Tea, Milk",
        "Check the boxes Tea and Milk",
    ],
    "salt": ["Tick Salt and pepper", "Check the last checkbox"],
    "tea milk salt": ["Tick all the checkboxes"],
    "go help": ["First click Continue, followed by Help", "Press the Continue button and then the Help link"],
    "two": ["Switch to the Reviews tab"],
    "window": ["Check the 2nd radio button", "Select Window under Seat"],
    "more": ["Expand Extras", "Open the Extras section"],
    "more deep gift": ["Click Gift wrap", 'Expand the sections to find and click "Gift wrap"'],
    "two write": ['Look through the tabs and click the link "Write one"'],
    "heading=Good two": ["Type Good into Title"],
}


@pytest.mark.slow
@pytest.mark.parametrize("effect", WAYS)
async def test_every_way_of_saying_a_step_does_that_and_nothing_else(me, site, effect):
    done = {}
    for said in WAYS[effect]:
        result = await me.run(said, url=site.page(PAGE))
        done[said] = await me.page.evaluate(EFFECTS) if result.status == "done" else result.answer
    assert done == dict.fromkeys(WAYS[effect], effect)


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("Tick Tea, Milk and Honey", "failed"),
        ("Tick both checkboxes", "failed"),
        ("Click Continue to the cheapest offer", "failed"),
        ("Click Preview", "needs_input"),
        ('Type "ines"', "needs_input"),
    ],
)
async def test_words_that_do_not_decide_touch_nothing(me, site, said, status):
    result = await me.run(said, url=site.page(PAGE))
    assert (result.status, await me.page.evaluate(EFFECTS)) == (status, "")


async def test_the_cursor_goes_where_it_is_told(me, site):
    await me.run("Put the cursor in the second text box", url=site.page(PAGE))
    assert await me.page.evaluate("document.activeElement.id") == "nick"


async def test_an_open_section_is_not_closed_by_expanding_it(me, site):
    await me.run("Expand Extras, then expand Extras", url=site.page(PAGE))
    assert await me.page.evaluate(EFFECTS) == "more"


async def test_a_day_is_counted_from_today(me, site):
    await me.run("Select next Friday in Arrival", url=site.page(PAGE))
    ahead = date.fromisoformat(await me.page.input_value("#day")) - date.today()
    assert (date.today() + ahead).weekday() == 4
    assert 1 <= ahead.days <= 7
