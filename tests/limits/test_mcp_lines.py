import json
import subprocess

import pytest

from assistant.server.mcp.lines import MOST_BYTES
from tests.support.agents import command

HELLO = {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "old", "version": "1"}}


@pytest.mark.slow
def test_a_line_past_the_limit_is_refused_under_its_id_and_the_server_goes_on(home):
    server, pipes = command(home), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([server.command, *server.args], env=server.env, text=True, **pipes) as process:

        def reply_to(message, length=0):
            print(json.dumps(message).ljust(length), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        def refused_id(message, length=0):
            reply = reply_to(message, length)
            assert reply["error"]["code"] == -32600
            assert "over 1 MB" in reply["error"]["message"]
            return reply["id"]

        reply_to({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO})
        ping = {"jsonrpc": "2.0", "id": 2, "method": "ping"}
        long = {"method": "tools/call", "params": {"id": 99, "text": "a" * 3 * MOST_BYTES, "more": {"id": 98}}}
        assert refused_id(ping, MOST_BYTES + 1) == 2
        assert refused_id({"jsonrpc": "2.0", "id": "first", **long}) == "first"
        assert refused_id({**long, "jsonrpc": "2.0", "id": 3}) == 3
        assert refused_id({"jsonrpc": "2.0", "id": 4, "result": long}) is None  # That id is one of the server's own.
        assert refused_id("a" * MOST_BYTES) is None
        assert reply_to(ping, MOST_BYTES) == {"jsonrpc": "2.0", "id": 2, "result": {}}
        process.stdin.close()
        assert process.wait(30) == 0
