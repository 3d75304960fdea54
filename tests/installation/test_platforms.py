"""Which pins and which Python `./run` chooses, on systems that stand-in programs play."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The scripts are for bash.")


def run(commands, system="Linux x86_64", release="glibc 2.36", checkout=ROOT):
    name, machine = system.split()
    stand_ins = f"""uname() {{ [[ ${{1:-}} == -m ]] && echo {machine} || echo {name}; }}
        sw_vers() {{ echo {release}; }}; getconf() {{ echo {release}; }}"""
    script = f'set -euo pipefail; root=$1; source "$2/scripts/environment.sh"; {stand_ins}; know_platform; {commands}'
    return subprocess.run(["bash", "-c", script, "-", checkout, ROOT], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("system", "release", "pins", "newest"),
    [
        ("Linux aarch64", "glibc 2.28", "requirements.txt", "3.14"),
        ("Darwin arm64", "26.1", "requirements.txt", "3.14"),
        ("Darwin arm64", "13.7.4", "macos-13.txt", "3.13"),
        ("Darwin x86_64", "15.2", "intel-mac.txt", "3.12"),
    ],
)
def test_each_system_gets_pins_and_pythons_that_have_builds_for_it(system, release, pins, newest):
    file, pythons = run('echo "$pins"; echo "$pythons"', system, release).stdout.splitlines()
    assert (Path(file).name, max(pythons.split())) == (pins, newest)
    assert "onnxruntime==" in Path(file).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("system", "release", "cause"),
    [
        ("Darwin arm64", "12.7", "macOS 13"),
        ("Linux x86_64", "glibc 2.17", "glibc 2.28"),
        ("Linux armv7l", "", "armv7l"),
    ],
)
def test_a_system_that_has_no_builds_is_told_why(system, release, cause):
    done = run("true", system, release)
    assert (done.returncode, cause in done.stderr, "network" in done.stderr) == (1, True, False)


def test_a_python_suits_only_in_a_listed_version():
    own, system = "{}.{}".format(*sys.version_info), f"Linux {platform.machine()}".replace("arm64", "aarch64")
    check = f'uname() {{ echo {platform.machine()}; }}; suits "{sys.executable}"'
    assert [run(f"pythons={listed}; {check}", system).returncode for listed in (own, "3.1")] == [0, 1]


def test_where_no_python_suits_one_is_fetched_into_the_checkout(tmp_path):
    done = run('suits() { false; }; uv() { echo "$UV_PYTHON_INSTALL_DIR $*"; }; create_environment', checkout=tmp_path)
    assert done.returncode == 0
    assert f"{tmp_path}/.tools/python venv" in done.stderr and f"--python 3.13 {tmp_path}/.venv" in done.stderr
