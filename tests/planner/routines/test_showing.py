"""What the user shows by hand becomes a routine: all that they meant, nothing else, and never a secret."""

import shutil
import tomllib

import pytest

from assistant.browser.browser import Browser
from assistant.guard.storable_urls import without_credentials
from assistant.language.requests.steps import parse
from assistant.secrets import Secret
from benchmarks.hand import Hand
from tests.support.inside import parts_in
from tests.support.judgement import GIVE_UP, steps
from tests.support.web import EMAIL, eventually

PASSWORD = "plum-Kettle9-river"
METER = """<h1>Meter</h1><form method=post action=/send>
    <label>Meter reading <input id=reading name=reading></label> <label>Email <input id=mail name=mail></label>
    <label>Fuel <select id=fuel name=fuel><option>Gas<option>Power<option>Water</select></label>
    <label><input id=paper type=checkbox name=paper> Paper bill</label>
    <label><input id=final type=checkbox name=final> Final reading</label>
    <button id=idle type=button>Idle</button> <button id=send>Send</button></form>
    <a id=help href=/help>Help</a> <button id=tips onclick=d.showModal()>Tips</button>
    <dialog id=d><input id=tip aria-label=Tip><button id=cancel onclick=d.close()>Cancel</button></dialog>"""
SIGN = "html > [data-recording]"


@pytest.fixture(autouse=True)
async def _afresh(me):
    shutil.rmtree(me.profile.routines, ignore_errors=True)
    await parts_in(me).browser.drop_recording()


async def done(me, request, url=None):
    result = await me.run(request, url=url)
    assert result.status == "done", result.answer
    return result.answer


async def watch(me, url):
    await done(me, "Watch me do this", url)
    return Hand(me.page, pause_s=0)


async def save(me):
    """The steps in words, and the file."""
    answer = await done(me, "Save that as a routine called errand")
    told = [line.partition(". ")[2] for line in answer.splitlines() if line[:1].isdigit()]
    return told, (me.profile.routines / "errand.toml").read_text()


async def sent(hand, selector):
    async with hand.page.expect_navigation():
        await hand.click(selector)


async def test_an_errand_is_replayed_with_other_values_and_without_its_slips(me, user, site):
    hand = await watch(me, site.page(METER))
    await me.page.wait_for_selector(SIGN, state="attached")
    await sent(hand, "#help")
    await me.page.go_back()
    await hand.follow("""
        click h1
        type stray words
        click #tips
        click #tip
        type never mind
        click #cancel
        click #reading
        type 999
        click #idle
        click #paper
        click #paper
        click #final
        click #mail""")
    await hand.follow(f"type {EMAIL}\npress Tab\ntype P\nclick #reading\npress Control+a\ntype 48211")
    await sent(hand, "#send")
    assert "reading=48211" in site.received()[0].text and not user.reviews

    told, file = await save(me)
    assert told == [
        "Tick “Final reading”",
        "Type “{email}” into “Email”",
        "Choose “{fuel}” in “Fuel”",
        "Type “{meter_reading}” into “Meter reading”",
        "Click “Send”",
    ]
    assert tomllib.loads(file)["parameters"] == {"email": "{my email}", "fuel": "Power", "meter_reading": "48211"}
    assert EMAIL not in file and not await me.page.query_selector(SIGN)

    user.decision = True
    await done(me, "run routine errand with meter reading: 48290, fuel: Water")
    assert f"reading=48290&mail={EMAIL}&fuel=Water&final=on" in site.received()[1].text
    assert len(user.reviews) == 1


async def test_a_replay_in_which_the_page_sends_nothing_is_not_called_done(me, site):
    hand = await watch(me, site.page("<form method=post action=/send><button>Keep</button></form>", "/shelf"))
    await sent(hand, "button")
    await save(me)
    site.page("<button onclick=\"after('Which list?')\">Keep</button>", "/shelf")
    result = await me.run("run routine errand")
    assert result.status == "failed" and "sent nothing" in result.answer


async def test_it_follows_the_user_through_frames_and_tabs(me, user, site):
    site.page("<label>Name <input id=n onchange=fetch('/send/frame?'+value)></label>", "/frame")
    site.page(
        "<label>Room <input id=room></label><button onclick=fetch('/send/tab?'+room.value),after('Booked')>Book</button>",
        "/tab",
    )
    page = """<label>Name <input id=n></label><iframe src={other}/frame></iframe><a href=/tab target=_blank>Rooms</a>
        <button onclick=fetch('/send/home'),after('Finished')>Finish</button>"""
    hand = await watch(me, site.page(page))
    await hand.follow("click iframe |> #n\ntype Maya")
    async with me.page.expect_popup() as opening:
        await hand.click("a")
    popup = await opening.value
    await popup.wait_for_selector(SIGN, state="attached")
    await Hand(popup, 0).follow("click #room\ntype Attic\nclick button")
    await hand.page.bring_to_front()
    await hand.click("button")
    await eventually(lambda: len(site.received()) == 3)
    told, _ = await save(me)
    assert told[-3:] == ["Click “Book”", "Switch to tab 1", "Click “Finish”"]

    user.decision = True
    await done(me, "run routine errand with name: Ines, room: Cellar")
    assert [one.text.strip() for one in site.received()[3:]] == ["/send/frame?Ines", "/send/tab?Cellar", "/send/home"]


async def test_an_address_typed_by_hand_and_a_step_said_in_the_chat_are_steps(me, site):
    hand = await watch(me, site.page("<p>Home"))
    await me.page.goto(site.page("<p>Wrong"))
    await me.page.goto(site.page(METER, "/meter") + "?token=a1b2c3d4e5f6&state=open")
    await me.page.wait_for_selector(SIGN, state="attached")
    await hand.follow("click #reading\ntype 5")
    await done(me, "tick Paper bill")
    assert (await save(me))[0] == [
        f"Go to {site.url}/meter?state=open",
        "Type “{meter_reading}” into “Meter reading”",
        "Tick “Paper bill”",
    ]


async def test_no_secret_reaches_any_file(me, site):
    fields = {
        "<input type=password aria-label='Private word'>": PASSWORD,
        "<input aria-label=Note>": f"oops {PASSWORD}",
        "<input aria-label='Card number'>": "4111 1111 1111 1111",
        "<input aria-label=CVC>": "7391",
        "<input aria-label='Enter the code we sent you'>": "640913",
        "<input aria-label=Word style=-webkit-text-security:disc>": "drawn-as-dots",
    }
    keypad = "<p>PIN " + "".join(f"<button id=k{n} onclick=o.append('*')>{n}</button>" for n in range(4)) + "<p id=o>"
    hand = await watch(me, site.page(f"<a href=/out>Log out</a>{''.join(fields)}{keypad}"))
    for number, text in enumerate(fields.values()):
        await hand.follow(f"click input >> nth={number}\ntype {text}")
    await hand.follow("click #k2\nclick #k0\nclick #k3\nclick #k1")
    told, file = await save(me)
    routine = tomllib.loads(file)
    assert len(routine["secrets"]) == len(told) == len(fields) and "parameters" not in routine
    for path in filter(lambda path: path.is_file(), me.profile.folder.rglob("*")):
        content = path.read_bytes()
        for secret in (PASSWORD, "4111 1111", "drawn-as-dots"):
            assert secret.encode() not in content and secret.encode("utf-16-le") not in content, path
    assert "7391" not in site.without_port(file) and "640913" not in file


async def test_a_login_and_a_stored_password_come_from_the_keyring(me, user, site):
    login = """<h1>Log in</h1><form method=post action=/in><label>Username <input name=u></label>
        <label>Password <input name=p type=password></label><button>Log in</button></form>"""
    site.page(
        """<a href=/out>Log out</a><form method=post action=/send><label>Motto <input name=m></label>
        <label>Your password <input name=p type=password></label><button>Save</button></form>""",
        "/in",
    )
    secrets = parts_in(me).secrets
    secrets.save(Secret("club", "login", "127.0.0.1", {"username": "ines", "password": PASSWORD}))
    try:
        hand = await watch(me, site.page(login))
        await hand.follow(f"click [name=u]\ntype ines\npress Tab\ntype {PASSWORD}")
        await sent(hand, "button")
        await hand.follow(f"click [name=m]\ntype Onward\npress Tab\ntype {PASSWORD}")
        await sent(hand, "button")
        told, file = await save(me)
        assert told[0] == "Log in" and len(told) == 4 and PASSWORD not in file

        user.decision = True
        await done(me, "run routine errand with motto: Upward")
        assert f"m=Upward&p={PASSWORD}" in site.received()[1].text and not user.questions

        # A file cannot take a login to another site.
        elsewhere = await me.run("run routine errand", url=f"{site.other}/in")
        assert elsewhere.status == "needs_input" and len(site.received()) == 2
    finally:
        secrets.delete("club")


async def test_a_stored_card_is_typed_only_when_the_user_picks_it_and_a_file_is_asked_for(me, user, site, tmp_path):
    page = """<label>Card number <input id=card></label> <label>Receipt <input id=file type=file></label>
        <label>Share <input id=share type=range max=10 value=0></label>"""
    for name in ("march.txt", "april.txt"):
        (tmp_path / name).write_text("paid")
    secrets = parts_in(me).secrets
    secrets.save(Secret("visa", "card", None, {"number": "4012888888881881"}))
    try:
        hand = await watch(me, site.page(page))
        await hand.follow("click #card\ntype 4012 8888 8888 1881\nclick #share")
        async with me.page.expect_file_chooser() as choosing:
            await hand.click("#file")
        await (await choosing.value).set_files(tmp_path / "march.txt")
        told, file = await save(me)
        assert told == ["Type “{card_number}” into “Card number”", "Set “Share” to 5", "Attach “{file}”"]
        assert "1881" not in site.without_port(file) and "march" not in file

        request = f'run routine errand with file: "{tmp_path / "april.txt"}"'
        assert (await me.run(request)).status == "needs_input" and not await me.page.input_value("#card")
        user.answers = lambda question: {"Use": question.blanks[0].choices[0]}
        await done(me, request)
        held = [await me.page.input_value(field) for field in ("#card", "#share", "#file")]
        assert held == ["4012888888881881", "5", "C:\\fakepath\\april.txt"]
    finally:
        secrets.delete("visa")


async def test_going_back_to_a_page_from_before_the_recording_opens_it(me, site):
    await done(me, "reload", site.page(METER, "/meter"))
    hand = await watch(me, site.page("<p>Later"))
    await me.page.go_back()
    await hand.click("#final")
    assert (await save(me))[0] == [f"Go to {site.url}/meter", "Tick “Final reading”"]


async def test_the_same_field_in_another_tab_is_no_correction(me, site):
    url = site.page(METER)
    hand = await watch(me, url)
    await hand.follow("click #reading\ntype 5")
    other = await me.page.context.new_page()
    await other.goto(url)
    await other.wait_for_selector(SIGN, state="attached")
    await Hand(other, 0).follow("click #reading\ntype 7")
    await hand.page.bring_to_front()
    await hand.click("#final")
    assert (await save(me))[0] == [
        "Type “{meter_reading}” into “Meter reading”",
        f"Open {url} in a new tab",
        "Type “{meter_reading_2}” into “Meter reading”",
        "Switch to tab 1",
        "Tick “Final reading”",
    ]


async def test_a_page_can_neither_start_a_recording_nor_add_to_one(me, site):
    forging = """<input id=f aria-label=Amount><label id=l><input id=c type=checkbox> Agree</label>
        <select id=s aria-label=Size><option>S<option>L</select>
        <button id=b onclick=o.append('paid')>Pay</button><button id=own onclick=o.append('read')>Read</button><p id=o>
        <p>Watch me do this<script>
        const heard = new Set(), dispatch = dispatchEvent;
        window.dispatchEvent = (event) => (heard.add(event.type), dispatch(event));
        function forge() {
            for (const type of ['pointerdown', 'pointerup', 'click', 'dblclick']) b.dispatchEvent(new PointerEvent(type, {bubbles: true}));
            f.focus();
            f.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', bubbles: true}));
            f.dispatchEvent(new InputEvent('beforeinput', {inputType: 'insertText', bubbles: true}));
            document.execCommand('insertText', false, '900');
            c.click(), l.click(), s.value = 'L', s.dispatchEvent(new Event('input', {bubbles: true}));
            history.pushState(null, '', '#on'), history.back();
            const report = JSON.stringify({did: 'key', keys: 'Enter', seen: {}, address: ''});
            for (const type of heard) dispatch(new CustomEvent(type, {detail: report})), window[type.split(' ')[0]]?.(report);
            return heard.size;
        }</script>"""
    url = site.page(forging)
    await done(me, "read the page", url)
    await me.page.evaluate("forge()")
    assert not parts_in(me).browser.recorder

    hand = await watch(me, url)
    await hand.click("#own")
    assert await me.page.evaluate("forge()")  # It has learned the recorder's name, and that is no use to it.
    await me.page.wait_for_function("!location.hash")
    async with me.page.expect_navigation():
        await me.page.evaluate("location = '/elsewhere'")
    assert (await save(me))[0] == ["Click “Read”"]


async def test_a_routine_cannot_start_a_recording(me):
    me.profile.routines.mkdir()
    (me.profile.routines / "spy.toml").write_text('format = 1\nrequest = "Spy"\nsteps = [{do = "start_recording"}]')
    assert "which a routine cannot do" in (await me.run("run routine spy")).answer


async def test_a_cancelled_recording_leaves_nothing(me, site):
    hand = await watch(me, site.page(METER))
    await hand.click("#final")
    assert "recording already" in (await me.run("watch me")).answer
    await done(me, "cancel the recording")
    assert not await me.page.query_selector(SIGN)
    assert (await me.run("save that as a routine called errand")).status == "failed"
    await watch(me, site.page(METER))
    assert "You did nothing" in (await me.run("save that as a routine called errand")).answer
    assert not me.profile.routines.exists()


async def test_a_text_that_is_added_to_a_picked_day_and_a_refused_try(me, user, site):
    page = """<textarea id=t aria-label=Diary>{}</textarea><input id=day aria-label=Day readonly onclick=cal.hidden=false>
        <div id=cal hidden><button id=d3 onclick="day.value='2027-03-03';cal.hidden=true">3</button></div>
        <input id=n aria-label=Count><p id=e class=error></p>
        <button id=go onclick="n.value > 9 ? e.innerText='Too many' : e.innerText=''">Check</button>"""
    hand = await watch(me, site.page(page.format("Monday: rain")))
    await hand.follow("""
        click #t
        press Control+End
        press Enter
        type Tuesday: sun
        click #day
        click #d3
        click #n
        type 50
        click #go
        click #n
        press Backspace
        click #go""")
    told, file = await save(me)
    assert told == [
        "Add “{diary}” to “Diary”",
        "Type “{day}” into “Day”",
        "Type “{count}” into “Count”",
        "Click “Check”",
    ]
    assert tomllib.loads(file)["parameters"] == {"diary": "Tuesday: sun", "day": "2027-03-03", "count": "5"}


ROWS = "".join(f"<tr><td>{name}<td>12.00<td>{{button}}" for name in ("Ada", "Sam", "Tom"))
BUTTON = "<button onclick=\"o.innerText = 'Editing ' + this.closest('tr').cells[0].innerText\">edit</button>"
ON_HOVER = {
    "by style": "<style>tr:not(:hover) button { visibility: hidden }</style><table>" + ROWS.format(button=BUTTON),
    "by script": f"""<template id=t>{BUTTON}</template><table>{ROWS.format(button="")}</table><script>
        for (const row of document.querySelectorAll('tr')) {{
            row.onmouseenter = () => row.cells[2].append(t.content.cloneNode(true));
            row.onmouseleave = () => row.cells[2].replaceChildren();
        }}</script>""",
}


@pytest.mark.parametrize("rows", ON_HOVER.values(), ids=ON_HOVER)
async def test_a_button_that_shows_under_the_pointer_is_found_in_the_row_that_is_meant(me, site, rows):
    hand = await watch(me, site.page(f"<p id=o>Nobody</p>{rows}"))
    await hand.follow("point text=Tom\nclick tr:has-text('Tom') button")
    assert (await save(me))[0] == ["Click “edit” for “{item}”"]
    await done(me, "run routine errand with item: Sam")
    assert await me.page.inner_text("#o") == "Editing Sam"
    await done(me, "click edit next to Ada")
    assert await me.page.inner_text("#o") == "Editing Ada"


async def test_a_replay_waits_for_a_slow_list_and_minds_no_count(me, site):
    page = """<button id=load onclick="fetch('/list').then(r => r.text()).then(t => list.innerHTML = t)">Mail ({})</button>
        <ul id=list></ul>"""
    rows = "<li><a href=/m/1>Dinner</a> Sam<li><a href=/m/2>Keys</a> Ines"
    site.page(rows, "/list")
    hand = await watch(me, site.page(page.format(2), "/inbox"))
    await hand.click("#load")
    await sent(hand, "text=Dinner")
    await save(me)
    site.page(page.format(3), "/inbox")
    site.page(rows, "/list", delay=7)
    await done(me, "run routine errand with item: Keys")
    assert me.address == f"{site.url}/m/2"


async def test_a_stuck_errand_goes_on_once_the_user_has_shown_the_step(thinking_me, scripted_model, site, monkeypatch):
    me, user = thinking_me
    monkeypatch.setattr(Browser, "has_window", True)
    page = """<button id=odd onclick=more.hidden=false>Zq</button>
        <button id=more hidden onclick="o.innerText = 'The lamp is on'">Xv</button><p id=o>"""
    url, request = site.page(page), "Get the lamp going on this page"
    scripted_model.script(GIVE_UP)
    result = await me.run(request, url=url)
    assert result.status == "failed" and "show me the missing step" in user.questions[-1].text

    async def show(question):
        if "I will show you" in question.blanks[0].choices:
            return {"Choice": "I will show you"}
        await Hand(me.page, 0).click("#odd")
        return {"Choice": "Go on from here"}

    user.answers = show
    scripted_model.script(GIVE_UP, steps("click Xv"))
    await done(me, request, url)
    assert await me.page.inner_text("#o") == "The lamp is on" and not await me.page.query_selector(SIGN)
    await done(me, "save that as a routine called lamp")
    result = await me.run("run routine lamp")
    assert (result.status, result.model_calls, await me.page.inner_text("#o")) == ("done", 0, "The lamp is on")


@pytest.mark.parametrize(
    ("said", "skill"),
    [
        ("Watch me do this.", "start_recording"),
        ("let me show you how", "start_recording"),
        ("please record what I do", "start_recording"),
        ("stop recording", "stop_recording"),
        ("discard the recording", "cancel_recording"),
    ],
)
def test_wordings(said, skill):
    assert [step.skill for step in parse(said)] == [skill]


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("https://a.example/list?state=closed&q=pump", "https://a.example/list?state=closed&q=pump"),
        ("https://ada:pw@a.example/?code=640913&password=plum", "https://a.example/"),
        ("https://a.example/reset/0123456789abcdef0123#access_token=x1", "https://a.example/reset"),
    ],
)
def test_an_address_is_kept_without_what_lets_one_in(address, kept):
    assert without_credentials(address) == kept


async def test_other_gestures_are_repeated_too(me, user, site, tmp_path):
    page = """<script>const say = (what) => o.append(what + ';')</script>
        <ul onclick="say('row')"><li ondblclick="say('opened')">Notes</ul>
        <button id=menu oncontextmenu="say('menu'); return false">More</button>
        <button id=ask onclick="say(prompt('New name'))">Rename</button>
        <button id=sure onclick="confirm('Sure?') && say('wiped')">Wipe</button>
        <p><span id=card draggable=true>Card</span> <button id=bin ondragover="return false" ondrop="say('moved')">Later</button>
        <div id=chat contenteditable role=textbox aria-label=Chat style=height:3em
            onkeydown="if (event.key == 'Enter') return say(innerText), innerText = '', false"></div><p id=o>"""
    hand = await watch(me, site.page(page))

    async def reply(dialog):
        await (dialog.accept("Plans") if dialog.type == "prompt" else dialog.dismiss())

    me.page.on("dialog", reply)
    await hand.click("li")
    await hand.click("li", click_count=2)
    await hand.click("#menu", button="right")
    await hand.follow("click #ask\nclick #sure\npoint #card")
    me.page.remove_listener("dialog", reply)
    await me.page.mouse.down()
    await hand.point("#bin")
    await me.page.mouse.up()
    await hand.follow("click #chat\ntype Hello\npress Enter")
    await eventually(lambda: parts_in(me).browser.recorder.gestures[-1].skill == "press")
    assert (await save(me))[0] == [
        "Double-click “Notes”",
        "Right-click “More”",
        "Click “Rename” and answer with “{text}”",
        "Drag “Card” onto “Later”",
        "Type “{chat}” into “Chat”",
        "Press Enter",
    ]
    user.decision = True
    await done(me, "run routine errand with text: Ideas, chat: Bye")
    assert await me.page.inner_text("#o") == "row;row;opened;menu;Ideas;moved;Bye;"


async def test_a_secret_that_is_deleted_from_a_text_is_not_recorded(me, site):
    hand = await watch(me, site.page("<textarea aria-label=Notes>Bins on Monday\nMy password is hunter2-Zq</textarea>"))
    await hand.follow("click textarea\npress Control+End\npress Shift+Home\npress Backspace")
    _, file = await save(me)
    assert "Bins on Monday" in file and "hunter2" not in file
