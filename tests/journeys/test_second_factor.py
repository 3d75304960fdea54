"""Logging in to the practice bank from the real chat, with the real keyring. The bank's own records are the judge."""

import httpx
import pytest

from assistant.demo.bank import KEY, PASSWORD
from assistant.paths import Profile
from assistant.secrets import Secret, Secrets
from assistant.ui.question import QuestionDialog
from tests.ui.driving import chatting

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("real_keyring")]


def store(*users):
    for user in users:
        login = Secret(f"{user} at the bank", "login", "127.0.0.1", {"username": user, "password": PASSWORD})
        assert Secrets(Profile.open()).save(login)


async def until_asked(user, text):
    await user.until(lambda: isinstance(user.app.screen, QuestionDialog) and user.app.screen.listening)
    assert text in user.app.screen.question.text


async def until_done(user, tasks):
    await user.until(lambda: user.transcript.count("model call") == tasks)
    assert user.transcript.count("Done ·") == tasks, user.transcript


def files_holding(*texts):
    spellings = [text.encode(encoding) for text in texts for encoding in ("utf-8", "utf-16-le")]
    files = [path for path in Profile.open().folder.rglob("*") if path.is_file()]
    return [path.name for path in files if any(spelling in path.read_bytes() for spelling in spellings)]


async def test_an_imported_key_logs_in_unasked_and_again_when_the_login_expires(practice):
    store("ada", "ben")
    bank = practice.banking
    async with chatting() as user:
        await user.request(f"add {KEY} to my 127.0.0.1 login")
        bank.pages_left = 3
        await user.send(f"log in to {practice.url}/bank, click Statements and click March")
        await until_asked(user, "Which account")
        await user.press("enter")
        await until_done(user, 2)
        assert "expired" in user.transcript
        assert "1,530.72" in await user.app.me.read_page("text")
    assert (bank.logins, bank.trusted_devices) == (["ada", "ada"], 0)
    assert [attempt.wrong_codes for attempt in bank.attempts] == [0, 0]
    assert files_holding(PASSWORD, KEY.partition("secret=")[2][:32]) == []


async def test_a_texted_code_is_asked_for_gets_a_second_try_and_is_kept_nowhere(practice, monkeypatch):
    # Any six digits may turn up by chance among the timestamps in the profile.
    monkeypatch.setattr("assistant.demo.bank.SENT_CODE_DIGITS", 8)
    store("ben")
    bank = practice.banking
    async with chatting() as user:
        await user.request(KEY.replace("Harbour%20Bank", "127.0.0.1"))
        await user.send(f"log in to {practice.url}/bank")
        await until_asked(user, "We sent a code to your phone ending in 0142.")
        code = bank.attempts[-1].code
        wrong = f"{(int(code) + 11_111_111) % 10**8:08}"
        await user.press(*wrong, "enter")
        await until_asked(user, "That code is not right.")
        await user.press(*code)
        assert code not in user.sees
        await user.press("enter")
        await until_done(user, 2)
        await user.request("save that as a routine called bank")
    assert (bank.logins, bank.attempts[-1].wrong_codes) == (["ben"], 1)
    assert files_holding("Logged in to 127.0.0.1 as ben")
    assert files_holding(code, wrong, PASSWORD) == []


async def test_the_phone_wait_shows_its_number_stops_on_escape_and_is_taken_up_again(practice):
    store("cleo")
    bank = practice.banking
    async with chatting() as user:
        await user.send(f"log in to {practice.url}/bank")
        await user.until(lambda: bank.attempts and f"The number is {bank.attempts[-1].number}." in user.transcript)
        await user.press("escape")
        await user.until_seen("Stopped")
        assert bank.logins == []

        await user.send("log in")
        await user.until(lambda: user.transcript.count("The number is") == 2)
        async with httpx.AsyncClient(trust_env=False) as phone:
            await phone.post(f"{practice.url}/bank/phone", data={"number": bank.attempts[-1].number})
        await user.until_seen("Logged in to 127.0.0.1 as cleo")
    assert (bank.logins, len(bank.attempts)) == (["cleo"], 1)
