"""What a page asks of someone who is logging in: a form, or one of the challenges that come after it."""

from assistant.browser.snapshot import Snapshot
from assistant.browser.tab import Tab
from assistant.skills.challenges import MethodChoice, PhoneWait, TrustOffer, challenge_on, code_prompt, is_second_step
from assistant.skills.filling import fields_by_frame
from assistant.skills.login_forms import LoginForm, login_form_in
from assistant.skills.login_walls import is_headed_as_login
from assistant.skills.login_words import way_to

Prompt = LoginForm | MethodChoice | PhoneWait | TrustOffer


async def prompt_on(tab: Tab, page: Snapshot, *, after: str = "", headed: bool = False) -> Prompt | None:
    """`after` is the stage just answered. With a login under way, less evidence will do."""
    is_due = bool(after) or is_second_step(page)
    is_retry = after == "code" and not way_to(page, "log_out")
    wants_code = is_due and (is_retry or is_second_step(page) or code_prompt(page, "").origin != "unknown")
    form = login_form_in(await fields_by_frame(tab), headed=headed or is_headed_as_login(page), wants_code=wants_code)
    return form or (challenge_on(page) if is_due else None)
