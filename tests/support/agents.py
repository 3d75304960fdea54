"""`assistant mcp` as a client starts it, and a user who answers its forms."""

import asyncio
import inspect
import os
import re
import sys
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters
from mcp_types import ElicitResult

YES = ElicitResult(action="accept", content={"approve": True})
NO = ElicitResult(action="decline")


class Agent:
    """The calling side. Every form gets `reply`, which may be a function of the form."""

    def __init__(self):
        self.client = None
        self.reset()

    def reset(self):
        self.reply, self.forms, self.progress = NO, [], []

    async def call(self, tool, /, **arguments):
        async def note(progress, total, message):
            self.progress.append((progress, message))

        result = await self.client.call_tool(tool, arguments, progress_callback=note)
        ending = Ending(**result.structured_content)
        assert (result.content[0].text, result.is_error) == (ending.answer, ending.status != "done")
        return ending

    async def run(self, task, url=None):
        return await self.call("run_task", task=task, url=url)

    async def number_of(self, name):
        view = (await self.call("read_page")).answer
        return int(re.search(rf"\[(\d+)[^\[\n]*{re.escape(name)}", view)[1])

    async def show(self, context, form):
        self.forms.append(form)
        reply = self.reply(form) if callable(self.reply) else self.reply
        return await reply if inspect.isawaitable(reply) else reply


class Ending:
    def __init__(self, status, answer):
        self.status, self.answer = status, answer

    def __repr__(self):
        return f"{self.status}: {self.answer}"


def command(home, *flags, model="none", **environment):
    arguments = ["-m", "assistant", "mcp", "--headless", "--model", model, *flags]
    environment = {**os.environ, "ASSISTANT_HOME": str(home), **environment}
    return StdioServerParameters(command=sys.executable, args=arguments, env=environment)


@asynccontextmanager
async def connected(server, *, mode="auto", forms=True):
    """The client lives in a task of its own, since a fixture is set up in one task and torn down in another."""
    agent, ready, finished = Agent(), asyncio.Event(), asyncio.Event()

    async def hold():
        async with Client(server, mode=mode, elicitation_callback=agent.show if forms else None) as agent.client:
            ready.set()
            await finished.wait()

    holding = asyncio.create_task(hold())
    holding.add_done_callback(lambda _: ready.set())
    await ready.wait()
    try:
        yield agent
    finally:
        finished.set()
        await holding
