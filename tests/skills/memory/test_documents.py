"""Named documents, and the CV's records."""

import pytest

from assistant import Assistant
from tests.support.cvs import CV, RECORDS, write_cv
from tests.support.web import User


@pytest.fixture
async def fresh(home):
    user = User()
    async with Assistant.open(home, headless=True, model="none", approve=user.approve, ask=user.ask) as me:
        yield me, user


def as_proposed(question):
    return {blank.name: blank.draft for blank in question.blanks}


def kept(me):
    return [path.relative_to(me.profile.documents).as_posix() for path in me.profile.documents.glob("*/*")]


async def texts(me):
    return [memory.text for memory in await me.memory.all()]


@pytest.mark.parametrize(
    "wording",
    [
        "Remember {} as my CV",
        "Remember this file as my CV: {}",
        "remember '{}' as my résumé.",
        "My resume is at {}",
        "This is my CV: {}",
        "{} is my CV",
        "please use {escaped} as my new CV",
    ],
)
async def test_a_file_is_kept_however_it_is_named(fresh, tmp_path, wording):
    me, _ = fresh
    cv = write_cv(tmp_path / "Ines and co. CV (2).pdf")
    result = await me.run(
        wording.format(cv, escaped=str(cv).replace(" ", "\\ ").replace("(", "\\(").replace(")", "\\)"))
    )
    assert kept(me) == [f"cv/{cv.name}"], result.answer
    assert await texts(me) == []


async def test_this_file_is_the_one_just_downloaded_and_otherwise_is_asked_for(fresh, site, tmp_path):
    me, user = fresh
    user.answers = {"File": f"'{write_cv(tmp_path / 'works.pdf')}' "}
    await me.run("Remember this file as my portfolio")
    site.page(b"marks", "/marks.zip")
    await me.run("Download Marks", site.page("<a href=/marks.zip>Marks</a>"))
    await me.run("Remember this file as my school report")
    assert sorted(kept(me)) == ["portfolio/works.pdf", "school-report/marks.zip"]
    assert len(user.questions) == 1


async def test_a_document_outlives_its_file_and_is_replaced_and_erased_whole(fresh, tmp_path):
    me, user = fresh
    for name in ("first.pdf", "zanzibar.docx"):
        await me.run(f"Remember {write_cv(tmp_path / name)} as my diving licence")
        (tmp_path / name).unlink()
    assert kept(me) == ["diving-licence/zanzibar.docx"]
    assert "diving licence: zanzibar.docx (" in (await me.run("What documents do you have?")).answer
    user.answers = {"Forget": "Forget it"}
    await me.run("Forget my diving licence")
    assert not list(me.profile.documents.iterdir())
    assert not any(b"zanzibar" in file.read_bytes() for file in me.profile.folder.glob("ledger*"))


async def test_only_what_the_user_confirms_is_remembered_and_a_newer_cv_updates_it(fresh, tmp_path):
    me, user = fresh
    cv = write_cv(tmp_path / "cv.docx")
    await me.run(f"Import {cv}")
    assert await texts(me) == []
    corrected = [RECORDS[0], RECORDS[1].replace("Data Analyst", "Analyst")]
    user.answers = {"Jobs and education": "\n".join(corrected)}
    await me.run(f"Remember {cv} as my CV")
    assert await texts(me) == corrected

    user.answers = as_proposed
    await me.run(f"Import my CV from {write_cv(tmp_path / 'new.pdf', CV.replace('Present', 'May 2024'))}")
    ended = "I worked as Senior Data Engineer at Tidewater Analytics Ltd from March 2021 to May 2024"
    assert await texts(me) == [ended, *RECORDS[1:]]


async def test_a_private_conversation_keeps_no_document(fresh, tmp_path):
    me, _ = fresh
    me.memory.private = True
    result = await me.run(f"Remember {write_cv(tmp_path / 'cv.pdf')} as my CV")
    assert "private" in result.answer
    assert kept(me) == []
