"""An errand whose first reading, or the likeliest part of the site, leads nowhere."""

import pytest

from tests.planner.by_model.pages import cart, form, sent, shop, table
from tests.support.scripted import Fields, Pick

pytestmark = pytest.mark.usefixtures("small_model_and_a_willing_user")
OAR = "<title>Oar job</title><h1>Oar job</h1><form method=post action=/send><button>Pin</button></form>"


def restating(plain):
    return lambda _, fields: Fields({"plain": plain}) if fields and "plain" in fields else None


def copying(words):
    return lambda _, fields: Fields({"answer": words}) if fields and "answer" in fields else None


async def test_a_request_that_leads_nowhere_is_read_again_in_plain_words(me, model, site):
    model.decide = restating("Pin the oar job.")
    result = await me.run("Please glue the oar job aloft", site.page(OAR))
    assert (result.status, len(sent(site))) == ("done", 1), result.answer


async def test_a_second_reading_is_not_tried_once_something_has_been_sent(me, model, site):
    model.decide = restating("Pin the oar job.")
    site.page("<title>Oar job</title><p role=alert>Error: that is not allowed.</p>" + OAR, "/send/close")
    result = await me.run("Close the oar job", site.page(OAR + "<form method=post action=/send/close><button>Close"))
    assert [one.path for one in site.received()] == ["/send/close"], result.answer


async def test_a_sentence_that_means_the_same_is_read_with_who_wrote_it(me, model, site):
    site.page("<title>Soup</title><p><a href=/oda>Oda Lind</a><p>The children asked for seconds.", "/soup")
    model.decide = copying("Oda Lind")
    home = site.page("<title>Our kitchen</title><nav><a href=/soup>Soup</a></nav>")
    result = await me.run("who was it that commented about their kids wanting seconds?", home)
    assert result.status == "done" and "Oda Lind" in result.answer and "asked for seconds" in result.answer


async def test_a_link_that_nothing_speaks_for_is_looked_in_last(me, site):
    site.page(table("Name|Phone", "Ulf Berg|555 0101", "Bo Holm|555 0177", title="List"), "/all")
    home = site.page("<title>Desk</title><h2><a href=/all>2 on the books (as of today)</a></h2>")
    result = await me.run("I need to ring Bo Holm, what's his number?", home)
    assert result.status == "done" and "555 0177" in result.answer


async def test_each_of_a_records_own_pages_may_have_its_field(me, site):
    site.page(form("Bo Holm", "Email <input name=e value=bo@example.org>"), "/people/2/data")
    site.page("<title>Bo Holm</title><h1>Bo Holm</h1><a href=/people/2/data>Data</a>", "/people/2")
    people = table("Name|Fee", "<a href=/people/1>Ulf Berg</a>|8", "<a href=/people/2>Bo Holm</a>|9")
    result = await me.run("Change Bo Holm's email to holm@example.org", site.page(people))
    assert sent(site) == ["/send e=holm@example.org"], result.answer


@pytest.mark.parametrize("state", ["hidden", ""])
async def test_the_leaf_of_a_tree_leads_to_its_record(me, site, state):
    shows = "o.innerHTML = '<h1>Wood lathe</h1><form method=post action=/send><button>Lock</button></form>'"
    page = f"""<title>Tools</title><ul><li><button aria-expanded=false onclick="leaves.hidden = false">Woodwork</button>
    <ul id=leaves {state}><li><a href="javascript:void(0)" onclick="{shows}">Wood lathe</a></ul></ul><div id=o></div>"""
    result = await me.run("Please lock the lathe", site.page(page))
    assert (result.status, len(sent(site))) == ("done", 1), result.answer


async def test_a_tag_that_rows_share_is_not_what_opens_one(me, site):
    site.page(OAR, "/oar")
    rows = [f"<a href=/{key}>{key}</a>|<a href=/tags/boats>Boats and their gear</a>" for key in ("oar", "sail")]
    result = await me.run("Please pin the oar job", site.page(table("Job|Tag", *rows)))
    assert (result.status, len(sent(site))) == ("done", 1), result.answer


async def test_to_take_somebody_off_unticks_their_box_and_chooses_them_nowhere(me, site):
    payer = "Paid by <select name=by><option>Ulf<option>Bo</select>"
    boxes = [f"<input type=checkbox name=for value={name} checked> {name}" for name in ("Ulf", "Bo")]
    result = await me.run("Remove Bo from the rope bill", site.page(form("Rope", payer, *boxes)))
    assert sent(site) == ["/send by=Ulf&for=Ulf"], result.answer


async def test_a_value_of_two_words_is_not_taken_for_the_persons_new_name(me, site):
    names = "First name <input name=f value=Bo>", "Last name <input name=l value=Holm>"
    await me.run("Add Bo Holm to the Solar boat project", site.page(form("Bo Holm", *names)))
    assert sent(site) == []


async def test_a_number_that_the_memory_lacks_may_be_on_the_open_site(me, site):
    page = site.page("<title>Porto flight</title><h1>Porto flight</h1><p>Booking reference: QK7R2M")
    assert "QK7R2M" in (await me.run("What's the booking reference for the Porto flight?", page)).answer


async def test_what_stands_in_front_of_a_control_is_closed_once(me, site):
    tour = '<div id=tour style="position: fixed; inset: 0 0 50%"></div><script>onkeydown = () => tour.remove()</script>'
    result = await me.run("Please pin the oar job", site.page(OAR + tour))
    assert (result.status, len(sent(site))) == ("done", 1), result.answer


async def test_what_the_model_copies_from_another_records_page_is_no_answer(me, model, site):
    site.page("<title>Winter talk</title><h1>Winter talk</h1><p><a href=/noor>Noor</a><p>I will do the teas.", "/talk")
    model.decide = lambda prompt, fields: copying("teas")(prompt, fields) or Pick("Winter talk")
    topics = table("Topic|By", "<a href=/talk>Winter talk</a>|Noor", "<a href=/jars>Jars</a>|Bo")
    result = await me.run("What did Noor say she burns in her smoker?", site.page(topics))
    assert result.status == "failed" and any("teas" in question for question in model.questions)


async def test_an_option_is_known_by_the_word_that_tells_it_from_the_others(me, site):
    kinds = "Type <select name=k><option>Mercurial repository<option>Git repository</select>"
    await me.run("Make a new Git repo called tides", site.page(form("New repo", "Name <input name=n>", kinds)))
    assert sent(site) == ["/send n=tides&k=Git repository"]


async def test_what_is_to_be_kept_is_not_the_one_that_is_deleted(me, site):
    rows = [
        f"bracket {key}|<form method=post action=/send/{key}><button>Delete</button></form>" for key in ("v2", "v1")
    ]
    page = site.page(table("File|Do", *rows))
    await me.run("The first version of the bracket didn't fit, so delete that file. Keep v2.", page)
    assert [one.path for one in site.received()] == ["/send/v1"]


async def test_a_dialog_that_came_up_by_itself_is_closed(me, site):
    offer = "<dialog id=d>Install our app <button>Install</button> <button onclick=d.close()>Not now</button></dialog>"
    result = await me.run("Please pin the oar job", site.page(f"{OAR}{offer}<script>d.showModal()</script>"))
    assert (result.status, len(sent(site))) == ("done", 1), result.answer


async def test_one_of_two_is_not_taken_for_both(me, site):
    rows = [f"{key}|<form method=post action=/send/{key}><button>Delete</button></form>" for key in ("bill", "prize")]
    page = site.page(table("Email|Do", *rows))
    result = await me.run("The bill's paid and I don't want a cruise. Delete both of those emails.", page)
    assert (result.status, sent(site)) == ("failed", [])


async def test_a_note_on_a_record_does_not_become_its_description(me, site):
    page = form("Elm Surgery", "Name <input name=n value='Elm Surgery'>", "Description <textarea name=d></textarea>")
    await me.run('Leave a memo on Elm Surgery saying "Shut on Mondays".', site.page(page))
    assert sent(site) == []


async def test_a_message_with_nothing_in_it_is_not_sent(me, site):
    page = form("New message", "To <input name=to>", "Subject <input name=s>", "Message <textarea></textarea>")
    await me.run("Email the amount to dan@example.net", site.page(page.replace("Save", "Send")))
    assert sent(site) == []


async def test_a_posted_deletion_that_leads_to_a_question_is_not_yet_done(me, site):
    site.page("<h1>Delete jobs</h1><form method=post action=/send/sure><button>Delete</button></form>", "/send")
    result = await me.run("Please delete the oar job", site.page(OAR.replace("Pin", "Delete")))
    assert (result.status, [one.path for one in site.received()]) == ("done", ["/send", "/send/sure"])


async def test_goods_may_each_have_their_own_count(me, site):
    result = await me.run("Two Fern and one Cactus in the basket, please", site.page(shop()))
    assert (result.status, await cart(me)) == ("done", "Fern Fern Cactus")


async def test_what_was_said_in_passing_is_what_it_points_at(me, model, site):
    def page(name):
        return (
            f"<title>{name}</title><h1>{name}</h1><form method=post action=/send/{name}><button>Delete</button></form>"
        )

    site.page(page("Fax"), "/fax")
    model.script({"quotations": ["we got rid of the fax machine"]})
    await me.run("we got rid of the fax machine, delete its page", site.page(page("Home") + "<a href=/fax>Fax</a>"))
    assert [one.path for one in site.received()] == ["/send/Fax"]


async def test_a_remark_that_says_what_is_to_be_done_is_not_only_remembered(me, site):
    page = site.page(OAR.replace("Pin", "Resolve"))
    result = await me.run("I've mended the oar, so that job can be marked as resolved.", page)
    assert (result.status, len(sent(site))) == ("done", 1), result.answer


async def test_a_new_detail_that_comes_with_an_address_is_for_the_site_and_the_memory(me, site):
    page = site.page(form("Your profile", "Phone <input name=p value=5550100>"))
    await me.run("my phone number's changed, it's 555 0168 now", page)
    assert sent(site) == ["/send p=555 0168"] and any("555 0168" in one.text for one in await me.memory.all())


async def test_a_link_that_ends_on_the_browsers_error_page_does_not_end_the_errand(
    me, site, small_model_and_a_willing_user
):
    site.page("", "/tags", status=405)
    site.page(table("Tag|Colour", "Urgent|red", "Later|blue", title="Stock"), "/stock")
    page = site.page("<title>Studio</title><nav><a href=/tags>Tags</a> <a href=/stock>Stock</a></nav>")
    result = await me.run("What colour is the tag Later?", page)
    assert (result.status, "blue" in result.answer) == ("done", True), result.answer
