from pathlib import Path

import pytest

FORM = "<form method=post action=/send enctype=multipart/form-data><label>CV <input type=file name=cv %s></label><p id=note></p><button>Send</button></form>"
CONTENT = "Ten years of keeping lighthouses"


@pytest.fixture
def cv(tmp_path):
    path = tmp_path / "résumé.txt"
    path.write_text(CONTENT)
    return path


async def test_an_attached_file_is_listed_in_the_review_with_its_size(me, site, user, cv):
    result = await me.run(f"Upload {cv} to CV", site.page(FORM % "hidden"))
    assert "has not been sent" in result.answer
    user.decision = True
    assert (await me.run("Click Send")).status == "done"
    assert [(value.field, value.value) for value in user.reviews[0].values] == [("CV", "résumé.txt (32 bytes)")]
    assert CONTENT in site.received()[0].text


@pytest.mark.parametrize("approved", [False, True])
@pytest.mark.parametrize("body", ["this.files[0]", "btoa(await this.files[0].text())"])
async def test_an_upload_that_is_sent_on_selection_asks_first(me, site, user, cv, approved, body):
    user.decision = approved
    sender = f"""onchange="(async () => fetch('/send', {{method: 'POST', body: {body}}}))()" """
    result = await me.run(f"Upload {cv}", site.page(FORM % sender))
    assert (len(user.reviews), len(site.received())) == (1, approved)
    assert result.answer.startswith("Uploaded" if approved else "Not approved")


async def test_a_file_chooser_behind_a_button_is_answered(me, site, cv):
    page = """<button onclick="const i = document.createElement('input'); i.type = 'file';
      i.onchange = () => note.textContent = i.files[0].name; i.click()">Add a file</button><p id=note>"""
    result = await me.run(f"Attach {cv}", site.page(page))
    assert (result.status, await me.page.inner_text("#note")) == ("done", cv.name)


@pytest.mark.parametrize(
    "refusal",
    [
        "accept=.pdf,image/*",
        "onchange=\"note.textContent = 'That file is too large'\"",
        "onchange=\"alert('PDF please'); this.value = ''\"",
        "onchange=\"this.setCustomValidity('No')\"",
    ],
)
async def test_a_rejected_file_is_not_called_uploaded(me, site, cv, refusal):
    result = await me.run(f"Upload {cv} to CV", site.page(FORM % refusal))
    assert (result.status, await me.page.input_value("input")) == ("failed", "")


async def test_a_linked_file_is_saved_even_where_the_browser_would_show_it(me, site):
    site.page(CONTENT, "/report.txt")
    result = await me.run("Download the report", site.page("<a href=/report.txt>Annual report</a>"))
    assert Path(result.answer.removeprefix("Downloaded ").removesuffix(".")).read_text() == CONTENT


async def test_a_link_that_gives_no_file_is_not_called_downloaded(me, site):
    assert (await me.run("Download the report", site.page("<a href=/soon>Annual report</a>"))).status == "failed"
