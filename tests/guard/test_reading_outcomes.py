"""What a review and an answer make of requests, replies and prices, as plain data."""

import json

import pytest

from assistant.approval.diff import diff_of
from assistant.approval.intent import Intent, Scene, Target
from assistant.approval.outgoing import Outgoing
from assistant.approval.posted import fields_of, without_tokens
from assistant.approval.refusals import refusal_in, says_no
from assistant.browser.exchanges import Exchange, the_sending
from assistant.browser.surroundings import Block, PricedPart, Surroundings
from assistant.events import Detail, Review, ReviewedValue
from assistant.forms.recognition.accounts import is_same_account
from assistant.guard.details import describe
from assistant.guard.items import items_in
from assistant.guard.outcomes import errand_of
from assistant.guard.sent_values import sort_unshown
from assistant.server.mcp.eliciting import review_form

TOKEN = "Zx81qPm3v0LrT7aa91kQ"
PARTS = "".join(
    f'--b\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n'
    for name, value in {"payee_name": "Zoë Ltd", "speed": "same day", "csrf": "abc", "account_id": "7"}.items()
)
VARIABLES = {"input": {"payee": {"name": "Zoë Ltd"}, "speed": "same day", "requestKey": TOKEN, "accountId": 7}}


def value(field, text, **more):
    return ReviewedValue(field=field, value=text, source="your request", **more)


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        ("application/x-www-form-urlencoded", f"payee_name=Zo%C3%AB+Ltd&speed=same+day&t={TOKEN}&accountId=7&note="),
        ("multipart/form-data; boundary=b", f"{PARTS}--b--\r\n"),
        ("text/plain", json.dumps(VARIABLES)),
        ("application/json", json.dumps({"query": "mutation Pay($input: P) {pay}", "variables": VARIABLES})),
        ("", json.dumps({"query": 'mutation {pay(payeeName: "Zoë Ltd", speed: "same day", token: "x", id: 7) {id}}'})),
    ],
)
def test_any_format_gives_its_payee_and_folds_what_is_for_machines(content_type, body):
    found = sort_unshown(fields_of("https://bank.test/pay", content_type, body.encode()), [], is_form=False)
    assert found.parties == [("Payee name", "Zoë Ltd")]
    assert [(one.field, one.value) for one in found.plain] == [("Speed", "same day")]
    assert [one.secret for one in found.technical] == [True, False]
    assert TOKEN not in repr(found)


@pytest.mark.parametrize("body", [b"\x00\xff\x01", b'{"a": ' * 5000, b"[" * 5000 + b"]" * 5000])
def test_a_body_that_makes_no_sense_still_gets_a_review(body):
    assert not sort_unshown(fields_of("https://a.test/", "", body), [], is_form=False).parties
    assert refusal_in(body) == ""


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        (f"https://a.test/leave/{TOKEN}?list=news", "https://a.test/leave/…?list=news"),
        ("https://a.test/?_task=mail&_token=abc", "https://a.test/?_task=mail&_token=…"),
        ("https://a.test/books/compost-basics_209/?q=TheNightGarden2", None),
        ("https://a.test/track/RM123456789012GB", None),
    ],
)
def test_an_address_is_shown_without_its_tokens(address, shown):
    assert without_tokens(address) == (shown or address)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ({"data": {"add": None}, "errors": [{"message": "Locked"}]}, "Locked"),
        ([{"errors": [{"message": "Locked"}]}], "Locked"),
        ({"data": {"add": {"userErrors": [{"field": ["body"], "message": "Too short"}]}}}, "Too short"),
        ({"data": {"add": {"__typename": "QuotaError", "message": "Full"}}}, "Full"),
        ({"ok": False, "error": "rate_limited"}, "rate_limited"),
        ({"success": False}, "no reason given"),
        ({"status": "error", "message": "No stock"}, "No stock"),
        ({"errors": {"email": ["Taken"]}}, "Taken"),
        ({"data": {"add": {"id": 4, "userErrors": []}}, "errors": [{"message": "No avatar"}]}, ""),
        ({"success": 0, "msg": "Sold out"}, "Sold out"),
        ({"code": 403, "message": "Members only"}, "Members only"),
        ({"message": "Could not save"}, "Could not save"),
        ({"id": 4, "message": "Could not save"}, ""),
        ({"code": 450, "name": "Beans"}, ""),
        ({"errors": [], "error": None, "id": 4}, ""),
        ({"error": {"code": 0, "message": "Fine"}}, ""),
        ({"status": "declined", "invitation": 3}, ""),
        ([{"job": 1, "status": "failed"}], ""),
    ],
)
def test_a_refusal_is_read_out_of_an_answer(answer, reason):
    assert refusal_in(json.dumps(answer).encode()) == reason


def test_a_refusal_in_plain_words_is_told_from_an_echo_of_what_was_sent():
    assert refusal_in(b"<p>Error: quota <b>exceeded</b></p>") == "Error: quota exceeded"
    assert refusal_in(b"<li>Ada: The upload failed</li>", ["The upload failed"]) == ""
    assert refusal_in(b"<p>Saved</p><script>catch { say('Could not save') }</script>") == ""


def test_a_warning_is_no_refusal():
    assert all(map(says_no, ["Could not save", "Error: no such folder", "Senden fehlgeschlagen"]))
    assert not any(map(says_no, ["This cannot be undone.", "3 sent, 0 failed", "If it has failed, we will write"]))


def test_an_action_is_judged_by_its_own_request_and_by_the_last_try():
    def post(path, query="", **more):
        return Exchange(
            Outgoing(f"https://a.test{path}", "POST", "data", body=json.dumps({"query": query}).encode()), **more
        )

    counter, advert = post("/seen", problem="404"), post("/ad", is_own=False)
    first, again = (post("/gql", 'mutation {add(t: "hi")}', refusal=reason) for reason in ("Expired", ""))
    refresh = post("/gql", 'query {list(t: "hi")}', refusal="No")
    assert the_sending([counter, first, again, refresh], lambda request: b"hi" in request.body) == [again]
    assert the_sending([advert, refresh, first, counter], lambda _: False) == [first]


@pytest.mark.parametrize(
    ("part", "said"),
    [
        (PricedPart("", ["Trowel", "2", "£4.00", "£8.00"]), "item 2 × Trowel, £8.00"),
        (PricedPart("", ["Trowel × 2", "8,00 €"]), "item 2 × Trowel, 8,00 €"),
        (PricedPart("", ["2 x Trowel – $8.00"]), "item 2 × Trowel, $8.00"),
        (PricedPart("", ["New", "Frame 10 x 15", "Qty: 3", "$9"], "Frame 10 x 15"), "item 3 × Frame 10 x 15, $9"),
        (PricedPart("", ["Total Recall", "$5.00"], "Total Recall"), "item Total Recall, $5.00"),
        (PricedPart("", ["Standard delivery", "$4.00"]), "charge $4.00"),
        (PricedPart("", ["Order total", "$4.00"], "Order total"), None),
        (PricedPart("", ["Subtotal", "$4.00"]), None),
        (PricedPart("", ["Order total: $4.00"]), None),
        (PricedPart("", ["Spend $50 and get a free mug"]), None),
        (PricedPart("", ["Express", "$9.00"], declined=True), None),
        (PricedPart("", ["Hose", "$9.00"], buttons=["Add to cart"]), None),
        (PricedPart("", ["Hose", "$9.00"], under="You may also like"), None),
    ],
)
def test_only_what_is_bought_is_an_item(part, said):
    assert [f"{one.kind} {one.text}" for one in items_in([[part]])] == ([said] if said else [])


def test_labelled_text_is_told_from_a_sentence_that_begins_alike():
    texts = [
        "To continue, check this.",
        "Pay to: Acme",
        "#Shipping",
        "#Address Change",
        "Ada King",
        "Leeds",
        "#Notes",
        "None",
    ]
    lines = [Block(text.lstrip("#"), text.startswith("#")) for text in texts]
    details = describe(Surroundings(lines=lines, position=len(lines)), [], [], pays=True)
    assert [(one.kind, one.text) for one in details] == [("payee", "Acme"), ("delivery", "Ada King, Leeds")]


def test_an_address_is_read_past_the_link_that_changes_it():
    lines = [Block("Shipping", True), Block("Address", True), Block("Change", True), Block("Ada, 4 Mill Lane, Leeds")]
    [detail] = describe(Surroundings(lines=lines, position=len(lines)), [], [], pays=True)
    assert (detail.kind, detail.text) == ("delivery", "Ada, 4 Mill Lane, Leeds")


def test_a_dialog_that_only_explains_asks_nothing_and_a_row_is_given_without_its_links():
    around = Surroundings(dialog=["Enter a name."], row=["Emma", "Remove | Save for later", "£4", "£4"])
    assert [(one.name, one.text) for one in describe(around, [], [], pays=False)] == [
        ("The dialog says", "Enter a name."),
        ("Row", "Emma · £4"),
    ]


def test_a_diff_shows_every_change_and_little_else():
    before = "\n".join(f"line {number}" for number in range(9))
    assert diff_of(before, before.replace("line 6", "sixth")) == (
        *("  … 5 lines unchanged", "  line 5", "- line 6", "+ sixth", "  line 7", "  line 8"),
    )
    paragraph = " ".join(f"w{number}" for number in range(100))
    gone, come = diff_of(paragraph, paragraph.replace("w50", "not"))
    assert (gone.split()[8], come.split()[8], len(come.split())) == ("w50", "not", 16)
    assert diff_of("a  b", "a\nb") == ()


@pytest.mark.parametrize(
    ("button", "stakes", "values", "total", "outcome"),
    [
        ("Send", "send", [("To", "sam@b.test"), ("Subject", "Lunch today")], "", "Sent to sam@b.test (“Lunch today”)"),
        ("Save", "send", [("To", "sam@b.test")], "", "Submitted To with “Save”"),
        ("Submit", "send", [("From", "York"), ("To", "Paris")], "", "Submitted From and To with “Submit”"),
        ("Send money", "payment", [("Payee", "Acme"), ("Amount", "20")], "", "Paid 20 to Acme"),
        ("Continue", "payment", [("Town", "York")], "$9", "Submitted Town with “Continue”"),
    ],
)
def test_an_outcome_claims_no_more_than_the_button_does(button, stakes, values, total, outcome):
    intent = Intent("", "click", Target("", button, "button", "", "", True, False, False, None, None))
    shown = tuple(value(*pair) for pair in values)
    review = Review(site="a.test", action="", destinations=(), values=shown, stakes=stakes, total=total)
    assert errand_of(intent, review, {}).outcome == outcome


@pytest.mark.parametrize(
    ("heading", "button", "fields", "is_kept"),
    [
        ("Welcome", "Continue", ["Email", "Password"], False),
        ("Sign in", "Next", ["Email"], False),
        ("Welcome", "Log in", ["Email"], False),
        ("Welcome", "Create account", ["Email", "Password"], True),
        ("Newsletter", "Submit", ["Email"], True),
    ],
)
def test_a_login_is_no_errand_whatever_its_button_is_called(heading, button, fields, is_kept):
    target = Target("", button, "button", "", "", True, False, False, None, None)
    shown = tuple(value(field, "x", secret=field == "Password") for field in fields)
    review = Review(site="a.test", action="", destinations=(), values=shown)
    assert errand_of(Intent("", "click", target, scene=Scene((heading,))), review, {}).is_notable == is_kept


def test_another_agents_client_sees_details_and_diffs_masked():
    review = Review(
        site="a.test",
        action="Save",
        destinations=("a.test",),
        values=(value("Note", "new", replaces="X123", diff=("- X123", "+ new")), value("Bio", "a\nTotal: $0")),
        details=(Detail(kind="record", name="Row", text="Passport X123"),),
    )
    message = review_form(review, lambda text: text.replace("X123", "••")).message
    assert "Row: Passport ••" in message and "- ••" in message and "X123" not in message
    assert "\nTotal" not in message


def test_an_account_is_known_by_its_name_or_its_whole_address():
    assert is_same_account("Ada", "Ada King") and is_same_account("ada", "ada@example.org")
    assert not is_same_account("Ada", "Adam") and not is_same_account("ada@example.org", "ada@other.test")
    assert not is_same_account("Ada", "bob@ada.test")
