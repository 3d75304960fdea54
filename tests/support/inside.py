"""The one way for a test to reach behind an assistant's public interface."""

from dataclasses import replace

from assistant.core import Internals
from assistant.task.authority import Chooser
from assistant.task.task import Task
from tests.support.web import eventually


def parts_in(me):
    return Internals(me).parts


def conversation_in(me):
    return Internals(me).conversation


def task_for(me, request="", *, chooser=Chooser.USER, caller=None, emit=lambda _: None):
    """A task that no door has started, to hand straight to a skill or a guard."""
    internals = Internals(me)
    authority = replace(internals.authority, chooser=chooser, caller=caller)
    return Task(request, internals.parts, emit, authority, internals.conversation)


def with_nobody_to_ask(me, monkeypatch):
    monkeypatch.setattr(me, "_authority", replace(Internals(me).authority, ask=None))


async def until_stopped(me, site):
    """Wait for the page to try the site's /send in the background. Only then does a silent server prove anything."""
    gate, port = parts_in(me).browser.gate, site.server_port
    await eventually(lambda: any(f":{port}/send" in stop.request.url for stop in gate.dropped))
