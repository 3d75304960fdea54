"""Applying for a job, from the chat."""

import pytest

from assistant.ui.question import QuestionDialog
from tests.support.cvs import write_cv
from tests.ui.driving import chatting


async def until_asked(user, text):
    await user.until(lambda: isinstance(user.app.screen, QuestionDialog) and user.app.screen.listening)
    assert text in user.sees


async def approve(user, text):
    await user.until_review()
    assert text in user.sees
    await user.press("y")


@pytest.mark.slow
async def test_an_application_goes_out_whole_and_its_number_is_kept(practice, tmp_path):
    cv = write_cv(tmp_path / "Ines CV.docx")
    content, attached = cv.read_bytes(), f"Ines CV.docx ({cv.stat().st_size / 1000:.1f} kB)"
    async with chatting() as user:
        for fact in ("Name: Ines Valcourt", "Email: ines@example.org", "City: Bath", "Salary: 48000", "I am Asian"):
            await user.app.me.memory.remember(fact)
        await user.send("Remember this file as my CV")
        await until_asked(user, "Which file")
        await user.paste(f"'{cv}'")
        await user.press("enter")
        await until_asked(user, "Marlow & Finch")
        await user.press(*["right"] * len("I have worked as "), *["delete"] * len("Senior"), *"Lead", "ctrl+s")
        await user.until_seen("model call")
        cv.unlink()

        await user.send(f"Go to {practice.url}/careers/4417 and apply for this job")
        await user.until_review()
        assert practice.jobs.uploads == []
        await approve(user, attached)
        await approve(user, attached)
        assert "The site overwrote these" in user.transcript
        await approve(user, "Tidewater")
        await until_asked(user, "cover letter")
        await user.press(*"Hello,", "enter", *"Hire me.", "ctrl+s")
        await until_asked(user, "Expected salary")
        await user.press(*"61000", "enter", "n", "ctrl+s")
        await user.until_review()
        assert practice.jobs.applications == []
        await approve(user, "61000")
        await user.until(lambda: "confirmation number" in user.transcript)

    (sent,) = practice.jobs.applications
    assert (practice.jobs.uploads, sent.cv) == (["Ines CV.docx"], ("Ines CV.docx", content))
    assert {name: value for name, value in sent.answers.items() if value} == {
        "first_name": "Ines",
        "last_name": "Valcourt",
        "email": "ines@example.org",
        "city": "Bath",
        "letter": "Hello,\nHire me.",
        "salary": "61000",
        "visa": "No",
    }
    assert [list(job.values()) for job in sent.jobs] == [
        ["Tidewater Analytics Ltd", "Lead Data Engineer", "", "03/2021", "", "yes"],
        ["Marlow & Finch", "Data Analyst", "", "09/2017", "02/2021", ""],
    ]
    assert [list(course.values()) for course in sent.education] == [
        ["University of Sheffield", "Master's degree", "Statistics", "2016", "2017"],
        ["University of York", "Bachelor's degree", "Mathematics", "2013", "2016"],
    ]

    async with chatting() as user:
        await user.request("Where have I applied?")
        assert "Data Engineer" in user.sees
        assert sent.confirmation in user.sees
        errands = [memory.text for memory in await user.app.me.memory.all() if memory.source == "you approved"]
        assert ["Submit application" in text for text in errands] == [True]
