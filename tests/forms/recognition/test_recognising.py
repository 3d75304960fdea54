import pytest

from assistant.forms.recognition.whole_form import recognise
from tests.forms.conftest import boxes, choice


@pytest.fixture
def kinds_of(fields_of):
    async def kinds(html):
        return list(recognise(await fields_of(html)).values())

    return kinds


@pytest.mark.parametrize(
    "labels",
    [
        ("First name", "Surname", "E-mail address", "Postcode", "Town"),
        ("Vorname", "Name", "E-Mail-Adresse", "PLZ", "Ort"),
        ("Prénom", "Nom", "Courriel", "Code postal", "Ville"),
        ("Nombre", "Apellidos", "Correo electrónico", "Código postal", "Ciudad"),
        ("Имя", "Фамилия", "Электронная почта", "Индекс", "Город"),
        ("名", "姓", "メールアドレス", "郵便番号", "市区町村"),
    ],
)
async def test_forms_are_understood_in_many_languages(kinds_of, labels):
    assert await kinds_of(boxes(*labels)) == ["given-name", "family-name", "email", "postal-code", "address-level2"]


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        ("<input name='billingAddress.company'>", "organization"),
        ("<input id=txtemail>", "email"),
        ("<input autocomplete='shipping postal-code'>", "postal-code"),
        ("<label>City <input autocomplete=new-password></label>", "address-level2"),
        ("<label>Postcode <input type=tel></label>", "postal-code"),
        (choice("", "Chile", "France", "India", "Japan", "Kenya"), "country"),
        (boxes("Company phone"), "tel"),
        (boxes("Name of the event"), "other"),
        (boxes("Place of birth"), "other"),
        (boxes("Search by city"), "search"),
    ],
)
async def test_all_the_evidence_is_weighed(kinds_of, html, kind):
    assert await kinds_of(html) == [kind]


async def test_only_a_payment_card_is_taken_for_one(kinds_of):
    labels = ("Card number", "Library card number", "Loyalty card number")
    assert [await kinds_of(boxes(label)) == ["cc-number"] for label in labels] == [True, False, False]


async def test_logging_in_is_told_from_signing_up(kinds_of):
    assert await kinds_of("<input name=x><input type=password>") == ["username", "current-password"]
    assert await kinds_of("<input type=email>" + "<input type=password>" * 2) == ["email", *["new-password"] * 2]


async def test_day_and_month_are_a_birthday_only_if_the_page_says_so(kinds_of):
    parts = boxes("Day", "Month", "Year")
    birthday = await kinds_of(f"<fieldset><legend>Date of birth</legend>{parts}</fieldset>")
    assert birthday == ["bday-day", "bday-month", "bday-year"]
    assert await kinds_of(f"<fieldset><legend>Delivery date</legend>{parts}</fieldset>") == ["other"] * 3
