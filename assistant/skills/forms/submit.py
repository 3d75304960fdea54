"""The skill that submits a form, and sees it through: further pages, complaints and CAPTCHAs."""

from collections.abc import Mapping, Sequence

from assistant.approval.intent import stakes_of
from assistant.approval.wording import mentions
from assistant.browser.element import Element
from assistant.browser.fields import Field, read_fields
from assistant.browser.script import call
from assistant.browser.snapshot import FIELD_ROLES, TICK_ROLES, Control
from assistant.browser.tab import Tab, fields_by_frame
from assistant.errors import NeedsInputError, StepError
from assistant.events import Blank, Notice
from assistant.forms import kinds
from assistant.forms.planning.instructions import Instructions
from assistant.forms.planning.respelling import respellings
from assistant.forms.recognition.whole_form import recognise
from assistant.guard.perform import inspect
from assistant.guard.proof import NothingSentError, RefusedError
from assistant.skills.controls.basic import click, press
from assistant.skills.forms.ask_user import ask_for
from assistant.skills.forms.entering_plan import Filling
from assistant.skills.forms.extensions import EXTENSIONS, can_begin
from assistant.skills.forms.fill import fill
from assistant.skills.forms.site_autofill import undo_late_overwrites
from assistant.task.policy import Risk, Who
from assistant.task.skill import Outcome, skill
from assistant.task.task import Task

_MOST_PAGES = 12
_MOST_MENDS = 2


@skill(risk=Risk.ACTS, who=Who.ANY_AGENT)
async def submit_form(task: Task) -> Outcome:
    """Send the form that was filled in, through all its pages. The user reviews it first."""
    for extension in EXTENSIONS:
        await extension.before_sending(task)
    mends = 0
    for _ in range(_MOST_PAGES):
        tab = await task.tab()
        if not await _pass_captcha(task, tab):
            return Outcome("You finished the form yourself.")
        if undone := await undo_late_overwrites(task, tab):
            task.emit(Notice(message=undone))
        controls = (await tab.snapshot()).usable_controls
        sender = await _sender(task, tab, controls)
        goes_on = sender is not None and mentions(sender.name, "onward") and not stakes_of(sender.name)
        try:
            outcome = await (click(task, sender) if sender else press(task, "Enter"))
            assert outcome.changes is not None
            if not outcome.changes.sent and not await _has_turned(await task.tab(), controls):
                await _explain_standstill(tab, outcome, must_move=goes_on or not sender)
        except RefusedError as refusal:
            mends += 1
            if mends > _MOST_MENDS or not await _mend(task):
                if isinstance(refusal, NothingSentError):
                    await _name_faults(tab)
                raise
            continue
        if not goes_on or not await _fill_next_page(task, sent=outcome.changes.sent):
            return outcome
    raise StepError(f"The form has not ended after {_MOST_PAGES} pages.", "Say “submit it” to go on.")


async def _sender(task: Task, tab: Tab, controls: Sequence[Control]) -> Control | None:
    """The control that sends the form. None means that Enter must, in the field that is now in focus."""
    anchor = await _field_to_submit(task, tab, controls)
    if anchor and (senders := [sender for sender in await call(anchor.frame, "senders", anchor.id) if _rank(sender)]):
        best = max(senders, key=_rank)
        return Control(anchor.frame, best["id"], "button", best["name"])
    buttons = [control for control in controls if control.role in ("button", "clickable", "link")]
    ranks = {control: _rank({"name": control.name}) - 2 * (control.role == "link") for control in buttons}
    highest = [control for control, rank in ranks.items() if rank > 0 and rank == max(ranks.values())]
    if len(highest) == 1:
        return highest[0]
    if not anchor:
        raise StepError("There is no form on this page.", "Name the control to click.")
    await Element.of(anchor).call("focus")
    return None


def _rank(sender: Mapping[str, object]) -> int:
    """How surely a button sends its form. Zero for one that never does."""
    name = str(sender["name"])
    if mentions(name, "backward", "abandoning") or stakes_of(name) == "deletion":
        return 0
    by_name = 0
    if stakes_of(name):
        by_name = 3
    elif mentions(name, "closing", "onward"):
        by_name = 2
    return by_name + 2 * bool(sender.get("submits"))


async def _field_to_submit(task: Task, tab: Tab, controls: Sequence[Control]) -> Control | None:
    """A field of the form that is meant: the one in focus, else the first that was filled, else the main form's."""
    fields = {control.id: control for control in controls if control.role in FIELD_ROLES}
    unsent = task.browser.gate.unsent(tab.family)
    entered = [fields[entry.element] for entry in unsent if entry.element in fields]
    in_use = [control for control in fields.values() if control.value or control.role in TICK_ROLES]
    focused = [control for control in in_use if "focused" in control.states]
    if focused or entered:
        return (focused or entered)[0]
    for control in list(fields.values())[:20]:
        if not (await inspect(Element.of(control))).in_search:
            return control
    # On the last page of a long form, the only field left is the site's search box.
    return None if unsent else next(iter(fields.values()), None)


async def _has_turned(tab: Tab, before: Sequence[Control]) -> bool:
    return {control.id for control in (await tab.snapshot()).usable_controls} != {control.id for control in before}


async def _explain_standstill(tab: Tab, outcome: Outcome, *, must_move: bool) -> None:
    """Nothing was sent and the same controls are still there."""
    if outcome.changes and outcome.changes.arrived:
        return
    await _name_faults(tab)
    if must_move:
        raise StepError(f"The form did not go on. {outcome}", "Name the control to click.")


async def _name_faults(tab: Tab) -> None:
    if faults := await _faults(tab):
        said = "; ".join(f"{field.label}: {complaint.rstrip('.')}" for field, complaint in faults)
        raise RefusedError(f"The form was not accepted. {said}.", "Correct it and submit it again.")


async def _fill_next_page(task: Task, *, sent: bool) -> bool:
    """After "Next": is there more of the same form?"""
    tab = await task.tab()
    controls = (await tab.snapshot()).usable_controls
    anchor = await _field_to_submit(task, tab, controls)
    if anchor and not (await inspect(Element.of(anchor))).in_search:
        buttons = [sender["name"] for sender in await call(anchor.frame, "senders", anchor.id)]
        # A thank-you page may have a form of its own, such as a newsletter's.
        if sent and not any(stakes_of(name) or mentions(name, "onward", "backward") for name in buttons):
            return False
        filling = await fill(task, is_next_page=True)
        task.emit(Notice(message=f"Next page. {filling}"))
        await _require_card(filling)
        return True
    if await can_begin(Filling(task, tab, await task.parts.memory.all())):
        task.emit(Notice(message=f"Next page. {await fill(task)}"))
        return True
    return (
        any(control.role == "button" and stakes_of(control.name) in ("send", "payment") for control in controls)
        and not sent
    )


async def _require_card(filling: Filling) -> None:
    """A review of a payment that has no card would be a question for nothing."""
    for frame, plan in filling.plans.items():
        wanted = {field.id for field, kind in plan.secrets if kind == "cc-number" and field.required}
        if wanted and any(field.id in wanted and not field.has_value for field in await read_fields(frame)):
            raise NeedsInputError(
                "The next page wants a card, and I have none to give it.",
                "Say “fill in the form with card number …, expiry …, CVC … and submit it”, "
                "or add one with `assistant secret add`.",
            )


async def _faults(tab: Tab) -> list[tuple[Field, str]]:
    found = []
    for frame, fields in (await fields_by_frame(tab)).items():
        complaints = await call(frame, "faults", [field.id for field in fields])
        found += [(field, complaints[field.id]) for field in fields if field.id in complaints]
    return found


async def _mend(task: Task) -> bool:
    """Respell what the site complains of, and ask for what cannot be respelled. True if anything changed."""
    tab = await task.tab()
    fields, faults = await fields_by_frame(tab), await _faults(tab)
    filling = Filling(task, tab, await task.parts.memory.all(), Instructions(party=tuple(task.conversation.party)))
    for frame, own in fields.items():
        filling.plans[frame] = await filling.plan_for(own)
        if respelled := respellings(own, faults, filling.memories, filling.instructions.party):
            await filling.enter(frame, respelled)
    secret = {id for own in fields.values() for id, kind in recognise(own).items() if kind in kinds.SECRET}
    # An empty field was asked for when the form was filled, and consent or a secret is not asked for here.
    rest = [
        (f, said) for f, said in faults if f.id not in {*filling.filled, *secret} and f.value and f.type != "password"
    ]
    groups = filling.groups  # The question must say whose "Phone" it is.
    rest = [(groups[f.id].shown(f) if f.id in groups else f, said) for f, said in rest]
    complaints = " ".join(f"{field.label}: {said}" for field, said in rest)
    if await ask_for(filling, [field for field, _ in rest], f"The site did not accept this. {complaints}"):
        await filling.fill(list(fields))
    if not filling.filled:
        return False
    task.emit(Notice(message=f"The site complained, so I changed the form. {filling}"))
    return True


async def _pass_captcha(task: Task, tab: Tab) -> bool:
    """Hand the window over until the CAPTCHA is solved. False if the user has sent the form meanwhile."""
    if not await call(tab.page.main_frame, "captcha"):
        return True
    if not task.browser.has_window:
        raise NeedsInputError("This form has a CAPTCHA, and the browser has no window.", "Start again with --window.")
    await tab.page.bring_to_front()
    document = await call(tab.page.main_frame, "document")
    await task.ask("This form has a CAPTCHA. Solve it in the browser window.", Blank(name="Then", choices=("Go on",)))
    if await call(tab.page.main_frame, "document") != document:
        return False
    if await call(tab.page.main_frame, "captcha"):
        raise NeedsInputError("The CAPTCHA is not solved yet.", "Solve it in the browser window, then say “submit it”.")
    return True
