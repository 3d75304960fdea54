"""Contact files as address books really write them."""

import pytest

from assistant.errors import InputError


def card(*lines):
    return "\r\n".join(["BEGIN:VCARD", "VERSION:3.0", *lines, "END:VCARD", ""])


def texts(imported):
    return [memory.text for memory in imported.memories]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["EMAIL:a@b.co", "EMAIL;TYPE=INTERNET,PREF:c@d.co"], ["Email: c@d.co", "Other email: a@b.co"]),
        (
            ["EMAIL;PREF=2;TYPE=home:a@b.co", "EMAIL;PREF=1;TYPE=work:c@d.co"],
            ["Email: c@d.co", "Work email: c@d.co", "Home email: a@b.co"],
        ),
        (["item1.TEL;type=pref:555 0100", "item1.X-ABLabel:Mum"], ["Mum's phone: 555 0100"]),
        (["TEL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=41=76=C3=B3):555 0100"], ["Avó's phone: 555 0100"]),
        (["item1.TEL:555 0100", "item1.X-ABLabel:_$!<Mobile>!$_"], ["Mobile phone: 555 0100"]),
        (["TEL;PAGER:555 0100", "TEL;TYPE=HOME,FAX:555 0101"], ["Pager: 555 0100", "Home fax: 555 0101"]),
        (["item1.EMAIL;TYPE=WORK:a@b.co", "item1.X-ABLabel:Old job"], ["Old email: a@b.co"]),
        (
            ["ADR:;Apt 9;3 Bay Rd;Miami;FL;;", "ADR;TYPE=HOME,pref:;;12 Elm St;Leeds;;;"],
            ["Home street: 12 Elm St", "Home city: Leeds", "Other address: 3 Bay Rd, Apt 9, Miami, FL"],
        ),
        (
            ["ADR;TYPE=HOME:;;12 Elm St;Leeds;;;", "ADR;TYPE=HOME:;;3 Bay Rd;Miami;;;"],
            ["Home street: 12 Elm St", "Home city: Leeds", "Other address: 3 Bay Rd, Miami"],
        ),
        (["ADR:;3 Bay Rd\\nSalem\\, OR 97301;;;;;"], ["Address: 3 Bay Rd, Salem, OR 97301"]),
        (["BDAY;X-APPLE-OMIT-YEAR=1604:1604-04-23"], ["Date of birth: 23 April"]),
        (["BDAY:--0229"], ["Date of birth: 29 February"]),
        (["URL:https\\://ada.example"], ["Website: https://ada.example"]),
        (["PHOTO;ENCODING=b:QUJDR", "A+/==", "EMAIL:a@b.co"], ["Email: a@b.co"]),
    ],
)
async def test_a_detail_is_kept_as_what_it_is(load, lines, expected):
    assert [
        text for text in texts(await load(card("FN:Ada King", *lines), "a.vcf")) if text != "Name: Ada King"
    ] == expected


async def test_a_line_that_is_no_part_of_a_card_is_named_and_costs_nothing_else(load):
    imported = await load(card("FN:Ada King", "", "", "what is this", "EMAIL:a@b.co"), "a.vcf")
    assert (len(imported.memories), imported.notes[0][:6]) == (2, "Line 6")


async def test_googles_and_outlooks_columns_are_understood(load):
    google = "Name,Labels,Phone 1 - Label,Phone 1 - Value,Relation 1 - Label,Relation 1 - Value\nAda,* myContacts,Home,555 0100 ::: 555 0101,Spouse,Tom\n"
    assert sorted(texts(await load(google, "a.csv"))) == [
        "Home phone: 555 0100",
        "Name: Ada",
        "Other phone: 555 0101",
        "Spouse's name: Tom",
    ]
    outlook = "First Name,Birthday,E-mail Address,E-mail Type,E-mail 2 Address,Gender\nAda,0/0/00,a@b.co,SMTP,c@d.co,Unspecified\n"
    assert [one.value for one in (await load(outlook, "b.csv")).memories] == ["Ada", "a@b.co", "c@d.co"]


@pytest.mark.parametrize(
    "lines", [["ORG:Joe's Plumbing;"], ["FN:Acme", "ORG:Acme"], ["FN:Acme", "KIND:org"], ["FN:Mum"]]
)
async def test_a_company_or_a_relative_is_not_the_user(load, lines):
    imported = await load(card(*lines, "EMAIL:a@b.co"), "a.vcf")
    assert {bool(memory.person) for memory in imported.memories} == {True}


@pytest.mark.parametrize("name", ["FN:", "FN:Ada"])
async def test_a_card_with_half_a_name_or_none_is_the_users_only_by_a_known_email(load, name):
    await load("Name: Ada King\nEmail: ada@b.co")
    assert all(memory.person for memory in (await load(card(name, "EMAIL:info@b.co"), "a.vcf")).memories)
    assert "Phone: 0113 496 0000" in texts(await load(card(name, "EMAIL:ada@b.co", "TEL:0113 496 0000"), "a.vcf"))


async def test_namesakes_are_kept_apart_and_the_user_is_told_by_what_is_known(load):
    await load("Name: Ada King\nEmail: ada@b.co")
    people = [("Ada King", "aunt@b.co"), ("Ada King", "ada@b.co"), ("Bo Li", "1@b.co"), ("Bo Li", "2@b.co")]
    imported = await load("".join(card(f"FN:{name}", f"EMAIL:{email}").rstrip() for name, email in people), "a.vcf")
    assert [one.person for one in imported.memories if one.kind == "email"] == ["ada king", None, "bo li", "bo li 2"]


async def test_what_would_be_replaced_is_shown_first_and_a_no_keeps_nothing(load, memories, tmp_path):
    shown, answers = [], [False, True]

    async def confirm(replacements):
        shown.append(replacements)
        return answers.pop(0)

    await load("Email: old@b.co")
    (file := tmp_path / "new.txt").write_text("City: Leeds\nEmail: new@b.co")
    with pytest.raises(InputError, match="Nothing was imported"):
        await memories.import_file(file, confirm=confirm)
    assert [memory.value for memory in await memories.all()] == ["old@b.co"]
    assert "old@b.co" in shown[0] and "new@b.co" in shown[0] and "Leeds" not in shown[0]
    for _ in range(2):
        await memories.import_file(file, confirm=confirm)
    assert ([memory.value for memory in await memories.all()], len(shown)) == (["new@b.co", "Leeds"], 2)


@pytest.mark.parametrize(
    ("name", "city", "encoding", "named"),
    [
        ("Łukasz Wałęsa", "Łódź", "cp1250", "1250"),
        ("Ayşe Yılmaz", "İstanbul", "cp1254", "1254"),
        ("Jörg Müller", "Köln", "mac_roman", "MacRoman"),
        ("João Conceição", "São Paulo", "cp1252", "1252"),
    ],
)
async def test_a_file_that_is_not_unicode_is_read_and_its_encoding_is_named(load, name, city, encoding, named):
    text = f"Name: {name}\nCity: {city}\n"
    imported = await load(text.encode(encoding))
    assert [memory.value for memory in imported.memories] == [name, city]
    assert named in imported.notes[0]
    assert (await load(text.encode("utf-16"))).notes == []
