"""A first guide to a live page, for the site's owner to edit. It holds names and no values."""

from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from assistant.approval.sites import origin_of
from assistant.browser.element import Element
from assistant.browser.snapshot import DATE_ROLES, FIELD_ROLES, TEXT_ROLES, Control
from assistant.browser.tab import Tab
from assistant.errors import StepError
from assistant.planner.guides.formats import Guide, GuidePage, Interaction, is_on_site
from assistant.text import clipped, listed, words

_MOST_CONTROLS = 60
_NOUNS = {"select": "Select", "link": "Link", "checkbox": "Checkbox", "radio": "Radio"}


async def draft_guide(tab: Tab) -> Guide:
    address, script = tab.page.url, Path(__file__).with_name("selector.js").read_text(encoding="utf-8")
    controls = [
        control
        for control in (await tab.snapshot()).controls
        if control.frame is tab.page.main_frame and control.role != "pane"
        if not control.href or is_on_site(control.href, address)
    ]
    controls.sort(key=lambda control: (control.role not in FIELD_ROLES, control.role == "link"))
    interactions: dict[str, Interaction] = {}
    for control in controls[:_MOST_CONTROLS]:
        if selector := await (await Element.of(control).handle()).evaluate(script):
            names = (f"{_name(control)}{number if number > 1 else ''}" for number in count(1))
            interactions[next(name for name in names if name not in interactions)] = Interaction(
                selector=selector,
                description=clipped(" for ".join(filter(None, (control.name or control.role, control.context))), 100),
                agent_instructions=_instructions(control),
            )
    if not interactions or not is_on_site(address, address):
        raise StepError("There is no web page with controls here.", "Give the address of one.")
    pages = {urlsplit(address).path or "/": GuidePage(uiInteractions=interactions)}
    return Guide(apiVersion="1.0", baseUrl=origin_of(address), pages=pages)


def _is_typed(control: Control) -> bool:
    return control.role in TEXT_ROLES | DATE_ROLES


def _name(control: Control) -> str:
    first, *rest = words(control.name)[:4] or ["unnamed"]
    noun = "Input" if _is_typed(control) else _NOUNS.get(control.role, "Button")
    return "".join([first, *map(str.capitalize, rest)])[:60] + noun


def _instructions(control: Control) -> str:
    if control.role == "select":
        return clipped(f"Choose {listed(control.options, 'or') or 'an option'}.", 200)
    return "Type into it." if _is_typed(control) else "Click."
