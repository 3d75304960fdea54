import textwrap

import docx
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from assistant.errors import InputError
from assistant.library.cutting import excerpts_of
from assistant.reading.files import MOST_MEGABYTES, read, text_of
from tests.library.papers import CLAUSES, PETS, RENT, lease


def excerpts(path):
    return excerpts_of(read(path), scrub=str)


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html", ".pdf", ".docx"])
def test_every_kind_of_file_gives_the_same_passages_under_the_same_headings(tmp_path, suffix):
    assert {one.heading: one.text for one in excerpts(lease(tmp_path / f"lease{suffix}"))} == CLAUSES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_wrapped_text_file_from_windows_reads_whole(tmp_path, encoding):
    (path := tmp_path / "lease.TXT").write_bytes("\r\n".join(textwrap.wrap(RENT, 60)).encode(encoding))
    assert [one.text for one in excerpts(path)] == [RENT]


def test_a_word_file_keeps_its_header_and_its_tables_in_order(tmp_path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Harrow Lettings"
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ["Deposit", "£1,325"], strict=True):
        cell.text = text
    document.add_paragraph("Signed\nin Leeds")
    document.save(path := tmp_path / "terms.docx")
    assert text_of(path) == "Harrow Lettings\nDeposit | £1,325\nSigned\nin Leeds"


def test_a_sentence_that_runs_over_a_page_is_quoted_whole_without_the_footer(tmp_path):
    canvas = Canvas(str(path := tmp_path / "lease.pdf"))
    for number, text in enumerate([RENT, *textwrap.wrap(PETS, 90)], start=1):
        canvas.drawString(40, 700, text)
        canvas.drawString(40, 40, f"Harrow Lettings, page {number}")
        canvas.showPage()
    canvas.save()
    assert [one.pages for one in excerpts(path) if PETS in one.text] == ["2–3"]


def test_what_was_filled_into_a_pdf_form_is_part_of_its_text(tmp_path):
    canvas = Canvas(str(path := tmp_path / "form.pdf"))
    canvas.drawString(50, 705, "Policy number")
    canvas.acroForm.textfield(name="policy", value="WF-20417", x=200, y=700)
    canvas.save()
    assert "WF-20417" in text_of(path)


def scanned(path):
    canvas = Canvas(str(path))
    canvas.rect(10, 10, 100, 100)
    canvas.save()


def huge(path):
    with path.open("wb") as file:
        file.truncate(MOST_MEGABYTES * 2**20 + 1)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", scanned, "scanned"),
        ("a.pdf", lambda path: lease(path, encrypt=StandardEncryption("open-sesame")), "locked with a password"),
        ("a.pdf", lambda path: path.write_bytes(lease(path).read_bytes()[:300]), "damaged"),
        ("a.docx", lambda path: path.write_text("not a zip"), "damaged"),
        ("a.txt", lambda path: path.write_bytes(bytes(range(256))), "not plain text"),
        ("a.html", lambda path: path.write_text("<!-- nothing -->"), "no text"),
        ("a.txt", lambda path: path.touch(), "no text"),
        ("a.png", lambda path: path.write_bytes(b"\x89PNG"), "not a kind of file"),
        ("a.txt", huge, "over 50 MB"),
        ("a.txt", lambda path: None, "no file"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(tmp_path, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(InputError, match=cause):
        text_of(tmp_path / name)


def test_mixed_scripts_and_control_characters_do_not_spoil_the_rest(tmp_path):
    (path := tmp_path / "lease.md").write_text(f"## Rent\n{RENT}\n## Agent\n\x1b巩嫡林店\n", encoding="utf-8")
    assert [one.text for one in excerpts(path)] == [RENT, "巩嫡林店"]


def test_a_long_clause_is_not_parted_from_its_exception(tmp_path):
    clause = f"The tenant shall pay for {'the drains, the gutters, the locks, ' * 12}unless the landlord is at fault."
    (path := tmp_path / "lease.txt").write_text(clause)
    assert [one.text for one in excerpts(path)] == [clause]
