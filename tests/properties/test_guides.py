import json
from contextlib import suppress

from hypothesis import example, given, reject
from hypothesis import strategies as st

from assistant.bench.task_file import read_task_file
from assistant.errors import InputError
from assistant.planner.guides.formats import ActionFile, Guide, is_on_site, read
from tests.limits.samples import ACTIONS, GUIDE, TASK
from tests.properties.seeded import damaged, one_line, seeded, soup


@seeded
@given(st.tuples(st.just(Guide), damaged(GUIDE)) | st.tuples(st.just(ActionFile), damaged(ACTIONS)))
@example((Guide, GUIDE))
@example((ActionFile, ACTIONS))
def test_a_damaged_file_is_refused_or_can_be_written_and_read_again(case):
    kind, document = case
    try:
        found = read(kind, json.dumps(document).encode(), "agents.json")
    except InputError as error:
        assert "agents.json" in error.problem
        assert case not in [(Guide, GUIDE), (ActionFile, ACTIONS)]
    else:
        assert read(kind, found.as_json().encode(), "agents.json") == found


@seeded
@given(soup(["/", "//", "\\", "@", "..", ":", "other.example", "https://", "?", "#", "%2f"], ""))
def test_no_page_of_a_guide_is_on_another_site(path):
    try:
        guide = read(Guide, json.dumps(GUIDE | {"pages": {f"/{path}": GUIDE["pages"]["/"]}}).encode(), "agents.json")
    except InputError:
        reject()
    assert is_on_site(guide.address_of(f"/{path}"), GUIDE["baseUrl"])


@seeded
@given(one_line)
def test_the_text_of_an_action_is_typed_as_it_was_written(text):
    document = ACTIONS | {"steps": [{"action": "enter_text", "selector": "#q", "text": text}]}
    assert read(ActionFile, json.dumps(document, ensure_ascii=False).encode(), "a.json").actions[0].entry == text


@seeded
@given(document=damaged(TASK) | damaged(TASK["eval"], st.none()).map(lambda checks: TASK | {"eval": checks}))
def test_a_damaged_task_is_refused_or_still_has_something_to_check(tmp_path, document):
    (file := tmp_path / "tasks.json").write_text(json.dumps(document))
    with suppress(InputError):
        assert read_task_file(file).case(1).checks
