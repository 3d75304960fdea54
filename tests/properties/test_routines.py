import ast
import tomllib

import tomlkit
from hypothesis import given, reject
from hypothesis import strategies as st

from assistant.errors import InputError
from assistant.planner.routines.export import as_script
from assistant.planner.routines.folder import RoutineFolder
from assistant.planner.routines.routine import Routine
from assistant.planner.routines.templates import Spellings, filled
from assistant.text import printable
from tests.limits.samples import ROUTINE
from tests.properties.seeded import damaged, seeded, soup

MARKS = ["{", "}", "{city}", "{city:url}", "{city+", ":%d", "!r", '"', "'", "\\", "\n", "\x1b[2J", "\u202e", "$steps"]
texts = soup([*MARKS, "Oslo", '"""', "#"], "")


def typing(text):
    template = Spellings().template(text)
    step = {"do": "type_text", "field": {"role": "textbox", "name": f"N{template}"}, "text": f"T{template}"}
    return Routine(format=1, request=template, steps=[step])


@seeded
@given(text=texts)
def test_a_saved_routine_reads_back_the_same(tmp_path, text):
    RoutineFolder(tmp_path).save("trip", typing(text))
    assert RoutineFolder(tmp_path).read("trip") == typing(text)


@seeded
@given(texts)
def test_a_text_made_into_a_template_is_filled_back_to_itself(text):
    spellings = Spellings()
    spellings.add("city", "Oslo")
    assert filled(spellings.template(text), {"city": "Oslo"}) == text


@seeded
@given(texts)
def test_no_text_becomes_code_in_an_exported_script(text):
    def code(script):
        nodes = ast.walk(ast.parse(script))
        return [type(node) for node in nodes if not isinstance(node, ast.Constant | ast.BinOp | ast.Add)]

    script = as_script(typing(text))
    assert sorted(map(str, code(script))) == sorted(map(str, code(as_script(typing("plain")))))
    assert printable(script) == script


@seeded
@given(document=damaged(tomllib.loads(ROUTINE), texts | st.integers(-9, 9) | st.booleans() | st.just([]) | st.just({})))
def test_a_damaged_routine_is_refused_or_exports_as_python(tmp_path, document):
    (tmp_path / "trip.toml").write_text(tomlkit.dumps(document) if isinstance(document, dict) else "", encoding="utf-8")
    try:
        script = as_script(RoutineFolder(tmp_path).read("trip"))
    except InputError:
        reject()  # Hypothesis fails the test if every routine is refused.
    assert ast.parse(script).body
