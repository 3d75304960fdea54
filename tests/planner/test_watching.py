"""What a watch takes for news, for no news, and for a page that it cannot read. One page is rewritten for each case."""

import json
from datetime import datetime
from itertools import cycle

import pytest

from assistant.errors import AssistantError
from assistant.language.requests.watches import Awaited, Condition, watch_in
from assistant.planner.watching.choosing import AlreadyError, noted_for
from assistant.planner.watching.sight import CannotTellError, sight_of
from assistant.planner.watching.watch import Beginning, Noted, Watch
from assistant.secret_patterns import MASK
from assistant.task.authority import Authority, Chooser
from assistant.task.task import Task
from tests.support.inside import parts_in

AROUND = """<title>Site</title><header><a href=/cart>Basket £0.00</a></header><main>{}</main>
    <aside>Kettles in stock from £{offer}</aside><div class="ad-slot">Slots free at 10:{offer} for £{offer}</div>"""
CARD = "<div class=card><a href=/{0}>{0}</a><p class=price>{1}</p></div>"
SHAPE, LOGIN = "shape", "login"


def product(price, more=""):
    cards = CARD.format("Mug", "£6") + CARD.format("Teapot", "Sold out")
    return f"<h1>Kettle</h1>{price}<dl><dt>Delivery<dd>£4.95</dl><p>Gift wrap £2</p>{more}<h2>See also</h2>{cards}"


def rows(*cells):
    return "<h1>Shop</h1><table>" + "".join(f"<tr><td>{row.replace('|', '<td>')}" for row in cells) + "</table>"


def clinic(part):
    return f"<h1>Book a visit</h1><p>Slots are released each Monday.</p>{part}"


def parcel(status="In transit", weight="2 kg", clock="", title="Parcel 7"):
    return f"<h1>{title}</h1><p>Status: {status}</p><h2>Details</h2><p>Weight: {weight}</p><div>{clock}</div>"


PRICED = product("<p class=price>£55.00</p>")
UNDER = "Tell me when this is under £40"
NO_SLOTS = clinic("<p>No slots are free.</p>")
CASES = [
    (UNDER, PRICED, product("<p class=price>£45.00</p>"), None),
    (UNDER, PRICED, product("<p class=price>£40</p>"), None),
    ("Let me know if the price drops to £40", PRICED, product("<p class=price>£40</p>"), "Now: “Kettle: £40”"),
    (UNDER, PRICED, product("<p>Sale!</p><p class='sale price'><del>£55.00</del> £39<sup>99</sup></p>"), "Kettle: £39.99"),
    (UNDER, PRICED, product("<p class=price>Was £55.00, now £35.00. Save £20</p>"), "Now: “Kettle: £35.00”"),
    (UNDER, PRICED, product("<p class=price>Save £5: £50.00</p>"), None),
    (UNDER, PRICED, product("<p>Ask in the shop</p>"), SHAPE),
    (UNDER, PRICED, product("<p class=price>€35</p>"), SHAPE),
    (UNDER, "<h1>Kettle</h1><p>Price: £55</p>", "<h1>Kettle</h1><p>Gift wrap: £2</p>", SHAPE),
    (UNDER, PRICED, "<h1>Log in</h1><input name=user><input type=password><button>Log in</button>", LOGIN),
    (UNDER, PRICED + "<a href=/out>Log out</a>", PRICED + "<a href=/in>Log in</a>", LOGIN),
    ("Tell me when the toaster is under 40", rows("Kettle|£45", "Toaster|£50"), rows("Toaster|£50", "Kettle|£9"), None),
    ("Tell me when the toaster goes over 50", rows("Kettle|£45", "Toaster|£50"), rows("Toaster|£51"), "Toaster: £51"),
    ("Tell me when anything is under £40", rows("Kettle|£45", "Toaster|£50"), rows("Kettle|£45", "Whisk|£8"), "Whisk"),
    ("Tell me when the price changes", PRICED, product("<p class=price>£56</p>"), "Before: “Kettle: £55.00”"),
    ("Tell me when this is back in stock", product("<p>Out of stock</p>"), product("<p>3 left</p>"), "Now: “3 left”"),
    ("Tell me when this is back in stock", product("<p>Out of stock</p>"), product("<p>Sold out</p>"), None),
    ("Tell me when it's in stock", product("<p>Sold out</p>"), product("<p>Sold out</p>").replace("price>Sold out", "price>£9"), None),
    ("Tell me when the teapot is in stock", PRICED, PRICED.replace("Sold out", "£9"), "Now: “£9”"),
    ("Tell me when a slot appears", NO_SLOTS, clinic("<button>Tue 3 May</button>"), "Before: “No slots are free.”"),
    ("Tell me when a slot appears", NO_SLOTS, clinic("<p>Fully booked until June.</p>"), None),
    ("Tell me when a slot appears", NO_SLOTS, clinic("<p>Something went wrong.</p>"), SHAPE),
    ("Tell me when a slot appears", NO_SLOTS, NO_SLOTS + "<p>We have a new car park.</p>", None),
    ("Alert me when a slot opens up", clinic("<button disabled>Tue</button>"), clinic("<button>Tue</button>"), "Now: “Tue”"),
    ("Tell me when “in stock” appears", product("<p>Soon</p>"), product("<p>Not in stock</p>"), None),
    ("Tell me when the page says 'Delivered'", parcel(), parcel("Delivered"), "Now: “Status: Delivered”"),
    ("Tell me when “In transit” goes", parcel(), parcel("Held"), "Now: “Status: Held”"),
    ("Tell me when “In transit” goes", parcel(), "<h1>Back soon</h1>", SHAPE),
    ("Tell me when the status changes", parcel(), parcel(weight="3 kg"), None),
    ("Tell me when the status changes", parcel(), parcel("Held"), "Before: “Status: In transit”\nNow: “Status: Held”"),
    ("Tell me when the status changes", parcel(), parcel().replace("Status", "Step"), SHAPE),
    ("Tell me when the status changes", parcel(), parcel("Delivery failed"), "Now: “Status: Delivery failed”"),
    ("Watch this page", parcel(), "<h1>Parcel 7</h1><p>Something went wrong", SHAPE),
    ("Watch this page", CARD.format("Mug", "Gone") + CARD.format("Jug", "Here"), CARD.format("Mug", "Here") + CARD.format("Jug", "Gone"), "Now"),
    ("Watch this page", parcel(clock="now"), parcel(clock="yesterday"), None),
    ("Tell me when the details change", parcel(), parcel("Held"), None),
    ("Watch this page", parcel(clock="09:15:01 · seen 2 minutes ago"), parcel(clock="11:40:59 · seen an hour ago"), None),
    ("Watch this page", parcel(clock="3 left, 2 minutes ago"), parcel(clock="2 left, 2 minutes ago"), "2 left"),
    ("Tell me when this changes", parcel(), parcel(title="Parcel 7 (late)"), "Now: “Parcel 7 (late)”"),
]  # fmt: skip


@pytest.fixture
async def look(me, site):
    """Shows some content amid adverts that differ each time, and looks at it."""
    if not me.address:
        await me.run(f"Go to {site.url}")
    task, offers = Task("", parts_in(me), lambda _: None, Authority(Chooser.USER)), cycle(range(10, 40))

    async def look(content, highlight=""):
        await me.page.set_content(AROUND.format(content, offer=next(offers)))
        if highlight:
            await me.page.get_by_text(highlight).select_text()
        return await sight_of(task)

    async def watch(request, content, second=None, highlight="", mask=str):
        condition, shown = watch_in(request).condition, await look(content, highlight)
        noted = await noted_for(task, condition, shown, Beginning(shown, await look(second or content), mask))
        return Watch(condition, Noted.read(json.loads(json.dumps(noted.stored()))))

    look.watch = watch
    return look


async def outcome(watch, *sights):
    try:
        news = watch.news_in(sights)
    except CannotTellError as error:
        return str(error.trouble)
    return news and str(news)


async def test_only_what_was_asked_for_is_news(look):
    wrong = []
    for request, before, after, expected in CASES:
        watch = await look.watch(request, before)
        found = await outcome(watch, await look(after))
        if not (expected in (found or "") if expected else found is None):
            wrong.append((request, after, expected, found))
    assert not wrong


async def test_a_highlighted_part_is_the_one_that_is_watched(look):
    watch = await look.watch("Tell me when this changes", parcel(), highlight="Weight")
    assert await outcome(watch, await look(parcel("Held"))) is None
    assert "3 kg" in await outcome(watch, await look(parcel(weight="3 kg")))


async def test_a_sensitive_fact_is_not_stored_and_is_still_seen_to_change(look):
    watch = await look.watch("Watch this page", parcel("Asthma"), mask=lambda text: text.replace("Asthma", MASK))
    assert "Asthma" not in str(watch.noted)
    assert await outcome(watch, await look(parcel("Asthma"))) is None
    assert "Eczema" in await outcome(watch, await look(parcel("Eczema")))


async def test_a_clock_and_what_differs_at_each_load_are_no_change(look):
    def page(tip, **more):
        return parcel(**more) + f"<p>Tip: {tip}</p><span class=x>It is {datetime.now():%H:%M}</span>"

    watch = await look.watch("Tell me when this changes", page("tea"), page("milk"))
    assert await outcome(watch, await look(page("jam")), await look(page("figs"))) is None
    news = await outcome(watch, await look(page("jam", status="Held")), await look(page("figs", status="Held")))
    assert news == "Before: “Status: In transit”\nNow: “Status: Held”"
    noon, evening = (datetime(2027, 3, 1, hour, 5).astimezone() for hour in (12, 18))
    sight = await look(parcel())
    steady = [
        type(sight)(**vars(sight) | {"at": at}).steady(f"It is {at:%H:%M}. Opens 09:30") for at in (noon, evening)
    ]
    assert steady == ["It is (time). Opens 09:30"] * 2


@pytest.mark.parametrize(
    ("said", "page", "cause"),
    [
        ("Tell me when this is under £60", PRICED, "already"),
        ("Tell me when this is under $40", PRICED, "your limit is in USD"),
        (UNDER, rows("Kettle|£45", "Toaster|£50"), "Which one do you mean"),
        ("Tell me when the whisk is under £40", PRICED, "no price for “the whisk”"),
        ("Tell me when this is in stock", parcel(), "Nothing on this page says"),
    ],
)
async def test_a_watch_that_could_never_be_right_is_not_made(look, said, page, cause):
    with pytest.raises((AssistantError, AlreadyError), match=cause):
        await look.watch(said, page)


def test_a_request_gives_its_page_its_interval_and_its_routine():
    asked = watch_in(
        "Go to shop.example and tell me when it is at most 1.200 €, check every 2 hours, then run routine buy"
    )
    assert asked.condition == Condition(Awaited.UNDER, "it", limit=1200, currency="EUR", takes_the_limit=True)
    assert (asked.first, asked.seconds, asked.then) == ("Go to shop.example", 7200, "run routine buy")


@pytest.mark.parametrize(
    "said",
    [
        "Tell me when the shop opens",
        "Tell me when the match is over",
        "Tell me if this is under £40",
        "Tell me when the train goes",
        "Watch me do this",
        "Watch this",
        "Watch the trailer",
    ],
)
def test_a_question_about_now_is_no_watch(said):
    assert watch_in(said) is None
