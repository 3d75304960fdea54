"""The profile's folder of routines. A file's name is its routine's."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from assistant.disk import fit_for_windows, write_whole
from assistant.errors import InputError, StoreError
from assistant.planner.routines.routine import FORMAT, Routine, Step
from assistant.store.routines import ROUTINE_FILES
from assistant.text import clipped, listed, words
from assistant.user_files import read_text, with_small_keys

_LONGEST_NAME = 60


def name_from(said: str) -> str:
    return "-".join(words(said))


@dataclass(frozen=True)
class RoutineFolder:
    folder: Path

    def names(self) -> list[str]:
        return list(dict.fromkeys(name_from(path.stem) for path in self._files()))

    def path(self, name: str) -> Path:
        if not (path := self._find(name)):
            known = f"There is {listed(self.names())}." if self.names() else "After a task, say “save that as NAME”."
            raise InputError(f"There is no routine called “{clipped(name, _LONGEST_NAME)}”.", known)
        return path

    def text(self, name: str) -> str:
        return read_text(self.path(name))

    def read(self, name: str) -> Routine:
        path, remedy = self.path(name), f"Correct it, or run `assistant routine delete {name_from(name)}`."
        try:
            data = with_small_keys(tomllib.loads(self.text(name)))
            if isinstance(version := data.get("format"), int) and version > FORMAT:
                raise InputError(f"{path} is in format {version}, from a newer version.", "Upgrade the assistant.")
            return Routine.model_validate(data)
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path} is not valid TOML: {error}.", remedy) from None
        except RecursionError:
            raise InputError(f"{path} is nested too deeply.", remedy) from None
        except ValidationError as error:
            fault = error.errors()[0]
            place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in fault["loc"])
            why = ": ".join(filter(None, (place, fault["msg"].removeprefix("Value error, "))))
            raise InputError(f"{path} is not a routine: {why}.", remedy) from None

    def all(self) -> Iterator[tuple[str, Routine | InputError | StoreError]]:
        """Each routine, or why its file cannot be used."""
        for name in self.names():
            try:
                yield name, self.read(name)
            except (InputError, StoreError) as error:
                yield name, error

    def save(self, name: str, routine: Routine) -> None:
        if not 0 < len(name_from(name)) <= _LONGEST_NAME:
            raise InputError("That cannot name a routine.", f"Use 1 to {_LONGEST_NAME} letters and digits.")
        document = routine.model_dump(exclude_defaults=True) | {"steps": list(map(_table, routine.steps))}
        path = self._find(name) or self.folder / fit_for_windows(f"{name_from(name)}.toml")
        write_whole(path, tomlkit.dumps(document))

    def replace_step(self, name: str, index: int, old: Step, new: Sequence[Step]) -> None:
        """The rest of the file stays as the user wrote it, and all of it if they have changed that step meanwhile."""
        if self.read(name).steps[index : index + 1] != [old]:
            return
        document: Any = tomlkit.parse(self.text(name))
        steps = next(key for key in document if key.lower() == "steps")
        document[steps] = [*document[steps][:index], *map(_table, new), *document[steps][index + 1 :]]
        write_whole(self.path(name), tomlkit.dumps(document))

    def delete(self, name: str) -> None:
        path = self.path(name)
        try:
            path.unlink()
        except OSError as error:
            raise StoreError(f"{path} cannot be deleted: {error.strerror}.", "Check its permissions.") from error

    def _find(self, name: str) -> Path | None:
        """ "Pay Rent" and "pay-rent" come to one name. The one spelled as it was said comes first."""
        spelled_so = [path for path in self._files() if path.stem == name]
        alike = [path for path in self._files() if name_from(path.stem) == name_from(name)]
        return next(reversed(spelled_so or alike), None)

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob(f"[!.]{ROUTINE_FILES}"))


def _table(step: Step) -> Any:
    table = tomlkit.table()
    for key, value in step.model_dump(exclude_defaults=True).items():
        if isinstance(value, dict):
            table[key] = tomlkit.inline_table()
            table[key].update(value)
        else:
            table[key] = value
    return table
