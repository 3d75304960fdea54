"""A few of the benchmark's errands, on a real Gitea. It is installed on first use."""

import os
import shutil

import pytest

from benchmarks.apps import catalogue, servers
from benchmarks.apps.running import logged_in

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]
GITEA = catalogue.load("gitea")
ERRANDS = {errand.name: errand for errand in GITEA.errands}


@pytest.fixture
def server():
    if not servers.is_installed(GITEA) and not any(map(shutil.which, ["micromamba", "mamba", "conda"])):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Installing Gitea needs micromamba, mamba or conda.")
    servers.install(GITEA)
    with servers.serving(GITEA) as server:
        yield server


async def test_gitea_changes_after_a_yes_and_not_after_a_no(server, home):
    async with logged_in(server, home, approves=False) as user:
        for name in ["star", "milestone"]:
            declined = await user.attempt(ERRANDS[name])
            assert (declined.result.status, declined.changes) == ("declined", []), declined.log
        user.approves = True
        late = await user.attempt(ERRANDS["file"], patience=0)
        assert (late.result.status, late.worked, late.changes) == ("stopped", False, []), late.log
        for name in ["file", "star", "label"]:
            done = await user.attempt(ERRANDS[name])
            assert (done.result.status, done.faults) == ("done", []), done.log
            assert (len(done.reviews), done.needless) == (1, []), done.log
