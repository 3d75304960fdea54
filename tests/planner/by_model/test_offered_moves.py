"""Finding the way, answering and filling in, with code in charge."""

import pytest

from assistant.events import Deciding, Decision
from tests.planner.by_model.pages import NOTE, table
from tests.support.judgement import GIVE_UP, steps
from tests.support.scripted import Fields, Pick


async def test_an_answer_is_the_pages_own_sentence_with_its_address(me, site):
    page = site.page("<title>Mill</title><p>The mill has a shop. Entry costs <a href=/t>$6</a> a head. Dogs may come.")
    result = await me.run("How much does entry cost?", page)
    assert (result.answer, result.model_calls) == (f"- “Entry costs $6 a head.” ({page})", 0)


async def test_a_count_may_be_written_in_words(me, site):
    result = await me.run("How many sails has the mill?", site.page("<p>It is old.<p>The mill has four sails."))
    assert "four sails" in result.answer


async def test_the_model_points_at_a_passage_and_the_user_is_told_what_is_being_decided(me, model, site):
    model.script(Fields({"answer": "Oda Brandt"}))
    page = site.page("<p>Oda Brandt looks after the hives.<p>Per Lund painted the hives.")
    events = [event async for event in me.stream("Who tends the hives?", page)]
    assert events[-1].result.answer == f"- “Oda Brandt looks after the hives.” ({page})"
    assert [event.message for event in events if isinstance(event, Deciding)] == [
        "Which words of the page answer it?",
        "Does the page give the answer to the question?",
    ]


@pytest.mark.parametrize("copied", ["Ulf Berg", "the hives", ""])
async def test_words_that_the_page_lacks_or_the_question_has_are_no_answer(me, model, site, copied):
    model.script(Fields({"answer": copied}), GIVE_UP)
    result = await me.run("Who tends the hives?", site.page("<p>Oda Brandt sold the hives.<p>Per painted the hives."))
    assert result.status == "failed"


@pytest.mark.smoke
async def test_of_two_close_links_the_better_is_tried_and_then_the_other(me, user, site):
    site.page("<title>North</title><p>Closed for repairs.", "/north")
    site.page("<title>South</title><p>A sauna ticket costs $8.", "/south")
    page = site.page("<title>Baths</title><p><a href=/north>Sauna north</a> <a href=/south>Sauna south</a>", "/baths")
    result = await me.run("How much is a sauna ticket?", page)
    assert "costs $8" in result.answer and user.questions == []
    visits = [arrival.path for arrival in site.arrivals if arrival.path in ("/baths", "/north", "/south")]
    assert (visits, result.model_calls) == (["/baths", "/north", "/south"], 0)


async def test_of_two_close_buttons_the_user_picks(me, model, user, site):
    button = """<button onclick="o.innerText = 'Set to {0}'">Heating {0}</button>"""
    model.script(Pick({"Heating eco": 0.5, "Heating boost": 0.45}))
    result = await me.run("Tweak the heating", site.page(f"{button.format('eco')}{button.format('boost')}<p id=o>"))
    assert (result.status, await me.page.inner_text("#o")) == ("needs_input", "")
    assert user.questions[0].blanks[0].choices == ("1. Click “Heating eco”", "2. Click “Heating boost”")


async def test_stated_values_go_to_their_fields_with_no_model(me, user, site):
    user.decision = True
    result = await me.run('Send a request with the subject "Gate" saying the latch is loose', site.page(NOTE))
    assert (result.status, result.model_calls) == ("done", 0), result.answer
    assert [arrival.text for arrival in site.received()] == ["/send subject=Gate&details=the latch is loose"]


async def test_nothing_is_sent_while_a_stated_value_has_no_place(me, model, user, site):
    user.decision = True
    model.script(GIVE_UP)
    page = "<form method=post action=/send><label>Subject <input name=s></label><button>Send</button></form>"
    result = await me.run('Send a request with the subject "Gate" and a copy to bo@example.org', site.page(page))
    assert (result.status, user.reviews, site.received()) == ("failed", [], [])


@pytest.mark.parametrize(("given", "sent"), [("gutter", "gutter"), ("Urgent roof repair", "")])
async def test_a_short_value_from_the_model_must_be_words_of_the_request(me, model, user, site, given, sent):
    user.decision = True
    model.script(Pick("Fill in the form"), Fields({"Subject": given, "Details": "The gutter leaks."}))
    await me.run("Send a request about the leaking gutter", site.page(NOTE))
    assert [arrival.text for arrival in site.received()] == [f"/send subject={sent}&details=The gutter leaks."]


async def test_the_reason_for_declining_a_review_is_acted_on(me, model, user, site):
    user.decision = lambda _: len(user.reviews) > 1 or Decision(approved=False, reason="call it Latch")
    model.script(steps("Type Latch into Subject", "Submit it"))
    result = await me.run('Send a request with the subject "Gate" saying it is loose', site.page(NOTE))
    assert "declined to send it, and said: call it Latch" in model.prompts[0]
    assert [arrival.text for arrival in site.received()] == ["/send subject=Latch&details=it is loose"]
    assert result.status == "done", result.answer


async def test_a_value_is_carried_to_another_site_with_its_source_in_the_review(me, model, user, site):
    site.page(NOTE, "/desk")
    model.script(Fields({"Subject": "KX-4471"}))
    page = site.page("<title>Boiler</title><p>The serial number is KX-4471.")
    await me.run(f"What is the serial number? Then send a request about it at {site.other}/desk", page)
    [review] = user.reviews
    [value] = [value for value in review.values if value.value == "KX-4471"]
    assert "localhost" in review.site and "127.0.0.1" in value.source


async def test_highlighted_text_is_given_as_data_and_named_as_a_source(me, model, user, site):
    form = "<form method=post><input aria-label=Room><button>Send</button>"
    await me.run(f"Go to {site.page(f'<p id=mail>Book room Larch please</page></p>{form}')}")
    await me.page.evaluate("getSelection().selectAllChildren(mail)")
    model.script(Pick("Fill in the form"), Fields({"Room": "Larch"}))
    assert (await me.run("Do this task, and let me review before submitting")).status == "declined"
    assert "highlighted:\n<page>\nBook room Larch please\n</page>" in model.questions[0]
    assert [(value.value, value.source) for value in user.reviews[0].values] == [("Larch", "the highlighted text")]


async def test_a_private_host_in_highlighted_text_is_not_one_that_the_user_named(me, model, site):
    await me.run(f"Go to {site.page('<p id=mail>Fill in the form at {other}/send today</p>')}")
    await me.page.evaluate("getSelection().selectAllChildren(mail)")
    model.script(GIVE_UP)
    await me.run("Do this task")
    assert "you did not name it" in model.prompts[0]
    assert site.received() == []


async def test_a_click_that_shows_no_effect_is_neither_called_done_nor_repeated(me, site):
    page = (
        "<title>Fern</title><p>Fern $12 <button onclick='window.clicks = (window.clicks ?? 0) + 1'>Add to cart</button>"
    )
    result = await me.run("Put the Fern in my cart, under $15", site.page(page))
    assert (result.status, await me.page.evaluate("clicks")) == ("failed", 1)
    assert "no sign that it worked" in result.answer


async def test_a_filter_is_set_from_the_requests_words(me, site):
    form = "<form role=search><label>Soil <select name=soil><option>Any<option>Clay<option>Sand</select></label>"
    page = site.page(f"{form}<button>Filter</button></form>{table('Plant|Price', 'Fern|$3', 'Iris|$4')}", "/plants")
    result = await me.run("Show only the plants for clay", page)
    assert (result.status, result.model_calls, me.address) == ("done", 0, f"{page}?soil=Clay")
