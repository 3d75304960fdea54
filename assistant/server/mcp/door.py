"""Answering an MCP client.

Up to protocol 2025-11-25, a server sends its form in the middle of a call. From 2026-07-28, it ends the call with the
form, and the client calls again with the answer. So a task may have to wait between two requests.
"""

import asyncio
import secrets
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import mcp_types as types
from mcp.server import Server, ServerRequestContext
from mcp.shared.exceptions import MCPError
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from assistant.core import Internals
from assistant.errors import AssistantError, InputError
from assistant.server.mcp.calls import Asking, Call
from assistant.server.mcp.eliciting import shows_forms
from assistant.server.mcp.masking import masked_search
from assistant.server.mcp.tools import Ending, SearchMemory, offers
from assistant.task.authority import Caller
from assistant.text import clipped

Context = ServerRequestContext[Any]
Reply = types.CallToolResult | types.InputRequiredResult
_FORM = "user"


class Door:
    def __init__(self, internals: Internals, caller: Caller) -> None:
        self._internals = internals
        self._caller = caller
        self._offers = offers()
        self._running: set[asyncio.Task[Ending]] = set()
        self._waiting: dict[str, tuple[Call, Asking]] = {}
        """The calls whose form is with the client, each under a token that works once."""
        self.server: Server[Any] = Server(
            "assistant",
            version=version("private-web-assistant"),
            instructions=(files("assistant") / "prompts" / "mcp.txt").read_text(encoding="utf-8"),
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
        )

    async def close(self) -> None:
        for running in self._running:
            running.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _list_tools(self, context: Context, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[offer.as_tool() for offer in self._offers.values()])

    async def _call_tool(self, context: Context, params: types.CallToolRequestParams) -> Reply:
        if not (offer := self._offers.get(params.name)):
            raise MCPError(types.INVALID_PARAMS, f"There is no tool called “{clipped(params.name, 60)}”.")
        try:
            if params.request_state is not None:
                return await self._follow(context, self._resume(params))
            given = offer.read(params.arguments)
            if isinstance(given, SearchMemory):
                found = await masked_search(self._internals.parts, given.query, given.limit)
                return _reply(Ending(status="done", answer=found))
            self._stop_waiting()
            can_ask = shows_forms(context.session.client_capabilities)
            call = Call(self._internals, self._caller, offer.name, given, can_ask=can_ask)
            self._running.add(call.running)
            call.running.add_done_callback(self._running.discard)
            return await self._follow(context, call)
        except AssistantError as error:
            return _reply(Ending(status="failed", answer=str(error)))

    def _resume(self, params: types.CallToolRequestParams) -> Call:
        if not (waiting := self._waiting.pop(params.request_state or "", None)):
            raise InputError("That question is no longer open, so its answer was not used.", "Call the tool again.")
        call, asking = waiting
        reply = (params.input_responses or {}).get(_FORM)
        asking.answer(reply if isinstance(reply, types.ElicitResult) and params.name == call.tool else None)
        return call

    def _stop_waiting(self) -> None:
        """A client does not say when it has dropped a form. Its moving on is the only sign."""
        while self._waiting:
            call, _ = self._waiting.popitem()[1]
            call.running.cancel()

    async def _follow(self, context: Context, call: Call) -> Reply:
        try:
            while not isinstance(news := await call.next(), Ending):
                if isinstance(news, str):
                    await context.session.report_progress(call.steps, message=news)
                elif context.protocol_version in MODERN_PROTOCOL_VERSIONS:
                    self._waiting[token := secrets.token_urlsafe()] = call, news
                    form = types.ElicitRequest(params=news.form)
                    return types.InputRequiredResult(input_requests={_FORM: form}, request_state=token)
                else:
                    await _elicit(context, news)
        except BaseException:  # The request was cancelled, or the client has gone.
            call.running.cancel()
            raise
        return _reply(news)


async def _elicit(context: Context, asking: Asking) -> None:
    """Until the user answers, or the task gives up on them. A client that fails to ask has got no answer."""

    async def ask() -> None:
        form = asking.form
        try:
            asking.answer(await context.session.elicit_form(form.message, form.requested_schema, context.request_id))
        except (MCPError, ValidationError):
            asking.answer(None)

    sending = asyncio.create_task(ask())
    try:
        await asyncio.wait([asking.reply])
    finally:
        sending.cancel()


def _reply(ending: Ending) -> types.CallToolResult:
    return types.CallToolResult(
        content=[types.TextContent(text=ending.answer)],
        structured_content=ending.model_dump(),
        is_error=ending.status != "done",
    )
