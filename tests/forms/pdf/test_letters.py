"""Values in letters that a form's font lacks, judged by the rendered page."""

import os
import shutil
import subprocess

import pypdfium2
import pytest
from PIL import Image, ImageOps
from pypdf import PdfWriter

from assistant.approval.sources import Origin, Source
from assistant.forms.pdf import system_fonts
from assistant.forms.pdf.reading import read_form
from assistant.forms.pdf.writing import filled_copy
from assistant.forms.planning.plan import Entry
from tests.skills.forms.test_pdf import pdf, values

BOX = (202, 125, 368, 140)  # Inside the first box's border, in pixels from the top left.


def filled(tmp_path, text, **settings):
    asking_to_be_redrawn = PdfWriter(clone_from=pdf(tmp_path / "in.pdf", ("Full name", settings)))
    asking_to_be_redrawn.set_need_appearances_writer(True)
    asking_to_be_redrawn.write(tmp_path / "in.pdf")
    form = read_form(tmp_path / "in.pdf")
    copy = filled_copy(form, [Entry(form.fields[0], "name", text, None, Source(Origin.REQUEST), ())])
    (tmp_path / "out.pdf").write_bytes(copy.data)
    assert values(tmp_path / "out.pdf") == {"Full name": text}
    return copy


def as_chrome_draws(path):
    with pypdfium2.PdfDocument(path) as document:
        document.init_forms()
        return document[0].render().to_pil()


def as_poppler_draws(path):
    if not shutil.which("pdftoppm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pdftoppm is not installed")
    subprocess.run(["pdftoppm", "-r", "72", "-png", "-singlefile", path, path], check=True)
    return Image.open(f"{path}.png")


def inked_width(page):
    ink = ImageOps.invert(page.crop(BOX).convert("L")).point(lambda darkness: darkness > 110)
    left, _, right, _ = ink.getbbox() or (0, 0, 0, 0)
    return right - left


@pytest.mark.parametrize("text", ["Ирина Ли", "Γιώργος Παπάς", "森川 葵 あおい", "김민준", "Nguyễn Ли 森", "źśćźść"])
def test_cyrillic_greek_and_cjk_are_drawn_in_any_viewer(tmp_path, text):
    if not system_fonts.find_letters(set(text)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No font with these letters is installed")
    assert filled(tmp_path, text).undrawn == []
    for draw in (as_chrome_draws, as_poppler_draws):
        assert inked_width(draw(tmp_path / "out.pdf")) > 4 * len(text)


def test_letters_that_no_font_has_are_stored_and_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(system_fonts, "_folders", lambda: [tmp_path])
    (tmp_path / "damaged.ttf").write_text("no font")
    assert filled(tmp_path, "Ирина Ли").undrawn == ["Full name"]
