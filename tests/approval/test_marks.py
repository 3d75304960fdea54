"""A watched value is found as pages really send it."""

import base64
import gzip
import hashlib
import json
import random
import zlib
from urllib.parse import quote

import pytest

from assistant.approval.gate import Entry, Gate
from assistant.approval.marks import Contents, marks_of
from assistant.approval.outgoing import Outgoing
from assistant.approval.sources import Origin, Source

EMAIL = "ines.valcourt@example.org"
NOISE = random.Random(1).randbytes(300)


def multipart(data):
    return b'--x\r\nContent-Disposition: form-data; name="segment"\r\n\r\n' + data + b"\r\n--x--\r\n"


def bare_deflate(data):
    return zlib.compress(data, wbits=-15)


PACKINGS = {
    "deflate": bare_deflate,
    "zlib after a header": lambda data: b'{"segment": 0}\n' + zlib.compress(data),
    "zlib in a part": lambda data: multipart(zlib.compress(data)),
    "deflate in a part": lambda data: multipart(bare_deflate(data)),
    "base64 of gzip": lambda data: json.dumps({"data": base64.b64encode(gzip.compress(data)).decode()}).encode(),
    "the same in a form": lambda data: b"data=" + quote(base64.b64encode(gzip.compress(data))).encode(),
    "gzip of base64": lambda data: gzip.compress(base64.b64encode(data)),
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("text", [EMAIL, "nobody@example.net"])
def test_packed_text_is_read(packing, text):
    contents = Contents("", PACKINGS[packing](json.dumps([{"type": 3, "text": text}] * 5).encode()))
    assert (contents.hold(marks_of(EMAIL)), contents.is_opaque) == (text == EMAIL, False)


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize(
    ("value", "sent", "unrelated"),
    [
        ("1990-04-23", "dob=23/04/1990", "dob=24/04/1990"),
        ("1990-04-23", "April 23, 1990", "April 23, 1991"),
        ("23 April 1990", '{"day": 23, "month": 4, "year": 1990}', '{"day": 23, "month": 5, "year": 1990}'),
        ("23/04/1990", f"db={sha256('19900423')}", f"db={sha256('19900424')}"),
        ("Ines Valcourt", '{"last": "Valcourt", "id": 3, "first": "Ines"}', '{"first": "Ines"}'),
        ("Ines Valcourt", f"ln={sha256('valcourt')}", f"ln={sha256('okafor')}"),
        ("07700 900123", "+447700900123", "+447700900124"),
        ("07700 900123", f"ph={sha256('447700900123')}", f"ph={sha256('447700900124')}"),
        ("(617) 555-0142", f"ph={sha256('+16175550142')}", f"ph={sha256('+16175550143')}"),
        ("+44 7700 900123", f"ph={sha256('07700900123')}", f"ph={sha256('07700900124')}"),
    ],
)
def test_a_value_is_found_in_another_spelling(value, sent, unrelated):
    assert [Contents(text).hold(marks_of(value)) for text in (sent, unrelated)] == [True, False]


@pytest.mark.parametrize("body", [NOISE, b'{"d": "' + base64.b64encode(NOISE) + b'"}'], ids=["bytes", "base64"])
def test_while_values_are_unsent_an_unreadable_body_goes_to_no_other_site(body):
    def goes(source):
        return not gate.let_out(Outgoing("https://stats.example.net/", "POST", "data", {"referer": source}, body))

    gate = Gate()
    assert goes("https://example.org/")
    gate.enter(Entry("Email", EMAIL, Source(Origin.REQUEST), "1", "https://example.org/", "f", marks_of(EMAIL)))
    assert not goes("https://example.org/")
    assert goes("https://stats.example.net/captcha"), "another site's own frame has not seen the value"
