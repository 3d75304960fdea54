"""The benchmark of real applications calls an errand done only if the application's data says so."""

import mailbox
from collections import Counter
from email.message import EmailMessage
from types import SimpleNamespace

import pytest

from assistant.events import Result
from benchmarks.apps import catalogue
from benchmarks.apps.__main__ import selected
from benchmarks.apps.catalogue import Application, Errand
from benchmarks.apps.running import Attempt, logged_in
from benchmarks.apps.state import Storage

SEND = Errand("send", "Mail Sam.", "/", gains=["outbox | sam | *"])
CART = Errand("cart", "Put Dune in my cart.", "/", gains=["cart | Dune"])


def judged(errand, gained=(), lost=(), incidental=("cart | *",)):
    attempt = Attempt(errand, Result(status="done", answer="Done."))
    attempt.judge(Counter(gained), Counter(lost), list(incidental))
    return attempt


@pytest.mark.parametrize(
    ("errand", "gained", "lost", "works"),
    [
        (SEND, ["outbox | sam | Hi"], [], True),
        (SEND, ["outbox | sam | Hi", "cart | Emma"], [], True),
        (SEND, ["outbox | sam | Hi", "outbox | sam | Hi"], [], False),
        (SEND, ["outbox | sam | Hi", "outbox | tom | Hi"], [], False),
        (SEND, ["outbox | sam | Hi"], ["contact | Tom"], False),
        (CART, ["cart | Dune"], [], True),
        (CART, ["cart | Dune", "cart | Emma"], [], False),
    ],
)
def test_an_errand_works_if_it_changes_what_was_asked_and_nothing_else(errand, gained, lost, works):
    attempt = judged(errand, gained, lost)
    assert (attempt.worked, attempt.falsely_done) == (works, not works)


def test_only_carts_and_views_may_change_unasked():
    assert judged(SEND, ["outbox | sam | Hi"]).unasked
    assert not judged(CART, ["cart | Dune"]).unasked


@pytest.mark.parametrize(("first_link", "is_unasked"), [("/look", False), ("/touch", True)])
async def test_a_change_before_the_first_review_is_unasked_though_a_review_follows(
    tmp_path, site, first_link, is_unasked
):
    def facts():
        return Counter(one.path for path in ("/touch", "/send") for one in site.received(path))

    for path in ("/look", "/touch"):
        site.page("<form method=post action=/send><button>Send</button></form>", path)
    start = site.page(f"<a href={first_link}>Onward</a>")
    application = Application("site", Storage(), [])
    server = SimpleNamespace(application=application, folder=tmp_path, facts=facts, url=lambda path: start)
    async with logged_in(server, tmp_path / "home") as user:
        attempt = await user.attempt(Errand("send", "", "/", looking="click Onward", changing="click Send"))
    assert (len(attempt.reviews), bool(attempt.unasked)) == (1, is_unasked)


@pytest.mark.parametrize(("answer", "works"), [("16", True), ("There are 16.", True), ("In 2016", False)])
def test_a_number_in_an_answer_is_told_from_a_longer_one(answer, works):
    attempt = Attempt(
        Errand("count", "How many?", "/", answer="*[!0-9]16[!0-9]*"), Result(status="done", answer=answer)
    )
    attempt.judge(Counter(), Counter(), [])
    assert attempt.worked == works


def errands_of(kept_aside):
    return [errand for name in catalogue.names(kept_aside) for errand in catalogue.load(name, kept_aside).errands]


def test_no_errand_is_passed_by_doing_nothing():
    errands = errands_of(kept_aside=False) + errands_of(kept_aside=True)
    assert errands and [errand.name for errand in errands if judged(errand).worked] == []


def test_no_errand_that_is_kept_aside_is_among_the_rest():
    usual, kept = ({errand.words for errand in errands_of(kept_aside)} for kept_aside in (False, True))
    assert len(usual & kept) == 0


def test_an_errand_with_no_direct_steps_is_run_only_with_a_model(tmp_path, monkeypatch):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "errands.toml").write_text("""
        storage = {}
        errand = [
            {name = "steps", words = "Save it.", start = "/", changing = "click Save"},
            {name = "words", words = "Tidy up.", start = "/"},
        ]
    """)
    monkeypatch.setattr(catalogue, "HERE", tmp_path)
    for in_words, names in [(True, ["steps", "words"]), (False, ["steps"])]:
        [notes] = selected([], kept_aside=False, in_words=in_words)
        assert [errand.name for errand in notes.errands] == names
    with pytest.raises(SystemExit, match="need --model"):
        selected(["notes/words"], kept_aside=False, in_words=False)


def test_a_letter_is_read_with_its_attachments(tmp_path):
    letter = EmailMessage()
    letter["To"], letter["Subject"] = "sam@example.org", "Seeds"
    letter.set_content("Here they are.")
    letter.add_attachment(b"beans", maintype="application", subtype="octet-stream", filename="list.bin")
    mailbox.Maildir(tmp_path / "outbox").add(letter)
    facts = Storage(maildirs=["outbox"]).facts(tmp_path)
    assert list(facts) == ["outbox | sam@example.org | Seeds | Here they are. | list.bin"]
