"""`assistant memory`: see and change what the assistant knows."""

import sys
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from assistant.cli.confirming import YesOption, require_yes
from assistant.cli.interrupts import run_until_interrupted
from assistant.cli.options import JsonOption, ProfileOption, say, say_json
from assistant.paths import Profile
from assistant.text import to_the_minute
from assistant.user_files import MB

if TYPE_CHECKING:
    from assistant.memory import Memories, Memory
    from assistant.memory.index import Progress
    from assistant.memory.ledger import Earlier
    from assistant.models.embeddings import Embedder

app = typer.Typer(help="See and change what the assistant knows about you.", no_args_is_help=True)

IdArgument = Annotated[str, typer.Argument(metavar="ID", help="From `assistant memory list`.")]
TextArgument = Annotated[list[str], typer.Argument(metavar="TEXT")]
T = TypeVar("T")


@app.command()
def add(text: TextArgument, profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Remember something, such as "my email is ada@example.com"."""
    _report(profile, "Remembered", _run(profile, lambda memories: memories.remember(" ".join(text))), as_json)


@app.command("list")
def list_all(profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show every memory, with its source and date."""
    _show(
        profile,
        _all(profile),
        as_json,
        "Nothing is remembered yet. Start with `assistant memory add` or `assistant memory import`.",
    )


@app.command()
def search(
    text: TextArgument,
    limit: Annotated[int, typer.Option(min=1, max=1000, help="How many to show.")] = 5,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find memories by words and meaning."""
    from assistant.models.embeddings import Embedder
    from assistant.settings import Settings

    async def find(memories: "Memories") -> list["Memory"]:
        memories.searching.on_notice = lambda message: say(message, aside=True)
        with _progress_bar() as memories.searching.on_progress:
            return await memories.search(" ".join(text), limit)

    embedder = Embedder(Settings.load(Profile.open(profile)).embedding_model)
    _show(profile, _run(profile, find, embedder), as_json, "Nothing matches.")


@app.command()
def edit(id: IdArgument, text: TextArgument, profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Replace a memory's text."""
    _report(profile, "Changed", _run(profile, lambda memories: memories.edit(id, " ".join(text))), as_json)


@app.command()
def history(id: IdArgument, profile: ProfileOption = None, as_json: JsonOption = False) -> None:
    """Show what a memory says, then what it said before."""
    memory = _find(profile, id)
    versions: list[Memory | Earlier] = [memory, *_run(profile, lambda memories: memories.history(memory.id))]
    if as_json:
        say_json([{"text": one.text, "source": one.source, "updated": one.updated} for one in versions])
    else:
        lines = (f"{to_the_minute(one.updated)}  {one.text}  ({one.source})" for one in versions)
        say(_discreet(profile, "\n".join(lines)))


@app.command()
def forget(
    id: IdArgument,
    yes: YesOption = False,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Erase a memory and its earlier values for good."""
    from assistant.browser.traces import erase_traces

    if not yes:
        require_yes(f"Forget “{_discreet(profile, _find(profile, id).text)}” for good?")
    forgotten = _run(profile, lambda memories: memories.forget(id))
    erase_traces(Profile.open(profile))
    _report(profile, "Forgot", forgotten, as_json)


@app.command("import")
def import_file(
    file: Path,
    yes: Annotated[
        bool, typer.Option("--yes", help="Keep what a CV says, or replace known values, without asking.")
    ] = False,
    profile: ProfileOption = None,
    as_json: JsonOption = False,
) -> None:
    """Read a text, JSON, CSV or vCard file, an export, or a PDF or Word CV. Repeating it adds no duplicates."""
    from assistant.memory.cv_importing import CV_SUFFIXES

    if file.suffix.lower() in CV_SUFFIXES:
        from assistant.cli.cv import import_cv

        kept, summary = _run(profile, lambda memories: import_cv(memories, file, yes=yes))
        if kept or as_json:
            _show(profile, kept, as_json, "")
        say(summary, aside=as_json)
        return
    if file.is_file() and file.stat().st_size > MB:
        say("This is a large file, and may take a minute. Ctrl+C stops it, and never keeps a part.", aside=True)

    async def confirm(replacements: str) -> bool:
        from assistant.cli.terminal import Terminal

        terminal = Terminal(may_ask=True, always=False, aside=True)
        say(_discreet(profile, replacements), aside=True)
        return yes or not terminal.attended or await terminal.agrees("Import it?")

    imported = _run(profile, lambda memories: memories.import_file(file, confirm=confirm))
    _show(profile, imported.memories, as_json, 'Write lines such as "Email: ada@example.com", without a # in front.')
    say(str(imported), aside=as_json)


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="A new file. Without one, they are printed.")] = None,
    profile: ProfileOption = None,
) -> None:
    """Write every memory, with its history, as JSON that `import` reads."""
    if file is None:
        # As bytes, so that a redirected file is UTF-8 everywhere.
        typer.echo(_run(profile, lambda memories: memories.export()).encode(), nl=False)
        return
    _run(profile, lambda memories: memories.export_file(file))
    say(f"Exported to {file}.")


def _run(
    name: str | None, action: Callable[["Memories"], Coroutine[Any, Any, T]], embedder: "Embedder | None" = None
) -> T:
    from assistant.memory import Memories
    from assistant.memory.opening import open_ledger

    profile = Profile.open(name)
    with ExitStack() as ending:
        db = ending.enter_context(closing(open_ledger(profile.database)))
        memories = Memories(db, profile.index, embedder)
        ending.callback(memories.searching.close)
        try:
            return run_until_interrupted(action(memories))
        except KeyboardInterrupt:
            # Closing would wait for the thread. A write is one transaction, and the index mends itself.
            ending.pop_all()
            raise


def _all(profile: str | None) -> list["Memory"]:
    from assistant.memory.opening import open_ledger
    from assistant.memory.record import select

    with closing(open_ledger(Profile.open(profile).database)) as db:
        listed = select(db)
        if any(memory.kind == "next-address" for memory in listed):
            from assistant.memory.ledger import Ledger

            return Ledger(db).all()  # Its day may have come.
        return listed


def _find(profile: str | None, id: str) -> "Memory":
    from assistant.memory.record import UnknownMemoryError

    for memory in _all(profile):
        if memory.id == id.strip().lower():
            return memory
    raise UnknownMemoryError(id)


@contextmanager
def _progress_bar() -> Iterator["Progress"]:
    from tqdm import tqdm

    bar = None

    def show(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            bar = tqdm(desc="Indexing memories", total=total, unit="", leave=False)
        bar.update(done - bar.n)

    try:
        yield show
    finally:
        if bar is not None:
            bar.close()


def _discreet(profile: str | None, text: str) -> str:
    """Sensitive facts are masked for a terminal. A pipe or a file gets them whole."""
    if not sys.stdout.isatty():
        return text
    from assistant.memory.masking import Masker

    masker = Masker()
    masker.note_memories(_all(profile))
    return masker.mask(text)


def _report(profile: str | None, verb: str, memory: "Memory", as_json: bool) -> None:
    if as_json:
        say_json(vars(memory))
    else:
        say(_discreet(profile, f"{verb} {memory.id}: {memory.text}"))


def _show(profile: str | None, memories: Sequence["Memory"], as_json: bool, if_none: str) -> None:
    if as_json:
        say_json([vars(memory) for memory in memories])
    elif memories:
        lines = (f"{one.id}  {one.text}  ({one.source}, {one.updated.astimezone().date()})" for one in memories)
        say(_discreet(profile, "\n".join(lines)))
    else:
        say(if_none, aside=True)
