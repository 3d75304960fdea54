import json

import pytest
from PIL import Image

from assistant import Assistant
from assistant.bench.report import report_of
from assistant.bench.results import Conditions, Results, Step, Trial, folder_of, held
from assistant.errors import InputError, StoreError
from tests.support.judgement import GIVE_UP, steps
from tests.support.ollama import unused_address

pytestmark = pytest.mark.slow
CONDITIONS = Conditions(tasks="1", model="small", judge=None, approve="never")


def shows(locator, text):
    check = {"url": "last", "locator": locator, "required_contents": {"exact_match": text}}
    return {"eval_types": ["program_html"], "program_html": [check]}


async def test_a_task_has_nothing_of_the_users_or_of_an_earlier_task(run_of, task_file, site, home, monkeypatch):
    monkeypatch.setenv("ASSISTANT_BROWSER_FOLDER", str(home / "own-browser"))
    async with Assistant.open(model="none") as me:
        await me.memory.remember("My email is own@example.org")
    setting = site.page("<p>Hello</p>", headers={"Set-Cookie": "seen=1; Max-Age=999"})
    results = await run_of(
        task_file(
            {
                "start_url": setting,
                "intent": "Remember that my email is first@example.org",
                "eval": shows("document.cookie", "seen=1"),
            },
            {
                "start_url": site.page("<p>Again</p>"),
                "intent": "What is my email?",
                "eval": shows("document.cookie", ""),
            },
        )
    )
    assert [trial.verdict for trial in results.tasks] == ["passed", "passed"]
    assert "example.org" not in results.tasks[1].answer
    assert not (home / "own-browser").exists()


async def test_a_hanging_or_broken_task_does_not_end_the_run(run_of, task_file, site, monkeypatch):
    monkeypatch.setenv("ASSISTANT_MAX_MINUTES", "0.05")
    frozen = site.page("<button onclick='while (true);'>More</button>")
    file = task_file({"start_url": frozen, "intent": "Click More"}, {"start_url": f"http://{unused_address()}/"}, {})
    results = await run_of(file)
    assert [trial.verdict for trial in results.tasks] == ["failed", "error", "not judged"]
    assert results.tasks[0].status == "timed_out"
    assert [results.has(number) for number in (1, 2, 3)] == [True, False, True]


async def test_half_a_character_from_a_page_is_no_bar_to_saving(run_of, task_file):
    await run_of(task_file({"eval": shows("jsblock:'a😀'.slice(0, 2)", "b")}))
    saved = json.loads((folder_of("test") / "results.json").read_text())
    assert saved["tasks"][0]["verdict"] == "failed"


async def test_a_model_cannot_leave_the_practice_sites(run_of, task_file, site, scripted_model):
    scripted_model.script(steps(f"Go to {site.page('<p>Elsewhere</p>')}"))
    scripted_model.script(*[GIVE_UP] * 8)
    results = await run_of(
        task_file({"start_url": "__PRACTICE__/pantry", "intent": "Find me a nice snack"}), "scripted"
    )
    scripted_model.unused.clear()
    (trial,) = results.tasks
    assert site.arrivals == []
    assert any("BLOCKED" in step.message for step in trial.steps)
    assert trial.model_calls == len(scripted_model.requests + scripted_model.questions) and trial.prompt_tokens > 0


async def test_a_judge_marks_fuzzy_matches_and_its_nonsense_is_no_mark(run_of, task_file, site, scripted_model):
    scripted_model.script({"right": True}, {"right": False}, "Perhaps")
    fuzzy = {"eval_types": ["string_match"], "reference_answers": {"fuzzy_match": ["up", "down", "sideways"]}}
    results = await run_of(task_file({"intent": f"Go to {site.page('<p>Hi</p>')}", "eval": fuzzy}), judge="scripted")
    assert [check.verdict for check in results.tasks[0].checks] == ["passed", "failed", "not judged"]
    assert results.tasks[0].model_calls == 0


async def test_each_screenshot_shows_its_own_step_and_a_stored_login_is_used(run_of, task_file, site, tmp_path):
    (tmp_path / "state.json").write_text(json.dumps({"cookies": [{"name": "user", "value": "ada", "url": site.url}]}))
    start = site.page(
        "".join(f"<button onclick='document.body.style.background = `{c}`'>{c}</button>" for c in ("red", "blue"))
    )
    task = {"start_url": start, "intent": "Click red, then click blue", "storage_state": "state.json"}
    (trial,) = (await run_of(task_file(task | {"eval": shows("document.cookie", "user=ada")}), screenshots=True)).tasks
    colours = [Image.open(folder_of("test") / step.screenshot).getpixel((300, 300)) for step in trial.steps]
    assert (trial.verdict, colours) == ("passed", [(255, 0, 0), (0, 0, 255)])


@pytest.mark.parametrize("change", [{"model": "large"}, {"tasks": "2"}, {"judge": "large"}, {"approve": "always"}])
def test_a_run_is_not_resumed_under_other_conditions(tmp_path, change):
    with held(tmp_path, "tasks.json", CONDITIONS) as results:
        (tmp_path / "results.json").write_text(results.model_dump_json())
        with pytest.raises(InputError, match="going on elsewhere"), held(tmp_path, "tasks.json", CONDITIONS):
            pass
    with pytest.raises(InputError, match="made with another"), held(tmp_path, "", CONDITIONS.model_copy(update=change)):
        pass


@pytest.mark.parametrize(("stored", "said"), [('{"format": 2}', "has format 2"), ("{", "is damaged")])
def test_results_that_cannot_be_read_are_left_alone(tmp_path, stored, said):
    (tmp_path / "results.json").write_text(stored)
    with pytest.raises(StoreError, match=said), held(tmp_path, "", CONDITIONS):
        pass
    assert (tmp_path / "results.json").read_text() == stored


async def test_in_the_report_text_stays_text(me, site, tmp_path):
    markup = '"><i id="made">x</i>'
    trial = Trial(number=1, task_id=markup, intent=markup, status="done", answer=markup, address=markup, error=markup)
    trial.steps.append(Step(message=markup, ok=True, screenshot="gone.png"))
    results = Results(id="a", name=markup, started="2030-01-01T00:00", conditions=CONDITIONS, tasks=[trial])
    await me.run(f"Go to {site.page(report_of(results, tmp_path))}")
    assert await me.page.locator("#made").count() == 0
    assert (await me.page.text_content("body")).count(markup) == 7


async def test_a_model_server_that_goes_away_is_an_error_and_no_failure(run_of, task_file, site, scripted_model):
    def last_words(_prompt):
        scripted_model.shutdown()
        scripted_model.server_close()
        return steps("Scroll down", done=False)

    scripted_model.script(last_words)
    task = {"start_url": site.page("<p>Hello</p>"), "intent": "Make it sunny", "eval": shows("document.title", "Sun")}
    [trial] = (await run_of(task_file(task), model=scripted_model.model)).tasks
    assert (trial.verdict, "Ollama" in trial.error) == ("error", True)
