import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from assistant.cli.app import app as assistant
from assistant.cli.memory import app
from assistant.errors import InputError
from tests.memory.files.test_import import FILE


def memory(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def listed(*arguments):
    found = json.loads(memory("list", "--json", *arguments))
    return [[one[part] for part in ("text", "kind", "value", "label", "person")] for one in found]


def test_a_memory_can_be_added_found_edited_and_forgotten(embedder):
    id = json.loads(memory("add", "I", "like", "tea", "--json"))["id"]
    assert memory("search", "hot drinks").startswith(f"{id}  I like tea  (you said, ")
    memory("edit", id, "I like [bold]coffee\x1b")
    with pytest.raises(InputError, match="--yes"):
        memory("forget", id)
    assert memory("forget", id, "--yes") == f"Forgot {id}: I like [bold]coffee\n"
    assert listed() == []


def test_an_export_imports_into_another_profile_and_overwrites_no_file(tmp_path):
    (tmp_path / "in.txt").write_text(FILE, encoding="utf-8")
    memory("import", tmp_path / "in.txt")
    for text in ("Work", "# 1 fan of jazz", "I live at 3 Oak Road"):
        memory("add", text)
    memory("export", tmp_path / "out.json")
    memory("import", tmp_path / "out.json", "--profile", "copy")
    assert len(listed()) == 11
    assert listed("--profile", "copy") == listed()
    with pytest.raises(InputError, match="exists"):
        memory("export", tmp_path / "in.txt")


def test_adding_and_listing_load_nothing_heavy():
    script = """
import sys
from assistant.cli.memory import app
app(["add", "I like tea"], standalone_mode=False)
app(["list"], standalone_mode=False)
assert not {"chromadb", "numpy", "onnxruntime", "torch", "keyring"} & sys.modules.keys()
"""
    assert "I like tea" in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_listing_loads_neither_the_vocabulary_nor_an_event_loop():
    script = """
import sys
from assistant.cli.app import app
app(["memory", "list"], standalone_mode=False)
assert not {"asyncio", "assistant.language.keys"} & sys.modules.keys()
"""
    memory("add", "I like tea")
    assert "I like tea" in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_a_run_with_private_remembers_nothing():
    def run(*arguments):
        return CliRunner().invoke(assistant, ["run", "I'm vegetarian", "--model", "none", *arguments]).stdout

    assert "private" in run("--private")
    assert listed() == []
    assert json.loads(CliRunner().invoke(assistant, ["history", "--json"]).stdout) == []
    run()
    assert [text for text, *_ in listed()] == ["I'm vegetarian"]


def test_history_shows_the_present_value_then_the_earlier_ones():
    for address in ("a@example.com", "b@example.com", "c@example.com"):
        id = json.loads(memory("add", f"Email: {address}", "--json"))["id"]
    assert [version["text"][7] for version in json.loads(memory("history", id, "--json"))] == ["c", "b", "a"]
    with pytest.raises(InputError, match="no memory"):
        memory("history", "nothing")


def test_a_rebuild_shows_a_progress_bar(embedder):
    memory("add", "I like tea")
    first, again = (CliRunner().invoke(app, ["search", "tea"]) for _ in range(2))
    assert "Indexing memories" in first.stderr
    assert again.stderr == ""


def test_search_says_when_it_has_only_keywords(monkeypatch):
    monkeypatch.setenv("ASSISTANT_EMBEDDING_MODEL", "nobody/not-fetched")
    memory("add", "I like tea")
    result = CliRunner().invoke(app, ["search", "tea"])
    assert "I like tea" in result.stdout
    assert "keyword only" in result.stderr


def test_a_file_whose_name_starts_with_a_tilde_can_be_exported_and_imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    memory("add", "I like tea")
    memory("export", "~my-notes.json")
    assert "I like tea" in memory("import", "~my-notes.json", "--profile", "copy")
