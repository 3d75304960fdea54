"""Password managers' exports go into the keyring, and never into the memory."""

import json
import zipfile
from contextlib import closing

import pytest

from assistant.errors import InputError, StoreError
from assistant.language.facts.statements import Statement, keyed
from assistant.memory.files.importing import import_file
from assistant.memory.ledger import Ledger
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.reading.files import text_of
from assistant.secrets import Secret, Secrets
from assistant.upkeep import trials
from tests.secrets.test_store import secret as command

PASSWORD, QUOTED, SEED = ' hü,n"ter;2 ', '" hü,n""ter;2 "', "otpauth://totp/Shop:ada?secret=JBSWY3DPEHPK3PXP"
URL, NUMBER = "https://www.example.com/in", "4242424242424242"
LOGIN = {"username": "ada", "password": PASSWORD}
WITH_KEY = LOGIN | {"totp": SEED}
CARD = {"number": NUMBER, "cvc": "737", "holder": "Ada King", "expiry": "04/29"}


def one_password(category, title, **details):
    return {"categoryUuid": category, "state": "active", "overview": {"title": title, "url": URL}, "details": details}


BITWARDEN = {
    "encrypted": False,
    "items": [
        {
            "type": 1,
            "name": "Shop",
            "login": {"uris": [{"uri": URL}, {"uri": "https://never.com", "match": 5}], **WITH_KEY},
        },
        {
            "type": 3,
            "name": "Mine",
            "card": {"cardholderName": "Ada King", "number": NUMBER, "expMonth": "4", "expYear": "2029", "code": "737"},
        },
    ],
}
ONE_PASSWORD = [
    one_password(
        "001",
        "Shop",
        loginFields=[{"designation": name, "value": value} for name, value in LOGIN.items()],
        sections=[{"fields": [{"id": "TOTP_1", "value": {"totp": SEED}}]}],
    ),
    one_password(
        "002",
        "Mine",
        sections=[
            {
                "fields": [
                    {"id": "cardholder", "value": {"string": "Ada King"}},
                    {"id": "ccnum", "value": {"creditCardNumber": NUMBER}},
                    {"id": "cvv", "value": {"concealed": "737"}},
                    {"id": "expiry", "value": {"monthYear": 202904}},
                ]
            }
        ],
    ),
]
SAFARI = f"Title,URL,Username,Password,Notes,OTPAuth\nexample.com (ada),{URL},ada,{QUOTED},,{SEED}\n"
SAFARIS_CARD = {"card_number": NUMBER, "card_expiration_month": 4, "card_expiration_year": 2029}
KEEPASS_ENTRY = "".join(
    f"<String><Key>{key}</Key><Value>{value}</Value></String>\n"
    for key, value in {"URL": URL, "UserName": "ada", "Password": PASSWORD, "otp": SEED}.items()
)
EXPORTS = {
    "chrome.csv": (
        f"name,url,username,password,note\na,{URL},ada,{QUOTED},\nb,http://example.com/,ada,{QUOTED},\n,android://x@com.shop/,ada,x,\n",
        [LOGIN],
    ),
    "firefox.csv": (f'"url","username","password","httpRealm","guid"\r\n"{URL}","ada",{QUOTED},,"{{5e}}"\r\n', [LOGIN]),
    "safari.csv": (SAFARI, [WITH_KEY]),
    "resaved.txt": (f"\ufeffsep=;\nMy logins\n\nURL;USERNAME;PASSWORD\n{URL};ada;{QUOTED}\n;;\n", [LOGIN]),
    "bitwarden.csv": (
        f'folder,type,name,notes,login_uri,login_username,login_password,login_totp\n,login,Shop,,"{URL},androidapp://com.shop",ada,{QUOTED},{SEED}\n,note,Safe,12-44-31,,,,\n',
        [WITH_KEY],
    ),
    "bitwarden.json": (json.dumps(BITWARDEN), [WITH_KEY, CARD]),
    "1password.csv": (
        f"Title,Url,Username,Password,OTPAuth,Favorite,Archived,Tags,Notes\nShop,{URL},ada,{QUOTED},{SEED},false,false,,\nOld,https://old.com,ada,x,,false,true,,\n",
        [WITH_KEY],
    ),
    "1password.1pux": (
        {"export.data": json.dumps({"accounts": [{"vaults": [{"items": ONE_PASSWORD}]}]})},
        [WITH_KEY, CARD],
    ),
    "safari.zip": (
        {
            "Passwords.csv": SAFARI,
            "History.json": "{}",
            "PaymentCards.json": json.dumps({"payment_cards": [SAFARIS_CARD]}),
        },
        [WITH_KEY, {"number": NUMBER, "expiry": "04/29"}],
    ),
    "lastpass.csv": (
        f'url,username,password,totp,extra,name,grouping,fav\n{URL},ada,{QUOTED},,,Shop,,0\nhttp://sn,,,,"NoteType:Credit Card\nName on Card:Ada King\nType:Visa\nNumber:{NUMBER}\nSecurity Code:737\nStart Date:,\nExpiration Date:April,2029\nNotes:",Mine,,0\n',
        [LOGIN, CARD],
    ),
    "keepassxc.csv": (
        f'"Group","Title","Username","Password","URL","Notes","TOTP"\n"Root","example.com","ada",{QUOTED},"","","{SEED}"\n"Root/Recycle Bin","Old","ada","x","https://old.com","",""\n',
        [WITH_KEY],
    ),
    "keepassxc.xml": (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<KeePassFile><Root><Group><Entry>{KEEPASS_ENTRY}<History><Entry>{KEEPASS_ENTRY.replace("ter", "")}</Entry></History></Entry></Group></Root></KeePassFile>',
        [WITH_KEY],
    ),
}


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        if isinstance(content, str):
            (tmp_path / name).write_bytes(content.encode())
        else:
            with zipfile.ZipFile(tmp_path / name, "w") as archive:
                for member, text in content.items():
                    archive.writestr(member, text)
        return tmp_path / name

    return save


@pytest.fixture
def ledger():
    with closing(open_ledger(Profile.open().database)) as db:
        yield Ledger(db)


def imported(file, *options):
    return json.loads(command("import", str(file), "--json", *options))


def stored():
    return [dict(secret.fields) for secret in Secrets(Profile.open()).all()]


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_taken_exactly_and_only_once(real_keyring, saved, name):
    content, expected = EXPORTS[name]
    shown = command("import", str(file := saved(name, content)))
    assert stored() == expected
    assert Secrets(Profile.open()).labels()[0] == ("ada at example.com", "login", "example.com")
    assert not any(value in shown for value in ("ter;2", "JBSW", NUMBER, "737", "12-44"))
    again = imported(file)
    assert (again["added"], again["changed"], len(again["known"])) == ([], [], len(expected))


@pytest.mark.parametrize("name", EXPORTS)
def test_nothing_of_an_export_enters_the_memory(db, saved, name):
    with pytest.raises(InputError, match="assistant secret import"):
        import_file(db, saved(name, EXPORTS[name][0]))
    assert Ledger(db).all() == []


def test_nor_does_one_enter_the_library(saved):
    with pytest.raises(InputError, match="assistant secret import"):
        text_of(saved("passwords.csv", SAFARI))


def test_prose_that_lists_such_words_is_no_export(saved):
    assert "portal" in text_of(
        saved("notes.txt", "The portal wants a name, username, password, and email.\nAsk Bo, or Cy.")
    )


def test_a_stored_password_is_replaced_only_on_request_and_keeps_its_key(real_keyring, saved):
    old = {"username": "Ada", "password": "newer", "totp": SEED}
    Secrets(Profile.open()).save(Secret("Shop", "login", "example.com", old))
    file = saved("a.csv", f"url,username,password\n{URL},ada,{QUOTED}\n")
    assert (len(imported(file)["skipped"]), stored()) == (1, [old])
    assert [one["name"] for one in imported(file, "--replace")["changed"]] == ["Shop"]
    assert stored() == [old | {"password": PASSWORD}]


def test_spaces_after_every_comma_are_no_part_of_a_password(real_keyring, saved):
    imported(saved("a.csv", f"url, username, password\n{URL}, ada, {QUOTED}\n"))
    assert stored() == [LOGIN]


def test_hosts_with_their_own_passwords_stay_apart_and_plain_http_is_for_the_home_alone(real_keyring, saved):
    rows = "http://mail.uni.edu,ada,one\nhttps://lib.uni.edu,ada,two\nhttp://192.168.1.1,admin,three\n"
    imported(saved("a.csv", f"url,username,password\n{rows}"))
    assert [(one.name, one.fields["password"], one.fields.get("scheme")) for one in Secrets(Profile.open()).all()] == [
        ("ada at lib.uni.edu", "two", None),
        ("ada at uni.edu", "one", None),
        ("admin at 192.168.1.1", "three", "http"),
    ]


def test_whatever_is_left_out_is_named(real_keyring, saved):
    rows = f"A,{URL},ada,x,steam://ABC,\nB,https://b.com,ada,x,,my PIN\nC,,ada,x,,\nD,https://d.com,ada,,,\n"
    result = imported(saved("a.csv", f"name,url,username,password,totp,notes\n{rows}"))
    assert [line[:10] for line in result["notes"] + result["skipped"]] == [
        f"Line {n} ({t})" for n, t in enumerate("ABCD", 2)
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f'url,username,password\n{URL},ada,x\n{URL},bob,"cut', "line 3"),
        (f"url,username,password\n{URL},ada,x\n{URL},bob,with,comma", "line 3"),
        ('{"encrypted": false,\n"items": [,]}', "line 2"),
        ('{"encrypted": true, "data": "2.abc"}', "encrypted"),
        ("Name: Ada", "not a password manager's export"),
    ],
)
def test_a_faulty_export_stores_nothing(real_keyring, saved, content, cause):
    with pytest.raises(InputError, match=cause):
        imported(saved("export", content))
    assert stored() == []


@pytest.mark.parametrize(
    "said", ["My wifi key is sunshine", "Recovery phrase: apple brick", "Bank's TOTP: JBSWY3DPEHPK3PXP"]
)
def test_other_secrets_are_not_remembered_either(db, saved, said):
    assert import_file(db, saved("a.txt", said)).memories == []


def test_secrets_that_are_in_the_memory_are_found_and_moved_and_nothing_else_is(real_keyring, ledger):
    own = [keyed("Username", "ada"), keyed("Website", "ada.example")]
    ledger.keep(own, "imported from me.txt")
    ledger.keep(
        [keyed("Bo's username", "bo"), keyed("Bo's url", "bo.example"), keyed("Bo's phone", "555 0100")],
        "imported from friends.csv",
    )
    before = [memory.text for memory in ledger.all()]
    for source, statements in {
        "imported from bitwarden.csv": [
            keyed("folder", "name, login_uri, login_password"),
            keyed("login", "Shop, marker1"),
        ],
        "imported from chrome.csv": [keyed(f"Bank's {key}", f"marker2.{key}") for key in ("url", "username", "note")],
        "imported from vault.json": [
            keyed("items card code", "marker3"),
            *(Statement(f"items name: é{n}") for n in range(200)),
        ],
        "you said": [keyed("wifi key", "marker4"), keyed("wifi key", "marker5")],
    }.items():
        ledger.keep(statements, source)
    with pytest.raises(StoreError, match="assistant secret move"):
        trials.try_secrets(Profile.open())
    with pytest.raises(InputError, match="--yes"):
        command("move")

    command("move", "--yes")
    assert [memory.text for memory in ledger.all()] == before
    assert trials.try_secrets(Profile.open())
    moved = "\n".join(fields["value"] for fields in stored())
    assert all(text in moved for text in [*(f"marker{n}" for n in range(1, 6)), *(f"name: é{n}" for n in range(200))])
    assert not [file for file in Profile.open().folder.rglob("*") if file.is_file() and b"marker" in file.read_bytes()]


def test_without_a_keyring_nothing_is_erased(ledger):
    ledger.keep([keyed("wifi key", "sunshine")], "you said")
    with pytest.raises(StoreError):
        command("move", "--yes")
    assert len(ledger.all()) == 1
