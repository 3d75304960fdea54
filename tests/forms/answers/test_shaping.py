from datetime import date

import pytest

from assistant.language.values.addresses import split_address
from assistant.language.values.days import read_date
from tests.forms.conftest import boxes, choice


async def test_a_name_is_split_or_joined(filled):
    assert await filled(boxes("First name", "Middle initial", "Last name")) == ["Ada", "M", "van Dijk"]
    assert await filled(boxes("Your name"), ["First name: Bo", "Last name: Lind"]) == ["Bo Lind"]


@pytest.mark.parametrize(
    ("labels", "values"),
    [
        (("Address", "Address", "City", "State", "ZIP"), ["31 Cedar Road", "Apt 4", "Tacoma", "WA", "98402"]),
        (("Straße", "Nr.", "Ort"), ["Cedar Road", "31", "Tacoma"]),
        (("Street / No.", "City"), ["31 Cedar Road, Apt 4", "Tacoma"]),
        (("Address",), ["31 Cedar Road, Apt 4, Tacoma, WA 98402"]),
    ],
)
async def test_an_address_is_cut_to_the_forms_boxes(filled, labels, values):
    assert await filled(boxes(*labels)) == values


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("Lindenweg 5, 10115 Berlin, Germany", ("Lindenweg 5", None, "Berlin", None, "10115")),
        ("Flat 2, 14 Mill Lane, Soho, London W1D 3QU, UK", ("14 Mill Lane", "Flat 2", "London", None, "W1D 3QU")),
        ("9 Elm Rd, Denver CO 80202", ("9 Elm Rd", None, "Denver", "CO", "80202")),
        ("10 Main St Springfield IL 62704", ("10 Main St", None, "Springfield", "IL", "62704")),
        ("88 Queen St, Toronto, ON, M5H 2N2, CA", ("88 Queen St", None, "Toronto", "ON", "M5H 2N2")),
        ("1 Peach St, Atlanta, Georgia", ("1 Peach St", None, "Atlanta", "Georgia", None)),
        ("3 Quay Street, Dublin 2, D02 X285, Ireland", ("3 Quay Street", None, "Dublin 2", None, "D02 X285")),
        ("12000 Long Road", ("12000 Long Road", None, None, None, None)),
    ],
)
def test_addresses_of_many_countries_are_taken_apart(line, parts):
    kinds = ("street-address", "address-line2", "address-level2", "address-level1", "postal-code")
    assert tuple(map(split_address(line).get, kinds)) == parts


@pytest.mark.parametrize(
    ("html", "values"),
    [
        ("<input name=phone>", ["+1 206 555 0142"]),
        ("<input name=phone maxlength=10>", ["2065550142"]),
        (r"<input name=phone pattern='\d{3}-\d{3}-\d{4}'>", ["206-555-0142"]),
        ("<input name=phone placeholder='(___) ___-____'>", ["(206) 555-0142"]),
        ("Phone <input maxlength=3><input maxlength=3><input maxlength=4>", ["206", "555", "0142"]),
        (choice("Code", "Canada +1", "United States +1") + boxes("Phone"), ["United States +1", "2065550142"]),
        (choice("Code", "France +33", "Spain +34") + boxes("Phone"), ["+1 206 555 0142"]),
    ],
)
async def test_a_phone_number_takes_the_form_asked_for(filled, html, values):
    assert await filled(html) == values


@pytest.mark.parametrize(
    ("html", "values"),
    [
        ("<input name=dob type=date>", ["1990-02-09"]),
        ("<input name=dob>", ["02/09/1990"]),
        ("<input name=dob lang=fr>", ["09/02/1990"]),
        ("<input name=dob placeholder=TT.MM.JJJJ>", ["09.02.1990"]),
        (choice("Birth day", *range(1, 32)) + choice("Birth month", "janvier", "février"), ["9", "février"]),
    ],
)
async def test_a_birthday_takes_the_fields_order(filled, html, values):
    assert await filled(html) == values


def test_an_uncertain_date_is_not_guessed():
    assert read_date("3. März 1988", None) == date(1988, 3, 3)
    assert read_date("03/04/68", "GB") == date(1968, 4, 3)
    assert read_date("03/04/1988", None) is None
    assert read_date("March 1988", None) is None


@pytest.mark.parametrize(
    ("html", "values"),
    [
        (choice("Land", "Schweiz", "Vereinigte Staaten"), ["Vereinigte Staaten"]),
        (choice("Country", "Canada", "Virgin Islands (US)"), []),
        (choice("State", "OR - Oregon", "WA - Washington"), ["WA - Washington"]),
        ("<select name=state><option>Victoria<option value=WA>Western Australia</select>", []),
    ],
)
async def test_a_list_gets_the_right_place_or_none(filled, html, values):
    assert await filled(html) == values


async def test_a_value_is_never_cut_short_to_fit(filled):
    assert await filled("<input name=zip maxlength=4>") == []


async def test_a_pattern_that_never_finishes_does_not_hang_the_fill(filled):
    assert await filled("<input name=email pattern='((.|.)*)*!'>") == ["ada@example.com"]
