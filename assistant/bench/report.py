"""A run as one HTML file, which has no scripts and loads nothing."""

import base64
from functools import cache
from io import BytesIO
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image

from assistant.bench.results import Results
from assistant.text import printable

_THUMBNAIL = (640, 640)


def report_of(results: Results, folder: Path) -> str:
    pages = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    page = pages.get_template("report.html").render(
        run=results,
        summary=results.summary,
        longest=max((trial.seconds for trial in results.tasks), default=0) or 1,
        thumbnail=lambda name: _thumbnail(folder / name),
    )
    return printable(page)


def _thumbnail(file: Path) -> str:
    """Empty if the picture has gone."""
    try:
        return _shrunk(file, file.stat().st_mtime_ns)
    except OSError:
        return ""


@cache  # The report is written again after every task.
def _shrunk(file: Path, version: int) -> str:
    with Image.open(file) as picture:
        picture.thumbnail(_THUMBNAIL)
        picture.convert("RGB").save(jpeg := BytesIO(), "JPEG", quality=70)
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
