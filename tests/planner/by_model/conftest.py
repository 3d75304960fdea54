"""The tests of a file share one browser and one scripted model."""

import pytest

from assistant import Assistant
from assistant.store.sites import SiteMemory
from tests.support.inside import conversation_in, parts_in
from tests.support.scripted import serving
from tests.support.web import User


@pytest.fixture(scope="module")
async def _thinking(tmp_path_factory):
    user, home = User(), tmp_path_factory.mktemp("thinking")
    with pytest.MonkeyPatch.context() as patch, serving(patch) as model:
        async with Assistant.open(home, headless=True, approve=user.approve, ask=user.ask) as me:
            yield me, user, model


@pytest.fixture
def model(_thinking):
    model = _thinking[2]
    model.reset()
    yield model
    model.require_used_exactly()


@pytest.fixture
def user(_thinking):
    _thinking[1].reset()
    return _thinking[1]


@pytest.fixture
async def me(_thinking, model, user):
    """It knows nothing of the user, of any site, or of earlier requests."""
    me = _thinking[0]
    yield me
    for memory in await me.memory.all():
        await me.memory.forget(memory.id)
    SiteMemory(parts_in(me).database).erase()
    conversation_in(me).reset()


@pytest.fixture
async def small_model_and_a_willing_user(me, user, monkeypatch):
    user.decision = True
    monkeypatch.setattr(await parts_in(me).connection.model("navigator"), "is_small", True)
