"""The real `assistant serve` in a process of its own, and a client for it."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

TOKEN = "a-token-for-tests"
SERVE = [sys.executable, "-m", "assistant", "serve", "--headless"]
FORM = "<form method=post action=/send>{fields}<button>Send</button></form>"
SUBMIT = "Fill in this form and submit it"


class Stream:
    """One task's events, read as far as a test needs them."""

    def __init__(self, reply):
        assert reply.status_code == 200, reply.read()
        self.reply, self.lines, self.events = reply, reply.iter_lines(), []
        self.id = self.until("accepted")["task"]

    def until(self, type):
        for line in self.lines:
            if line.startswith("data: "):
                self.events.append(event := json.loads(line.removeprefix("data: ")))
                if event["type"] == type:
                    return event
        raise AssertionError(f"The stream ended with no {type}: {self.events}")

    def result(self):
        result = self.until("finished")["result"]
        assert not [line for line in self.lines if line.startswith("data")]
        return result

    def leave(self):
        self.reply.close()


class Server:
    def __init__(self, process, home, errors, token):
        self.process, self.home, self._errors = process, home, errors
        self.printed = "".join(process.stdout.readline() for _ in range(3))
        assert "Listening on" in self.printed, self.errors()
        self.url = self.printed.split()[2]
        self.port = httpx.URL(self.url).port
        self.token = token or self.printed.split()[4]
        headers = {"Authorization": f"Bearer {self.token}"}
        self.http = httpx.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False)
        self.streams = []

    def send(self, command, **fields):
        request = self.http.build_request("POST", "/execute_task", json={"command": command, **fields})
        self.streams.append(reply := self.http.send(request, stream=True))
        return reply

    def start(self, command, **fields):
        return Stream(self.send(command, **fields))

    def remember(self, *texts):
        return [self.http.post("/memories", json={"text": text}).raise_for_status().json() for text in texts]

    def errors(self):
        return self._errors.read_text()


@contextmanager
def serving(home, *, token=TOKEN, model="none"):
    variables = os.environ | {"ASSISTANT_HOME": str(home), "ASSISTANT_TOKEN": token}
    with ExitStack() as closing:
        errors = Path(closing.enter_context(tempfile.TemporaryDirectory())) / "errors"
        process = subprocess.Popen(
            [*SERVE, "--port", "0", "--model", model],
            env=variables,
            stdout=subprocess.PIPE,
            stderr=closing.enter_context(errors.open("w")),
            text=True,
            start_new_session=True,
        )
        with process:
            try:
                server = Server(process, home, errors, token)
                with server.http:
                    yield server
            finally:
                process.terminate()
        assert server.errors() == ""


def refusal(reply, status):
    """The words of a refusal, which must have this status, a cause and a next step."""
    reply.read()
    assert reply.status_code == status, reply.text
    assert reply.json().keys() == {"problem", "remedy"}
    assert all(reply.json().values())
    return " ".join(reply.json().values())
