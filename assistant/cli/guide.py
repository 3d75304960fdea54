"""`assistant guide`: site guides (agents.json) and action files."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.cli import run as one_task
from assistant.cli.interrupts import run_until_interrupted
from assistant.cli.options import HeadlessOption, JsonOption, ModelOption, OfflineOption, ProfileOption, say
from assistant.disk import write_new
from assistant.errors import InputError, StepError
from assistant.text import counted

app = typer.Typer(help="Check, draft and use site guides (agents.json), and run action files.", no_args_is_help=True)
_Url = Annotated[str, typer.Argument(help="The page's address.", show_default=False)]
_Save = Annotated[Path | None, typer.Option(help="A new file to write, in place of printing.", show_default=False)]


@app.command()
def validate(guide: Annotated[str, typer.Argument(metavar="FILE|URL", show_default=False)]) -> None:
    """Check a guide: a file, its address, or any address on its site."""
    from assistant.planner.guides.formats import Guide, is_on_site, read_file
    from assistant.planner.guides.lookup import find_guide

    if "://" in guide and not is_on_site(guide, guide):
        raise InputError(f"{guide} is not a web address.", "Give one like https://example.com.")
    found = run_until_interrupted(find_guide(guide)) if "://" in guide else read_file(Guide, Path(guide))
    controls = sum(len(page.uiInteractions) for page in found.pages.values())
    say(f"A valid guide to {found.baseUrl}: {counted(len(found.pages), 'page')}, {counted(controls, 'control')}.")


@app.command()
def draft(url: _Url, save: _Save = None, profile: ProfileOption = None, headless: HeadlessOption = None) -> None:
    """Draft a guide from a live page, with no model."""
    _write("Draft a guide to this page", url, save, profile, "none", headless)


@app.command()
def plan(
    url: _Url,
    task: Annotated[str, typer.Argument(help="What to do, in quotes.", show_default=False)],
    save: _Save = None,
    profile: ProfileOption = None,
    model: ModelOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
) -> None:
    """Plan a task from the site's guide, as an action file. Nothing is run."""
    _write(f"Plan from the site's guide: {task}", url, save, profile, model, headless)


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="The action file.", show_default=False)],
    approve: Annotated[one_task.Approval, typer.Option(help="As for assistant run.")] = one_task.Approval.ASK,
    profile: ProfileOption = None,
    headless: HeadlessOption = None,
    offline: OfflineOption = False,
    as_json: JsonOption = False,
) -> None:
    """Run an action file, with no model. Exits with 0 only if every action was done."""
    request = f'Run the action file "{file}"'
    one_task.run(request, approve=approve, profile=profile, model="none", headless=headless, as_json=as_json)


def _write(
    request: str, url: str, file: Path | None, profile: str | None, model: str | None, headless: bool | None
) -> None:
    from assistant.core import Assistant

    async def answer() -> str:
        async with Assistant.open(profile=profile, model=model, headless=headless, private=True) as me:
            result = await me.run(request, url)
        if result.status != "done":
            raise StepError(result.answer)
        return result.answer

    if not file:
        return say(run_until_interrupted(answer()))
    if file.exists() or not file.parent.is_dir():
        raise InputError(f"{file} {'exists already' if file.exists() else 'is in no folder'}.", "Choose another name.")
    text = run_until_interrupted(answer())
    try:
        write_new(file, f"{text}\n")
    except OSError as error:
        say(text)
        raise InputError(f"{file} cannot be written: {error.strerror}.", "Its text is printed above.") from None
    return say(f"Saved {file}.")
