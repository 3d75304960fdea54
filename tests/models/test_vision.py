"""Recovering from a failed step, with and without a model that sees."""

import base64
import io

import pytest
from PIL import Image

from assistant import Assistant
from assistant.planner.by_model.replies import GiveUp
from assistant.task.model_calls import think
from tests.support.inside import parts_in
from tests.support.judgement import click_after, steps

pytestmark = pytest.mark.slow

PAGE = """<p><button disabled>Details</button>
    <p>Later <button onclick="this.outerHTML = 'Next week is shown'">Next week</button>"""
REQUEST = "Get me to some seats"
FAILING, WORKING = steps('Click "Details"'), steps('Click "Next week"')
RED = (255, 0, 0)


@pytest.fixture
def eyes(scripted_model):
    scripted_model.installed["scripted"]["capabilities"].append("vision")


def pictures(request):
    sent = request["messages"][-1].get("images", ())
    return [Image.open(io.BytesIO(base64.b64decode(image))).convert("RGB") for image in sent]


def colours(picture):
    return {colour for _, colour in picture.getcolors(2**24)}


async def test_a_failed_step_gets_a_description_from_a_vision_model_of_its_own(scripted_model, site, monkeypatch):
    scripted_model.installed["eyes"] = {"capabilities": ["completion", "vision"]}
    monkeypatch.setenv("ASSISTANT_VISION__MODEL", "eyes")
    scripted_model.script(FAILING, "A banner says sold out.", WORKING)
    async with Assistant.open(headless=True) as me:
        assert (await me.run(REQUEST, url=site.page(f"<p>{'Tickets go fast. ' * 15}{PAGE}"))).status == "done"
    assert [len(pictures(request)) for request in scripted_model.requests] == [0, 1, 1]
    assert "A banner says sold out." in scripted_model.prompts[2]


async def test_without_vision_the_same_recovery_runs_on_text(thinking_me, scripted_model, site):
    scripted_model.script(FAILING, WORKING)
    assert (await thinking_me[0].run(REQUEST, url=site.page(PAGE))).status == "done"
    assert not any(map(pictures, scripted_model.requests))
    assert 'Click "Details": FAILED' in scripted_model.prompts[1]


async def test_the_navigator_sees_numbered_controls_and_no_secret(eyes, thinking_me, scripted_model, site):
    me = thinking_me[0]
    parts_in(me).placeholders.hide("hunter2-sesame")
    page = site.page(f"<p style='font: bold 60px sans-serif; color: rgb{RED}'>hunter2-sesame</p>{PAGE}")
    scripted_model.script(click_after("Later"))
    assert (await me.run(REQUEST, url=page)).status == "done"
    [sent], real = pictures(scripted_model.requests[0]), Image.open(io.BytesIO(await me.page.screenshot()))
    assert RED in colours(real.convert("RGB")) - colours(sent)
    assert any(max(colour) - min(colour) > 100 for colour in colours(sent)), "The rest of the page is grey."
    assert "hunter2" not in "".join(scripted_model.prompts + scripted_model.questions)


async def test_a_vision_model_that_cannot_act_leaves_it_to_the_navigator(task_with, scripted_model):
    scripted_model.installed["eyes"] = {"capabilities": ["completion", "vision"]}
    task, events = await task_with(vision__model="eyes")
    scripted_model.script("A page.", "A page.", {"give_up": "No way"})
    Image.new("RGB", (64, 64)).save(png := io.BytesIO(), "PNG")
    assert (await think(task, "navigate", "Go", GiveUp, role="vision", image=png.getvalue())).give_up == "No way"
    last = scripted_model.requests[-1]
    assert last["model"] == "scripted" and not pictures(last)
    assert "going by the text" in events[0].message
