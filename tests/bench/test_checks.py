import pytest

from assistant.bench.cases import verdict_of
from assistant.bench.stage import Stage
from assistant.bench.task_file import read_task_file
from assistant.events import Result


@pytest.fixture
def verdict(me, site, task_file, monkeypatch):
    monkeypatch.setenv("SHOP", f"{site.url}/")
    site.page("<h1>Fish &amp; chips</h1><button onclick='this.innerText = `Shown`'>More</button>", "/menu")
    site.page("<p>2 orders</p>", "/orders")

    async def judge(answer="", at="/menu", status="done", **fields):
        kinds = {"reference_answers": "string_match", "reference_url": "url_match", "program_html": "program_html"}
        file = task_file({"start_url": f"__SHOP__{at}", "eval": {"eval_types": [kinds[f] for f in fields], **fields}})
        await (stage := Stage(read_task_file(file).case(1), me, None)).open_start()
        return verdict_of(await stage.findings(Result(status=status, answer=answer)))

    return judge


def page(locator, url="last", prep_actions=(), **required):
    return {"url": url, "locator": locator, "prep_actions": prep_actions, "required_contents": required}


@pytest.mark.parametrize(
    ("rules", "right", "wrong"),
    [
        ({"exact_match": "Yes"}, ' "yes" ', "Yes, it is"),
        ({"exact_match": 12}, "12", "120"),
        ({"must_include": ["tea |OR| coffee", "Milk"]}, "Coffee with milk", "Coffee"),
        ({"must_include": ["0"]}, "There are 0.", "There are 10, at 0.5 each"),
        ({"some_matches": {"phrases": ["ash", "elm", "oak"], "min_required": 2}}, "oak, ash", "oak"),
        ({"must_include": ["13 miles"], "min_required": 1}, "13\xa0miles", "13 km"),
    ],
)
async def test_an_answer_is_held_to_its_rules(verdict, rules, right, wrong):
    assert await verdict(right, reference_answers=rules) == "passed"
    assert await verdict(wrong, reference_answers=rules) == "failed"


async def test_an_error_that_happens_to_have_the_words_is_no_answer(verdict):
    assert await verdict("Skin not found", status="failed", reference_answers={"must_include": ["skin"]}) == "failed"


@pytest.mark.parametrize(
    ("at", "expected"),
    [("/s/all?sort=new&q=a+b", "passed"), ("/cart", "passed"), ("/s?q=a", "failed"), ("/x?q=a+b", "failed")],
)
async def test_an_address_needs_the_path_and_query_of_one_alternative(verdict, at, expected):
    assert await verdict(at=at, reference_url="__SHOP__/s/?q=a%20b |OR| __SHOP__/cart") == expected


async def test_pages_are_read_where_the_task_ended_and_elsewhere(verdict):
    button = "document.querySelector('button')"
    checks = [
        page("", url="__SHOP__/orders", must_include=["2 orders"]),
        page("", must_include=["fish & chips"]),
        page(f"{button}.innerText;", prep_actions=[f"{button}.click()"], exact_match="Shown"),
        page("jsblock:(1 < 2).toString()", exact_match="true"),
    ]
    assert await verdict(program_html=checks) == "passed"
    assert await verdict(program_html=[page("document.querySelector('h2').innerText", exact_match="")]) == "failed"


async def test_all_eval_types_must_hold_together(verdict):
    assert await verdict("a", reference_answers={"exact_match": "a"}, reference_url="__SHOP__/orders") == "failed"


@pytest.mark.parametrize("answer", ["41 metres", ""])
async def test_without_a_judge_a_fuzzy_match_neither_passes_nor_fails(verdict, answer):
    assert await verdict(answer, reference_answers={"fuzzy_match": ["41 metres"]}) == "not judged"
    assert await verdict(answer, reference_answers={"fuzzy_match": "N/A"}) == "not judged"


async def test_python_in_a_file_is_never_run(verdict, tmp_path):
    helper = f"func:open({str(tmp_path / 'ran')!r}, 'w')"
    checks = [page(helper, exact_match="x"), page("", url=helper, exact_match="x")]
    assert await verdict(program_html=checks) == "not judged"
    assert not (tmp_path / "ran").exists()
