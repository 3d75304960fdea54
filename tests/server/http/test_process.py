"""Starting and ending `assistant serve`."""

import os
import signal
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest

from tests.faults.running import all_end, until
from tests.server.http.served import FORM, SERVE, SUBMIT, TOKEN, serving
from tests.support.web import EMAIL

pytestmark = pytest.mark.slow


def failure(*options, **variables):
    done = subprocess.run([*SERVE, *options], env=os.environ | variables, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


def test_it_listens_on_loopback_alone_and_never_prints_a_chosen_token(server):
    listening = [one.laddr for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"]
    assert listening == [("127.0.0.1", server.port)]
    assert TOKEN not in server.printed


def test_without_a_token_one_is_made_and_printed(home):
    with serving(home, token="") as server:
        assert len(server.token) >= 32
        assert server.http.get("/memories").json() == []
        assert server.http.get("/memories", headers={"Authorization": "Bearer"}).status_code == 401


def test_a_port_in_use_is_explained(site):
    assert "another program is using it.\nChoose another with --port" in failure("--port", str(site.server_port))


def test_a_token_that_no_client_could_send_is_explained():
    said = failure("--port", "0", ASSISTANT_TOKEN="sésame ouvre")
    assert "ASSISTANT_TOKEN" in said
    assert "ouvre" not in said


@pytest.mark.parametrize(("send", "ending"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_ending_it_ends_every_stream_and_the_browser(home, site, send, ending):
    with serving(home) as server:
        server.remember(f"My email is {EMAIL}")
        running = server.start(SUBMIT, url=site.page(FORM))
        running.until("review")
        waiting = server.start(f"Go to {site.url}/send")
        started = psutil.Process(server.process.pid).children(recursive=True)
        assert started
        send(server.process.pid, ending)
        assert running.result()["status"] == waiting.result()["status"] == "stopped"
        assert server.process.wait(60) == 0
    all_end(started)
    assert not site.received()


def test_a_client_that_leaves_while_the_browser_starts_leaves_no_process_behind(home, site):
    with serving(home) as server:
        process = psutil.Process(server.process.pid)
        leaving = server.start(f"Go to {site.url}")
        until(process.children)
        leaving.leave()
        assert server.start(f"Go to {site.url}").result()["status"] == "done"
        assert len(process.children()) == 1


def test_a_client_that_stalls_cannot_keep_it_from_ending(home):
    with serving(home) as server, closing(HTTPConnection("127.0.0.1", server.port)) as stalled:
        stalled.request("POST", "/memories", headers={"Authorization": f"Bearer {TOKEN}", "Content-Length": 50})
        server.http.get("/memories").raise_for_status()
        server.process.terminate()
        assert server.process.wait(60) == 0
