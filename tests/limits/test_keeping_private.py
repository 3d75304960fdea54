import os
import stat

import pytest
from markdown_it import MarkdownIt

from assistant.paths import Profile
from assistant.store.messages import Message
from assistant.text import printable
from assistant.ui.export import export

posix = pytest.mark.skipif(os.name != "posix", reason="It has no such modes.")


def open_to_others(*paths):
    return [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


@pytest.fixture
def no_umask():
    earlier = os.umask(0)
    yield
    os.umask(earlier)


@posix
def test_a_new_home_is_private_whatever_the_umask(home, no_umask):
    Profile.open()
    assert not open_to_others(home, *home.rglob("*"))


@posix
def test_folders_that_were_open_are_closed(home, no_umask):
    (home / "profiles/default").mkdir(parents=True)
    Profile.open()
    assert not open_to_others(home, *home.rglob("*"))


@posix
def test_a_home_that_everyone_shares_stays_open_even_if_it_is_empty(home):
    home.mkdir()
    home.chmod(0o1777)
    Profile.open()
    assert open_to_others(home, home / "profiles") == [home]


@posix
def test_a_home_with_other_uses_keeps_its_mode_and_our_part_is_closed(home, no_umask):
    (home / "Music").mkdir(parents=True)
    Profile.open()
    assert open_to_others(home, home / "profiles") == [home]


@posix
async def test_what_is_saved_outside_the_home_is_private(me, site, tmp_path, no_umask):
    page = site.page("<table><tr><th>Day<th>Sum<tr><td>Monday<td>4<tr><td>Friday<td>5</table>")
    await me.run(f'save the table to "{tmp_path / "table.csv"}"', url=page)
    await me.memory.export_file(tmp_path / "memories.json")
    export([Message("request", "Hi")], tmp_path / "chat.md")
    assert not open_to_others(tmp_path / "table.csv", tmp_path / "memories.json", tmp_path / "chat.md")


@pytest.mark.parametrize("kind", ["request", "notice", "reply", "finding", "answer"])
@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "![](https://example.com/?q=me)",
        "[Next](javascript:alert(1))",
        "<\x1bimg src=x>\u202e",
        "Prices\n\n| a |\n| --- |\n| <img src=x> |",
    ],
)
def test_an_exported_conversation_loads_and_runs_nothing(kind, text, tmp_path):
    export([Message(kind, text)], file := tmp_path / "chat.md")
    viewer = MarkdownIt().enable("table")
    viewer.validateLink = lambda _: True
    shown = viewer.render(written := file.read_text(encoding="utf-8"))
    assert not [tag for tag in ("<script", "<img", "<a ") if tag in shown]
    assert printable(written) == written


def test_an_exported_reply_keeps_its_code_and_links(tmp_path):
    reply = "Use `<img>`, as in [the guide](https://example.com)."
    export([Message("reply", reply)], file := tmp_path / "chat.md")
    assert file.read_text(encoding="utf-8") == f"{reply}\n"
