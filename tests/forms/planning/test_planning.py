import pytest

from tests.forms.conftest import ADA, boxes, choice

WORK = (*ADA, "Work email: ada@work.example", "Work address: 8 Dock Street, Olympia")
TASTES = ("T-shirt size: M", "Dietary requirements: vegetarian", "I prefer aisle seats", "Favourite colour: green")


async def test_each_value_says_where_it_came_from(plan_for):
    plan = await plan_for(boxes("Email", "Number of guests"), given={"guests": "2"})
    assert [(entry.value, str(entry.source), entry.memory_ids) for entry in plan.entries] == [
        ("ada@example.com", "memory: Email", ("m1",)),
        ("2", "your request", ()),
    ]


async def test_the_request_comes_before_memory(filled):
    assert await filled(boxes("E-mail address"), given={"email": "other@example.com"}) == ["other@example.com"]
    assert await filled(boxes("Prénom", "Nom"), given={"Nom": "Roux"}) == ["Ada", "Roux"]
    assert await filled(boxes("Name", "Surname"), given={"name": "Bo Lind"}) == ["Bo", "Lind"]
    assert await filled(boxes("Guest comments"), given={"guests": "2"}) == []


async def test_nothing_is_invented(plan_for):
    plan = await plan_for(boxes("Company *", "Website", "Promo code"))
    assert plan.entries == []
    assert [[field.label for field in fields] for fields in (plan.missing, plan.unfilled)] == [["Company"], ["Website"]]


async def test_what_is_already_typed_stays(filled):
    assert await filled("<input name=email value=mine@example.com><input name=city>") == ["Tacoma"]


async def test_consent_is_given_only_when_told(filled, embed):
    html = "<label><input type=checkbox>I accept the terms</label>"
    assert await filled(html, ["I accept the terms"], embed=embed) == []
    assert await filled(html, given={"terms": "yes"}) == ["yes"]


async def test_a_newsletter_box_beside_the_form_stays_empty(filled):
    footer = "<form><input type=email><button>Subscribe</button></form>"
    assert await filled(f"<form>{boxes('Surname', 'City', 'ZIP')}</form>{footer}") == ["van Dijk", "Tacoma", "98402"]


async def test_passwords_and_cards_are_left_to_the_keyring(plan_for):
    plan = await plan_for(boxes("Name on card", "Card number", "CVC"), given={"Card number": "4111"})
    assert plan.entries == []
    assert [kind for _, kind in plan.secrets] == ["cc-name", "cc-number", "cc-csc"]


async def test_home_and_work_stay_apart(filled):
    assert await filled(boxes("Email", "Work email"), WORK) == ["ada@example.com", "ada@work.example"]
    assert await filled(boxes("Street", "City", "ZIP"), WORK, label="work") == ["8 Dock Street", "Olympia"]
    assert await filled(boxes("Email"), label="work") == []
    assert await filled(boxes("Email"), ["Old email: gone@example.com"]) == []


async def test_billing_and_shipping_stay_apart(filled):
    html = f"<h2>Shipping</h2>{boxes('City')}<h2>Billing</h2>{boxes('City')}"
    assert await filled(html, (*ADA, "Billing address: 2 Bank Lane, Salem, OR 97301")) == ["Tacoma", "Salem"]


async def test_a_mobile_number_serves_as_the_phone(filled):
    assert await filled(boxes("Phone"), ["Mobile: 07400 123456"]) == ["07400 123456"]
    assert await filled(boxes("Handy"), (*ADA, "Mobile: 07400 123456")) == ["07400 123456"]


async def test_other_peoples_details_stay_apart(filled):
    family = (*ADA, "My sister's email is eva@example.com")
    assert await filled(boxes("Email", "Phone"), family, person="sister") == ["eva@example.com"]
    assert await filled(boxes("Email", "Friend's email"), family) == ["ada@example.com"]
    assert await filled(f"<h2>Emergency contact</h2>{boxes('Name', 'Phone')}", family) == []


async def test_other_questions_are_answered_by_meaning(filled, embed):
    html = choice("Shirt size", "S", "M", "L") + boxes("Dietary needs") + choice("Seat", "Window", "Aisle")
    assert await filled(html, TASTES, embed=embed) == ["M", "vegetarian", "Aisle"]


async def test_a_checkbox_is_ticked_for_what_the_user_said(filled, embed):
    ticks = "".join(f"<label><input type=checkbox>{diet}</label>" for diet in ("Vegan", "Vegetarian"))
    assert await filled(f"<fieldset><legend>Diet</legend>{ticks}</fieldset>", TASTES, embed=embed) == ["yes"]


async def test_a_merely_related_memory_answers_nothing(filled, embed):
    html = boxes("Shoe size", "Message") + choice("Eye colour", "Blue", "Green") + choice("Seat", "Window", "Middle")
    assert await filled(html, (*TASTES[:2], TASTES[3], "I never take a window seat"), embed=embed) == []


async def test_a_standard_form_does_not_load_the_embedder(filled):
    def embed(texts):
        pytest.fail("The embedder was called.")

    assert await filled(boxes("City"), (*ADA, *TASTES), embed=embed) == ["Tacoma"]
