import asyncio
from dataclasses import replace

import pytest
from textual.events import Key

from assistant.events import THIS_COMPUTER, Blank, Decision, Detail, Question, Review, ReviewedValue
from assistant.ui import dialog
from assistant.ui import review as review_module
from tests.ui.driving import chatting

REVIEW = Review(
    site="shop.example",
    action="Click “Order”",
    destinations=("shop.example", "post.example"),
    values=(
        ReviewedValue(field="Password", value="hunter2", source="keyring", secret=True),
        ReviewedValue(field="City", value="Leeds", source="memory", editable=True),
    ),
    total="$14.99",
    empty_required=("Phone",),
    dropped=("tracker.example",),
    notes=("It cannot be repeated.",),
)
QUESTION = Question(
    text="The form needs these.",
    blanks=(Blank(name="Size", choices=("S", "[b]M")), Blank(name="Phone"), Blank(name="PIN", secret=True)),
)


@pytest.fixture(autouse=True)
def short_quiet(monkeypatch):
    monkeypatch.setattr(dialog, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(review_module, "LONE_KEY_SECONDS", 0.01)


async def put(user, review=REVIEW):
    decision = asyncio.create_task(user.app.approve(review))
    await user.until_review()
    return decision


async def test_a_review_shows_all_that_bears_on_the_decision_and_no_secret():
    async with chatting() as user:
        await put(user)
        facts = ("Click “Order” on shop.example", "post.example", "$14.99", "Phone", "tracker.example", "repeated")
        for text in (*facts, "City", "Leeds", "memory", "••••"):
            assert text in user.sees
        assert "hunter2" not in user.sees


async def test_a_review_says_what_will_happen_and_unfolds_technical_fields_on_request():
    note = ReviewedValue(field="Note", value="new", source="you", replaces="old", diff=("- old", "+ new"))
    details = (Detail(kind="item", name="Item", text="2 × [b]Trowel"),)
    technical = (ReviewedValue(field="Basket id", value="8812", source="the page"),)
    async with chatting() as user:
        await put(user, replace(REVIEW, values=(note,), details=details, technical=technical))
        assert all(text in user.sees for text in ("2 × [b]Trowel", "- old", "+ new", "1 technical field"))
        assert "8812" not in user.sees
        await user.press("t")
        await user.until_seen("8812")


async def test_a_long_review_opens_at_the_top_and_every_value_can_be_reached():
    values = tuple(ReviewedValue(field=f"Field {n}", value=f"value {n}.", source="page") for n in range(16))
    async with chatting() as user:
        await put(user, replace(REVIEW, values=values))
        assert "$14.99" in user.sees
        assert "16 values" in user.sees
        assert "value 15." not in user.sees
        await user.press(*["down"] * 16)
        await user.until_seen("value 15.")
        assert "on shop.example" in user.sees


async def test_only_y_approves():
    async with chatting() as user:
        for keys in (["enter"], ["n"], ["escape"], ["tab", "tab", "tab", "enter"], ["a", "enter"]):
            decision = await put(user)
            await user.press(*keys)
            assert await decision == Decision(approved=False)
        decision = await put(user)
        await user.press("y")
        assert await decision == Decision(approved=True)


@pytest.mark.parametrize("already_listening", [False, True])
async def test_a_sentence_being_typed_cannot_answer_a_review(monkeypatch, already_listening):
    async with chatting() as user:
        if already_listening:
            decision = await put(user)
        monkeypatch.setattr(dialog, "QUIET_SECONDS", 600)
        if not already_listening:
            decision = asyncio.create_task(user.app.approve(REVIEW))
            await user.until_seen("Send this?")
        await user.press(*("buy" if already_listening else "y"), "enter")
        assert not decision.done()
        decision.cancel()


async def test_only_editable_values_can_be_edited():
    async with chatting() as user:
        decision = await put(user)
        await user.press("e")
        await user.until_seen("only on the page")
        await user.press("down", "e", "ctrl+u", *"York", "enter")
        await user.until_seen("edited by you")
        await user.press("y")
        assert await decision == Decision(approved=True, edits={1: "York"})


async def test_a_no_can_carry_a_reason():
    async with chatting() as user:
        decision = await put(user)
        await user.press("r", *"pricy", "enter")
        assert await decision == Decision(approved=False, reason="pricy")


@pytest.mark.parametrize(("stakes", "offered"), [("send", True), ("payment", False), ("deletion", False)])
async def test_always_allow_never_covers_payments_or_deletions(stakes, offered):
    async with chatting() as user:
        decision = await put(user, replace(REVIEW, stakes=stakes))
        assert ("Always allow" in user.sees) == offered
        await user.press("a", "y")
        assert await decision == Decision(approved=True, always=offered)


async def test_a_review_goes_away_when_its_task_stops_waiting():
    async with chatting() as user:
        decision = await put(user)
        await user.press("r")
        decision.cancel()
        await user.until(lambda: len(user.app.screen_stack) == 1)
        assert "What shall I do?" in user.sees


async def test_markup_and_escape_codes_in_a_review_stay_text():
    odd = "[/x][b]\x1b"
    value = ReviewedValue(field=odd, value=odd, source=odd)
    async with chatting() as user:
        await put(user, Review(site=odd, action=odd, destinations=(odd,), values=(value,), notes=(odd,)))
        assert user.sees.count("[/x][b]") == 7
        assert "\x1b" not in user.sees


async def test_a_question_returns_what_was_given_and_masks_secrets():
    async with chatting() as user:
        answer = asyncio.create_task(user.app.ask(QUESTION))
        await user.until(lambda: getattr(user.app.screen, "listening", False))
        await user.press("enter", "end", "enter", "tab", "enter", *"4921")
        assert "4921" not in user.sees
        await user.press("enter")
        assert await answer == {"Size": "[b]M", "PIN": "4921"}


@pytest.mark.parametrize("onward", ["enter", "tab"])
async def test_a_burst_of_keys_fills_each_blank_in_turn(onward):
    async with chatting() as user:
        answer = asyncio.create_task(user.app.ask(Question(text="Who?", blanks=(Blank(name="A"), Blank(name="B")))))
        await user.until(lambda: getattr(user.app.screen, "listening", False))
        for key in ("a", onward, "b", "enter"):
            user.app.post_message(Key(key, key if len(key) == 1 else None))
        assert await answer == {"A": "a", "B": "b"}


async def test_a_question_can_be_skipped():
    async with chatting() as user:
        answer = asyncio.create_task(user.app.ask(QUESTION))
        await user.until(lambda: getattr(user.app.screen, "listening", False))
        await user.press("escape")
        assert await answer is None


@pytest.mark.parametrize("word", ["ye", "ya", "y "])
async def test_a_word_that_starts_with_y_does_not_approve(monkeypatch, word):
    monkeypatch.setattr(review_module, "LONE_KEY_SECONDS", 600)
    async with chatting() as user:
        decision = await put(user)
        await user.press(*word)
        await user.until_seen("Not approved")
        await user.until_review()
        await user.press("n")
        assert await decision == Decision(approved=False)


async def test_all_of_a_script_can_be_read():
    code = "\n".join([*(f"  step({n});" for n in range(60)), "x" * 200 + "theEnd()"])
    async with chatting() as user:
        await put(user, Review(site="shop.example", action="Run", destinations=(), stakes="script", notes=(code,)))
        assert "1   step(0);" in user.sees
        assert "61 lines" in user.sees
        assert "Always allow" not in user.sees
        await user.press("end")
        await user.until_seen("theEnd()")


async def test_a_review_of_a_pdf_does_not_speak_of_sending():
    async with chatting() as user:
        await put(user, Review(site=THIS_COMPUTER, action="Save a copy", destinations=(THIS_COMPUTER,)))
        assert "Save this?" in user.sees
        assert "Send" not in user.sees


async def test_a_sentence_being_typed_does_not_land_in_a_question(monkeypatch):
    monkeypatch.setattr(dialog, "QUIET_SECONDS", 600)
    async with chatting() as user:
        answer = asyncio.create_task(user.app.ask(Question(text="Which?", blanks=(Blank(name="Phone"),))))
        await user.until_seen("Which?")
        await user.press(*"zq", "enter")
        assert "zq" not in user.sees
        assert not answer.done()
        answer.cancel()


async def test_a_draft_is_edited_over_several_lines():
    async with chatting() as user:
        answer = asyncio.create_task(user.app.ask(Question(text="Plan?", blanks=(Blank(name="Plan", draft="a\nb"),))))
        await user.until(lambda: getattr(user.app.screen, "listening", False))
        await user.press("z", "enter", "ctrl+s")
        assert await answer == {"Plan": "z\na\nb"}


@pytest.mark.parametrize("looking", [True, False])
async def test_the_bell_calls_only_a_user_who_has_looked_away(monkeypatch, looking):
    async with chatting() as user:
        rings = []
        monkeypatch.setattr(user.app, "bell", lambda: rings.append(True))
        user.app.app_focus = looking
        await put(user)
        assert bool(rings) != looking
