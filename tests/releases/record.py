"""Keep what this version offers and stores, as a new folder of releases: `python -m tests.releases.record FOLDER`

It uses the product as a made-up user does, in a throwaway home and keyring.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import chdir
from datetime import UTC, datetime, timedelta
from pathlib import Path

import keyring

import assistant
from assistant import Assistant
from assistant.demo import practice_sites
from assistant.events import Decision
from assistant.jobs.runner import Runner
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from tests.releases.interface import interface
from tests.support.keyring import gnome_keyring
from tests.support.web import Site
from tests.ui.driving import chatting

PORT = 8642
SITES = f"http://127.0.0.1:{PORT}"
TOLD = (
    "My email is ada@old.example",
    "My email is ada@example.org",
    "My full name is Ada Quill",
    "My phone is +1 503 555 0142",
    "My address is 418 Alder Hollow Road, Portland, Oregon 97205, United States",
    "My passport number is X12345678",
    "My locker code is 7741",
    "My wife's name is Sam Quill",
    "I prefer aisle seats",
)
IN_THE_CHAT = (
    f"go to {SITES}/books and type garden into Search and press Enter",
    "save that as a routine called garden",
    "bookmark this page",
    "what is my email?",
)
SECRETS = (
    Secret("shop.example", "login", "shop.example", {"username": "ada", "password": "made-up", "totp": "A" * 16}),
    Secret("Test card", "card", None, {"number": "4242424242424242", "expiry": "12/39", "cvc": "123", "holder": "Ada"}),
)
SETTINGS = """format = 1
max_steps = 30
learning = false

[vision]
temperature = 0.5
"""
TASKS = [
    {
        "task_id": name,
        "start_url": "__PRACTICE__/books",
        "intent": "Type garden into Search and press Enter",
        "eval": {"eval_types": ["url_match"], "reference_url": f"__PRACTICE__/books?q={wanted}"},
    }
    for name, wanted in (("passes", "garden"), ("fails", "soup"), ("left for later", "garden"))
]
KILLED_AT_THE_REVIEW = """
import asyncio, os, sys
from assistant import Assistant

async def die(review):
    os._exit(0)

async def main():
    async with Assistant.open(headless=True, model="none", approve=die) as me:
        await me.run("fill in this form and submit it", url=sys.argv[1])

asyncio.run(main())
"""
FORM = '<title>{0}</title><form method="post" action="/send">{{fields}}<button>{0}</button></form>'
KETTLE = "<title>Shop</title><h1>Kettle</h1><p class=price>£{}</p>"


def command(*arguments):
    subprocess.run([sys.executable, "-m", "assistant", *map(str, arguments)], check=True)


async def leave_jobs(me, site):
    """A watch, and a schedule whose first run has left an item waiting."""
    form, kettle = site.page(FORM.format("Report")), site.page(KETTLE.format(55), "/kettle")
    for request, url in (
        ("every Monday at 9, type Ada into Full name and click Report", form),
        ("tell me when this is under £40, every 2 hours", kettle),
    ):
        result = await me.run(request, url)
        assert result.status == "done", result.answer
    in_eight_days = datetime.now(UTC) + timedelta(8)
    assert [report.state for report in await Runner(me, lambda: in_eight_days).run_due()] == ["waiting"]


async def live(site):
    async def approve(review):
        return Decision(approved=True, always="Sign up" in review.action)

    async def do(request, url=None):
        result = await me.run(request, url)
        assert result.status == "done", result.answer

    Path("lease.txt").write_text("No dog may be kept at the property.\n")
    async with Assistant.open(headless=True, model="none", approve=approve) as me:
        for fact in TOLD:
            await me.memory.remember(fact)
        await do("My locker code is sensitive")
        await do("fill in this form and submit it", f"{SITES}/signup")
        await do("fill in this form and submit it", site.page(FORM.format("Submit application")))
        await do("save this page as Lighthouse", f"{SITES}/wiki/gannet-rock-lighthouse")
        await do("remember ./lease.txt as my lease")
        await leave_jobs(me, site)
    async with chatting() as user:
        for request in IN_THE_CHAT:
            await user.request(request)


def keyring_entries(profile):
    for secret in SECRETS:
        assert Secrets(profile).save(secret)
    service = (profile.folder / "keyring-scope").read_text()
    pages = range(json.loads(keyring.get_password(service, "names"))["pages"])
    names = ["names", *(f"names:{page}" for page in pages), *(f"secret:{one.name.casefold()}" for one in SECRETS)]
    return {service: {name: keyring.get_password(service, name) for name in names}}


def record(folder):
    profile = Profile.open()
    profile.config.write_text(SETTINGS)
    with practice_sites(PORT), Site() as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        site.page("<h1>Thank you</h1><p>Confirmation number: HW-204817</p>", "/send")
        asyncio.run(live(site))
        subprocess.run([sys.executable, "-c", KILLED_AT_THE_REVIEW, site.page(FORM.format("Enrol"))], check=True)
        site.shutdown()
    write_json(folder / "interface.json", interface())
    write_json(folder / "keyring.json", keyring_entries(profile))
    command("memory", "export", folder / "export.json")
    command("profile", "backup", folder / "backup.zip")
    shutil.copytree(profile.folder, folder / "profile", ignore=shutil.ignore_patterns("browser", "index", "*.lock"))
    write_json(folder / "tasks.json", TASKS)
    command("bench", folder / "tasks.json", "--model", "none", "--headless", "--id", "first", "--to", 2)
    shutil.copy(Path(os.environ["ASSISTANT_HOME"], "bench", "first", "results.json"), folder)


def write_json(path, data):
    path.write_text(json.dumps(data, indent=1) + "\n")


if __name__ == "__main__":
    (new := Path(sys.argv[1]).resolve()).mkdir()
    print(f"Recording {Path(assistant.__file__).parent}")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), gnome_keyring() as bus:
        os.environ |= {"ASSISTANT_HOME": str(Path(scratch, "home")), "DBUS_SESSION_BUS_ADDRESS": bus}
        os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.SecretService.Keyring"
        record(new)
