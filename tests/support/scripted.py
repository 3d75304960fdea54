"""An endpoint that speaks Ollama's protocol and OpenAI's, and whose judgement is written in the test."""

import json
import math
import re
import threading
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

NARROW = "You help with the user's request"


@dataclass(frozen=True)
class Refusal:
    status: int
    reason: str = "refused"
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class RanOut:
    text: str


@dataclass(frozen=True)
class Pick:
    """The reply to a choice: the option that has these words. Several, each with its likelihood, give `logprobs`."""

    option: str | dict

    def odds(self, prompt):
        """None unless every option is on offer."""
        options = dict(re.findall(r"^([A-Z])\. (.*)$", prompt, re.M)) or {"Yes": "Yes", "No": "No"}
        wanted = self.option if isinstance(self.option, dict) else {self.option: 1}
        found = {next((key for key in options if words in options[key]), None): odds for words, odds in wanted.items()}
        return None if None in found else found


@dataclass(frozen=True)
class Fields:
    """The reply about a form. A field that is not named stays empty."""

    values: dict


class ScriptedModel(ThreadingHTTPServer):
    model = "scripted"
    scripts_questions = False
    """Treat a narrow question like any other prompt."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.endpoint = f"http://{self.host}/v1"
        self.installed = {self.model: {"capabilities": ["completion"]}}
        """What `/api/show` says of each model. Its "size" goes into the list of models."""
        self.reset()

    def reset(self):
        self.requests = []
        self.envelopes = []
        """The path and headers of every request."""
        self.warmings = []
        self.prompts = []
        self.schemas = []
        self.questions = []
        """The narrow questions, which `prompts` leaves out."""
        self.decide = lambda prompt, fields: None
        """Gives the `Pick` or `Fields` for each narrow question that the script has none for."""
        self.unused = deque()
        self.faults = []

    def script(self, *replies):
        """Queue replies: a dict (as JSON), str, bytes (the raw stream), Refusal, RanOut, or function of the prompt."""
        self.unused.extend(replies)

    def require_used_exactly(self):
        if self.faults:
            pytest.fail(self.faults[0], pytrace=False)
        if self.unused:
            pytest.fail(f"The model was never asked for: {list(self.unused)}", pytrace=False)

    def chat(self, request, worded):
        prompt = "\n\n".join(str(message["content"]) for message in request["messages"])
        if prompt.startswith(NARROW) and not self.scripts_questions:
            return self._decide(request, prompt, worded)
        self.requests.append(request)
        self.prompts.append(prompt)
        self.schemas.append(request.get("format"))
        if not self.unused:
            return self._fail(f"The script ran out at this prompt:\n{prompt}")
        reply = self.unused.popleft()
        if isinstance(reply, Pick | Fields):
            return self._fail(f"{reply} fitted none of these questions:\n" + "\n".join(self.questions[-5:]))
        if callable(reply):
            try:
                reply = reply(prompt)
            except Exception as error:  # noqa: BLE001 - raised on a server thread, so the fixture must report it
                return self._fail(f"A scripted reply raised {error!r} at this prompt:\n{prompt}")
        if isinstance(reply, bytes):
            return 200, reply
        if isinstance(reply, Refusal):
            return reply.status, {"error": reply.reason}, reply.headers
        if isinstance(reply, RanOut):
            return 200, worded(reply.text, "length")
        return 200, worded(reply if isinstance(reply, str) else json.dumps(reply), "stop")

    def _decide(self, request, prompt, worded):
        """A `Pick` or `Fields` waits for its question. Until then no option is taken, and an answer is stood by."""
        self.questions.append(prompt)
        scripted = self.unused[0] if self.unused else None
        if schema := request.get("format") or request.get("response_format", {}).get("json_schema", {}).get("schema"):
            is_due = isinstance(scripted, Fields) and ("plain" in schema["properties"]) == ("plain" in scripted.values)
            given = self.unused.popleft() if is_due else self.decide(prompt, schema["properties"])
            values = dict.fromkeys(schema["properties"], "") | (given.values if given else {})
            return 200, worded(json.dumps(values), "stop")
        is_due = isinstance(scripted, Pick) and scripted.odds(prompt)
        pick = self.unused.popleft() if is_due else self.decide(prompt, None)
        if not (odds := pick and pick.odds(prompt)):
            letters = re.findall(r"^([A-Z])\. ", prompt, re.M)
            return 200, worded("Yes" if prompt.endswith("Yes or No.") else letters[-1], "length")
        reply = worded(max(odds, key=odds.get), "length")
        if len(odds) > 1:
            likely = [{"token": letter, "logprob": math.log(likelihood)} for letter, likelihood in odds.items()]
            reply["logprobs"] = [{**likely[0], "top_logprobs": likely}]
        return 200, reply

    def answer(self, path, request):
        match path:
            case "/api/chat":
                return self.chat(request, _as_ollama)
            case _ if "/chat/completions" in path:
                return self.chat(request, _as_openai)
            case "/v1/models":
                return 200, {"data": [{"id": name} for name in self.installed]}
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


def _as_ollama(text, ending):
    return {"message": {"role": "assistant", "content": text}, "done": True, "done_reason": ending}


def _as_openai(text, ending):
    """A letter to a chunk, which is the hardest way for a stream to be split."""
    choices = [*({"delta": {"content": letter}} for letter in text), {"delta": {}, "finish_reason": ending}]
    chunks = [*(json.dumps({"choices": [choice]}, ensure_ascii=False) for choice in choices), "[DONE]"]
    return "".join(f"data: {chunk}\n\n" for chunk in chunks).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        self.server.envelopes.append((self.path, self.headers))
        status, answer, *headers = self.server.answer(self.path, request)
        with suppress(ConnectionError):  # The task may have been stopped meanwhile.
            self.send_response(status)
            is_stream = isinstance(answer, bytes) and answer.startswith(b"data:")
            self.send_header("Content-Type", "text/event-stream" if is_stream else "application/json")
            for name, value in dict(*headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer if isinstance(answer, bytes) else json.dumps(answer).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def serving(patch):
    """A scripted model, which every assistant that is opened meanwhile uses."""
    with ScriptedModel() as model:
        threading.Thread(target=model.serve_forever, args=(0.01,), daemon=True).start()
        patch.setenv("ASSISTANT_OLLAMA_HOST", model.host)
        patch.setenv("ASSISTANT_MODEL", model.model)
        yield model
        model.shutdown()


@pytest.fixture
def scripted_model(monkeypatch):
    """The assistant's model for this test, which fails unless the script is used exactly."""
    with serving(monkeypatch) as model:
        yield model
    model.require_used_exactly()
