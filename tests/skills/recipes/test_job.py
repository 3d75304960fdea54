"""Applications in other markup than the practice site's."""

import json
import re

import pytest

from tests.support.cvs import RECORDS, write_cv
from tests.support.judgement import GIVE_UP, moves, steps
from tests.support.web import NAME

MONTHS = "<option value=''>Month" + "".join(
    f"<option>{month}" for month in ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
)
YEARS = "<option value=''>Year" + "".join(f"<option>{year}" for year in range(2010, 2027))
LISTS = f"<select required>{MONTHS}</select><select required>{YEARS}</select>"
YES_OR_NO = "<option value=''>Choose<option>Yes<option>No"


@pytest.fixture
async def applicant(me, tmp_path):
    for text in (*RECORDS, "My city is Bath", "My country is Ireland"):
        await me.memory.remember(text)
    await me.run(f"Remember {write_cv(tmp_path / 'ines.pdf')} as my CV")
    return me


async def held(me):
    return await me.page.locator("input:not([type=file]), select, textarea").evaluate_all(
        "fields => fields.map(field => field.type === 'checkbox' ? field.checked : field.value)"
    )


def repeating(heading, row, button, *, at_first=1):
    return f"""<form><h2>{heading}</h2><div id=rows>{row * at_first}</div><template id=row>{row}</template>
        <a href="#" onclick="rows.append(row.content.cloneNode(true)); return false">{button}</a></form>"""


@pytest.mark.parametrize(
    ("page", "values"),
    [
        (
            repeating(
                "Employment",
                "<div><label>Position <input></label><label>Name of employer <input></label>"
                f"<fieldset><legend>Start date</legend>{LISTS}</fieldset>"
                f"<fieldset><legend>End date</legend>{LISTS.replace(' required', '')}</fieldset>"
                "<label>Country <input></label></div>",
                "+ Add position",
            ),
            [
                *("Senior Data Engineer", "Tidewater Analytics Ltd", "Mar", "2021", "", "", ""),
                *("Data Analyst", "Marlow & Finch", "Sep", "2017", "Feb", "2021", ""),
            ],
        ),
        (
            repeating(
                "Work experience",
                "<p><input name='job[][companyName]'><input name='job[][startDate]' type=month>"
                "<input name='job[][endDate]' type=date></p>",
                "Add",
                at_first=0,
            ),
            ["Tidewater Analytics Ltd", "2021-03", "", "Marlow & Finch", "2017-09", "2021-02-01"],
        ),
        (
            repeating(
                "Qualifications",
                "<p><input placeholder=Institution><input placeholder=Qualification><input placeholder='Year completed'></p>",
                "Add another qualification",
            ),
            ["University of Sheffield", "MSc Statistics", "2017", "University of York", "BSc Mathematics", "2016"],
        ),
        (
            "<form><h1>Job application</h1><label>Full name <input></label><label>Current company <input></label>"
            "<label>Start date <input></label><label>City <input></label></form>",
            [NAME, "Tidewater Analytics Ltd", "", "Bath"],
        ),
    ],
    ids=["lists of months", "no section at first", "placeholders", "no section at all"],
)
async def test_sections_are_added_and_filled_from_the_records(applicant, user, site, page, values):
    user.questions.clear()
    result = await applicant.run("Fill in this application", site.page(page))
    assert await held(applicant) == values, result.answer
    assert not user.questions


async def test_a_month_that_the_record_lacks_is_asked_for(applicant, user, site):
    row = (
        "<label>School <input></label><label>Degree <input></label><label>End date <input type=month required></label>"
    )
    user.answers = {"End date (education 1)": "2017-07"}
    result = await applicant.run("Fill in this form", site.page(f"<form>{row}</form>"))
    assert await held(applicant) == ["University of Sheffield", "MSc Statistics", "2017-07"]
    assert "no room for “BSc Mathematics”" in result.answer


async def test_each_file_field_gets_its_own_document_and_the_review_shows_the_size(applicant, user, site):
    page = """<form method=post action=/send enctype=multipart/form-data>{fields}
        <label>Autofill from resume <input type=file id=reader></label>
        <div><div>Resume/CV</div><div><button type=button>Attach</button><input type=file id=cv hidden></div></div>
        <label>Photo <input type=file id=photo></label><button>Submit</button></form>"""
    await applicant.run("Fill in this form and submit it", site.page(page))
    assert await applicant.page.evaluate("[reader, cv, photo].map(field => field.files.length)") == [0, 1, 0]
    size = (applicant.profile.documents / "cv" / "ines.pdf").stat().st_size
    assert f"Resume/CV: ines.pdf ({size / 1000:.1f} kB)" in str(user.reviews[-1])


async def test_an_upload_that_goes_at_once_is_asked_about_and_a_no_fills_the_rest(applicant, user, site):
    page = """<form>{fields}<label>CV <input type=file
        onchange="fetch('/send', {method: 'POST', body: this.files[0]})"></label></form>"""
    result = await applicant.run("Fill in this form", site.page(page))
    assert ["ines.pdf" in review.action for review in user.reviews] == [True]
    assert not site.received()
    assert (await held(applicant))[0] == NAME
    assert "not approved" in result.answer


async def test_what_the_site_overwrites_is_put_back_and_what_it_adds_is_reported(applicant, user, site):
    page = """<form><label>Full name <input id=who></label><label>Headline <input id=line></label>
        <label>Skills <input id=skills></label><label>Your file
        <input type=file onchange="who.value = line.value = 'CURRICULUM'; skills.value = 'Typing'"></label>
        <button>Submit</button></form>"""
    await applicant.run("Fill in this form", site.page(page))
    await applicant.page.fill("#line", "In my own words")
    result = await applicant.run("Upload my CV")
    assert await held(applicant) == [NAME, "In my own words", "Typing"]
    assert "corrected them: Full name (“CURRICULUM”) and Headline" in result.answer
    assert "filled from your file: Skills (“Typing”)" in result.answer
    await applicant.run("Submit it")
    assert "Skills: Typing  (the site's guess" in str(user.reviews[-1])


async def test_a_late_overwrite_is_undone_before_the_review(applicant, user, site):
    page = """<form method=post action=/send><label>Full name <input id=who name=who></label>
        <label>CV <input type=file onchange="fetch('/cv', {method: 'POST', body: this.files[0]})"></label>
        <button>Submit</button></form>"""
    user.decision = True
    await applicant.run("Fill in this form", site.page(page))
    await applicant.page.evaluate("who.value = 'CURRICULUM'")
    await applicant.run("Submit it")
    assert [arrival.text for arrival in site.received()] == [f"/send who={NAME}"]


async def test_a_later_page_that_the_site_filled_from_the_cv_is_corrected(applicant, user, site):
    site.page(
        """<form method=post action=/send><h2>Work experience</h2>
        <label>Employer <input name=at value="Senior Data Engineer"></label>
        <label>Job title <input name=as value="Bristol"></label><button>Submit</button></form>""",
        "/second",
    )
    first = """<form method=post action=/second enctype=multipart/form-data>
        <label>CV <input type=file name=cv></label><button>Next</button></form>"""
    user.decision = True
    await applicant.run("Fill in this form and submit it", site.page(first))
    assert [arrival.text for arrival in site.received()] == ["/send at=Tidewater Analytics Ltd&as=Senior Data Engineer"]


DELICATE = f"""<form><label>Current salary <input name=salary></label>
    <label>Do you have the right to work in this country? <input></label>
    <label>Do you need a work visa? <select>{YES_OR_NO}</select></label>
    <label>Ethnic group <select><option value=''>Choose<option>Irish<option>Other</select></label>
    <label>Desired salary <input></label></form>"""
NEAR_MISSES = ("Salary: 50000", "Work visa: yes", "I am proud of my Irish ethnic roots", "My country is Ireland")


async def test_pay_visas_and_diversity_take_only_an_answer_to_that_very_question(thinking_me, scripted_model, site):
    me, _ = thinking_me
    for text in (*NEAR_MISSES, "My salary expectation is 65000"):
        await me.memory.remember(text)
    result = await me.run("Fill in this form", site.page(DELICATE))
    assert await held(me) == ["", "", "", "", "65000"]
    assert result.model_calls == 0


@pytest.mark.parametrize("details", ["Desired salary: 90000", "Do you need a work visa: No"])
async def test_an_answer_in_the_request_is_entered(me, site, details):
    await me.run(f"Fill in this form with {details}", site.page(DELICATE))
    assert [value for value in await held(me) if value] == [details.partition(": ")[2]]


async def test_a_long_question_is_remembered_whole_and_answers_no_other(applicant, user, site):
    question = "Will you now or at any time in the future require our sponsorship to work in {}?"

    async def answered(country):
        page = f"<label>{question.format(country)} <select required>{YES_OR_NO}</select></label>"
        await applicant.run("Fill in this form", site.page(page))
        return await held(applicant)

    user.answers = {question.format("Canada"): "Yes", "Remember these answers": "Yes"}
    await answered("Canada")
    user.answers = {}
    assert (await answered("Canada"), await answered("Japan")) == (["Yes"], [""])


async def test_a_model_cannot_answer_such_a_question_itself(thinking_me, scripted_model, site):
    me, _ = thinking_me

    def guess(prompt):
        return moves(
            {"action": "type_text", "field": int(re.search(r'\[(\d+) \w+ "Desired', prompt)[1]), "text": "70000"}
        )

    scripted_model.script(steps("Fill in the form with Current salary: 60000"), guess, GIVE_UP)
    await me.run("Impress the recruiter", site.page(DELICATE))
    assert not any(await held(me))
    assert "Only the user answers" in "".join(scripted_model.prompts)


DRAWN_LIST = """<p id=q>Will you require visa sponsorship?</p>
    <{tag} id=box tabindex=0 aria-labelledby=q aria-haspopup=listbox aria-expanded=false
        onclick="list.hidden = false; this.ariaExpanded = true">Select</{tag}>
    <ul id=list role=listbox hidden onclick="box.innerText = event.target.innerText; this.hidden = true">
    <li role=option>Required<li role=option>Never</ul>"""


@pytest.mark.parametrize("tag", ["button", "div role=combobox"])
@pytest.mark.parametrize("by_clicks", [False, True], ids=["choosing", "clicking"])
async def test_nor_can_it_choose_in_a_drawn_list(thinking_me, scripted_model, site, tag, by_clicks):
    me, _ = thinking_me

    def guess(prompt):
        number = int(re.search(rf'\[(\d+) \w+ "{"Never" if by_clicks else "Will"}', prompt)[1])
        choice = {"action": "select_option", "field": number, "option": "Never"}
        return moves({"action": "click", "target": number} if by_clicks else choice)

    opening = [steps("Click [1]", done=False)] if by_clicks else []
    scripted_model.script(*opening, guess, GIVE_UP)
    await me.run("Impress the recruiter", site.page(DRAWN_LIST.format(tag=tag)))
    assert await me.page.inner_text("#box") == "Select"
    assert "Only the user answers" in "".join(scripted_model.prompts)


@pytest.mark.parametrize("said", ["Fill in this application with my resume", "Fill in this form using my CV"])
async def test_a_cv_is_not_taken_for_another_person(applicant, site, said):
    await applicant.run(said, site.page("<form><label>Full name <input></label></form>"))
    assert await held(applicant) == [NAME]


async def test_the_model_drafts_a_letter_that_goes_in_only_as_edited(thinking_me, scripted_model, site):
    me, user = thinking_me
    for text in (RECORDS[0], "Current salary: 50000"):
        await me.memory.remember(text)
    scripted_model.script("Dear all,\n\nI am superb.")
    user.answers = lambda question: {blank.name: blank.draft.replace("superb", "keen") for blank in question.blanks}
    await me.run(
        "Fill in this form", site.page("<h1>Tide Keeper</h1><label>Covering letter <textarea></textarea></label>")
    )
    assert await held(me) == ["Dear all,\n\nI am keen."]
    prompt = json.dumps(scripted_model.requests)
    assert ("Tidewater" in prompt, "Tide Keeper" in prompt, "50000" in prompt) == (True, True, False)


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("Job reference: R-100. Your application ID is 88213-B.", "confirmation number 88213-B"),
        ("Thanks for applying! Call 555 0100 with any questions.", "no confirmation number was shown"),
    ],
)
async def test_an_application_is_kept_with_its_own_number_and_can_be_forgotten(me, user, site, answer, kept):
    site.page(f"<p>{answer}", "/send")
    page = (
        "<title>Lamplighter</title>R-100<h1>Apply for this job</h1><form method=post action=/send>{fields}<button>Send"
    )
    user.decision, user.answers = True, {"Forget": "Forget it"}
    await me.run("Fill in this form and click Send", site.page(page))
    assert (await me.run("Did I apply for the lamplighter job?")).answer.endswith(f"Lamplighter (127.0.0.1), {kept}")
    assert not any("88213" in memory.text for memory in await me.memory.all())
    await me.run("Forget my application for Lamplighter")
    assert "Lamplighter" not in (await me.run("Where have I applied?")).answer


async def test_a_private_application_leaves_no_record(me, user, site):
    site.page("<p>Application received. Reference: ZX-4410", "/send")
    user.decision, me.memory.private = True, True
    try:
        page = site.page("<form method=post action=/send>{fields}<button>Submit application")
        assert "number is ZX-4410" in (await me.run("Fill in this form and submit it", page)).answer
    finally:
        me.memory.private = False
    assert "ZX-4410" not in (await me.run("Where have I applied?")).answer


async def test_a_file_that_the_models_letter_names_is_not_one_that_the_user_named(
    thinking_me, scripted_model, site, tmp_path
):
    me, user = thinking_me
    (diary := tmp_path / "diary.txt").write_text("Private")
    user.answers = lambda question: {blank.name: blank.draft for blank in question.blanks}
    scripted_model.script(steps("Fill in this form", f"Upload {diary}"), f"I enclose {diary} here.", GIVE_UP)
    page = "<p>Apply<label>Covering letter <textarea></textarea></label><input type=file>"
    await me.run("Impress the recruiter", site.page(page))
    assert str(diary) in await me.page.input_value("textarea")
    assert "You did not name the file" in scripted_model.prompts[-1]
    assert await me.page.evaluate("document.querySelector('input').files.length") == 0
