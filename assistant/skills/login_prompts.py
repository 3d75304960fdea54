"""What a page asks of someone who is logging in: a form, or one of the challenges that come after it."""

from assistant.browser.snapshot import Snapshot
from assistant.browser.tab import Tab
from assistant.skills.challenges import MethodChoice, PhoneWait, TrustOffer, challenge_on, code_prompt, is_second_step
from assistant.skills.forms import fields_by_frame
from assistant.skills.login_forms import LoginForm, is_headed_as_login, login_form_in

Prompt = LoginForm | MethodChoice | PhoneWait | TrustOffer


async def prompt_on(tab: Tab, page: Snapshot, *, amid: bool = False, headed: bool = False) -> Prompt | None:
    """`amid` says that a login is under way, so that less evidence will do."""
    is_due = amid or is_second_step(page)
    wants_code = is_due and (is_second_step(page) or code_prompt(page, "").origin != "unknown")
    form = login_form_in(await fields_by_frame(tab), headed=headed or is_headed_as_login(page), wants_code=wants_code)
    return form or (challenge_on(page) if is_due else None)
