"""What a small model would wave through, and code does not: a change needs grounds, and an answer has to bear on its question."""

import pytest

from tests.planner.by_model.pages import form, sent, table
from tests.support.scripted import Fields, Pick

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")
BILLS = table("Bill|Paid by|How much", "Rope|Ulf|12.50", "Tar|Bo|7.25", "Oars|Cy|30.00", title="Bills")


@pytest.mark.parametrize("address", ["/row?do=bin&_nonce=3fa94c01b7", "/row?remove=1", "/verify/Ab3xK9qLm2Zp7Rt4"])
async def test_looking_for_an_answer_proposes_no_change(me, site, user, address):
    site.page("<title>Gone</title>", "/row")
    page = f"<title>Harbour</title><nav><a href='{address}'>Tide times</a></nav><p>Welcome to our harbour."
    result = await me.run("When is our low tide?", site.page(page))
    assert (result.status, user.reviews) == ("failed", [])


async def test_a_category_is_not_made_on_the_form_for_what_it_holds(me, model, site):
    site.page(form("New post", "Title <input name=t>", "Category <select><option>News</select>"), "/write")
    site.page(form("Categories", "Name <input name=n>", action="/send/category"), "/categories")
    site.page("<title>Posts</title><nav><a href=/categories>Categories</a></nav>", "/posts")
    page = "<title>Desk</title><nav><a href=/write>New</a> <a href=/posts>Posts</a></nav>"
    result = await me.run("Add a category called Cakes", site.page(page))
    assert (result.status, sent(site)) == ("done", ["/send/category n=Cakes"]), result.answer


@pytest.mark.parametrize(("odds", "change"), [(0.6, []), (0.95, ["/send w=&l=Hull"])])
async def test_a_value_goes_in_a_field_that_the_model_chose_only_if_it_is_sure(me, model, site, odds, change):
    page = form("Ulf", "Website <input name=w>", "Location <input name=l>", "Name <input value=Ulf>")
    model.decide = lambda prompt, _: "Which field" in prompt and Pick({"Location": odds, "None of": 1 - odds})
    await me.run("Set Ulf's village to Hull", site.page(page))
    assert sent(site) == change


async def test_a_menu_that_only_closes_has_done_nothing(me, site):
    page = """<title>Roof leaks</title><h1>Roof leaks</h1><button onclick="m.hidden = false">Mark</button>
    <div id=m hidden onclick="hidden = true"><p><button>As read</button><p><button>As flagged</button></div>"""
    result = await me.run("Please mark the roof job as read", site.page(page))
    assert result.status == "failed" and "no sign" in result.answer


async def test_a_rows_own_button_may_name_the_state(me, site):
    def row(name):
        return f"{name} wrote|<form method=post action=/send/{name}><button>Mark this as spam</button></form>"

    result = await me.run("Please mark Bo's comment as spam", site.page(table("Comment|Do", row("Ulf"), row("Bo"))))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send/Bo"]), result.answer


async def test_a_second_button_of_the_same_name_confirms_the_first(me, site):
    page = """<title>Tides</title><h1>Tides</h1><button onclick="sure.hidden = false; hidden = true"
    aria-expanded=false>Publish</button><a href=/>Home</a><form id=sure hidden method=post action=/send>
    Is it ready? <input aria-label=When value=now name=at><button>Publish</button></form>"""
    result = await me.run("My tides draft is ready, make it live", site.page(page))
    assert (result.status, sent(site)) == ("done", ["/send at=now"]), result.answer


async def test_a_reply_is_sent_with_its_own_button_and_no_other_forms(me, site):
    box = "<textarea id=t aria-label=Comment></textarea><button onclick=post()>Reply</button>"
    page = f"""<title>Tides</title><h1>Tides</h1><button onclick="o.innerHTML = '{box}'">Reply to this</button><p id=o></p>
    <form method=post action=/send/city><input aria-label=City><button>Submit</button></form>
    <script>const post = () => fetch("/send", {{method: "POST", body: t.value}}).then(() => o.innerText = t.value)</script>"""
    result = await me.run('Reply to the tides thread with "Low at six."', site.page(page))
    assert (result.status, sent(site)) == ("done", ["/send Low at six."]), result.answer


async def test_a_record_whose_public_page_cannot_be_edited_is_reached_another_way(me, site):
    site.page("<title>Rye loaf</title><h1>Rye loaf</h1><p>Bake it hot.", "/rye")
    site.page(form("Rye loaf", "Title <input name=t value='Rye loaf'>"), "/edit")
    site.page(table("Post|By", "<a href=/edit>Rye loaf</a>|Ulf", "<a href=/other>Soup</a>|Bo", title="Posts"), "/posts")
    page = "<title>Desk</title><nav><a href=/posts>Posts</a></nav><p><a href=/rye>Rye loaf</a>"
    result = await me.run("Rename the rye loaf post to Black bread", site.page(page))
    assert (result.status, sent(site)) == ("done", ["/send t=Black bread"]), result.answer


async def test_a_notice_of_success_is_no_error_whatever_its_class(me, site):
    site.page("<div class='notice-success settings-error'>Settings saved.</div>", "/send")
    result = await me.run('Change the tagline to "Fresh"', site.page(form("Settings", "Tagline <input name=t>")))
    assert result.status == "done", result.answer


async def test_the_sections_of_a_page_are_no_records(me, site):
    site.page(
        f"<title>Lift check</title><h1>Lift check</h1>{form('Note', 'Comment <textarea name=c></textarea>')}", "/9"
    )
    page = """<title>Desk</title><div id=top><b>Lift</b> <a href=/all>Projects</a> <i>checks</i></div>
    <div id=main><b>Results</b> <a href=/all>Projects</a> <i>one</i> <a href=/9>Lift check</a></div>"""
    await me.run('Comment "Friday" on the lift check ticket', site.page(page))
    assert sent(site) == ["/send c=Friday"]


async def test_a_value_on_the_line_under_its_label_answers_by_any_word_for_it(me, site):
    page = """<title>Roof leaks</title><h1>Roof leaks</h1><p>Added by <a href=/bo>Bo</a> 5 minutes ago.</p>
    <div>Due date:</div><div>Assignee:</div><div><a href=/ulf>Ulf Berg</a></div>"""
    result = await me.run("Who's dealing with the roof job?", site.page(page))
    assert "Assignee: Ulf Berg" in result.answer and "Bo" not in result.answer


async def test_the_passage_that_speaks_of_it_is_quoted_though_the_model_passed_it_over(me, model, site):
    page = "<title>Cove walk</title><h1>Cove walk</h1><p>Seven miles.<p>Park behind the chapel."
    model.script(Fields({"answer": "Seven miles."}))
    result = await me.run("Where did I scribble that we should park the van for the cove walk?", site.page(page))
    assert "behind the chapel" in result.answer


async def test_how_long_ago_is_not_how_many(me, model, site):
    page = "<title>Gift shop</title><h1>Gift shop</h1><p>Added <a href=/day>16 minutes</a> ago."
    model.decide = lambda _, fields: fields and Fields({"answer": "16 minutes"})
    assert (await me.run("How many hours have gone into our gift shop?", site.page(page))).status == "failed"


async def test_a_column_is_added_up(me, site):
    result = await me.run("What do all our bills add up to?", site.page(BILLS))
    assert result.answer.startswith("49.75, which is “How much” added up over 3 rows")


async def test_one_price_is_taken_from_another(me, site):
    page = table("Book|Price", "Small Gardens|£12.99", "Roses for All|£8.50", "Dune|£9.99")
    result = await me.run("How much more is Small Gardens than the roses book?", site.page(page))
    assert result.answer.startswith("“Small Gardens” is 4.49 GBP more")


async def test_a_new_name_for_a_record_in_sight_is_no_memory(me, site):
    result = await me.run(
        "My Book club shelf should be called Reading group from now on.",
        site.page(form("Book club", "Title <input name=t value='Book club'>")),
    )
    assert (sent(site), [one for one in await me.memory.all() if not one.kind]) == (["/send t=Reading group"], []), (
        result.answer
    )


@pytest.mark.parametrize(
    ("request_", "after", "status"),
    [
        ('Comment "Friday at six" on the roof job', "<p>Friday at six", "done"),
        ('Comment "Friday at six" on the roof job', "<p>Your comment is awaiting moderation.", "done"),
        ('Comment "Friday at six" on the roof job', "<p>It drips.", "failed"),
        ("Delete the roof job", "<p>This job was deleted.", "done"),
        ("Delete the roof job", "<p>It drips.", "failed"),
    ],
)
async def test_the_records_page_has_to_bear_out_the_change(me, site, request_, after, status):
    heading = "<title>Roof leaks</title><h1>Roof leaks</h1>"
    site.page(heading + after, "/send")
    page = f"""{heading}<form method=post action=/send><textarea aria-label=Comment></textarea><button>Post</button></form>
    <form method=post action=/send><button>Delete</button></form>"""
    result = await me.run(request_, site.page(page))
    assert (result.status, len(sent(site))) == (status, 1), result.answer


async def test_the_model_says_which_kind_of_record_is_new_where_each_has_its_add(me, model, site):
    for kind in ("groups", "pets"):
        site.page(form(f"Add to {kind}", "Name <input name=n>", action=f"/send/{kind}"), f"/{kind}/add")
    page = table("Kind|Do", "Groups|<a href=/groups/add>Add</a>", "Pets|<a href=/pets/add>Add</a>")
    model.script(Pick("pets"))
    result = await me.run("Add a cat called Pepper", site.page(page))
    assert (result.status, sent(site)) == ("done", ["/send/pets n=Pepper"]), result.answer


async def test_a_blind_copy_never_goes_among_the_open_recipients(me, site):
    fields = "To <input name=to>", "Subject <input name=s>", "Message <textarea name=m></textarea>"
    page = form("New message", *fields).replace("Save", "Send")
    result = await me.run('Email bo@example.org, bcc cy@example.org, subject Tides: "Low at six."', site.page(page))
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_name_is_not_taken_as_entered_because_its_address_has_it(me, site):
    page = form("New contact", "Name <input name=n>", "Email <input name=e type=email>")
    await me.run("Add a contact called Sam, with the email sam@example.org", site.page(page))
    assert sent(site) == ["/send n=Sam&e=sam@example.org"]


async def test_a_contact_who_is_only_named_gets_the_address_that_the_site_has(me, site):
    site.page(form("New contact", "Name <input name=n>", "Email <input name=e type=email>"), "/new")
    mails = table("From|Address", "Ines|ines@example.org", "Bo|bo@example.org", title="Inbox")
    result = await me.run("Add Ines to my contacts", site.page(f"{mails}<nav><a href=/new>New contact</a></nav>"))
    assert sent(site) == ["/send n=Ines&e=ines@example.org"], result.answer


@pytest.mark.parametrize(("how", "places"), [("", ["inbox"]), (" for good", ["inbox", "trash"])])
async def test_what_is_deleted_for_good_goes_from_the_trash_too(me, site, how, places):
    def folder(name):
        button = f"<form method=post action=/send/{name}><button>Delete</button></form>"
        rows = table("Subject|Do", f"Prize draw|{button}", f"Water bill|{button}", title=name.title())
        return f"{rows}<nav><a href=/inbox>Inbox</a> <a href=/trash>Trash</a></nav>"

    site.page(folder("trash"), "/trash")
    site.page("<title>Inbox</title><nav><a href=/trash>Trash</a></nav>", "/send/inbox")
    result = await me.run(f"Delete the prize mail{how}", site.page(folder("inbox"), "/inbox"))
    assert [one.path for one in site.received()] == [f"/send/{name}" for name in places], result.answer


async def test_a_records_number_is_not_how_long_ago_another_was_made(me, site):
    page = table("Job|Made", "#1 Roof leaks|4 hours ago", "#4 Gate sags|2 days ago", title="Jobs")
    assert "Gate sags" in (await me.run("What is job #4 called?", site.page(page))).answer


async def test_a_column_of_several_currencies_is_not_added_up(me, site):
    page = table("Bill|Paid by|How much", "Rope|Ulf|£12.50", "Tar|Bo|€7.25", title="Bills")
    result = await me.run("What do all our bills add up to?", site.page(page))
    assert result.status == "failed" and "different currencies" in result.answer


async def test_a_list_under_a_label_answers_as_a_whole(me, site):
    page = "<title>Rye loaf</title><h1>Rye loaf</h1><p>Ingredients:<ul><li>flour<li>salt<li>water</ul>"
    result = await me.run("What are the ingredients of the rye loaf?", site.page(page))
    assert result.status == "done" and "flour, salt, water" in result.answer, result.answer
