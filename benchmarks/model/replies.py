"""A stand-in for Ollama's address that keeps each prompt with its reply, and gives that reply to the same prompt again."""

from __future__ import annotations

import json
import re
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import httpx

_PORT = re.compile(r"(?<=127\.0\.0\.1:)\d+")


class KeptReplies(ThreadingHTTPServer):
    def __init__(self, ollama: str, file: Path, *, reuse: bool) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.asked = self.reused = 0
        self._client = httpx.Client(base_url=f"http://{ollama}", timeout=900, trust_env=False)
        self._file = file
        lines = file.read_text(encoding="utf-8").splitlines() if reuse and file.exists() else []
        self._kept = {_key(entry["request"]): entry["reply"] for entry in map(json.loads, lines)}

    def chat(self, request: dict[str, Any]) -> tuple[int, bytes]:
        self.asked += 1
        if reply := self._kept.get(_key(request)):
            self.reused += 1
            return 200, json.dumps(reply).encode()
        started = time.monotonic()
        status, body = self.forward("POST", "/api/chat", request | {"stream": False})
        if status == httpx.codes.OK:
            entry = {"request": request, "reply": json.loads(body), "seconds": round(time.monotonic() - started, 1)}
            with self._file.open("a", encoding="utf-8") as file:
                file.write(json.dumps(entry) + "\n")
        return status, body

    def forward(self, method: str, path: str, request: dict[str, Any] | None) -> tuple[int, bytes]:
        answer = self._client.request(method, path, json=request)
        return answer.status_code, answer.content


def _key(request: dict[str, Any]) -> str:
    """A practice site has another port each time."""
    return _PORT.sub("", json.dumps([request.get(part) for part in ("model", "messages", "format", "options")]))


class _Handler(BaseHTTPRequestHandler):
    server: KeptReplies

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        is_chat = self.path == "/api/chat"
        status, body = self.server.chat(request) if is_chat else self.server.forward(self.command, self.path, request)
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *_: object) -> None:
        pass
