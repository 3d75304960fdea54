"""A passport that is told in one breath goes into a form box by box."""

import pytest

from assistant.language.facts.statements import understand

PASSENGER = """<h3>Adult {0}</h3><label>Given name <input name=name{0}></label>
    <label>Travel document number <input name=number{0}></label>
    <label>Expiry date <input type=date name=expiry{0}></label>"""
FORM = f"<form method=post action=/send>{PASSENGER.format(1)}{PASSENGER.format(2)}<button>Continue</button></form>"


@pytest.mark.parametrize(
    ("said", "values"),
    [
        ("Tom's passport is C03005988, expiring 2031-04-02", ["C03005988", "2031-04-02"]),
        ("My passport number is X1234567 and it expires on 3 June 2030", ["X1234567", "3 June 2030"]),
        ("My passport is X1234567 (expires 06/03/2030)", ["X1234567", "06/03/2030"]),
        ("My passport is X1234567, issued in Ireland, valid until 3 June 2030", ["X1234567", "Ireland", "3 June 2030"]),
        ("Passport: 533 380 006 exp 2030-06-03", ["533 380 006", "2030-06-03"]),
        ("My passport number is X1234567 (the blue one)", ["X1234567", "the blue one"]),
        ("My passport number is AB 123456 C", ["AB 123456 C"]),
        ("My licence is MORGA753116SM9IJ 35", ["MORGA753116SM9IJ 35"]),
        ("My ID is 1234 5678 AB", ["1234 5678 AB"]),
    ],
)
def test_the_number_is_kept_apart_from_the_rest_and_nothing_is_lost(said, values):
    assert [statement.value for statement in understand(said)] == values


async def test_each_passenger_gets_their_own_number_and_expiry(me, user, site):
    for said in (
        "My husband is Tom Okafor",
        "Tom's passport is C03005988, expiring 2031-04-02",
        "My passport number is X1234567 and it expires on 3 June 2030",
    ):
        assert (await me.run(said)).status == "done"
    user.decision = True
    await me.run("Fill in the passengers for me and my husband and submit it", url=site.page(FORM))
    [booking] = site.received()
    assert "name1=Ines&number1=X1234567&expiry1=2030-06-03" in booking.text
    assert "name2=Tom&number2=C03005988&expiry2=2031-04-02" in booking.text
