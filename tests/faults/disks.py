"""A small disk, in a mount namespace of the test's own, that can be filled or made read-only."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.faults.running import ASSISTANT, output_of, running


class Disk:
    def __init__(self, folder, holder):
        self.folder = folder
        self.files = Path(f"/proc/{holder.pid}/root{folder}")
        """The folder, as the test reaches it from outside."""
        as_its_root = ("--user", "--preserve-credentials") if os.geteuid() else ()
        self.inside = ("nsenter", "--target", str(holder.pid), "--mount", *as_its_root, f"--wd={Path.cwd()}")

    def says(self, *arguments):
        """The exit code and the output of an `assistant` command."""
        with running(*self.inside, *ASSISTANT, *map(str, arguments)) as process:
            output = output_of(process)
            return process.returncode, output

    def fill(self):
        with suppress(OSError), (self.files / "filler").open("ab", buffering=0) as filler:
            while filler.write(bytes(1 << 16)):
                pass

    def lock(self):
        subprocess.run([*self.inside, "mount", "-o", "remount,ro", self.folder], check=True)

    def mend(self):
        subprocess.run([*self.inside, "mount", "-o", "remount,rw", self.folder], check=True)
        (self.files / "filler").unlink(missing_ok=True)


@contextmanager
def small_disk(folder):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("There are no mount namespaces here.")
    folder.mkdir()
    script = 'mount -t tmpfs -o size=64m none "$0" && echo mounted && read _'
    command = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else []), "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        if holder.stdout.readline() != "mounted\n":
            pytest.skip("A mount namespace is not allowed here.")
        yield Disk(folder, holder)
