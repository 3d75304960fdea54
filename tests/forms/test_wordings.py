"""The same details and questions, in other people's words."""

import pytest

from tests.forms.conftest import boxes, choice

NAMES = boxes("First name", "Last name")


@pytest.mark.parametrize(
    ("html", "knowing", "expected"),
    [
        (NAMES, ["Prénom: Éloïse", "Nom: Le Gall"], ["Éloïse", "Le Gall"]),
        (boxes("Full name"), ["Name: Mary Ann", "Surname: Park"], ["Mary Ann Park"]),
        (NAMES, ["First name: Bob", "Name: Robert Hale"], ["Bob", "Hale"]),
        (NAMES, ["Name: María José García López", "Country: Spain"], ["María", "García López"]),
        (NAMES, ["Name: Mary Jo Grace Lane", "Country: Canada"], ["Mary", "Lane"]),
        (boxes("Applicant's name"), ["Name: Sam Park"], ["Sam Park"]),
        (boxes("Street address"), ["Straße: Am Markt", "Hausnummer: 7", "Land: Deutschland"], ["Am Markt 7"]),
        (boxes("Street address"), ["Street name: High St", "House number: 5", "Country: UK"], ["5 High St"]),
        (boxes("Birthday (YYYY-MM-DD)"), ["Date de naissance: 1er août 1990"], ["1990-08-01"]),
        (boxes("Company", "City"), ["Employed by: Tern", "Post town: Leeds"], ["Tern", "Leeds"]),
        (boxes("Citizenship"), ["Nationality: Irish", "Country: France"], ["Irish"]),
        (boxes("Nationality"), ["Country: France"], []),
        (boxes("Dietary needs"), ["I'm vegetarian"], ["vegetarian"]),
        (boxes("Dietary needs"), ["I'm not vegetarian"], []),
        (boxes("Allergies"), ["I am allergic to nuts, eggs"], ["nuts, eggs"]),
        (choice("Seat", "Window", "Aisle"), ["I prefer aisle seats to window seats"], ["Aisle"]),
    ],
)
async def test_details_are_understood_however_they_were_put(filled, html, knowing, expected):
    assert await filled(html, knowing) == expected


@pytest.mark.parametrize("said", ["My sister is vegetarian", "Anna's vegetarian", "I don't like window seats"])
async def test_a_dislike_or_somebody_elses_taste_chooses_nothing(filled, embed, said):
    html = choice("Dietary needs", "Vegetarian", "Vegan") + choice("Seat", "Window", "Aisle", "Middle")
    assert await filled(html, [said], embed=embed) == []
