import json

import pytest

from assistant.bench.task_file import read_task_file
from assistant.errors import InputError


def answers(**rules):
    return {"eval": {"eval_types": ["string_match"], "reference_answers": rules}}


@pytest.mark.parametrize(
    ("task", "said"),
    [
        ({"intent": " "}, "intent is empty"),
        ({"task_id": 0}, "task 1 has the same task_id"),
        ({"eval": {}}, "eval.eval_types is missing"),
        ({"eval": {"eval_types": ["url"]}}, "eval.eval_types.0: Input should be 'string_match'"),
        ({"eval": {"eval_types": ["url_match"], "reference_url": ""}}, "url_match needs reference_url"),
        ({"eval": {"eval_types": ["url_match"], "reference_url": "/"}}, "any page would match"),
        (answers(), "it needs exact_match"),
        (answers(must_inclde=["a"]), "must_inclde is not a known field"),
        (answers(must_include=[""]), "must_include.0 is empty"),
        ({"start_url": "file:///notes.txt"}, "start_url is not a web address"),
        ({"start_url": "__NO_SUCH_SITE__/a"}, "the variable NO_SUCH_SITE holds no address"),
        ({"storage_state": "gone.json"}, "storage_state names gone.json"),
    ],
)
def test_a_fault_is_named_by_task_and_field(task_file, task, said):
    with pytest.raises(InputError, match=r"tasks.json, task 2 \(task_id \d\)") as refusal:
        read_task_file(task_file({}, task)).case(2)
    assert said in refusal.value.problem


@pytest.mark.parametrize("content", [b"", b"[]", b"[1]", b"{", b'"text"', b"\x89PNG\0\0\x81", b"[" * 100_000], ids=len)
def test_what_is_no_task_file_is_refused(tmp_path, content):
    (file := tmp_path / "tasks.json").write_bytes(content)
    with pytest.raises(InputError, match=r"tasks\.json"):
        read_task_file(file)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_single_task_is_read_as_editors_save_it(task_file, encoding):
    file = task_file({"intent": "Find a café in Zürich"})
    file.write_text(json.dumps(json.loads(file.read_text())[0], ensure_ascii=False), encoding=encoding)
    assert read_task_file(file).case(1).intent == "Find a café in Zürich"


def test_only_addresses_are_taken_from_the_environment(task_file, monkeypatch):
    monkeypatch.setenv("SHOP_ADMIN", "http://shop.example/admin")
    monkeypatch.setenv("SOME_KEY", "made-up-key")
    file = task_file({"start_url": "__SHOP_ADMIN__/a |AND| __SHOP_ADMIN__", "intent": "Type __SOME_KEY__"})
    case = read_task_file(file).case(1)
    assert (case.start, case.intent) == (
        ["http://shop.example/admin/a", "http://shop.example/admin"],
        "Type __SOME_KEY__",
    )
