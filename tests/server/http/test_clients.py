"""Several clients at once."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from assistant.memory.opening import open_ledger
from assistant.paths import Profile
from assistant.server.http.queue import MOST_TASKS
from assistant.store.history import History
from tests.server.http.served import FORM, SUBMIT, Stream, refusal, serving
from tests.support.judgement import CHAT
from tests.support.web import EMAIL


@pytest.mark.slow
def test_twenty_clients_each_get_their_own_whole_stream_or_a_clear_refusal(server, site, at_review):
    holder, review = at_review
    pages = [site.page(f"<title>Room-{number}-</title><h1>Hello</h1>") for number in range(20)]
    with ThreadPoolExecutor(20) as clients:
        replies = list(clients.map(lambda page: server.send(f"Go to {page}"), pages))
    server.http.post(f"/reviews/{review['id']}", json={"approved": False}).raise_for_status()

    assert sum(reply.status_code == 200 for reply in replies) == MOST_TASKS - 1
    for number, reply in enumerate(replies):
        if reply.status_code != 200:
            assert "queue is full" in refusal(reply, 429)
            assert int(reply.headers["Retry-After"]) > 0
            continue
        stream = Stream(reply)
        assert stream.result()["status"] == "done"
        assert [event["type"] for event in stream.events] == ["accepted", "step_started", "step_finished", "finished"]
        assert [other for other in range(20) if f"Room-{other}-" in str(stream.events)] == [number]
    assert holder.result()["status"] == "declined"


def test_a_client_that_leaves_declines_its_review_and_the_next_one_never_sees_it(server, site, at_review):
    leaving, review = at_review
    waiting = server.start(f"Go to {site.page('<h1>Next</h1>')}")
    assert "1 task" in waiting.events[0]["message"]
    leaving.leave()
    assert waiting.result()["status"] == "done"
    assert EMAIL not in str(waiting.events)
    refusal(server.http.post(f"/reviews/{review['id']}", json={"approved": True}), 404)
    assert not site.received()
    with closing(open_ledger(Profile.open(home=server.home).database)) as ledger:
        assert not History(ledger).decisions(1)[0].approved


def test_a_client_that_leaves_stops_its_running_task(server, site):
    leaving = server.start(f"Go to {site.page('<h1>Slow</h1>', delay=3)} and then go to {site.url}/later")
    leaving.until("step_started")
    leaving.leave()
    assert server.start("What is my email?").result()["status"] == "done"
    assert not site.received("/later")


def test_waiting_tasks_that_are_left_or_stopped_never_run_and_harm_no_other(server, site, at_review):
    running, review = at_review
    left, stopped = (server.start(f"Go to {site.url}/never") for _ in range(2))
    left.leave()
    server.http.post(f"/tasks/{stopped.id}/stop").raise_for_status()
    assert stopped.result()["status"] == "stopped"
    server.http.post(f"/reviews/{review['id']}", json={"approved": True}).raise_for_status()
    assert running.result()["status"] == "done"
    assert server.start("What is my email?").result()["status"] == "done"
    assert (len(site.received()), site.received("/never")) == (1, [])


def test_a_follow_up_finds_the_form_as_it_was_left(server, site):
    first = server.start("Fill in this form", url=site.page(FORM))
    assert EMAIL in server.start("Submit it", follows=first.id).until("review")["message"]


def test_a_follow_up_never_acts_on_the_page_of_a_task_that_came_between(server, site):
    mine = server.start(f"Go to {site.page('<a href=/mine>Next</a>')}")
    server.start(f"Go to {site.page('<a href=/theirs>Next</a>')}")
    assert server.start("Click Next", follows=mine.id).result()["status"] == "done"
    assert (len(site.received("/mine")), site.received("/theirs")) == (1, [])
    refusal(server.send(SUBMIT, follows="unknown"), 404)


@pytest.mark.slow
def test_a_model_hears_only_the_conversation_that_a_task_follows(home, scripted_model):
    with serving(home, model=scripted_model.model) as server:

        def prompt_for(command, **fields):
            scripted_model.script(CHAT, "Noted.")
            stream = server.start(command, **fields)
            assert stream.result()["status"] == "done", stream.events
            return stream.id, scripted_model.questions[-1] + scripted_model.prompts[-1]

        first, _ = prompt_for("Tell me a joke about herons")
        _, other = prompt_for("Tell me a joke about otters")
        _, follow_up = prompt_for("Tell me another", follows=first)
        (memory,) = server.remember("I like herons")
        server.http.delete(f"/memories/{memory['id']}").raise_for_status()
        _, after_forgetting = prompt_for("Tell me another", follows=first)
    assert "herons" not in other
    assert "herons" in follow_up
    assert "otters" not in follow_up
    assert "herons" not in after_forgetting


@pytest.mark.parametrize("same_page", [True, False])
def test_what_one_client_left_unsent_is_not_in_the_review_of_the_next(server, site, same_page):
    page = site.page(FORM)
    leaving = server.start('Type "Quillon Marsh" into Full name and click Send', url=page)
    leaving.until("review")
    leaving.leave()
    following = server.start("Type a@b.example into Email and click Send", url=page if same_page else site.page(FORM))
    server.http.post(f"/reviews/{following.until('review')['id']}", json={"approved": True}).raise_for_status()
    assert following.result()["status"] == "done"
    (sent,) = site.received()
    assert "Quillon" not in f"{following.events} {sent.text}"
