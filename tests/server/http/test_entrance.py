"""What is refused, and how."""

import re
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from assistant.server.http.entrance import LARGEST_BODY
from tests.server.http.served import TOKEN, refusal

JSON = {"Content-Type": "application/json"}
SECRET = "hunter2-Zebra"


@pytest.mark.parametrize(
    "header", [None, "Bearer", "Bearer wrong", f"Bearer {TOKEN}x", f"Basic {TOKEN}", TOKEN, "Bearer é"]
)
def test_every_route_needs_the_token(server, header):
    headers = {"Authorization": header.encode()} if header else {}
    with httpx.Client(base_url=server.url, headers=headers, trust_env=False) as stranger:
        paths = stranger.get("/openapi.json").json()["paths"]
        assert "/memories" in paths
        for path, methods in paths.items():
            for method in methods:
                reply = stranger.request(method, re.sub("{id}", "1", path), params={"token": TOKEN})
                refusal(reply, 401)
                assert reply.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "shop.example"},
        {"Host": "127.0.0.1.shop.example"},
        {"Host": "localhost@shop.example"},
        {"Origin": "https://shop.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(server, header):
    for method, path in [("GET", "/memories"), ("GET", "/docs"), ("OPTIONS", "/execute_task")]:
        reply = server.http.request(method, path, headers=header)
        assert next(iter(header)) in refusal(reply, 403)
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_localhost_is_this_machine_too(server):
    name = f"localhost:{server.port}"
    assert server.http.get("/memories", headers={"Host": name, "Origin": f"http://{name}"}).status_code == 200


@pytest.mark.parametrize(
    ("header", "status"),
    [({"Authorization": "Bearer no"}, 401), ({"Origin": "null"}, 403), ({"Content-Length": LARGEST_BODY + 1}, 413)],
)
def test_a_refusal_does_not_wait_for_the_body(server, header, status):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        headers = {"Authorization": f"Bearer {TOKEN}", "Content-Length": 100} | header
        connection.request("POST", "/execute_task", headers=headers)
        assert connection.getresponse().status == status


def test_the_body_limit_holds_for_chunks_too(server):
    def padded_to(size):
        body = b'{"text": "I like tea"}'.ljust(size)
        chunks = (body[start : start + 9000] for start in range(0, size, 9000))
        return server.http.post("/memories", content=chunks, headers=JSON)

    assert padded_to(LARGEST_BODY).status_code == 201
    assert "256 KiB" in refusal(padded_to(LARGEST_BODY + 1), 413)
    refusal(padded_to(20 * LARGEST_BODY), 413)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "not a JSON object"),
        ('{"command": "SECRET', "not a JSON object"),
        ('["SECRET"]', "not a JSON object"),
        pytest.param("[" * 100_000, "not a JSON object", id="nested"),
        ('{"command": "SECRET \udcff"}', "not a JSON object"),
        ('{"url": "SECRET"}', "“command” is missing"),
        ('{"command": " \\n"}', "“command” is blank"),
        ('{"command": ["SECRET"]}', "“command” cannot be used"),
        ('{"command": "SECRET \\ud800"}', "“command” cannot be used"),
        pytest.param(f'{{"command": "{"SECRET" * 4000}"}}', "at most 20000", id="long"),
        ('{"command": "x", "SECRET": 1}', "does not take"),
        ('{"command": "x", "answer_within": NaN}', "“answer_within” cannot be used"),
    ],
)
def test_a_bad_body_is_explained_and_never_quoted(server, body, cause):
    content = body.replace("SECRET", SECRET).encode(errors="surrogateescape")
    words = refusal(server.http.post("/execute_task", content=content, headers=JSON), 422)
    assert cause in words
    assert SECRET not in words


def test_no_other_refusal_quotes_the_request(server):
    for reply, status in [
        (server.http.post("/execute_task", data={"command": SECRET}), 422),
        (server.http.post("/memories", json={"text": f"my password is {SECRET}"}), 422),
        (server.http.post("/questions/1", json={"answers": {SECRET: 1}}), 422),
        (server.http.post("/reviews/1", json={"approved": True, "edits": {SECRET: "x"}}), 422),
        (server.http.get("/memories/search", params={"query": "x", "limit": SECRET}), 422),
        (server.http.delete(f"/memories/{SECRET}"), 404),
        (server.http.get(f"/{SECRET}"), 404),
        (server.http.get(f"/reviews/{SECRET}"), 405),
    ]:
        assert SECRET not in refusal(reply, status)


def test_a_wrong_method_is_told_the_right_ones(server):
    assert server.http.patch("/memories/1").headers["Allow"] == "PUT, DELETE"
    refusal(server.http.post("/docs"), 405)
    refusal(server.http.post("/openapi.json"), 405)
    refusal(server.http.post("/docs/static/favicon.png"), 405)
