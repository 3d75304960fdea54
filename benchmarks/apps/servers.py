"""Installing and starting an application, through its app.sh."""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.apps.catalogue import HERE, Application
from benchmarks.apps.state import Facts

INSTALLED = Path(os.environ.get("APPS_DIR") or HERE.parents[1] / ".tools" / "apps").resolve()
_SECONDS_TO_START = 120


class ServerError(Exception):
    pass


@dataclass(frozen=True)
class Server:
    application: Application
    port: int
    folder: Path

    def url(self, path: str) -> str:
        return f"http://{self.application.name}.localhost:{self.port}{path}"

    def facts(self) -> Facts:
        return self.application.storage.facts(self.folder)


def is_installed(application: Application) -> bool:
    """An installation keeps a copy of the script that made it."""
    copy = INSTALLED / application.name / "installed"
    return copy.exists() and copy.read_bytes() == application.script.read_bytes()


def install(application: Application) -> None:
    if is_installed(application):
        return
    if subprocess.run([application.script, "install"], env=_environment()).returncode:
        raise ServerError(f"{application.name} could not be installed. The lines above say why.")


@contextmanager
def serving(application: Application) -> Iterator[Server]:
    """A server of its own, with the data that the installation made."""
    if not is_installed(application):
        raise ServerError(f"{application.name} is not installed. Run this again with --install.")
    with tempfile.TemporaryDirectory() as temporary:
        folder, log = Path(temporary), Path(temporary, "log")
        folder.chmod(0o755)  # Dovecot reads the mail as another user.
        server = Server(application, _free_ports(), folder / "data")
        command = [application.script, "serve", str(server.port), server.folder]
        with log.open("w") as output:
            process = subprocess.Popen(command, stdout=output, stderr=output, env=_environment(), process_group=0)
        try:
            _wait_until_listening(process, server.port, log)
            yield server
        finally:
            _stop(process)


def _environment() -> dict[str, str]:
    return {**os.environ, "APPS_DIR": str(INSTALLED)}


def _free_ports() -> int:
    """The first of three in a row, since the webmail also needs IMAP and SMTP."""
    while True:
        with ExitStack() as held, suppress(OSError, OverflowError):
            first = held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for port in (first + 1, first + 2):
                held.enter_context(socket.create_server(("127.0.0.1", port)))
            return first


def _wait_until_listening(process: subprocess.Popen[bytes], port: int, log: Path) -> None:
    deadline = time.monotonic() + _SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.2)
    raise ServerError(f"The server did not start. It said:\n{log.read_text(errors='replace')[-2000:]}")


def _stop(process: subprocess.Popen[bytes]) -> None:
    for how in (signal.SIGTERM, signal.SIGKILL):
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, how)
            process.wait(5)
