"""An Ollama-compatible endpoint whose judgement is written in the test."""

import json
import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class ScriptedModel(ThreadingHTTPServer):
    model = "scripted"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.installed = {self.model: {"capabilities": ["completion"]}}
        """What `/api/show` says of each model. Its "size" goes into the list of models."""
        self.requests = []
        self.warmings = []
        self.prompts = []
        self.schemas = []
        self.unused = deque()
        self.faults = []

    def script(self, *replies):
        """Queue replies: a dict (sent as JSON), a str, bytes (the raw stream), or a function of the prompt to one."""
        self.unused.extend(replies)

    def chat(self, request):
        prompt = "\n\n".join(message["content"] for message in request["messages"])
        self.requests.append(request)
        self.prompts.append(prompt)
        self.schemas.append(request.get("format"))
        if not self.unused:
            return self._fail(f"The script ran out at this prompt:\n{prompt}")
        reply = self.unused.popleft()
        if callable(reply):
            try:
                reply = reply(prompt)
            except Exception as error:  # noqa: BLE001 - raised on a server thread, so the fixture must report it
                return self._fail(f"A scripted reply raised {error!r} at this prompt:\n{prompt}")
        if isinstance(reply, bytes):
            return 200, reply
        message = {"role": "assistant", "content": reply if isinstance(reply, str) else json.dumps(reply)}
        return 200, {"message": message, "done": True, "done_reason": "stop"}

    def answer(self, path, request):
        match path:
            case "/api/chat":
                return self.chat(request)
            case "/api/generate":
                self.warmings.append(request)
                return 200, {"response": "", "done": True}
            case "/api/version":
                return 200, {"version": "0.24.0"}
            case "/api/tags":
                models = [{"model": name, "size": facts.get("size", 0)} for name, facts in self.installed.items()]
                return 200, {"models": models}
            case "/api/show" if request["model"] in self.installed:
                return 200, {"model_info": {}, **self.installed[request["model"]]}
            case "/api/pull":
                self.installed[request["model"]] = {"capabilities": ["completion"]}
                return 200, {"status": "success", "digest": "layer", "total": 1, "completed": 1}
        return 404, {"error": "not found"}

    def _fail(self, fault):
        self.faults.append(fault)
        return 500, {"error": "the script has no reply"}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        status, answer = self.server.answer(self.path, request)
        with suppress(ConnectionError):  # The task may have been stopped meanwhile.
            self.send_response(status)
            self.end_headers()
            self.wfile.write(answer if isinstance(answer, bytes) else json.dumps(answer).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def scripted_model(monkeypatch):
    """The assistant's model for this test, which fails unless the script is used exactly."""
    with ScriptedModel() as model:
        threading.Thread(target=model.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ASSISTANT_OLLAMA_HOST", model.host)
        monkeypatch.setenv("ASSISTANT_MODEL", model.model)
        yield model
        model.shutdown()
    if model.faults:
        pytest.fail(model.faults[0], pytrace=False)
    if model.unused:
        pytest.fail(f"The model was never asked for: {list(model.unused)}", pytrace=False)
