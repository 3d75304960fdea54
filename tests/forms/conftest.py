from datetime import UTC, datetime

import pytest
from playwright.async_api import async_playwright

from assistant.browser.executable import find_browser
from assistant.browser.fields import read_fields
from assistant.forms.planning.plan import plan_fill
from assistant.language.facts.statements import understand
from assistant.memory import Memory
from assistant.memory.fields import SAID, completed
from assistant.models.embeddings import Embedder
from assistant.settings import Settings

ADA = (
    "Full name: Ada Marie van Dijk",
    "Email: ada@example.com",
    "Phone: +1 206 555 0142",
    "Address: 31 Cedar Road, Apt 4, Tacoma, WA 98402, USA",
    "Date of birth: 9 February 1990",
)


def memories(lines):
    now = datetime.now(UTC)
    statements = [completed(statement) for line in lines for statement in understand(line)]
    return [
        Memory(id=f"m{n}", source="test", created=now, updated=now, **{a: getattr(statement, a) for a in SAID})
        for n, statement in enumerate(statements)
    ]


@pytest.fixture(scope="package")
async def form_page():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser(Settings()))
        yield await browser.new_page()
        await browser.close()


@pytest.fixture(scope="package")
def embed():
    embedder = Embedder()
    if not embedder.available:
        embedder.fetch()
    return embedder.embed


@pytest.fixture
def fields_of(form_page):
    async def read(html):
        await form_page.set_content(html)
        return await read_fields(form_page.main_frame)

    return read


@pytest.fixture
def plan_for(fields_of):
    async def plan(html, knowing=ADA, **options):
        return plan_fill(await fields_of(html), memories(knowing), **options)

    return plan


@pytest.fixture
def filled(plan_for):
    """The values that a form gets, in the page's order."""

    async def values(html, knowing=ADA, **options):
        return [entry.value for entry in (await plan_for(html, knowing, **options)).entries]

    return values


def boxes(*labels):
    return "".join(f"<p><label>{label} <input></label></p>" for label in labels)


def choice(label, *options):
    offered = "".join(f"<option>{option}" for option in options)
    return f"<p><label>{label} <select><option value=''>…{offered}</select></label></p>"
