"""A week without a network: save a page and some files, ask about them, fill a PDF, and move to another machine."""

import json
import os
import subprocess
import sys
import zipfile

import pytest
from pypdf import PdfReader

from assistant.demo import practice_sites
from tests.library.papers import PETS, lease
from tests.skills.forms.test_pdf import pdf
from tests.ui.driving import chatting


def command(*arguments, home):
    line = [sys.executable, "-m", "assistant", "profile", *map(str, arguments), "--json"]
    return json.loads(subprocess.check_output(line, env=os.environ | {"ASSISTANT_HOME": str(home)}))


@pytest.mark.slow
async def test_what_was_saved_answers_with_the_site_gone_and_on_another_machine(home, tmp_path, monkeypatch):
    (papers := tmp_path / "papers").mkdir()
    lease(papers / "lease.pdf")
    (papers / "boiler.txt").write_text("To relight the boiler, hold the red button for ten seconds.")
    (papers / "bins.html").write_text("<title>Bin days</title><p>Glass is collected on Thursdays.</p>")
    form, backup = pdf(tmp_path / "permit.pdf", "Full name", "Email"), tmp_path / "week.zip"

    async with chatting() as user:
        await user.request("Remember that my name is Ines Valcourt and my email is ines@example.org")
        with practice_sites(port=0) as sites:
            article = f"{sites.url}/wiki/gannet-rock-lighthouse"
            await user.request(f"Go to {article} and save this page")
        await user.request(f"Add {papers} to my library")
        assert "Saved 3 files" in user.transcript

    async with chatting() as user:
        await user.request("When was the lighthouse first lit?")
        assert "first lit in 1871" in user.transcript and article in user.transcript
        await user.request("What does my lease say about pets?")
        assert PETS in user.transcript and "lease.pdf, page 2" in user.transcript
        await user.request("Search my saved pages for glass")
        assert "collected on Thursdays" in user.transcript
        await user.request("Who painted Guernica?")
        assert "Nothing saved says" in user.transcript

        await user.send(f"Fill in {form}")
        await user.until_review()
        await user.press("y")
        await user.until(lambda: "Saved as" in user.transcript)
        assert user.app.me.address is None
        assert command("backup", backup, home=home)["file"] == str(backup)

    with zipfile.ZipFile(backup) as archive:
        assert (home / "profiles/default/browser").is_dir()
        assert not [name for name in archive.namelist() if "browser" in name]
    other = tmp_path / "other machine"
    assert command("restore", backup, home=other)["profile"] == "default"
    filled = PdfReader(other / "profiles/default/downloads/permit-filled.pdf").get_form_text_fields()
    assert filled == {"f0": "Ines Valcourt", "f1": "ines@example.org"}

    (papers / "boiler.txt").unlink()
    monkeypatch.setenv("ASSISTANT_HOME", str(other))
    async with chatting() as user:
        await user.request("How do I relight the boiler?")
        assert "hold the red button" in user.transcript
        await user.request("What is my email?")
        assert "ines@example.org" in user.transcript
