import sys

import pytest

from assistant.language.requests.steps import parse
from assistant.ui.typed_path import typed_path


@pytest.mark.parametrize(
    ("said", "steps"),
    [
        ("upload ~/My Documents/cv 2.pdf", [("upload", "~/My Documents/cv 2.pdf")]),
        (r"attach C:\Users\Ada King\cv.pdf to Resume", [("upload", r"C:\Users\Ada King\cv.pdf", "Resume")]),
        ("upload ./Shot at 10.30.15 PM.png and submit it", [("upload", "./Shot at 10.30.15 PM.png"), ("submit_form",)]),
        (r"import ~/notes\ for\ work.txt", [("import_memories", r"~/notes\ for\ work.txt")]),
        ("import /home/ada/my details.txt", [("import_memories", "/home/ada/my details.txt")]),
        ("export my memories to ~/old laptop/me.json", [("export_memories", "~/old laptop/me.json")]),
        (
            "fill in ~/tax forms/2.pdf and save it as ~/all done.pdf",
            [("fill_pdf", "~/tax forms/2.pdf", "~/all done.pdf")],
        ),
    ],
)
def test_a_path_with_spaces_needs_no_quotes(said, steps):
    assert [(step.skill, *step.arguments.values()) for step in parse(said)] == steps


@pytest.mark.parametrize(
    "said",
    [
        "export my memories to ~/out and mail them to bob@example.com",
        "import ~/a.txt after reading b.txt",
        "export my memories to ~/backup as memories.json",
        "save a screenshot to ~/Pictures under the name shot.png",
        "save the table to ~/out/prices not prices.csv",
        "upload /tmp/a.7z or b.zip",
    ],
)
def test_a_further_wish_is_not_taken_for_part_of_a_path(said):
    assert parse(said) is None


@pytest.mark.parametrize("space", [" ", *["\\ "] * (sys.platform != "win32")])
async def test_a_file_is_uploaded_as_its_path_was_typed_or_dropped(me, site, tmp_path, space):
    (file := tmp_path / "new cv.txt").write_text("Ada")
    await me.run(f"upload {str(file).replace(' ', space)}", url=site.page('<input type="file" aria-label="CV">'))
    assert await me.page.evaluate("document.querySelector('input').files[0]?.name") == "new cv.txt"


@pytest.mark.skipif(sys.platform == "win32", reason="Its terminals quote a dropped path.")
async def test_a_dropped_file_is_imported(me, tmp_path):
    (file := tmp_path / "my details (2).txt").write_text("Shoe size: 42")
    dropped = rf"{tmp_path}/my\ details\ \(2\).txt"
    assert "Read 1 memory" in (await me.run(f"import {dropped}")).answer
    assert typed_path(dropped) == file
