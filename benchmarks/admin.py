"""Work in Django's admin with plain requests and no model, and judge by its database.

python benchmarks/admin.py
"""

import asyncio
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from common import CASES, fresh_assistant

DJANGO = "django~=5.2.0"


@contextmanager
def django_site(folder: Path) -> Iterator[str]:
    """Install Django into `folder`, and serve the library's admin from there."""
    shutil.copytree(CASES / "admin", folder, dirs_exist_ok=True)
    subprocess.run([sys.executable, "-m", "pip", "install", "-qq", "--no-compile", "-t", folder, DJANGO], check=True)
    django, env = [sys.executable, "-m", "django"], os.environ | {"DJANGO_SETTINGS_MODULE": "settings"}
    for command in (["migrate", "--run-syncdb"], ["shell", "-c", "import seed"]):
        subprocess.run([*django, *command, "-v0"], cwd=folder, env=env, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()
    command = [*django, "runserver", "--noreload", f"{host}:{port}"]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not _answers(host, port):
                if server.poll() is not None:
                    raise SystemExit("Django's server did not start.")
                time.sleep(0.1)
            yield f"http://{host}:{port}/admin/"
        finally:
            server.terminate()


def _answers(host: str, port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


async def main() -> int:
    steps = tomllib.loads((CASES / "admin" / "steps.toml").read_text(encoding="utf-8"))["step"]
    passed, reviews = 0, []

    async def approve(review: object) -> bool:
        reviews.append(review)
        return True

    with tempfile.TemporaryDirectory() as folder, django_site(Path(folder)) as address:
        async with fresh_assistant(approve=approve) as me:
            await me.run(f"Go to {address}")
            for step in steps:
                reviews.clear()
                result = await me.run(step["request"])
                if "query" in step:
                    with closing(sqlite3.connect(Path(folder, "library.sqlite3"))) as database:
                        found = [list(row) for row in database.execute(step["query"])]
                    right = found == step["rows"] and bool(reviews)
                else:
                    found = await me.page.locator(".field-title").all_inner_texts()
                    right = found == step["listed"] and not reviews
                if right and result.status == ("failed" if step.get("fails") else "done"):
                    passed += 1
                else:
                    print(f"{step['request']}: found {found}, {len(reviews)} reviews, {result.status}: {result.answer}")
    print(f"admin: {passed}/{len(steps)} steps pass")
    return int(passed < len(steps))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
