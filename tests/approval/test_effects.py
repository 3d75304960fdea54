"""Which requests can change something, and what is at stake, judged as plain data."""

import json
from dataclasses import replace

import pytest

from assistant.approval.gate import Fate, Gate, Permit
from assistant.approval.intent import Form, FormField, Intent, Scene, Target
from assistant.approval.outgoing import MESSAGE, Outgoing
from assistant.approval.stakes import stakes_for
from assistant.browser.holding import HeldMessage

SITE, HOME = "example.org", "https://example.org"
TOKEN = "5b19249a0a6b84593b916c06"


def request(line, body="", kind="data", **headers):
    method, address = line.split()
    if not isinstance(body, str):
        body, headers = json.dumps(body), {"content-type": "application/json"} | headers
    address = HOME + address if address.startswith("/") else address
    return Outgoing(address, method, kind, {"referer": f"{HOME}/"} | headers, body.encode(), tab="1")


def prompted(outgoing):
    return replace(outgoing, prompted=True)


def field(label, type="text", name=""):
    return FormField("f", label, "", True, type, name, "", False)


def click(name, *, href="", submits=False, form=None, prompt=(), section=(), page=(), gesture="click", field=None):
    target = Target("c", name, "button", HOME, href, submits, False, False, field, form)
    return Intent(f"Click {name}", gesture, target, scene=Scene(prompt, section, page))


def waits(outgoing, intent=None, *, before=(), permit=None):
    gate = Gate()
    gate.arrived("1", SITE)
    for earlier in before:
        assert not gate.let_out(earlier)
    with gate.acting("1", intent or click("Hmm"), permit, inside=SITE):
        return gate.let_out(outgoing) is not None


CHANGES = {
    "post": request("POST /projects/7"),
    "put": request("PUT /search", {"q": "x"}),
    "mutation": request("POST /graphql", {"query": "# hi\nmutation Drop { deleteFriend(id: 4) { ok } }"}),
    "mutation after a query": request("POST /graphql", {"query": "query A { a } mutation B { b }"}),
    "mutation in a batch": request("POST /graphql", [{"query": "{ a }"}, {"query": "mutation { b }"}]),
    "mutation by get": request("GET /graphql?query=mutation%7Bpin(id:1)%7D"),
    "stored query of unknown kind": request("POST /graphql", {"operationName": "Pin", "extensions": {"hash": "ab"}}),
    "saved search": request("POST /search/save", "q=kettle"),
    "deletion at a search address": request("POST /search", "action=delete&id=3"),
    "a limit is no list": request("POST /card", {"limit": 5000}),
    "a calendar's event": request("POST /events", {"day": 3}),
    "a new list": request("POST /list", {"title": "Seeds"}),
    "link with a token": request(f"GET /do?id=3&nonce={TOKEN}", kind="page"),
    "link with a token in its path": request(f"GET /invitations/{TOKEN}/accept", kind="page"),
    "link with a token by another name": request(f"GET /confirm?c={TOKEN}", kind="page"),
    "clicked fetch that acts on a record": prompted(request("GET /projects/7/archive")),
    "clicked vote": prompted(request("POST /poll/12", "choice=2")),
    "clicked suggestion": request("POST /suggestions", "idea=3", kind="page"),
    "clicked post to a new site": prompted(request("POST https://forms.example.net/f/7", "id=3")),
    "link that names a change": request("GET /files/3/delete", kind="page"),
    "fetch that names a change": request("GET /index.php?action=archive&id=3"),
    "picture that votes": request("GET /x?action=upvote&id=3", kind="passive"),
    "one record on a page of a list": request("POST /x", {"page": 2, "sort": "name", "id": 3}),
    "socket message": Outgoing(f"wss://{SITE}/live", MESSAGE, "data", body=b'{"type": "pin", "id": 3}'),
    "another site's api": request("POST https://api.example.net/v1/notes", {"text": "x"}),
    "another site, with credentials": request("POST https://api.example.net/events", authorization="Bearer x"),
    "another site's deletion": request("DELETE https://api.example.net/notes/3"),
}
HARMLESS = {
    "get": request("GET /projects/7"),
    "query": request("POST /graphql", {"query": 'query { notes(about: "} mutation {") { text } }'}),
    "search": request("POST /issues/search", {"labels": [1]}),
    "search of payments": request("POST /payments/search", {"year": 2026}),
    "page's own poll": request("POST /poll", {"since": 3}),
    "record with a long id": request(f"GET /documents/{TOKEN}", kind="page"),
    "clicked counter": prompted(request("POST https://stats.example.net/v1/t", "event=click")),
    "page of a list": request("POST /items", {"page": 2, "perPage": 20, "filter": {"open": True}}),
    "filtered list": request("POST /items", {"page": 1, "sort": "price", "inStock": True}),
    "icon": request("GET /icons/delete.png", kind="passive"),
    "named read": request("POST /rpc", {"method": "getInvoices", "id": 9}),
    "heartbeat": request("POST /session/keep-alive"),
    "folder": request("GET /mail?folder=Trash", kind="page"),
    "edit page": request("GET /wiki?action=edit", kind="page"),
    "article": request("GET /help/delete-your-account-in-five-steps", kind="page"),
    "next page's token": request(f"GET /videos?pageToken={TOKEN}", kind="page"),
    "download with a token": request(f"GET /download?token={TOKEN}", kind="page"),
    "counter": request("POST https://stats.example.net/v1/t", "event=click"),
    "counter in json": request("POST https://stats.example.net/2/track", {"event": "click"}),
    "socket's ping": Outgoing(f"wss://{SITE}/live", MESSAGE, "data", body=b'{"type": "ping"}'),
}


@pytest.mark.parametrize("name", CHANGES | HARMLESS)
def test_a_request_waits_for_what_it_can_do_whatever_the_button_is_called(name):
    assert waits((CHANGES | HARMLESS)[name]) == (name in CHANGES)


@pytest.mark.parametrize("button", ["Search", "Next page", "Show more", "Add to cart"])
def test_a_name_that_reads_excuses_only_a_post_with_no_sign_of_a_change(button):
    assert not waits(request("POST /x", "id=3"), click(button))
    for change in (request("PUT /x"), request("POST /cart/delete"), request("POST /x", {"query": "mutation { pay }"})):
        assert waits(change, click(button))


def choose(label, type):
    return click(label, gesture="choose", field=field(label, type))


def test_a_tick_that_fetches_a_records_address_waits_and_one_that_narrows_a_list_does_not():
    tick = choose("Festivals", "checkbox")
    assert waits(prompted(request("GET /areas/4/mine")), tick)
    assert not waits(prompted(request("GET /areas/4/jobs?open=1")), tick)
    assert not waits(prompted(request("GET /areas/4/all")), choose("Show archived", "checkbox"))
    assert not waits(prompted(request("GET /areas/4/mine")), click("Festivals"))


def sending(label, button):
    return click(button, submits=True, form=Form(True, f"{HOME}/x", "POST", False, [button], [field(label)]))


@pytest.mark.parametrize(
    ("intent", "is_read"),
    [
        (click("Apply filters"), True),
        (click("Refresh"), True),
        (click("Allow all cookies"), True),
        (choose("Sort by", "select"), True),
        (choose("Sort by", "text"), True),
        (sending("Type here to search the shop", "Go"), True),
        (click("Show my email publicly"), False),
        (click("Enable filter"), False),
        (click("Tell Sam that we could not find it"), False),
        (choose("Search engines may list me", "checkbox"), False),
        (choose("Who can find me", "select"), False),
        (choose("Search people", "text"), False),
        (sending("How did you find us?", "Send"), False),
        (sending("Sort code", "Next"), False),
        (sending("Filter name", "Save"), False),
    ],
)
def test_a_word_that_searches_or_shows_excuses_no_setting_and_no_answer(intent, is_read):
    assert waits(request("POST /x", "id=3"), intent) != is_read


def test_a_request_that_is_named_after_its_button_is_no_counter():
    assert [waits(request("POST /collect"), click(name)) for name in ("Details", "Collect reward")] == [False, True]
    assert not waits(request("POST /logout"), click("Logout"))


def test_a_site_that_the_page_calls_by_itself_may_count_a_click():
    hit = request("POST https://stats.example.net/v1/t", "id=3")
    assert not waits(prompted(hit), before=[request("GET https://cdn.example.net/t.js", kind="passive")])


def test_a_deletion_that_comes_while_something_is_typed_is_no_draft():
    gate = Gate()
    gate.arrived("1", SITE)
    form = Form(True, f"{HOME}/x", "POST", False, ["Send"], [field("Message")])
    with gate.acting("1", click("Message", gesture="type", form=form, field=field("Message")), inside=SITE):
        stops = [gate.objection(request(line)) for line in ("POST /drafts", "DELETE /mail/3")]
    for stop in stops:
        stop.waiting = HeldMessage(bool)
    gate.set_aside(stops)
    assert [stop.fate for stop in stops] == [Fate.DRAFT, Fate.DUE]


def test_a_forms_address_raises_the_stakes_before_it_is_sent():
    forms = [Form(True, f"{HOME}/account/{verb}", "POST", False, ["Confirm"], []) for verb in ("rename", "delete")]
    assert [stakes_for(click("Confirm", submits=True, form=form)) for form in forms] == ["send", "deletion"]


def test_a_search_box_excuses_no_other_button_of_its_toolbar():
    toolbar = Form(True, f"{HOME}/x", "POST", False, ["Go", "Pin"], [field("Search", "search")])
    assert not waits(request("POST /x"), click("Go", submits=True, form=toolbar))
    assert waits(request("POST /x"), click("Pin", submits=True, form=toolbar))


def test_a_box_filters_only_under_a_heading_that_says_so():
    def ticking(heading):
        return click("In stock", gesture="choose", field=field("In stock", "checkbox"), section=(heading,))

    assert [waits(request("POST /x"), ticking(heading)) for heading in ("Filters", "Search results")] == [False, True]


def test_accept_all_is_a_cookie_choice_only_under_a_notice_about_cookies():
    assert not waits(request("POST /x"), click("Accept all", prompt=("We use cookies.",)))
    assert waits(request("POST /x"), click("Accept all", prompt=("Friend requests",)))


def test_what_a_page_sent_before_it_was_touched_goes_on_but_nothing_else_at_that_address():
    beats = [request("POST /sync", {"count": count}) for count in ("1", "9f2-c1")]
    assert not waits(request("POST /sync", {"count": "3"}), before=beats)
    assert waits(request("POST /sync", {"count": "3"}), before=beats[:1])
    assert waits(request("POST /sync", {"count": "3", "pin": True}), before=beats)


def test_a_yes_to_sending_is_none_to_deleting():
    def permit(stakes):
        return Permit(frozenset({SITE}), frozenset(), stakes)

    assert waits(request("DELETE /me"), permit=permit("send"))
    assert not waits(request("DELETE /me"), permit=permit("deletion"))


CART = ("Your basket", "Order total £25.00")
BASKET = Form(True, f"{HOME}/basket", "POST", False, ["Update"], [field("Quantity", "number")])


@pytest.mark.parametrize(
    ("intent", "line", "stakes"),
    [
        (click("Yes", prompt=("Delete your account?",)), "POST /x", "deletion"),
        (click("Confirm", prompt=("Are you sure?", "This can't be undone.")), "POST /x", "deletion"),
        (click("Confirm", section=("Danger zone", "This will delete all your notes.")), "POST /x", "deletion"),
        (click(""), "DELETE /files/3", "deletion"),
        (click("Hmm"), "POST /files/3/remove", "deletion"),
        (click("Cancel", prompt=("Delete your account?",)), "POST /x", "send"),
        (click("Continue", prompt=("Pay $120.00?",)), "POST /x", "payment"),
        (click("Subscribe for $9.99/month"), "POST /x", "payment"),
        (click("Upgrade", section=("Pro", "€8 a month")), "POST /x", "payment"),
        (click("20", prompt=("Tip your driver",)), "POST /x", "payment"),
        (click("Accept", page=("Total: $2,400.00",)), "POST /x", "payment"),
        (click("Subscribe", prompt=("Our newsletter",)), "POST /x", "send"),
        (click("Update", form=BASKET, page=CART), "POST /x", "send"),
        (click("Save", page=("Cart total: £9.99", "Your profile")), "POST /x", "send"),
        (click("Finish", page=("Cart total: £9.99",)), "POST /x", "payment"),
        (click("Remove", page=CART), "DELETE /cart/3", "send"),
        (click("Remove", page=CART), "POST /x", "deletion"),
        (click("+", page=CART), "POST /x", "send"),
        (click("Quantity", gesture="choose", field=field("Quantity", "select"), page=CART), "POST /x", "send"),
        (click("Continue", form=BASKET, page=CART), "POST /basket", "payment"),
    ],
)
def test_stakes_come_from_the_words_around_the_button_and_from_the_request(intent, line, stakes):
    assert stakes_for(intent, [request(line)]) == stakes


@pytest.mark.parametrize(
    ("name", "address", "is_a_change"),
    [
        ("Add to my list", "/lists/3/add/7", True),
        ("Subscribe", "/+subscribe/Holidays", True),
        ("Watch", "/topics/7/watch", True),
        ("Lunch", "/diary/log-meal/3", True),
        ("Lunch", "/diary/log-entry/3", False),
        ("Lunch", "/diary/log/3", False),
        ("Add", "/lists/3/add/", False),
        ("Subscribe", "/subscribe", False),
        ("How to tie a bowline", "/watch/7", False),
    ],
)
def test_a_link_that_acts_at_once_on_a_record_waits(name, address, is_a_change):
    assert waits(request(f"GET {address}", kind="page"), click(name, href=HOME + address)) == is_a_change
