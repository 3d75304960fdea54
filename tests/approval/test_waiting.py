"""A change waits inside its page for a yes, and the page then goes on as if the network had been slow."""

import pytest

from assistant.events import Decision
from assistant.store.permissions import Permissions
from tests.support.inside import parts_in
from tests.support.web import eventually

YES, ALWAYS = True, Decision(approved=True, always=True)
SEND = "fetch('/send', {method: 'POST', body: 'id=3'})"
XHR = """new Promise((onload, onerror) => {
    const x = Object.assign(new XMLHttpRequest(), {onload, onerror}); x.open('POST', '/send'); x.send('id=3') })"""
DRAFTING = """<label>Message <textarea id=t></textarea></label><button id=b>NAME</button><script>
let busy = false;
t.oninput = () => { busy = true; fetch('/draft', {method: 'POST', body: t.value}).finally(() => busy = false) };
b.onclick = () => busy || ACTION</script>"""


def button(script, name="Hmm"):
    return f"""<button id=b>{name}</button><script>let clicks = 0, ended;
        b.onclick = () => {{ clicks++; Promise.resolve({script}).then(() => ended = 'well', () => ended = 'badly') }}</script>"""


@pytest.fixture
def permissions(me):
    kept = Permissions(parts_in(me).database)
    yield kept
    for permission in kept.all():
        kept.revoke(permission.id)


@pytest.mark.parametrize("script", [SEND, XHR], ids=["fetch", "xhr"])
@pytest.mark.parametrize(("answer", "seen"), [(True, ["done", 1, "well"]), (False, ["declined", 0, "badly"])])
async def test_the_page_hears_the_answer_and_the_click_is_not_repeated(me, user, site, script, answer, seen):
    user.decision = lambda _: answer and not site.received()
    result = await me.run("Click Hmm", url=site.page(button(script)))
    assert [result.status, len(site.received()), await me.page.evaluate("ended")] == seen
    assert (len(user.reviews), await me.page.evaluate("clicks")) == (1, 1)


@pytest.mark.parametrize(
    "html",
    [
        button(f"setTimeout(() => {SEND}, 1800)"),
        button("(b.after('Snoozed. Undo'), setTimeout(() => later(), 1800))")
        + f"<script>const later = () => {SEND}</script>",
        button(f"({SEND}, location = '/next')"),
        button("navigator.sendBeacon('/send', 'id=3')"),
        button("fetch(new Request('/send', {method: 'POST', body: new Blob(['id=3'])}))"),
        button("frames[0].postMessage('')") + f'<iframe srcdoc="<script>onmessage = () => {SEND}</script>"></iframe>',
        "<script>const s = new WebSocket(`ws://${location.host}/socket`)</script>" + button("s.send('pin id=3')"),
        "<form id=f method=post action=/send><input type=hidden name=id></form>"
        + button("(f.elements.id.value = 2 + clicks, f.submit())"),
    ],
    ids=["late timer", "offer to undo", "before leaving", "beacon", "request object", "frame", "socket", "form"],
)
async def test_whatever_causes_a_change_it_goes_once_and_only_after_a_yes(me, user, site, html):
    user.decision = lambda _: not site.received()
    result = await me.run("Click Hmm", url=site.page(html))
    await eventually(site.received)
    assert (result.status, len(user.reviews)) == ("done", 1), result.answer
    assert ["id=3" in arrival.text for arrival in site.received()] == [True]


async def test_what_needs_no_yes_is_not_lost_when_its_page_leaves_at_once(me, user, site):
    script = "(fetch('/cart/add', {method: 'POST', body: 'id=3', keepalive: true}), location = '/cart')"
    result = await me.run("Click Add to cart", url=site.page(button(script, "Add to cart")))
    await eventually(lambda: site.received("/cart/add"))
    assert (result.status, user.reviews, me.address) == ("done", [], f"{site.url}/cart")


async def test_a_change_that_comes_after_its_step_is_asked_about_before_the_task_ends(me, user, site):
    page = site.page(button("setTimeout(() => later(), 1500)") + f"<script>const later = () => {SEND}</script>")
    result = await me.run("Click Hmm and wait 2 seconds", url=page)
    assert (result.status, len(user.reviews), site.received()) == ("declined", 1, [])


async def test_after_a_no_a_page_that_looks_changed_is_said_to_and_the_step_can_be_done_again(me, user, site):
    page = site.page(f'<label><input type=checkbox onchange="{SEND}"> Public</label>{button(SEND)}')
    assert "looks changed" not in (await me.run("Click Hmm", url=page)).answer
    assert "looks changed" in (await me.run("Tick Public")).answer
    user.decision = YES
    assert ((await me.run("Tick Public")).status, len(site.received())) == ("done", 1)


async def test_a_delete_button_that_opens_a_dialog_costs_one_question(me, user, site):
    html = f'<button onclick=d.showModal()>Delete</button><dialog id=d>Erase it?<button onclick="{SEND}">Yes</button></dialog>'
    user.decision = YES
    await me.run("Click Delete and click Yes", url=site.page(html))
    assert ([review.stakes for review in user.reviews], len(site.received())) == (["deletion"], 1)


async def test_a_page_that_notes_its_layout_as_a_dialog_opens_has_deleted_nothing(me, user, site):
    html = f"""<ul><li><span role=button>Notes.txt</span><div>2 kB</div><button id=b>Delete</button></ul>
        <dialog id=d>Erase it?<button onclick="{SEND}">Yes</button></dialog><script>
        const note = body => fetch('/layout', {{method: 'PUT', body}}); note('plain');
        b.onclick = () => {{ d.showModal(); requestAnimationFrame(() => note('dialog')) }}</script>"""
    user.decision = YES
    result = await me.run("Click Delete and click Yes", url=site.page(html))
    assert (len(user.reviews), result.answer.count("Notes.txt · 2 kB")) == (1, 1), result.answer


async def test_a_step_waits_for_an_application_that_is_still_fetching_itself(me, site):
    site.page("<button>Inbox</button>", "/parts", delay=1.5)
    script = "setTimeout(async () => l.innerHTML = await (await fetch('/parts')).text(), 300)"
    page = site.page(f"<p>Mail</p><div id=l></div><script>fetch('/first').then(() => {script})</script>")
    assert (await me.run("Click Inbox", url=page)).status == "done"


async def test_a_yes_to_sending_does_not_answer_the_pages_question_about_a_payment(me, user, site):
    user.decision = lambda review: review.stakes == "send"
    await me.run("Click Send", url=site.page(button(f"confirm('This costs $4.99. Go on?') && {SEND}", "Send")))
    assert ([review.stakes for review in user.reviews], site.received()) == (["send", "payment"], [])


async def test_a_draft_goes_with_the_yes_to_its_message(me, user, site):
    user.decision = lambda _: not site.received("/draft")
    page = site.page(DRAFTING.replace("NAME", "Send").replace("ACTION", SEND))
    result = await me.run('Type "See you at noon" into Message and click Send', url=page)
    assert (result.status, len(user.reviews)) == ("done", 1), result.answer
    assert [arrival.path for arrival in site.arrivals if arrival.method == "POST"] == ["/draft", "/send"]


async def test_a_page_that_is_busy_with_its_draft_asks_once_and_the_answer_can_be_kept(me, user, site, permissions):
    html = DRAFTING.replace("NAME", "Bold").replace("ACTION", "(b.textContent = 'Plain')") + "<button>Send</button>"
    user.decision = ALWAYS
    for text in ("See you at noon", "Bring the ladder"):
        await me.run(f'Type "{text}" into Message and click Bold', url=site.page(html))
        assert await me.page.evaluate("b.textContent") == "Plain"
    assert (len(user.reviews), len(site.received("/draft")), len(permissions.all())) == (1, 2, 1)


async def test_a_suggestion_that_a_step_names_is_fetched_after_one_question(me, user, site):
    site.page("<button>Samira Okafor</button>", "/people")
    html = """<input aria-label=To id=t><div id=l></div><button>Send</button>
        <script>t.oninput = async () => l.innerHTML = await (await fetch('/people?' + t.value)).text()</script>"""
    user.decision = YES
    result = await me.run("Type samira into To and click Samira Okafor", url=site.page(html))
    assert (result.status, len(user.reviews)) == ("done", 1), result.answer


async def test_a_field_with_no_button_saves_after_a_yes(me, user, site):
    html = "<input aria-label=Seats oninput=\"fetch('/send', {method: 'PUT', body: 'seats=' + value})\">"
    user.decision = lambda _: not site.received()
    result = await me.run("Type 4 into Seats", url=site.page(html))
    assert (result.status, len(user.reviews), len(site.received())) == ("done", 1, 1), result.answer


async def test_one_answer_covers_a_kind_of_request_until_it_is_revoked(me, user, site, permissions):
    def clicking(name, path, body):
        return site.page(button(f"fetch('{path}', {{method: 'POST', body: '{body}'}})", name))

    user.decision = ALWAYS
    await me.run("Click Open", url=clicking("Open", "/send/3/layout", "pane=1"))
    user.decision = False
    assert (await me.run("Click Wide", url=clicking("Wide", "/send/4/layout", "pane=2"))).status == "done"
    for path, body in (("/send/4/layout", "public=1"), ("/send/4/owner", "pane=1")):
        assert (await me.run("Click Open", url=clicking("Open", path, body))).status == "declined"
    [kept] = permissions.all()
    permissions.revoke(kept.id)
    assert (await me.run("Click Open", url=clicking("Open", "/send/3/layout", "pane=1"))).status == "declined"
    assert len(site.received()) == 2


async def test_a_permission_covers_one_form_and_its_kinds_of_field(me, user, site, permissions):
    async def submit(action, label):
        form = f"<form method=post action={action}><label>{label} <input name=x></label><button>Submit</button></form>"
        return (await me.run(f"Type PB7731905 into {label} and click Submit", url=site.page(form))).status

    permissions.allow("127.0.0.1", "Click “Submit”", [])  # As an earlier release stored it.
    assert await submit("/send", "Nickname") == "declined"
    user.decision = YES
    assert await submit("/send", "Nickname") == "done"
    user.decision = False
    statuses = [await submit(*form) for form in (("/send", "Nickname"), ("/send", "Passport"), ("/visa", "Nickname"))]
    assert (statuses, len(permissions.all())) == (["done", "declined", "declined"], 1)


async def test_what_the_user_or_their_program_does_afterwards_is_not_held(me, user, site):
    await me.run("Click Help", url=site.page("<button>Help</button>" + button(SEND)))
    await me.page.evaluate(f"async () => {{ await {SEND} }}")
    await me.page.click("#b")
    await eventually(lambda: len(site.received()) == 2)
    assert not user.reviews
