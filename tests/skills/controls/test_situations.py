"""Masks, segments, pickers, ratings, virtualised rows and viewers, each judged by the page's own state."""

import tomllib
from pathlib import Path

import pytest

from tests.support.cvs import RECORDS

SUITE = tomllib.loads(Path(__file__).with_name("situations.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", SUITE["case"], ids=lambda case: case["name"])
async def test_a_control_is_operated_or_left_as_it_was(me, site, user, tmp_path, case):
    user.decision = True
    for name, text in SUITE["scripts"].items():
        site.page(text, f"/{name}")
    for record in RECORDS if "jobs" in case["name"] else ():
        await me.memory.remember(record)
    (file := tmp_path / "work.txt").write_text("Drawings")

    result = await me.run(case["request"].format(file=file), site.page(case["html"]))

    assert result.status == case.get("status", "done"), result.answer
    if "holds" in case:
        assert await me.page.evaluate(case["holds"]), result.answer
    for text in case.get("says", ()):
        assert text in result.answer
    if "file" in case:
        assert Path(result.answer.removeprefix("Downloaded ").removesuffix(".")).read_text() == case["file"]
        assert len(me.page.context.pages) == 1
