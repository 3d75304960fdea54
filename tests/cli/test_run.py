"""`assistant run` on the practice sites."""

import json

import pytest

from assistant.paths import Profile

pytestmark = pytest.mark.slow


@pytest.fixture
def sign_up(command, practice):
    assert command("memory", "import", str(Profile.open("demo").starting_files / "preferences.txt")).returncode == 0
    task = ["Fill in this form and submit it", "--url", f"{practice.url}/signup"]
    return lambda *options: command("run", *task, "--headless", "--model", "none", "--json", *options)


def test_without_a_terminal_the_review_is_printed_and_nothing_is_sent(sign_up, practice):
    done = sign_up()
    assert (done.returncode, json.loads(done.stdout)["status"]) == (1, "declined")
    assert "Sends to:" in done.stderr
    assert not practice.posts


@pytest.mark.smoke
def test_approve_always_sends_the_form_once(sign_up, practice):
    done = sign_up("--approve", "always")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (0, "done")
    assert len(practice.posts) == 1


@pytest.mark.parametrize("button", ["Pay now", "Continue"])
def test_approve_always_makes_no_payment(command, site, button):
    page = f"<p>Total: $481.40<form method=post action=/send><p>Visa ending 4242<p><button>{button}</button></form>"
    task = [f"Click {button}", "--url", site.page(page)]
    done = command("run", *task, "--headless", "--model", "none", "--json", "--approve", "always")
    assert "does not cover a payment" in done.stderr
    assert not site.received()
