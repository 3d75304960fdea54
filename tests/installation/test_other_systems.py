"""As much of Windows and macOS as can be shown on any system."""

import os
import subprocess
import sys

import pytest

from assistant.browser.executable import find_browser
from assistant.language.requests.steps import parse
from assistant.settings import Settings


@pytest.mark.parametrize(
    ("wording", "path", "skill"),
    [
        ("upload {} to Resume", r"C:\Users\Ann\cv.pdf", "upload"),
        ("upload {}", r'"C:\Users\Ann Lee\cv.pdf"', "upload"),
        ("remember {} as my CV", r"C:\Users\Ann Lee\cv.pdf", "remember_document"),
        ("remember {} as my CV", "C:/Users/Ann/cv.pdf", "remember_document"),
        ("my CV is {}", r".\my cv.pdf", "remember_document"),
        ("my CV is {}", r"\\nas\shared files\cv.pdf", "remember_document"),
        ("save {} to my library", r"C:\Users\Ann Lee\Papers", "save_file"),
        ("extract the table to {}", r"D:\out\table.csv", "extract"),
        ("open {}", r"C:\Users\Ann\form.html", "open_page"),
        ("open {}", r".\form.html", "open_page"),
    ],
)
def test_a_windows_path_is_understood_whole(wording, path, skill):
    (step,) = parse(wording.format(path))
    assert step.skill == skill
    assert path in step.arguments.values()


@pytest.mark.parametrize(
    "places",
    [
        ["PROGRAMFILES(X86)/Microsoft/Edge/Application/msedge.exe"],
        ["LOCALAPPDATA/Google/Chrome/Application/chrome.exe", "PROGRAMFILES/Microsoft/Edge/Application/msedge.exe"],
        ["HOME/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"],
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="The machine's own browser would be found.")
def test_a_browser_is_found_where_windows_and_macos_keep_it_and_chrome_comes_first(places, tmp_path, monkeypatch):
    for variable in ("PATH", "HOME", "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    for place in places:
        (tmp_path / place).parent.mkdir(parents=True)
        (tmp_path / place).touch()
    assert find_browser(Settings(browser_executable=None)) == tmp_path / places[0]


def test_output_is_utf_8_where_the_system_would_use_a_code_page():
    command = [sys.executable, "-m", "assistant", "memory", "add", "my name is 田中 Łukasz"]
    assert "田中 Łukasz" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}).decode()
