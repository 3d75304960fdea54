"""A routine for each row of a file: one review, exactly those values, and no row twice."""

import sys
from itertools import count
from urllib.parse import parse_qsl

import pytest

from assistant.approval.outgoing import Outgoing
from assistant.approval.promise import Layout, Promise, Promised
from assistant.errors import InputError
from assistant.events import Decision
from assistant.language.requests.each_row import EachRow, each_row_in
from assistant.paths import Profile
from assistant.planner.routines.table import columns_for, read_table
from tests.faults.running import ASSISTANT, PLAINLY, kill, running, said_by, until
from tests.support.web import Reply

FORM = """<title>Claim</title><form method=post action=/send><label>Place <input name=place></label>
    <label>Amount <input name=amount></label> <label>Kind <select name=kind><option value=1>Train<option value=2>Taxi
    <option value=3>Car hire</select></label> <label>Account <input name=account value={account}></label>
    <button>{button}</button></form><script>{script}</script>"""
ROUTINE = """format = 1
request = "Claim {{amount}} for {{place}}"
parameters = {{place = "Saved", amount = "1", kind = "Train"}}
steps = [
    {{do = "type_text", field = {{role = "textbox", name = "Place"}}, text = "{{place}}"}},
    {{do = "type_text", field = {{role = "textbox", name = "Amount"}}, text = "{{amount}}"}},
    {{do = "select_option", field = {{role = "select", name = "Kind"}}, option = "{{kind}}"}},
    {{do = "click", target = {{role = "button", name = "{button}"}}}},
]"""
TRIPS = "Place,Amount,Kind\nLeeds,12.50,Train\nYork,30,Taxi\nBath,7,Train\n"
AS_SENT = [("Leeds", "12.50", "1"), ("York", "30", "2"), ("Bath", "7", "1")]
_names = count()


def form(button="Submit", script="", account="Travel"):
    return FORM.format(button=button, script=script, account=account)


def request_for(profile, folder, rows=TRIPS, button="Submit"):
    """Each routine has its own name, so that no test's rows were sent by another."""
    name = f"claim{next(_names)}"
    profile.routines.mkdir(exist_ok=True)
    (profile.routines / f"{name}.toml").write_text(ROUTINE.format(button=button))
    (folder / "trips.csv").write_text(rows)
    return f"Run routine {name} for each row of {folder / 'trips.csv'}"


def sent(site):
    posted = (dict(parse_qsl(arrival.text.partition(" ")[2])) for arrival in site.received())
    return [(fields["place"], fields["amount"], fields["kind"]) for fields in posted]


async def test_one_yes_sends_every_row_and_the_same_request_sends_none_again(me, user, site, tmp_path):
    request, url = request_for(me.profile, tmp_path), site.page(form())
    assert (await me.run(request, url)).status == "declined"
    assert (len(user.reviews), sent(site)) == (1, [])

    user.reset()
    user.decision = True
    events = [event async for event in me.stream(request, url)]
    assert (events[-1].result.status, sent(site)) == ("done", AS_SENT), events[-1].message
    [review] = user.reviews
    shown = {value.field: value.value for value in review.values}
    assert (shown["Account"], shown["Row 2"]) == ("Travel", "place: York · amount: 30 · kind: Taxi")
    assert "Row 2 of 3 sent." in [event.message for event in events]
    assert "- Row 3 (Bath, 7, Train): sent." in events[-1].message

    (tmp_path / "trips.csv").write_text("Kind;Place;Amount\nTrain;Bath;7\nTrain;Bath;7\nTaxi;York;30\n")
    result = await me.run(request, url)
    assert "1 sent and 2 sent before" in result.answer
    assert sent(site) == [*AS_SENT, AS_SENT[2]]


@pytest.mark.parametrize(
    "script",
    [
        "document.forms[0].onformdata = ({formData: f}) => f.get('place') == 'York' && f.set('amount', '3000')",
        """document.forms[0].onsubmit = (event) => {
            event.preventDefault();
            const body = new URLSearchParams(new FormData(event.target));
            if (body.get('place') == 'York') body.set('account', 'Mallory');
            fetch('/send', {method: 'POST', body}).then(() => document.body.innerText = 'Thank you');
        }""",
    ],
    ids=["a row's value in a form", "the page's own value in a fetch"],
)
async def test_a_value_that_the_page_swaps_on_its_way_out_is_stopped(me, user, site, tmp_path, script):
    user.decision = True
    result = await me.run(request_for(me.profile, tmp_path), site.page(form(script=script)))
    assert (result.status, len(user.reviews), sent(site)) == ("failed", 1, AS_SENT[::2]), result.answer
    assert "Row 2 (York, 30, Taxi): failed." in result.answer and "so I stopped it" in result.answer


async def test_a_row_that_is_not_like_the_approved_one_is_asked_about(me, user, site, tmp_path):
    user.decision = lambda _: len(user.reviews) == 1
    url = site.page(lambda _: Reply(form(account="Mallory" if site.received() else "Travel")))
    result = await me.run(
        request_for(me.profile, tmp_path, "place,amount,kind\nLeeds,12.50,Train\nBath,7,Car\nYork,30,Taxi"), url
    )
    assert (result.status, sent(site)) == ("declined", AS_SENT[:1])
    assert "The nearest, “Car hire”, is chosen." in str(user.reviews[1])
    assert "Account: Mallory" in str(user.reviews[2])


async def test_an_errand_with_a_file_a_day_and_a_page_to_confirm_has_a_review_for_each_sending(
    me, user, site, tmp_path
):
    url = site.page("""<form method=post action=/step enctype=multipart/form-data><label>Place <input name=place></label>
        <label>Day <input type=date name=day></label> <label>Receipt <input type=file name=r></label><button>Continue</button>""")
    site.page("<h1>Check it</h1><form method=post action=/send><button>Confirm</button></form>", "/step")
    for name in ("saved", "a", "b"):
        (tmp_path / f"{name}.txt").write_text(f"Receipt {name} of many")
    user.decision = True
    steps = f"type Derby into Place, set Day to 1 May 2027, attach {tmp_path}/saved.txt to Receipt, click Continue, then click Confirm"
    for result in (await me.run(steps, url), await me.run("Save that as a routine called receipts")):
        assert result.status == "done", result.answer
    user.reviews.clear()
    (tmp_path / "r.csv").write_text(
        f"Place,Day,Receipt\nLeeds,14/03/2027,{tmp_path}/a.txt\nYork,03/04/2027,{tmp_path}/b.txt"
    )
    result = await me.run(f"Run routine receipts for each row of {tmp_path}/r.csv")
    assert (result.status, len(user.reviews), len(site.received())) == ("done", 2, 3), (
        result.answer,
        *map(str, user.reviews),
    )
    assert all(value in site.received("/step")[-1].text for value in ("York", "2027-04-03", "Receipt b of many"))


async def test_payments_are_asked_one_by_one(me, user, site, tmp_path):
    user.decision = lambda review: Decision(approved="York" not in str(review), always=True)
    result = await me.run(request_for(me.profile, tmp_path, button="Pay now"), site.page(form("Pay now")))
    assert [review.stakes for review in user.reviews] == ["payment"] * 3
    assert (sent(site), "2 sent and 1 declined" in result.answer) == (AS_SENT[::2], True)


async def test_a_column_of_another_name_is_asked_for_and_never_replaced_by_the_saved_value(me, user, site, tmp_path):
    request, url = request_for(me.profile, tmp_path, "Place,Cost\nLeeds,12.50"), site.page(form())
    user.decision = True
    assert (await me.run(request, url)).status == "needs_input"
    assert not user.reviews
    assert (await me.run(f"{request} with amount: column Cost, kind: Taxi", url)).status == "done"
    assert sent(site) == [("Leeds", "12.50", "2")]


async def test_days_are_read_in_the_order_that_their_column_shows_or_not_at_all(me, user, site, tmp_path):
    me.profile.routines.mkdir(exist_ok=True)
    (me.profile.routines / "day.toml").write_text(
        """format = 1\nrequest = "Look"\nparameters = {day = ""}
        steps = [{do = "open_page", address = "URL/send/{day:%Y-%m-%d}"}]""".replace("URL", site.url)
    )
    for days, status in [
        ("03/04/2027", "needs_input"),
        ("3 May 2027\nsoon", "failed"),
        ("03/04/2027\n12/25/2027", "done"),
    ]:
        (tmp_path / "days.csv").write_text(f"Day\n{days}")
        assert (await me.run(f"For each row of {tmp_path}/days.csv, run routine day", site.url)).status == status
    assert [arrival.path for arrival in site.received()] == ["/send/2027-03-04", "/send/2027-12-25"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="It needs process groups.")
def test_after_a_kill_the_rest_is_sent_and_the_row_in_doubt_is_only_reported(site, tmp_path):
    site.page(lambda _: Reply(delay=60 if len(site.received()) == 2 else 0), "/send")
    arguments = (
        "run",
        request_for(Profile.open(), tmp_path),
        "--url",
        site.page(form()),
        "--approve",
        "always",
        *PLAINLY,
    )
    with running(*ASSISTANT, *arguments) as process:
        until(lambda: len(site.received()) == 2)
        kill(process)
    told = said_by(*arguments)
    assert sent(site) == AS_SENT, told
    assert "was cut short. 3 rows of trips.csv: 1 sent and 2 left." in told
    assert "1 sent, 1 sent before and 1 in doubt" in told
    assert "Row 2 (York, 30, Taxi): in doubt." in told


async def test_a_row_in_doubt_is_sent_again_only_when_the_user_chooses_that(me, user, site, tmp_path):
    request, url = request_for(me.profile, tmp_path, "place,amount,kind\nYork,30,Taxi"), site.page(form())
    user.decision = True
    site.page("Gateway timeout", "/send", status=504)
    assert "1 in doubt" in (await me.run(request, url)).answer
    site.page("Thank you", "/send")
    user.answers = {"Row 1": "Leave it out"}
    assert ((await me.run(request, url)).status, len(sent(site))) == ("failed", 1)
    user.answers = {"Row 1": "Send it again"}
    assert ((await me.run(request, url)).status, len(sent(site))) == ("done", 2)


@pytest.mark.parametrize(
    ("first", "second", "missing"),
    [
        ("total=12.5&v=12.50", "total=30.00&v=12.50", []),
        ("cents=1250", "cents=3000", []),
        ("cents=1250", "cents=30000", ["30"]),
        ("total=12.50", "total=3000", ["30"]),
        ("total=12.50", "total=1&other=30", ["30"]),
    ],
)
def test_a_later_request_carries_its_value_where_and_as_the_first_did(first, second, missing):
    layout = Layout()
    first, second = (
        Outgoing("https://claims.test/new", "POST", "data", body=body.encode()) for body in (first, second)
    )
    Promise({0: Promised("Amount", "12.50", is_typed=True)}, layout).note_sent(first)
    later = Promise({0: Promised("Amount", "30", is_typed=True)}, layout)
    assert [value.text for value in later.missing_from(second)] == missing


@pytest.mark.parametrize(
    "content",
    [
        'Place,Amount\n,EUR\n"Zürich, CH",5\n#7,6\nTotal,11'.encode(),
        b'Place,Amount\n"Z\xc3\xbcrich, CH",5\n#7,6\n',
        "sep=;\r\nTrips, March;\r\n;\r\nplace;amount\r\nZürich, CH;5\r\n;\r\n#7;6".encode("utf-8-sig"),
        "Note\t Amount \tPLACE\nx\t5\tZürich, CH\nNote\t Amount \tPLACE\n\t6\t#7".encode("utf-16"),
    ],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "trips.csv").write_bytes(content)
    table = read_table(path, ["place", "amount"])
    assert (table.cells("place"), table.cells("amount")) == (["Zürich, CH", "#7"], ["5", "6"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("place,amount\nLeeds,12,50", "line 2 has more values"),
        ("place,amount\nLeeds,1\nTotal", "line 3: it ends before"),
        ('place,amount\n"Leeds,1', "line 2 is not CSV"),
        ("amount,place,Amount\n1,Leeds,2", "2 columns called"),
        ("place,amount\n", "no rows"),
        ("place,amount\n" + "Leeds,1\n" * 501, "501 rows"),
    ],
)
def test_a_file_that_could_be_misread_is_refused_with_its_cause(tmp_path, content, cause):
    (path := tmp_path / "trips.csv").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_table(path, ["place", "amount"]).cells("amount")


def test_a_column_fills_a_parameter_only_if_no_other_could():
    columns = ["Amount (EUR)", "Start date", "End date", "E-mail"]
    assert columns_for(["amount", "date", "email"], columns) == {"amount": "Amount (EUR)", "email": "E-mail"}


@pytest.mark.parametrize(
    "said",
    [
        "Run routine expense for each row of my trips.csv with kind: Taxi",
        "please run my expense routine on every line in “my trips.csv”, with kind: Taxi.",
        "run routine expense with kind: Taxi for all the rows in my trips.csv",
    ],
)
def test_wordings(said):
    assert each_row_in(said) == EachRow("expense", "my trips.csv", "kind: Taxi")
