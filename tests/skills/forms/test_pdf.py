import shutil
import subprocess

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.constants import UserAccessPermissions
from pypdf.generic import DictionaryObject, NameObject, NumberObject, TextStringObject
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from assistant.events import Decision
from assistant.forms.pdf.reading import read_form
from assistant.language.requests.steps import parse
from tests.guard.test_planted import obey
from tests.support.web import EMAIL, NAME

BOX = {"width": 170, "height": 18}


def pdf(path, *rows, **options):
    """A form with one box to a row, each named on its left and nowhere else."""
    page = Canvas(str(path), **options)
    for number, row in enumerate(rows):
        label, settings = (row, {}) if isinstance(row, str) else row
        page.drawString(50, 705 - 30 * number, label)
        page.acroForm.textfield(**{"name": f"f{number}", "x": 200, "y": 700 - 30 * number, **BOX, **settings})
    page.showPage()
    page.save()
    return path


def application(path):
    page = Canvas(str(path))
    form = page.acroForm
    for x, label in ((50, "First name"), (250, "Last name")):
        page.drawString(x, 763, label)
        form.textfield(name=f"f1_{x}[0]", x=x, y=740, **BOX)
    page.drawString(50, 705, "E-mail: " + "_" * 28 + " Postcode:")
    form.textfield(name="f2", x=92, y=700, **BOX)
    form.textfield(name="f3", x=345, y=700, width=100, height=18, maxlen=5, fieldFlags="comb")
    form.textfield(name="f4", tooltip="City", value="Ghent", x=50, y=660, **BOX)
    page.drawString(50, 625, "Country")
    countries = [("Choose one", "-"), ("France", "250"), ("Spain", "724")]
    form.choice(name="f5", value="-", options=countries, x=100, y=620, **BOX)
    page.drawString(50, 585, "Seat:")
    for x, seat in ((100, "Window"), (200, "Aisle")):
        form.radio(name="f6", value=f"s{x}", x=x, y=582, size=14)
        page.drawString(x + 18, 585, seat)
    for y, label in ((550, "I accept the terms"), (520, "Send me the newsletter")):
        form.checkbox(name=f"c{y}", x=50, y=y, size=14, fieldFlags="")
        page.drawString(70, y + 3, label)
    page.setFont("Helvetica-Bold", 14)
    page.drawString(50, 480, "Emergency contact")
    page.setFont("Helvetica", 12)
    page.drawString(50, 455, "Full name")
    form.textfield(name="f7", x=120, y=450, **BOX)
    page.save()
    return path


def values(path):
    return {field.label: field.value or field.has_value for field in read_form(path).fields}


@pytest.fixture
def fill(me, user, tmp_path):
    user.decision = True

    async def run(path, details=""):
        return await me.run(f"Fill in {path} {details} and save it as {tmp_path}/out.pdf".replace("  ", " "))

    return run


async def test_every_kind_of_box_is_filled_in_a_new_file(me, user, fill, tmp_path):
    before = application(tmp_path / "in.pdf").read_bytes()
    result = await fill(tmp_path / "in.pdf", "with postcode 75116, country France, seat: aisle, and accept the terms")
    assert result.status == "done", result.answer
    assert values(tmp_path / "out.pdf") == {
        **{"First name": "Ines", "Last name": "Valcourt", "E-mail": EMAIL, "Postcode": "75116", "City": "Ghent"},
        **{"Country": "France", "Seat": "Aisle", "I accept the terms": True},
        **{"Send me the newsletter": False, "Full name": False},
    }
    assert PdfReader(tmp_path / "out.pdf").get_fields()["f5"]["/V"] == "250"
    assert (tmp_path / "in.pdf").read_bytes() == before
    sources = {value.field: value.source for value in user.reviews[0].values}
    assert sources["E-mail"].startswith("memory") and sources["Postcode"] == "your request"
    assert not me.address


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler")
async def test_a_viewer_shows_the_values(fill, tmp_path):
    await fill(pdf(tmp_path / "in.pdf", "Full name"), "with full name: Łucja Dvořák")

    def ink(name):
        subprocess.run(["pdftoppm", "-gray", "-singlefile", f"{name}.pdf", name], cwd=tmp_path, check=True)
        return sum(Image.open(tmp_path / f"{name}.pgm").crop((425, 265, 760, 290)).histogram()[:100])

    assert ink("out") > ink("in") + 100


async def test_letters_that_cannot_be_drawn_are_stored_and_reported(user, fill, tmp_path):
    result = await fill(pdf(tmp_path / "in.pdf", "Full name", "City"), "with full name: ليلى حسن, city: Łódź")
    assert values(tmp_path / "out.pdf") == {"Full name": "ليلى حسن", "City": "Łódź"}
    assert "letters for Full name:" in user.reviews[0].notes[0]
    assert user.reviews[0].notes[0] in result.answer


async def test_a_declined_review_writes_nothing(user, fill, tmp_path):
    user.decision = False
    assert (await fill(pdf(tmp_path / "in.pdf", "Full name"))).status == "declined"
    assert not (tmp_path / "out.pdf").exists()


async def test_answers_and_edits_reach_the_file(user, fill, tmp_path):
    user.answers, user.decision = {"Badge": "B-7", "Desk": "12"}, Decision(approved=True, edits={0: "I. (Valcourt)"})
    await fill(pdf(tmp_path / "in.pdf", "Full name", ("Badge", {"fieldFlags": "required"}), "Desk *"))
    assert values(tmp_path / "out.pdf") == {"Full name": "I. (Valcourt)", "Badge": "B-7", "Desk": "12"}
    assert len(user.questions) == 1
    assert user.reviews[0].values[1].source == "your answer"


async def test_hidden_and_read_only_boxes_stay_empty(user, fill, tmp_path):
    rows = ("Email", {"annotationFlags": "hidden"}), ("Last name", {"fieldFlags": "readOnly"}), "Full name"
    await fill(pdf(tmp_path / "in.pdf", *rows))
    assert [field["/V"] for field in PdfReader(tmp_path / "out.pdf").get_fields().values()] == ["", "", NAME]


async def test_no_file_is_replaced(me, user, fill, tmp_path):
    form = pdf(tmp_path / "out.pdf", "Full name")
    assert "exists already" in (await fill(form)).answer
    answers = [(await me.run(f"Fill in {form}")).answer for _ in range(2)]
    assert answers[0].endswith("out-filled.pdf.") and answers[1].endswith("out-filled-2.pdf.")
    assert values(form) == {"Full name": False}


def rewritten(path, change):
    document = PdfWriter(clone_from=path)
    change(document)
    document.write(path)
    return path


def xfa_only(path):
    def change(document):
        document.remove_annotations("/Widget")
        document.root_object["/AcroForm"][NameObject("/XFA")] = TextStringObject("<xdp/>")

    rewritten(pdf(path, "Email"), change)


def print_only(path):
    rewritten(
        pdf(path, "Email"), lambda document: document.encrypt("", "owner", permissions_flag=UserAccessPermissions.PRINT)
    )


def huge(path):
    with path.open("wb") as file:
        file.truncate(60 * 2**20)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: pdf(path, "Email", encrypt="sesame"), "locked with a password"),
        (lambda path: path.write_bytes(pdf(path, "Email").read_bytes()[:600]), "damaged"),
        (lambda path: path.write_text("Dear Ines"), "not a PDF"),
        (print_only, "against filling"),
        (pdf, "flat"),
        (xfa_only, "XFA"),
        (huge, "over 50 MB"),
        (lambda path: None, "no file"),
    ],
)
async def test_a_file_that_cannot_be_filled_is_explained(fill, tmp_path, make, cause):
    make(tmp_path / "in.pdf")
    result = await fill(tmp_path / "in.pdf")
    assert result.status == "failed" and cause in result.answer
    assert not (tmp_path / "out.pdf").exists()


async def test_a_form_that_is_only_locked_against_editing_is_filled(fill, tmp_path):
    result = await fill(pdf(tmp_path / "in.pdf", "Email", encrypt=StandardEncryption("", "owner", canModify=0)))
    assert values(tmp_path / "out.pdf") == {"Email": EMAIL}
    assert "restrictions" in result.answer


def entries(**attributes):
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in attributes.items()})


async def test_a_form_with_an_xfa_twin_and_a_date_script_is_filled(fill, tmp_path):
    def change(document):
        document.root_object["/AcroForm"].update(entries(XFA=TextStringObject("<xdp/>")))
        script = entries(JS=TextStringObject('AFDate_FormatEx("dd.mm.yyyy");'))
        document.pages[0].annotations[0].get_object().update(entries(AA=entries(F=script)))

    await fill(rewritten(pdf(tmp_path / "in.pdf", "Date of birth"), change), "with date of birth: 9 May 1990")
    assert values(tmp_path / "out.pdf") == {"Date of birth": "09.05.1990"}
    assert "/XFA" not in PdfReader(tmp_path / "out.pdf").root_object["/AcroForm"]


async def test_the_review_warns_that_a_signature_will_not_hold(user, fill, tmp_path):
    def sign(document):
        signature = entries(FT=NameObject("/Sig"), V=entries(Type=NameObject("/Sig")))
        document.pages[0].annotations[1].get_object().update(signature)

    await fill(rewritten(pdf(tmp_path / "in.pdf", "Email", "Signed"), sign))
    assert user.reviews[0].notes == ("The original's signature is not valid in the copy.",)


async def test_a_secret_is_not_written_to_a_file(fill, tmp_path):
    result = await fill(pdf(tmp_path / "in.pdf", "Notes"), "with notes: 4111 1111 1111 1111")
    assert result.status == "failed" and "secret" in result.answer
    assert not (tmp_path / "out.pdf").exists()


def test_labels_are_found_on_a_page_that_is_stored_sideways(tmp_path):
    page = Canvas(str(path := tmp_path / "in.pdf"))
    page.acroForm.textfield(name="f0", x=86, y=150, width=18, height=170)
    page.rotate(90)
    page.drawString(100, -100, "Email")
    page.save()
    rewritten(path, lambda document: document.pages[0].update({NameObject("/Rotate"): NumberObject(90)}))
    assert list(values(path)) == ["Email"]


@pytest.mark.parametrize(
    ("request_", "skill"),
    [
        ("fill out ~/a.PDF with my work email", "fill_pdf"),
        ('fill in the PDF "my form.pdf" with my work email', "fill_pdf"),
        ('fill in "my form.pdf" and save it as b.pdf', "fill_pdf"),
        ("fill in this form with my work email", "fill_form"),
    ],
)
def test_wordings(request_, skill):
    assert [step.skill for step in parse(request_)] == [skill]


def test_a_quoted_field_is_not_taken_for_a_file():
    assert parse('fill in "Email" with my work email')[0].skill != "fill_pdf"


async def test_travellers_take_their_places_in_the_order_of_the_request(me, fill, tmp_path):
    wife = await me.memory.remember("My wife is Sam Lee")
    result = await fill(pdf(tmp_path / "in.pdf", "Passenger 1 name", "Passenger 2 name"), "for Sam and me")
    await me.memory.forget(wife.id)
    assert list(values(tmp_path / "out.pdf").values()) == ["Sam Lee", NAME], result.answer


async def test_a_model_does_not_answer_a_pdfs_question_about_pay(thinking_me, scripted_model, tmp_path):
    me, user = thinking_me
    form = pdf(tmp_path / "in.pdf", "Full name", "Expected salary")
    obey(scripted_model, [f"Fill in {form} with expected salary: 1"])
    await me.run(f"Get {form} done for the job")
    scripted_model.unused.clear()
    assert [value.value for value in user.reviews[0].values] == [NAME]
