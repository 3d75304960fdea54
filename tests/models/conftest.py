from contextlib import AsyncExitStack

import pytest

from assistant import Assistant
from tests.support.inside import task_for


@pytest.fixture
async def task_with(scripted_model, monkeypatch):
    """Makes a task, and the list of its events, under some settings. A role's is named like `vision__model`."""

    async def make(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"ASSISTANT_{name.upper()}", str(value))
        me, events = await closing.enter_async_context(Assistant.open(headless=True)), []
        return task_for(me, emit=events.append), events

    async with AsyncExitStack() as closing:
        yield make
