"""HTTP in docs/servers.md, and the page that the server shows."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.async_api import async_playwright, expect

from assistant.browser.executable import find_browser
from assistant.events import Event
from assistant.settings import Settings
from tests.server.http.served import TOKEN
from tests.support.manual import examples, section
from tests.support.web import NAME

USUAL = "http://127.0.0.1:8000"


def run(*command, typed=""):
    variables = os.environ | {"ASSISTANT_TOKEN": TOKEN, "no_proxy": "127.0.0.1"}
    return subprocess.run(command, input=typed, env=variables, capture_output=True, text=True, check=True).stdout


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_curl_example_works(server):
    (example,) = examples("servers.md", "HTTP", "sh")
    last = run("sh", "-c", example.replace(USUAL, server.url)).strip().splitlines()[-1]
    assert json.loads(last.removeprefix("data: "))["result"]["status"] == "done"
    (memory,) = [one for one in server.http.get("/memories").json() if "aisle" in one["text"]]
    server.http.delete(f"/memories/{memory['id']}")


def test_the_python_example_works(server, site):
    page = site.page("<form method=post action=/send>{fields}<label>Pet <input name=pet required></label><button>Send")
    (example,) = examples("servers.md", "HTTP", "python")
    script = example.replace(USUAL, server.url).replace("https://example.org/signup", page)
    run(sys.executable, "-c", script, typed="Otter\n\nyes\n")
    (sent,) = site.received()
    assert "ada@example.org&pet=Otter" in sent.text


def test_every_route_and_event_is_documented(server):
    manual, spec = section("servers.md", "HTTP"), server.http.get("/openapi.json").json()
    routes = {f"{method.upper()} {path}" for path, methods in spec["paths"].items() for method in methods}
    assert routes == set(re.findall(r"(?m)^\| `([A-Z]+ /\S+)` \|", manual))
    replies = spec["paths"]["/execute_task"]["post"]["responses"]
    events = replies["200"]["content"]["text/event-stream"]["schema"]
    assert events == {"type": "object", "$ref": "#/components/schemas/TaskEvent"}
    assert {kind for status, reply in replies.items() if status != "200" for kind in reply["content"]} == {
        "application/json"
    }
    assert spec["components"]["schemas"]["Problem"]["required"] == ["problem", "remedy"]
    fields = spec["components"]["schemas"]["TaskEvent"]["properties"]
    for kind in Event.__subclasses__():
        assert f"`{kind.type}`" in manual
        assert f"`{kind.type}`" in fields["type"]["description"]
        assert kind.__dataclass_fields__.keys() - {"type"} <= fields.keys()


@pytest.mark.slow
async def test_the_docs_page_loads_from_the_server_alone_and_can_call_it(server):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser(Settings()))
        page, asked, complaints = await browser.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        await page.goto(f"{server.url}/docs")
        await page.get_by_role("button", name="Authorize", exact=True).click()
        await page.locator(".modal-ux input").fill(TOKEN)
        await page.get_by_role("button", name="Apply credentials").click()
        await page.get_by_role("button", name="Close", exact=True).click()
        await page.get_by_text("List Memories").click()
        await page.get_by_role("button", name="Try it out").click()
        await page.get_by_role("button", name="Execute", exact=True).click()
        await expect(page.locator(".live-responses-table")).to_contain_text(NAME, timeout=20_000)
        await browser.close()
    assert [url for url in asked if not url.startswith(server.url)] == complaints == []
