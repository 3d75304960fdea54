"""Jobs of any kind and their reports: claimed once, managed by commands, backed up, forgotten and erased."""

import os
import plistlib
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from assistant import Assistant
from assistant.cli.app import app
from assistant.errors import InputError
from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.store.jobs import ERRAND, Jobs
from assistant.store.reports import Reports
from assistant.store.timing import Timing
from assistant.upkeep import profiles, system_scheduler
from assistant.upkeep.backup import back_up
from assistant.upkeep.restore import restore
from tests.support.web import User

NOW = datetime(2020, 1, 6, 9, tzinfo=UTC)
WEEKLY = Timing(words="every Monday at 09:00", crons=("0 9 * * 1",), zone="Europe/London")


@pytest.fixture
def ledger():
    with closing(open_ledger(Profile.open().database)) as database:
        yield database


def waiting_job(ledger, request, kind=ERRAND, seen=None):
    job = Jobs(ledger).add(kind, request, WEEKLY, {"request": request, "address": ""}, due=NOW, seen=seen)
    Reports(ledger).add(job, NOW, "waiting", "It needs your yes.", request=request)
    return job


def assistant(*arguments):
    return CliRunner().invoke(app, ["schedule", *arguments], catch_exceptions=False).output


def test_of_many_connections_that_claim_a_due_job_one_gets_it(ledger):
    job = waiting_job(ledger, "run routine meter")

    def claim(number):
        with closing(open_ledger(ledger.path)) as own:
            return Jobs(own).claim(job.id, f"run {number}", NOW)

    with ThreadPoolExecutor(8) as pool:
        assert len(list(filter(None, pool.map(claim, range(16))))) == 1
    Jobs(ledger).release(job.id)
    assert Jobs(ledger).get(job.id).due == NOW + timedelta(weeks=1)


def test_the_commands_list_pause_resume_dismiss_and_delete(ledger):
    waiting_job(ledger, "run routine meter")
    assert "1. run routine meter: every Monday at 09:00. The next run is on Monday 6 January 2020" in assistant("list")
    assert "Waiting item 1" in assistant("waiting")
    assistant("pause", "1")
    assert "It is paused." in assistant("list")
    assert "The next run is on Monday" in assistant("resume", "1")
    assert not Jobs(ledger).due(datetime.now(UTC))  # What it was paused for is left out.
    assistant("dismiss", "1")
    assert "Nothing is waiting" in assistant("waiting")
    with pytest.raises(InputError, match="no terminal"):
        assistant("delete", "1")
    assistant("delete", "1", "--yes")
    assert "There are no schedules" in assistant("list")
    with pytest.raises(InputError, match="no schedule or watch number 1"):
        assistant("pause", "1")


def test_a_backup_restores_them_whole_and_paused(ledger, tmp_path):
    jobs = [waiting_job(ledger, "run routine meter"), waiting_job(ledger, "the price", "watch", {"value": "£45"})]
    restored = restore(back_up(Profile.open(), tmp_path)[0], "copy")
    with closing(open_ledger(restored.profile.database)) as copy:
        assert Jobs(copy).all() == [replace(job, is_paused=True) for job in jobs]
        assert [item.request for item in Reports(copy).waiting()] == ["run routine meter", "the price"]
    assert Jobs(ledger).all() == jobs


async def test_forgetting_reaches_every_kind_and_asks_about_words_that_may_be_there_by_chance(ledger):
    email, user = "ines.valcourt@example.org", User()
    errand = waiting_job(ledger, f"type {email} into Email")
    watch = waiting_job(ledger, "trains to Leeds", "watch", {"lines": [f"Hello {email}"]})
    Reports(ledger).add(watch, NOW, "news", f"Now {email}, in Leeds")
    async with Assistant.open(model="none", ask=user.ask) as me:
        for fact in (f"My email is {email}", "My city is Leeds"):
            await me.memory.remember(fact)
        user.answers = {"Forget": "Forget it"}
        await me.run("forget my email")
        assert not [file.name for file in ledger.path.parent.glob("ledger*") if email.encode() in file.read_bytes()]
        assert [job.id for job in Jobs(ledger).due(NOW)] == [watch.id]
        assert "had me forget" in (await me.run(f"resume schedule {errand.id}")).answer
        assert "had me forget" in (await me.run("open waiting item 1")).answer

        await me.run("forget my city")
        assert "the watch “trains to Leeds” and the waiting item “trains to Leeds”" in user.questions[-1].text
        assert Jobs(ledger).get(watch.id).data == watch.data
        assert Reports(ledger).all()[-1].text == "Now [forgotten], in [forgotten]"

        await me.memory.remember("My city is Leeds")
        user.answers = {"Forget": "Forget it, and erase it from those too"}
        await me.run("forget my city")
        assert "Leeds" not in str([Jobs(ledger).all(), Reports(ledger).all()])


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """A stand-in that notes its arguments, in a user's folder of its own. It fails once `refuses` exists."""
    program = tmp_path / "bin" / "systemctl"
    program.parent.mkdir()
    program.write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\n[ ! -e {tmp_path}/refuses ] || exit 1\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path / "config" / "systemd" / "user"


@pytest.mark.skipif(sys.platform != "linux", reason="systemd")
def test_the_systems_timer_is_installed_after_a_yes_and_goes_with_the_profile(systemctl, tmp_path, home):
    with pytest.raises(InputError, match="no terminal"):
        assistant("install")
    assert not list(systemctl.glob("*"))
    assistant("install", "--yes")
    service, timer = sorted(systemctl.iterdir())
    assert f'"schedule" "run" "--quiet" "--home={home}" "--profile=default"' in service.read_text()
    assert f"--user enable --now {timer.name}" in (tmp_path / "calls").read_text()
    assert "Removed" in assistant("uninstall")
    assert "Not installed" in assistant("uninstall")

    assistant("install", "--yes")
    profiles.erase("default")
    assert (tmp_path / "calls").read_text().endswith(f"--user disable --now {timer.name}\n")
    assert not list(systemctl.iterdir())
    assert not assistant("run", "--quiet", f"--home={home}")
    assert not Profile.all()

    (tmp_path / "refuses").touch()
    with pytest.raises(InputError, match="such as cron"):
        assistant("install", "--yes")
    assert not list(systemctl.iterdir())


def test_an_odd_folder_reaches_each_scheduler_as_one_argument():
    profile = Profile("default", Path("/my 100% <own> & $HOME/profiles/default"))
    files = {name: [*system_scheduler.entry_for(profile, name).files.values()] for name in ("linux", "darwin", "win32")}
    assert b'"--home=/my 100%% <own> & $$HOME"' in files["linux"][0]
    assert "--home=/my 100% <own> & $HOME" in plistlib.loads(files["darwin"][0])["ProgramArguments"]
    assert '"--home=/my 100% <own> & $HOME"' in ElementTree.fromstring(files["win32"][0]).find(".//{*}Arguments").text
