"""One client's task, with its reviews and questions."""

import pytest

from assistant.paths import Profile
from tests.server.http.served import FORM, SUBMIT, refusal, serving
from tests.support.web import EMAIL, NAME

ASKING_FORM = """<form method=post action=/send>{fields}<label>Favourite bird <input name=bird required></label>
    <label>Feeder <select name=feeder required><option><option>Seeds<option>Suet</select></label>
    <button>Send</button></form>"""


def test_a_task_streams_its_steps_and_ends_with_its_result(server, practice):
    stream = server.start(f"Go to {practice.url}/books")
    assert stream.result()["status"] == "done"
    assert stream.reply.headers["Content-Type"].startswith("text/event-stream")
    assert [event["type"] for event in stream.events] == ["accepted", "step_started", "step_finished", "finished"]
    assert all(event["message"] and event["task"] == stream.id for event in stream.events)


def test_a_task_that_fails_says_why_in_its_result(server):
    result = server.start("Plan my holiday").result()
    assert result["status"] == "failed"
    assert "needs a model" in result["answer"]


@pytest.mark.slow
@pytest.mark.smoke
def test_a_practice_form_is_sent_once_and_only_after_a_yes(home, practice):
    with serving(home) as server:
        lines = (Profile.open("demo").starting_files / "preferences.txt").read_text().splitlines()
        server.remember(*(line for line in lines if line.strip() and not line.startswith("#")))
        stream = server.start(SUBMIT, url=f"{practice.url}/signup")
        address = f"/reviews/{stream.until('review')['id']}"
        assert not practice.posts
        assert server.http.post(address, json={"approved": True}).status_code == 204
        refusal(server.http.post(address, json={"approved": True}), 404)
        assert stream.result()["status"] == "done"
    assert len(practice.signups) == len(practice.posts) == 1


def test_a_no_sends_nothing_and_cannot_be_turned_into_a_yes(server, site, at_review):
    stream, event = at_review
    assert [value["value"] for value in event["review"]["values"]] == [NAME, EMAIL]
    assert EMAIL in event["message"]
    server.http.post(f"/reviews/{event['id']}", json={"approved": False, "reason": "Not today"}).raise_for_status()
    refusal(server.http.post(f"/reviews/{event['id']}", json={"approved": True}), 404)
    assert stream.result()["status"] == "declined"
    assert not site.received()


def test_only_a_real_true_approves(server, site, at_review):
    stream, event = at_review
    address = f"/reviews/{event['id']}"
    for body in [*({"approved": value} for value in ("true", "yes", 1, 1.0, [True], None)), {}, True, {"ok": True}]:
        refusal(server.http.post(address, json=body), 422)
    refusal(server.http.post(f"/questions/{event['id']}", json={"answers": {}}), 404)
    refusal(server.http.post(f"/reviews/{stream.id}", json={"approved": True}), 404)
    server.http.post(address, json={"approved": False}).raise_for_status()
    assert stream.result()["status"] == "declined"
    assert not site.received()


def test_a_value_can_be_edited_and_a_wrong_edit_leaves_the_review_open(server, site, at_review):
    stream, event = at_review
    address = f"/reviews/{event['id']}"
    assert "0, 1" in refusal(server.http.post(address, json={"approved": True, "edits": {"7": "x"}}), 422)
    refusal(server.http.post(address, json={"approved": True, "edits": {"-1": "x"}}), 422)
    server.http.post(address, json={"approved": True, "edits": {"1": "ines@work.example"}}).raise_for_status()
    offer_to_remember = stream.until("question")
    server.http.post(f"/questions/{offer_to_remember['id']}", json={"answers": {}}).raise_for_status()
    assert stream.result()["status"] == "done"
    (sent,) = site.received()
    assert "ines@work.example" in sent.text
    assert EMAIL not in sent.text


@pytest.mark.parametrize("seconds", [0, 0.2])
def test_no_answer_in_time_means_no(server, site, seconds):
    stream = server.start(SUBMIT, url=site.page(FORM), answer_within=seconds)
    event = stream.until("review")
    assert "no answer" in stream.until("notice")["message"]
    refusal(server.http.post(f"/reviews/{event['id']}", json={"approved": True}), 404)
    assert stream.result()["status"] == "declined"
    assert not site.received()


def test_a_question_takes_answers_that_fit_it_once(server, site):
    stream = server.start(SUBMIT, url=site.page(ASKING_FORM))
    event = stream.until("question")
    address = f"/questions/{event['id']}"
    assert "Favourite bird" in refusal(server.http.post(address, json={"answers": {"Bird": "Wren"}}), 422)
    assert "Seeds, Suet" in refusal(server.http.post(address, json={"answers": {"Feeder": "Nuts"}}), 422)
    server.http.post(address, json={"answers": {"Favourite bird": "Wren", "Feeder": "Suet"}}).raise_for_status()
    refusal(server.http.post(address, json={"answers": {}}), 404)
    assert {"Wren", "Suet"} <= {value["value"] for value in stream.until("review")["review"]["values"]}


def test_stopping_declines_the_open_review(server, site, at_review):
    stream, event = at_review
    assert server.http.post(f"/tasks/{stream.id}/stop").status_code == 204
    refusal(server.http.post(f"/reviews/{event['id']}", json={"approved": True}), 404)
    assert stream.until("reviewed")["approved"] is False
    assert stream.result()["status"] == "stopped"
    assert not site.received()


def test_a_task_can_be_stopped_in_the_middle_of_a_step(server, site):
    stream = server.start(f"Go to {site.page('<h1>Slow</h1>', delay=20)}")
    stream.until("step_started")
    server.http.post(f"/tasks/{stream.id}/stop").raise_for_status()
    assert stream.result()["status"] == "stopped"
    assert server.http.post(f"/tasks/{stream.id}/stop").status_code == 204
    refusal(server.http.post("/tasks/unknown/stop"), 404)


def test_a_password_in_a_command_is_in_no_event(server, site):
    page = site.page("<form method=post action=/send><label>Password <input type=password name=p></label><button>Send")
    stream = server.start("Type hunter2-Zebra into Password and click Send", url=page, answer_within=0)
    stream.until("review")
    stream.result()
    assert "hunter2" not in str(stream.events)


@pytest.mark.slow
def test_a_waiting_stream_is_kept_alive(at_review):
    stream, _ = at_review
    assert next(line for line in stream.lines if line).startswith(":")


def test_stopping_closes_the_open_question(server, site):
    stream = server.start(SUBMIT, url=site.page(ASKING_FORM))
    event = stream.until("question")
    server.http.post(f"/tasks/{stream.id}/stop").raise_for_status()
    assert stream.result()["status"] == "stopped"
    refusal(server.http.post(f"/questions/{event['id']}", json={"answers": {}}), 404)
