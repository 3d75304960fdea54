"""Names, addresses and card expiries as they are written around the world."""

import pytest

from assistant.browser.fields import Field
from assistant.language.values.addresses import join_address, split_address
from assistant.language.values.house_numbers import split_street
from assistant.language.values.names import split_name
from assistant.skills.credentials.cards import card_text
from tests.forms.conftest import boxes, choice


@pytest.mark.parametrize(
    ("name", "country", "given", "family"),
    [
        ("田村 陽子", None, "陽子", "田村"),
        ("田村\u3000陽子", "JP", "陽子", "田村"),
        ("田村陽子", "JP", None, None),
        ("李小龙", "CN", "小龙", "李"),
        ("박서준", None, "서준", "박"),
        ("TAMURA Yoko", None, "Yoko", "TAMURA"),
        ("Yoko Tamura", "JP", "Yoko", "Tamura"),
        ("Trần Thị Hương", None, "Hương", "Trần"),
        ("Ann Marie Clark", "VN", "Ann", "Clark"),
        ("Петрова Анна Сергеевна", None, "Анна", "Петрова"),
        ("Pablo Serrano Gil", "ES", "Pablo", "Serrano Gil"),
        ("Lucía García Pérez", None, "Lucía", "García Pérez"),
        ("Juan Carlos Ruiz", "MX", "Juan", "Ruiz"),
        ("Kees in 't Hout", None, "Kees", "in 't Hout"),
        ("Dr. JP Smith Jr.", None, "JP", "Smith"),
        ("Nguyen Van Minh", "VN", "Minh", "Nguyen"),
        ("Bognár Ildikó", "HU", "Ildikó", "Bognár"),
        ("Ildikó Bognár", "HU", "Ildikó", "Bognár"),
        ("Zhang Wei", "CN", "Wei", "Zhang"),
        ("Kim Carter", "US", "Kim", "Carter"),
        ("Berg, Anna", None, "Anna", "Berg"),
    ],
)
def test_a_name_is_read_in_its_own_order(name, country, given, family):
    parts = split_name(name, country)
    assert (parts.get("given-name"), parts.get("family-name")) == (given, family)


@pytest.mark.parametrize(
    ("known", "labels", "values"),
    [
        (["Name: Pablo Serrano Gil"], ("Nombre", "Primer apellido", "Segundo apellido"), ["Pablo", "Serrano", "Gil"]),
        (
            ["Name: Ana Belén de la Rosa Ortiz", "Phone: +34 612 555 019"],
            ("Nombre", "Apellido 1", "Apellido 2"),
            ["Ana Belén", "de la Rosa", "Ortiz"],
        ),
        (["Name: Pablo Serrano Gil", "Country: Spain"], ("First name", "Last name"), ["Pablo", "Serrano Gil"]),
        (["Name: Ada Marie King"], ("Nombre", "Apellido paterno", "Apellido materno"), ["Ada Marie", "King"]),
        (["Name: Joost ter Horst"], ("Voornaam", "Tussenv.", "Achternaam"), ["Joost", "ter", "Horst"]),
        (["Name: Joost ter Horst"], ("Voornaam", "Achternaam"), ["Joost", "ter Horst"]),
        (["Voornaam: Jo", "Tussenvoegsel: de", "Achternaam: Wit"], ("Last name", "Full name"), ["de Wit", "Jo de Wit"]),
        (["First name: 陽子", "Last name: 田村"], ("氏名",), ["田村 陽子"]),
        (["Name: 田村 陽子"], ("お名前（姓）", "お名前（名）", "フリガナ（姓）"), ["田村", "陽子"]),
        (["Name: Pablo Serrano Gil"], ("First surname", "Second surname"), ["Serrano", "Gil"]),
        (["Address: Dorpsweg 7a"], ("Straat", "Huisnummer + toevoeging"), ["Dorpsweg", "7a"]),
        (["Address: Dorpsweg 7a"], ("Straat", "Huisnummer", "Toevoeging"), ["Dorpsweg", "7", "a"]),
        (["Address: Dorpsweg 7 2, 1011 AB Amsterdam"], ("Postcode", "Huisnummer"), ["1011 AB", "7 2"]),
        (["Name: Joost ter Horst"], ("First name", "Prefix", "Last name"), ["Joost", "ter", "Horst"]),
        (["Address: Dorpsweg 7-2"], ("Straat", "Huisnummer"), ["Dorpsweg", "7-2"]),
        (["Address: Dorpsweg 7 hs, 1011 AB Amsterdam"], ("Postcode", "Huisnr", "Toev."), ["1011 AB", "7", "hs"]),
        (["Address: Ringweg 4 c, 50667 Köln"], ("Straße", "Hausnummer", "Hausnummerzusatz"), ["Ringweg", "4", "c"]),
        (["Address: Calle Luna 8, 41001 Sevilla, España"], ("Localidad", "Provincia"), ["Sevilla", "Sevilla"]),
    ],
)
async def test_each_part_goes_into_the_box_that_the_form_has_for_it(filled, known, labels, values):
    assert await filled(boxes(*labels), known) == values


async def test_a_japanese_form_gets_a_japanese_address(filled):
    known = ["Name: 田村 陽子", "Address: 〒530-0001 大阪府大阪市北区梅田3-1-1 梅田ビル502"]
    html = "<p>お名前 <input><input></p><p>郵便番号 <input maxlength=3>-<input maxlength=4></p>"
    html += choice("都道府県", "京都府", "大阪府") + boxes("市区町村", "番地", "建物名")
    assert await filled(html, known) == [
        "田村",
        "陽子",
        "530",
        "0001",
        "大阪府",
        "大阪市北区",
        "梅田3-1-1",
        "梅田ビル502",
    ]
    assert await filled(choice("Prefecture", "Kyoto", "Osaka") + boxes("Country"), known) == ["Osaka", "Japan"]


@pytest.mark.parametrize(
    ("line", "country", "parts"),
    [
        ("1e Helmersstraat 17-III", None, ("1e Helmersstraat", "17-III")),
        ("Plein 1944 12", "NL", ("Plein 1944", "12")),
        ("3 Maja 12/4", "PL", ("3 Maja", "12/4")),
        ("Straße des 17. Juni 135", None, ("Straße des 17. Juni", "135")),
        ("9 de Julio 1450", None, ("9 de Julio", "1450")),
        ("350 5th Avenue", None, ("5th Avenue", "350")),
        ("12 N Main St", "US", ("N Main St", "12")),
        ("12 1/2 Elm Street", None, ("Elm Street", "12 1/2")),
        ("100 Highway 7", None, ("Highway 7", "100")),
        ("14 bis rue du 8 Mai 1945", None, ("rue du 8 Mai 1945", "14 bis")),
        ("Calle Luna, nº 8", None, ("Calle Luna", "8")),
        ("5th Avenue", None, None),
    ],
)
def test_the_house_number_is_told_from_a_number_in_the_streets_name(line, country, parts):
    assert split_street(line, country) == parts


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("Calle Luna 8 2º izq, 41001 Sevilla", ("Calle Luna 8", "2º izq", "Sevilla", None, "41001")),
        (
            "Av. del Mar, 14, 5ºA, 29640 Fuengirola (Málaga)",
            ("Av. del Mar, 14", "5ºA", "Fuengirola", "Málaga", "29640"),
        ),
        ("Plein 1944 12, 6511 AB Nijmegen", ("Plein 1944 12", None, "Nijmegen", None, "6511 AB")),
        ("Dorpsweg 7, 1011ab Amsterdam, Netherlands", ("Dorpsweg 7", None, "Amsterdam", None, "1011AB")),
        ("東京都新宿区市谷本村町5番1号", ("市谷本村町5番1号", None, "新宿区", "東京都", None)),
        (
            "2-8-1 Nishishinjuku, Shinjuku, Tokyo 163-8001",
            ("2-8-1 Nishishinjuku", None, "Shinjuku", "Tokyo", "163-8001"),
        ),
        ("北海道札幌市中央区北1条西2丁目3-4", ("北1条西2丁目3-4", None, "札幌市中央区", "北海道", None)),
        ("PO Box 12, Salem, OR 97301", ("PO Box 12", None, "Salem", "OR", "97301")),
        ("广东省深圳市南山区科技路1号", ("科技路1号", None, "深圳市", "广东省", None)),
        (
            "Rua Augusta, 900, São Paulo - SP, 01304-001, Brasil",
            ("Rua Augusta, 900", None, "São Paulo", "SP", "01304-001"),
        ),
    ],
)
def test_an_address_is_read_in_its_countrys_order(line, parts):
    kinds = ("street-address", "address-line2", "address-level2", "address-level1", "postal-code")
    assert tuple(map(split_address(line).get, kinds)) == parts


@pytest.mark.parametrize(
    ("line", "country"),
    [
        ("Dorpsweg 7, 1011 AB Amsterdam", "NL"),
        ("9 Elm Rd, Denver, CO 80202", "US"),
        ("〒530-0001 大阪府大阪市北区梅田3-1-1 梅田ビル502", "JP"),
    ],
)
def test_an_address_is_written_back_as_its_country_writes_it(line, country):
    assert join_address(split_address(line, country), country) == line


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ({"placeholder": "MM/AA"}, "03/31"),
        ({"placeholder": "MM / ÅÅ"}, "03 / 31"),
        ({"placeholder": "KK/VVVV"}, "03/2031"),
        ({"placeholder": "ММ/ГГ"}, "03/31"),
        ({"placeholder": "AA/YY"}, "03/31"),
        ({"placeholder": "HH/ÉÉ"}, "03/31"),
        ({"placeholder": "月/年"}, "03/31"),
        ({"placeholder": "YY/MM"}, "31/03"),
        ({"placeholder": "mm-rrrr"}, "03-2031"),
        ({"caption": "Gültig bis (MMJJ)"}, "0331"),
    ],
)
async def test_a_card_expiry_follows_the_hint_in_any_language(plan_for, field, text):
    label = field.get("caption", "")
    box = f"<label>{label} <input autocomplete=cc-exp placeholder='{field.get('placeholder', '')}'></label>"
    [_, (found, kind)] = (await plan_for(boxes("Card number") + box)).secrets
    assert (kind, card_text({"expiry": "03/2031"}, found, kind)) == ("cc-exp", text)


def test_a_box_for_the_year_alone_takes_as_many_digits_as_its_hint_has():
    years = [Field("x", "År", placeholder=hint) for hint in ("ÅÅ", "ÅÅÅÅ")]
    assert [card_text({"expiry": "03/31"}, field, "cc-exp-year") for field in years] == ["31", "2031"]
