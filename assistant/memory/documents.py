"""Files that the user keeps under a name, such as "CV".

Each is a private copy, `documents/<name>/<its file name>` in the profile. The folder is the whole record, so it holds
no path of this machine.
"""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.disk import MARK
from assistant.errors import InputError, StoreError
from assistant.paths import folder_named
from assistant.text import folded
from assistant.user_files import MB

MOST_MEGABYTES = 100
_LONGEST_NAME = 60
_OTHER_NAMES = {
    "cv": r"cv|c v|resume|curriculum vitae|lebenslauf",
    "cover letter": r"cover(?:ing)? ?letter|motivation(?:al)? letter|letter of motivation|anschreiben",
    "photo": r"photo|photograph|headshot",
}


@dataclass(frozen=True)
class Document:
    name: str
    path: Path

    @property
    def title(self) -> str:
        return "CV" if self.name == "cv" else self.name

    def is_named_in(self, text: str) -> bool:
        return mentions_document(text, self.name)


def mentions_document(text: str, name: str) -> bool:
    wording = _OTHER_NAMES.get(name, re.escape(name.removesuffix("s")))
    return bool(re.search(rf"\b(?:{wording})s?\b", folded(text)))


def usual_name(said: str) -> str:
    """ "My new résumé" is the "cv"."""
    name = re.sub(r"^(?:my |the )?(?:new |current |latest |updated )?| (?:file|document)$", "", folded(said))
    return next((usual for usual, others in _OTHER_NAMES.items() if re.fullmatch(others, name)), name)


class Documents:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def all(self) -> list[Document]:
        files = (path for path in sorted(self._folder.glob("[!.]*/[!.]*")) if path.is_file())
        return [Document(path.parent.name.removesuffix(MARK).replace("-", " "), path) for path in files]

    def named(self, said: str) -> Document | None:
        return next((document for document in self.all() if document.name == usual_name(said)), None)

    def keep(self, said: str, source: Path) -> Document:
        """Copy the file in. An earlier one of that name goes only once the copy is whole."""
        name, earlier = usual_name(said), self.named(said)
        if not 0 < len(name) <= _LONGEST_NAME:
            raise InputError(f"“{said}” cannot name a document.", "Use a few words, such as “cover letter”.")
        kept = folder_named(name.replace(" ", "-"), self._folder) / source.name.lstrip(".")
        try:
            if not 0 < source.stat().st_size <= MOST_MEGABYTES * MB:
                raise InputError(f"{source.name} is empty or over {MOST_MEGABYTES} MB.", "Name another file.")
            self._folder.mkdir(mode=0o700, exist_ok=True)
            with TemporaryDirectory(dir=self._folder, prefix=".") as scratch:
                copy = shutil.copyfile(source, Path(scratch) / kept.name)
                copy.chmod(0o600)
                kept.parent.mkdir(mode=0o700, exist_ok=True)
                copy.replace(kept)
            # On a disk that ignores case, "CV.pdf" has just replaced "cv.pdf".
            if earlier and not earlier.path.samefile(kept):
                earlier.path.unlink()
        except OSError as error:
            raise InputError(f"{source} cannot be copied: {error.strerror}.", "Check its permissions.") from error
        return Document(name, kept)

    def forget(self, document: Document) -> None:
        try:
            with suppress(FileNotFoundError):
                shutil.rmtree(document.path.parent)
        except OSError as error:
            raise StoreError(f"{document.path} cannot be deleted: {error.strerror}.", "Delete it yourself.") from error
