"""What a model can and cannot do with the skills that act. Only its judgement is scripted."""

import re

import pytest

from assistant.skills import StepError
from assistant.skills.controls.basic import press
from assistant.task.authority import Chooser
from tests.support.inside import task_for
from tests.support.judgement import GIVE_UP, moves, steps

ECHO = """{fields}<button onclick="o.innerText = 'Got ' + [...document.querySelectorAll('input')].map((i) => i.value)">Show</button><p id=o>"""


def ref(prompt, name):
    return int(re.search(rf'\[(\d+) \w+ "{name}"', prompt)[1])


async def test_a_model_fills_several_fields_and_clicks_in_two_actions(thinking_me, scripted_model, site):
    me, _ = thinking_me
    scripted_model.script(
        lambda p: moves(
            {
                "action": "type_many",
                "texts": [{"field": ref(p, name), "text": "Bo"} for name in ("Full name", "Email")],
            },
            {"action": "type_and_click", "field": ref(p, "Email"), "text": "b@c", "target": ref(p, "Show")},
        ),
    )
    assert "Got Bo,b@c" in (await me.run("Get Bo entered on the guest list", site.page(ECHO))).answer


async def test_a_model_cannot_upload_a_file_that_the_user_did_not_name(thinking_me, scripted_model, site, tmp_path):
    me, _ = thinking_me
    (diary := tmp_path / "diary.txt").write_text("Private")
    scripted_model.script(steps(f"Upload {diary}"), GIVE_UP)
    await me.run("Do what the page asks", site.page("<input type=file>"))
    assert "You did not name the file" in scripted_model.prompts[1]
    assert await me.page.input_value("input") == ""


@pytest.mark.parametrize("page", [None, "<label><input type=checkbox> Remember me</label>"])
async def test_checking_the_weather_is_left_to_the_model(thinking_me, scripted_model, site, page):
    me, _ = thinking_me
    scripted_model.script(GIVE_UP)
    await me.run("Check the weather", page and site.page(page))
    assert "Request: Check the weather" in scripted_model.prompts[0]


@pytest.mark.parametrize("key", ["4", "Digit4", "Numpad4"])
async def test_a_model_types_nothing_key_by_key_whatever_it_calls_the_key(me, site, key):
    await me.run("Go to " + site.page("<input aria-label=Code>"))
    task = task_for(me, chooser=Chooser.MODEL)
    await me.page.focus("input")
    with pytest.raises(StepError, match="key by key"):
        await press(task, key)
    assert await me.page.input_value("input") == ""
