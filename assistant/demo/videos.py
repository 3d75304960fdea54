"""A video site. Every video is a still with a soft generated hum, so it plays, seeks and mutes with no codec."""

import io
import math
import wave
from functools import cache

from flask import Blueprint, Response, render_template, request, send_file

from assistant.demo.records import matching, records, with_id

VIDEOS = records("videos")
_RATE, _PITCH, _SECONDS = 8000, 220, 180


def site() -> Blueprint:
    pages = Blueprint("videos", __name__, url_prefix="/videos")

    @pages.get("")
    def search() -> str:
        found = matching(VIDEOS, request.args.get("q", ""), "title", "channel", "about")
        return render_template("videos/search.html", videos=found)

    @pages.get("/<id>")
    def watch(id: str) -> str:
        return render_template("videos/watch.html", video=with_id(VIDEOS, id), videos=VIDEOS)

    @pages.get("/stream.wav")
    def stream() -> Response:
        return send_file(io.BytesIO(_hum()), "audio/wav")

    return pages


@cache
def _hum() -> bytes:
    second = bytes(128 + round(4 * math.sin(math.tau * _PITCH * at / _RATE)) for at in range(_RATE))
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, _RATE, 0, "NONE", ""))
        sound.writeframes(second * _SECONDS)
    return file.getvalue()
