import tomllib
from pathlib import Path
from string import Template

import pytest

from assistant.bench.practice import bundled_tasks, days
from assistant.bench.stage import Stage
from assistant.demo import practice_sites
from assistant.events import Result
from assistant.language.requests.steps import parse

SUITE = bundled_tasks()
CASES = [SUITE.case(number + 1) for number in range(SUITE.size)]
WAYS = tomllib.loads(Path(__file__).with_name("ways.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module", autouse=True)
async def _knowing_the_person(_shared):
    me = _shared[0]
    for memory in await me.memory.all():
        await me.memory.forget(memory.id)
    for memory in dict.fromkeys(memory for case in CASES for memory in case.memories):
        await me.memory.remember(memory)


async def verdicts(stage, go="", do="", say="", read=""):
    def filled(text):
        return Template(text).substitute(days(), site=stage.sites.url)

    if go:
        await stage.me.page.goto(stage.sites.url + filled(go))
    if do:
        print(await stage.me.run(filled(do)))
    answer = await stage.me.page.inner_text(read) if read else filled(say)
    print(findings := await stage.findings(Result(status="done", answer=answer)))
    return {finding.verdict for finding in findings}


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.id)
async def test_a_task_passes_when_done_and_fails_when_undone_or_nearly_done(case, me, user):
    user.decision = True
    right, wrong = WAYS[case.id]["right"], WAYS[case.id]["wrong"]
    with practice_sites(0) as sites:
        await (stage := Stage(case, me, sites)).open_start()
        assert await verdicts(stage, say=case.intent) == {"failed"}
        assert "failed" in await verdicts(stage, **right | wrong)
    await me.page.context.clear_cookies()
    with practice_sites(0) as sites:
        await (stage := Stage(case, me, sites)).open_start()
        assert await verdicts(stage, **right) == {"passed"}


def test_there_are_thirty_or_more_and_most_are_beyond_direct_steps():
    assert len({case.id for case in CASES}) == len(CASES) >= 30
    assert sum(not parse(case.intent) for case in CASES) > 0.8 * len(CASES)
