"""What pip installs is the whole product, and needs nothing of the checkout."""

import os
import shutil
import site
import subprocess
import sysconfig
import time
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support.terminal import terminal

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
# The dependencies and the build backend are borrowed from the tests' environment, so that nothing is downloaded.
BORROWING = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(repository, *options):
    return set(filter(None, run("git", "ls-files", "-z", *options, cwd=repository).split("\0")))


def approve(screen):
    """A review takes a key only after a pause in the typing, and on a busy machine may miss one."""
    for _ in range(60):
        pause = time.monotonic() + 1.5
        screen.until(lambda pause=pause: time.monotonic() > pause)
        if "Send this?" not in screen.sees:
            return
        screen.press("y")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it would be committed now."""
    if not (ROOT / ".git").exists():
        pytest.skip("This copy of the project is not a git checkout.")
    folder = tmp_path_factory.mktemp("repository")
    for name in files_in(ROOT, "--cached", "--others", "--exclude-standard"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for step in (["init"], ["add", "--all", "--force"], ["commit", "--no-verify", "--message", "Everything"]):
        run(*git, *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the source archive, as a release is."""
    folder = tmp_path_factory.mktemp("wheel")
    run(Path(sysconfig.get_path("scripts"), "hatchling"), "build", "-t", "sdist", "-d", folder, cwd=repository)
    run(Path(sysconfig.get_path("scripts"), "pip"), "wheel", *BORROWING, "-w", folder, *folder.glob("*.tar.gz"))
    return next(folder.glob("*.whl"))


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The folder of commands of a new environment, which has every dependency but not the assistant."""
    folder = tmp_path / "new environment"
    venv.create(folder)
    places = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    # Python does not follow the .pth files of a borrowed folder, and one of those leads to the checkout.
    Path(places["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return Path(places["scripts"])


def test_the_wheel_holds_every_file_of_the_package_the_profiles_and_the_licence(repository, wheel):
    profiles = {f"assistant/{name}" for name in files_in(repository, "profiles")}
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    about = {name for name in packed if ".dist-info/" in name}
    assert packed - about == files_in(repository, "assistant") | profiles
    assert any(name.endswith("/LICENSE") for name in about)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_the_demo_through_a_review(source, commands, request, repository):
    wanted = request.getfixturevalue("wheel") if source == "wheel" else f"git+{repository.as_uri()}"
    run(commands / "python", "-m", "pip", "install", *BORROWING, "--ignore-installed", "--no-compile", wanted)
    imported = run(commands / "python", "-c", "import assistant; print(ascii(assistant.__file__))")
    assert ascii(f"{commands.parent}{os.sep}")[1:-1] in imported

    with terminal("demo", "--headless", "--model", "none", program=[commands / "assistant"]) as screen:
        screen.until_seen("/signup and fill in the form")
        address = next(word for word in screen.sees.split() if word.endswith("/signup"))
        screen.press(f"\x1b[200~Go to {address}, fill in the form and submit it\x1b[201~")
        screen.until_seen("and submit it")
        screen.press("\r")
        screen.until(lambda: "Decline" in screen.sees and "marisol.thackeray@example.com" in screen.sees)
        approve(screen)
        screen.until_seen("model call")
        assert "Done" in screen.sees, screen.sees
        assert "Approved" in screen.sees, screen.sees
        screen.quit()
        assert screen.process.returncode == 0
