"""Changing a part of a field's text."""

NOTES = "<form method=post action=/send><label>Notes <textarea name=t>{}</textarea></label><button>Save</button></form>"
FRAMED = """<label for=m>Message</label><textarea id=m hidden></textarea>
<div><button>Bold</button><iframe title="Rich text area" srcdoc="<body contenteditable>{}"></iframe></div>"""


async def test_several_edits_are_sent_after_one_review_of_the_whole_text(me, site, user):
    user.decision = True
    steps = """Add "Keep the heap damp." to the end of Notes, replace every "weeks" with "days" in Notes
        Insert "very" before "ready" in Notes, delete "🌱" from Notes and click Save"""
    result = await me.run(steps, site.page(NOTES.format("🌱 Turn it in two weeks.\nIt is ready in six weeks.")))
    wanted = "Turn it in two days.\nIt is very ready in six days.\nKeep the heap damp."
    assert result.status == "done"
    assert [arrival.text.replace("\r", "") for arrival in site.received()] == [f"/send t={wanted}"]
    assert [[value.value.split() for value in review.values] for review in user.reviews] == [[wanted.split()]]


async def test_a_phrase_that_is_missing_or_there_twice_changes_nothing(me, site):
    page = site.page(NOTES.format("tea, more tea"))
    for phrase in ("tea", "milk"):
        result = await me.run(f'Replace "{phrase}" with "cocoa" in Notes', page)
        assert (result.status, await me.page.input_value("textarea")) == ("failed", "tea, more tea")


async def test_a_reply_in_a_framed_editor_keeps_the_quoted_mail_and_its_formatting(me, site):
    quoted = "<p>On 3 May, Sam wrote:</p><blockquote>Dinner at <b>7</b>?</blockquote>"
    steps = 'Type "No thanks" into Message, type "Yes please" into Message and replace "Dinner" with "Tea" in Message'
    result = await me.run(steps, site.page(FRAMED.format(f"<p><br></p>{quoted}")))
    html = await me.page.frames[1].inner_html("body")
    assert result.status == "done"
    assert html.startswith("<p>Yes please</p>")
    assert html.replace("&nbsp;", " ").endswith(quoted.replace("Dinner", "Tea"))


async def test_a_long_value_is_read_whole_and_a_password_not_at_all(me, site):
    text = "\n".join(f"Line {number} of the notes" for number in range(300))
    page = site.page(NOTES.format(text) + "<label>Key <input type=password value=plum-Kettle9></label>")
    assert (await me.run("Read the text of Notes", page)).answer == text
    refused = await me.run("Read the text of Key")
    assert (refused.status, "plum" in refused.answer) == ("failed", False)
