"""A step fails for a reason that only the pixels show. Does a real vision model's account of it reach the next move?

usage: python vision.py [--model HuggingFaceTB/SmolVLM-256M-Instruct]

The model runs through transformers, behind a loopback OpenAI-compatible endpoint. The two moves are fixed.
"""

from __future__ import annotations

import argparse
import asyncio
import base64
import io
import json
import os
import re
import sys
import threading
from typing import Any

from common import fresh_assistant, serve
from flask import Flask, request
from PIL import Image
from werkzeug.serving import make_server

PAINTED = "SOLD OUT"
PAGE = f"""<title>Tickets</title><canvas id=c width=1000 height=400></canvas>
<p><button disabled>Details</button> <button onclick="this.outerHTML = 'Next week is shown'">Next week</button>
<script>Object.assign(c.getContext('2d'), {{font: 'bold 150px sans-serif'}}).fillText('{PAINTED}', 60, 250)</script>"""
STEPS = ('Click "Details"', 'Click "Next week"')


class Eyes:
    def __init__(self, name: str) -> None:
        from transformers import AutoModelForImageTextToText, AutoProcessor

        # One tile: the default of seventeen takes minutes on a small processor.
        self._processor = AutoProcessor.from_pretrained(name, do_image_splitting=False)
        self._model = AutoModelForImageTextToText.from_pretrained(name, dtype="float32")

    def answer(self, messages: list[dict[str, Any]], most_tokens: int) -> tuple[str, str]:
        """The text, and why it ended."""
        instructions, (picture, words) = messages[0]["content"], messages[1]["content"]
        image = Image.open(io.BytesIO(base64.b64decode(picture["image_url"]["url"].partition(",")[2])))
        asked = [{"type": "image"}, words]
        turns = [
            {"role": "system", "content": [{"type": "text", "text": instructions}]},
            {"role": "user", "content": asked},
        ]
        prompt = self._processor.apply_chat_template(turns, add_generation_prompt=True)
        inputs = self._processor(text=prompt, images=[image.convert("RGB")], return_tensors="pt")
        tokens = self._model.generate(**inputs, max_new_tokens=most_tokens)[0, inputs["input_ids"].shape[1] :]
        return self._processor.decode(tokens, skip_special_tokens=True), "length" if len(
            tokens
        ) == most_tokens else "stop"


def endpoint(eyes: Eyes, planner_prompts: list[str]) -> Flask:
    app, steps = Flask(__name__), iter(STEPS)

    @app.post("/v1/chat/completions")
    def complete() -> dict[str, Any]:
        asked = request.get_json()
        prompt = asked["messages"][-1]["content"]
        if asked["max_tokens"] == 1:  # The last option of a choice is "none of these".
            text, ending = re.findall(r"^([A-Z])\. ", prompt, re.M)[-1], "length"
        elif "response_format" in asked:
            planner_prompts.append(prompt if isinstance(prompt, str) else prompt[-1]["text"])
            text, ending = json.dumps({"actions": [{"action": "step", "words": next(steps)}], "done": True}), "stop"
        else:
            text, ending = eyes.answer(asked["messages"], asked["max_tokens"])
        return {"choices": [{"message": {"content": text}, "finish_reason": ending}]}

    return app


async def main(model: str) -> int:
    prompts: list[str] = []
    server = make_server("127.0.0.1", 0, endpoint(Eyes(model), prompts))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    os.environ["ASSISTANT_ENDPOINT"] = f"http://127.0.0.1:{server.server_port}/v1"
    os.environ["ASSISTANT_VISION"] = json.dumps({"model": model, "reply_tokens": 48})
    with serve({"tickets": PAGE}) as site:
        async with fresh_assistant(model="planner") as me:
            async for event in me.stream("Get me to some seats", url=site.url("tickets")):
                print(f"{event.type}: {event.message}")
    server.shutdown()
    description = prompts[-1].partition("The screen shows: ")[2].partition("</page>")[0].strip()
    was_read = PAINTED.lower() in description.lower()
    print(f"The next move was told: {description!r}\nThe painted words were {'read' if was_read else 'missed'}.")
    return 0 if was_read else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
    sys.exit(asyncio.run(main(parser.parse_args().model)))
