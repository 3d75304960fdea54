"""Having the system call `assistant schedule run`: a systemd user timer, a launchd agent, or a Windows task.

One entry serves all of a profile's schedules and holds nothing of them, so it never needs to be kept in step.
"""

import hashlib
import os
import plistlib
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from platformdirs import user_config_path

from assistant.disk import write_whole
from assistant.errors import InputError
from assistant.paths import Profile

MINUTES = 5
_SERVICE = """\
[Unit]
Description=Private web assistant: run what is due

[Service]
Type=oneshot
ExecStart={command}
"""
_TIMER = f"""\
[Unit]
Description=Private web assistant: look for what is due

[Timer]
OnCalendar=*:0/{MINUTES}
AccuracySec=10s
Persistent=true

[Install]
WantedBy=timers.target
"""
# Made by `schtasks` alone, a task would not start on batteries.
_TASK = f"""\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT{MINUTES}M</Interval></Repetition>
      <StartBoundary>2026-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions><Exec><Command>{{program}}</Command><Arguments>{{arguments}}</Arguments></Exec></Actions>
</Task>
"""


@dataclass(frozen=True)
class Entry:
    scheduler: str
    command: str
    files: Mapping[Path, bytes]
    switching_on: Sequence[Sequence[str]]
    switching_off: Sequence[str]


def entry_for(profile: Profile, platform: str = sys.platform) -> Entry:
    home = profile.folder.parent.parent
    # Two homes may each have a profile of this name, and systemd takes only ASCII.
    name = f"private-web-assistant-{hashlib.sha256(os.fsencode(profile.folder)).hexdigest()[:10]}"
    # With -P, a folder called "assistant" where the scheduler starts is not taken for the package.
    arguments = ["-P", "-m", "assistant", "schedule", "run", "--quiet", f"--home={home}", f"--profile={profile.name}"]
    return {"darwin": _launchd, "win32": _task_scheduler}.get(platform, _systemd)(name, arguments)


def install(profile: Profile) -> None:
    """Leaves nothing behind if the scheduler refuses."""
    entry = entry_for(profile)
    uninstall(profile)
    try:
        for path, content in entry.files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
        for command in entry.switching_on:
            _call(command, entry)
    except BaseException:
        uninstall(profile)
        raise


def uninstall(profile: Profile) -> bool:
    """Was it installed?"""
    entry = entry_for(profile)
    if not (files := [path for path in entry.files if path.exists()]):
        return False
    with suppress(InputError):  # The scheduler may never have taken it.
        _call(entry.switching_off, entry)
    for path in files:
        path.unlink()
    return True


def _call(command: Sequence[str], entry: Entry) -> None:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=60)
        cause = (done.stderr.strip() or f"it ended with {done.returncode}") if done.returncode else ""
    except OSError as error:
        cause = error.strerror or "it cannot be started"
    except subprocess.TimeoutExpired:
        cause = "it did not answer"
    if cause:
        raise InputError(
            f"Nothing was installed, because `{command[0]}` failed: {cause.rstrip('.')}.",
            f"Have another scheduler, such as cron, run this every {MINUTES} minutes: {entry.command}",
        )


def _systemd(name: str, arguments: Sequence[str]) -> Entry:
    folder, command = user_config_path() / "systemd" / "user", [sys.executable, *arguments]
    service = _SERVICE.format(command=" ".join(map(_quoted_for_systemd, command)))
    return Entry(
        "A systemd user timer",
        shlex.join(command),
        {folder / f"{name}.service": os.fsencode(service), folder / f"{name}.timer": _TIMER.encode()},
        [["systemctl", "--user", "daemon-reload"], ["systemctl", "--user", "enable", "--now", f"{name}.timer"]],
        ["systemctl", "--user", "disable", "--now", f"{name}.timer"],
    )


def _quoted_for_systemd(word: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%", "$": "$$"}
    return f'"{word.translate(str.maketrans(escapes))}"'


def _launchd(name: str, arguments: Sequence[str]) -> Entry:
    file, command = Path.home() / "Library" / "LaunchAgents" / f"{name}.plist", [sys.executable, *arguments]
    # Unlike an interval, a calendar's runs are made up for on waking.
    minutes = [{"Minute": minute} for minute in range(0, 60, MINUTES)]
    agent = plistlib.dumps({"Label": name, "ProgramArguments": command, "StartCalendarInterval": minutes})
    domain = f"gui/{Path.home().stat().st_uid}"
    return Entry(
        "A launchd agent",
        shlex.join(command),
        {file: agent},
        [["launchctl", "bootstrap", domain, str(file)]],
        ["launchctl", "bootout", f"{domain}/{name}"],
    )


def _task_scheduler(name: str, arguments: Sequence[str]) -> Entry:
    file = user_config_path("private-web-assistant-tasks", appauthor=False) / f"{name}.xml"
    without_console = Path(sys.executable).with_name("pythonw.exe")
    program = str(without_console) if without_console.exists() else sys.executable
    task = _TASK.format(program=escape(program), arguments=escape(subprocess.list2cmdline(arguments)))
    return Entry(
        "Task Scheduler",
        subprocess.list2cmdline([program, *arguments]),
        {file: task.encode("utf-16")},
        [["schtasks", "/Create", "/F", "/TN", name, "/XML", str(file)]],
        ["schtasks", "/Delete", "/F", "/TN", name],
    )
