import json

import pytest

from assistant.errors import InputError
from tests.memory.files.test_import import understood

ZOE = [
    ("name", "Zoë Müller", None, None),
    ("email", "zoe@work.example", "work", None),
    ("bday", "1990-04-23", None, None),
    ("street-address", "12 Elm St, Leeds", None, None),
]
FILES = {
    "pairs.csv": 'Name,Zoë Müller\nWork email,zoe@work.example\nBirthday,1990-04-23\nAddress,"12 Elm St, Leeds"\nPhone,\n',
    "backwards.csv": 'Zoë Müller,Name\nzoe@work.example,Work email\n1990-04-23,Birthday\n"12 Elm St, Leeds",Address\n',
    "titled.csv": "sep=;\nMy export;\n;\nKEY;VALUE\nName;Zoë Müller\nwork_email;zoe@work.example\nDOB;1990-04-23\nAddress;12 Elm St, Leeds\n",
    "swapped.csv": "Value\tKey\tLabel\nZoë Müller\tName\nzoe@work.example\tEmail\twork\n1990-04-23\tBorn\n12 Elm St, Leeds\tAddress\n",
    "google.csv": 'Name,E-mail 1 - Label,E-mail 1 - Value,Birthday,Address 1 - Street\nZoë Müller,* Work,zoe@work.example,1990-04-23,"12 Elm St\nLeeds"\n',
    "nested.json": '{"fullName": "Zoë Müller", "work": {"email": "zoe@work.example"},\n"date_of_birth": "1990-04-23", "address": {"street": "12 Elm St, Leeds", "zip": null}}',
    "card.vcf": "BEGIN:VCARD \nVERSION:3.0\nFN:Zoë Müller\nitem1.EMAIL;TYPE=INTERNET,WORK:zoe@work.\n example\nBDAY:19900423\nADR:;;12 Elm St\\, Leeds;;;;\nEND:VCARD\n",
    "old.vcf": "BEGIN:VCARD\nVERSION:2.1\nFN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=AB M=C3=BCller\nEMAIL;WORK:zoe@work.example\nBDAY:1990-04-23\nADR:;;12 Elm St, Leeds\nEND:VCARD\n",
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", FILES)
async def test_every_format_says_the_same_and_can_be_repeated(load, memories, name, encoding):
    content = FILES[name].replace("\n", "\r\n").encode(encoding)
    assert understood(await load(content, name)) == ZOE
    assert (await load(content, name)).changed == 0
    assert len(await memories.all()) == len(ZOE)


async def test_other_peoples_cards_never_replace_the_users_details(load, memories):
    await load("Name: Ada King\nEmail: ada@example.com")
    await load("Name,Email\nBob King,bob@example.com\n", "one.csv")
    await load('[{"name": "Cy Ng", "email": "cy@example.com"}, {"name": "Ada King", "phone": "555 0100"}]', "two.json")
    assert [(one.person, one.value) for one in await memories.all() if one.kind != "name"] == [
        (None, "ada@example.com"),
        ("bob king", "bob@example.com"),
        ("cy ng", "cy@example.com"),
        (None, "555 0100"),
    ]


async def test_a_listed_contact_with_no_name_is_not_the_user(load):
    imported = await load('[{"email": "cy@example.com"}, {"name": "Bo Li", "phone": "555 0100"}]', "a.json")
    assert {bool(memory.person) for memory in imported.memories} == {True}


async def test_nested_json_keeps_whose_and_what_each_value_is(load):
    document = {"sister": {"name": "Nora"}, "car": {"name": "Herbie"}, "allergies": ["nuts", "fish"]}
    imported = await load(json.dumps(document | {"notes": ["I like tea"], "passwords": {"bank": "hunter2"}}), "a.json")
    assert understood(imported) == [
        ("name", "Nora", None, "sister"),
        (None, "Herbie", None, None),
        (None, "nuts, fish", None, None),
        (None, "I like tea", None, None),
    ]
    assert "hunter2" not in repr(imported)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '{\n"email": "a@b.co",\n"name" "Ada"}'),
        ("a.csv", 'Email,a@b.co\nCity,Leeds\nName,"Ada\nPhone,555 0100\n'),
        ("a.csv", "Name,Email\nAda,a@b.co\nKing, Bob,b@b.co\n"),
        ("a.vcf", "BEGIN:VCARD\n\nFN;CHARSET=UTF-8;QUOTED-PRINTABLE:=FF\nEND:VCARD\n"),
        ("a.vcf", "\n\nBEGIN:VCARD\nFN:Ada\n"),
    ],
)
async def test_a_faulty_file_changes_nothing_and_names_the_line(load, memories, name, content):
    with pytest.raises(InputError, match="line 3"):
        await load(content, name)
    assert await memories.all() == []


@pytest.mark.parametrize("date", ["03/04/1990", "3-4-90", "32966"])
async def test_a_doubtful_date_is_reported_and_is_no_fact_for_a_form(load, date):
    imported = await load(f"Country,UK\nDate of birth,{date}\n", "a.csv")
    assert understood(imported)[1] == (None, f"Date of birth: {date}", None, None)
    assert imported.notes[0].startswith(f"Line 2: {date}")


@pytest.mark.parametrize("date", ["23/04/1990", "04/04/1990", "3 April 1990"])
async def test_a_date_with_one_reading_is_taken(load, date):
    assert understood(await load(f"Date of birth: {date}")) == [("bday", date, None, None)]


@pytest.mark.slow
async def test_no_form_guesses_a_doubtful_date(me, site, tmp_path):
    (tmp_path / "me.txt").write_text("Name: Ada King\nCountry: UK\nDate of birth: 03/04/1990")
    await me.memory.import_file(tmp_path / "me.txt")
    months = "".join(f"<option>{month:02}" for month in range(1, 13))
    page = f"""<form><label>Name <input></label><label>Date of birth <input></label>
        <label>Birth month <select><option>{months}</select></label></form>"""
    await me.run("Fill in this form", url=site.page(page))
    assert await me.page.evaluate("[...document.forms[0]].map(field => field.value)") == ["Ada King", "", ""]
