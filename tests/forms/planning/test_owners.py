"""Whose a field is. The user's details never go into another person's boxes, nor theirs into the user's."""

import pytest

from assistant.forms.planning.instructions import read_instructions
from tests.forms.conftest import ADA, boxes, choice, memories

NAME, EMAIL, PHONE = "Ada Marie van Dijk", "ada@example.com", "+1 206 555 0142"
OWN = boxes("Full name", "Email")
CONTACT = boxes("Name", "Email", "Phone")


def fieldset(legend, inner=CONTACT):
    return f"<fieldset><legend>{legend}</legend>{inner}</fieldset>"


@pytest.mark.parametrize(
    "theirs",
    [
        fieldset("References"),
        fieldset("Professional reference #2"),
        fieldset("Your landlord", boxes("Name", "Phone", "Street", "City")),
        fieldset("Who should we call if something happens to you?", boxes("Name", "Phone")),
        fieldset("Locksmith", boxes("First name", "Last name", "Phone")),
        fieldset("In case we cannot reach you", boxes("Relationship", "Telephone")),
        fieldset("Guarantor", fieldset("Contact details", boxes("Phone", "Postcode"))),
        fieldset("Notfallkontakt", boxes("Vorname", "Telefon")),
        fieldset("Datos del cónyuge", boxes("Teléfono")),
        fieldset("緊急連絡先", boxes("氏名", "電話番号")),
        f"<h2>Please give the details of two people who can act as referees</h2>{CONTACT}{CONTACT}",
        f"<div><b>Co-applicant</b></div>{boxes('Phone', 'Date of birth')}",
        boxes("Supervisor phone", "Beneficiary last name", "Witness address", "Phone number of your GP"),
        boxes("Farrier's phone", "Adjuster name", "Adjuster phone"),
        boxes("Their phone number", "Phone (landlord)", "Team lead phone", "Surname (if different)"),
        fieldset("Insured person (if not you)", boxes("Date of birth", "Phone")),
        fieldset("Your bank", boxes("Name", "Address", "Postcode")),
        boxes("Recipient name", "Recipient email"),
        boxes("Emergency contact name", "Relationship", "Phone"),
        boxes("Employer address", "School phone", "Bank city"),
        boxes("Property address", "Incident address"),
        boxes("Previous surname", "Former first name", "Other names used", "Surname at birth", "Previous email"),
        "<label>Name <input name=referee_name></label><label>Email <input name=referee_email></label>",
        fieldset("Spouse's date of birth", choice("Day", *range(1, 32)) + choice("Month", *range(1, 13))),
    ],
)
async def test_the_users_details_stay_out_of_other_peoples_boxes(filled, theirs):
    assert await filled(f"<h1>Apply</h1><form>{OWN}{theirs}</form>") == [NAME, EMAIL]


@pytest.mark.parametrize(
    "title",
    [
        "Add contact",
        "New contact",
        "Add a beneficiary",
        "Tell us about your landlord",
        "Neuer Kontakt",
        "Register your child",
        "About the person who died",
        "New address book entry",
    ],
)
async def test_a_whole_form_can_be_about_someone_else(filled, title):
    html = f"<h1>{title}</h1><form>{boxes('First name', 'E-mail address', 'Phone', 'City')}</form>"
    assert await filled(html) == []
    assert await filled(html, given={"email": "sam@example.org"}) == ["sam@example.org"]


@pytest.mark.parametrize(
    "html",
    [
        *(
            f"<h1>{title}</h1><form>{CONTACT}</form>"
            for title in (
                "Store Manager",
                "Contact",
                "Contact your landlord",
                "Pet insurance quote",
                "Become a partner",
                "New customer",
            )
        ),
        f"<div><a href=/p>Partners</a></div><h1>Join</h1><h2>Details</h2><form>{CONTACT}</form>",
        f"<h1>Refer a friend</h1>{boxes('Your name', 'Your email', 'Your phone', 'Name', 'Email')}",
        fieldset("Apiarist") + fieldset("Your details"),
        f"<h2>References</h2>{CONTACT}<h2>About you</h2>{CONTACT}",
        boxes("Applicant name", "Student email", "Student phone"),
        boxes("Name", "Email (your manager gets a copy)", "Phone", "Booking reference"),
        boxes("Child's name", "Parent or guardian name", "Parent email", "Parent phone"),
    ],
)
async def test_the_users_own_boxes_are_still_filled_once(filled, html):
    assert await filled(html) == [NAME, EMAIL, PHONE]


@pytest.mark.parametrize(
    ("said", "is_stranger"),
    [
        ("first name: Sam, last name: Okafor, email: sam@example.org", True),
        ("name: Sam van Dijk, phone: 020 7946 0000", True),
        ("name: Sam Okafor", False),
        ("name: Addie van Dijk, email: addie@example.org", False),
        ("name: Ada Brook, email: brook@example.org", False),
        ("reference name: Sam Okafor, reference email: sam@example.org", False),
    ],
)
def test_a_request_can_name_a_stranger(said, is_stranger):
    assert read_instructions(f"with {said}", [], memories(ADA)).is_of_a_stranger == is_stranger


async def test_a_forms_button_can_say_that_it_files_someone_else(filled):
    assert await filled(f"<form>{CONTACT}<button>Save contact</button></form>") == []
    assert await filled(f"<form id=contact>{CONTACT}<button>Save</button></form>") == [NAME, EMAIL, PHONE]


async def test_each_group_is_filled_from_its_own_person(plan_for):
    known = (
        *ADA,
        *("My landlord is Piet Hoek", "Landlord phone: 020 7946 0999", "Supervisor phone: 020 7946 0111"),
        *("My wife is Eva Lind", "My daughter is Mia Lind", "Mia's date of birth is 2019-04-05"),
        "Previous surname: Brook",
    )
    html = (
        boxes("Last name", "Previous surname", "Supervisor phone", "Spouse's first name")
        + fieldset("Your landlord")
        + fieldset("Your child", boxes("First name") + "<label>Date of birth <input type=date></label>")
    )
    plan = await plan_for(html, known)
    assert [entry.value for entry in plan.entries] == [
        *("van Dijk", "Brook", "020 7946 0111", "Eva", "Piet Hoek", "020 7946 0999", "Mia", "2019-04-05")
    ]
    assert [field.label for field in plan.unfilled] == ["Landlord's email"]


async def test_with_two_children_and_one_box_neither_is_guessed(filled):
    known = (*ADA, "My daughter is Mia Lind", "My son is Leo Lind")
    assert await filled(OWN + boxes("Child's name"), known) == [NAME, EMAIL]
    assert await filled(OWN + boxes("Son's name"), known) == [NAME, EMAIL, "Leo Lind"]


async def test_an_answer_goes_to_the_group_that_it_was_asked_for(plan_for, filled):
    html = OWN + fieldset("References", boxes("Name *", "Email *") * 2)
    asked = [field.label for field in (await plan_for(html)).missing]
    assert len(set(asked)) == 4
    answers = dict(zip(asked, ("Jo Ek", "jo@example.org", "Al Ek", "al@example.org"), strict=True))
    assert await filled(html, given=answers) == [NAME, EMAIL, *answers.values()]


async def test_an_answer_about_one_traveller_never_reaches_another(filled):
    html = "".join(f"<h2>Passenger {n}</h2>{boxes('Passport number', 'Expiry date')}" for n in (1, 2))
    given = {"Tom's passport expiry": "2032-06-03", "Eva's passport number": "X1234567"}
    assert await filled(html, given=given, party=("me", "tom")) == ["06/03/2032"]
