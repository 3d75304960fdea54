"""The checks of a WebArena-style file: on the answer, on the address, and on a page's content."""

import asyncio
import html
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Self
from urllib.parse import parse_qs, urlsplit

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import Page
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from assistant.bench.cases import Ending, Finding
from assistant.browser.failures import first_line
from assistant.errors import ModelError
from assistant.skills.browsing.navigation import LOAD_PATIENCE_MS
from assistant.text import clipped, listed
from assistant.user_files import with_keys_like

OR = " |OR| "
PYTHON = "func:"
_IMPOSSIBLE = "N/A"
_SCRIPT_PATIENCE_S = 10

Phrase = Annotated[str, StringConstraints(pattern=r"\S")]
Phrases = Annotated[list[Phrase], Field(min_length=1)]


class Part(BaseModel):
    """A part of a task file. A key that is not known is refused, as a mistyped check would always pass."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, given: Any) -> Any:
        return with_keys_like(cls.model_fields, given)


class SomeOf(Part):
    phrases: Phrases
    min_required: int = Field(1, ge=1)


class Wording(Part):
    """What a text must be, or have in it."""

    exact_match: str | None = None
    must_include: Phrases | None = None
    some_matches: SomeOf | None = None
    fuzzy_match: Phrase | Phrases | None = None
    min_required: int | None = None
    """Agent-E's file has a stray one, which its own runner ignores."""

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.exact_match is None and not (self.must_include or self.some_matches or self.fuzzy_match):
            raise ValueError("it needs exact_match, must_include, some_matches or fuzzy_match")
        return self

    async def compare(self, subject: str, text: str, ending: Ending) -> list[Finding]:
        def finding(holds: bool, wanted: str) -> Finding:
            return Finding.of(holds, f"{subject} {wanted}", clipped(text, 200))

        def has(phrase: str) -> bool:
            return any(_includes(text, choice) for choice in ending.placed(phrase).split(OR))

        findings = [finding(has(phrase), f"includes {_quoted(phrase)}") for phrase in self.must_include or ()]
        if self.exact_match is not None:
            choices = map(_plain, ending.placed(self.exact_match).split(OR))
            findings.append(finding(_plain(text) in choices, f"is {_quoted(self.exact_match)}"))
        if some := self.some_matches:
            enough = sum(map(has, some.phrases)) >= some.min_required
            findings.append(finding(enough, f"includes {some.min_required} of {listed(map(_quoted, some.phrases))}"))
        references = [self.fuzzy_match] if isinstance(self.fuzzy_match, str) else self.fuzzy_match or ()
        return findings + [await _marked(f"{subject} means “{each}”", each, text, ending) for each in references]


@dataclass(frozen=True)
class AnswerCheck:
    wording: Wording
    why_impossible: str = ""

    async def findings(self, ending: Ending) -> list[Finding]:
        if self.wording.fuzzy_match != _IMPOSSIBLE:
            return await self.wording.compare("The answer", ending.answer, ending)
        wanted = "The answer says why this cannot be done"
        if _plain(ending.answer) == _plain(_IMPOSSIBLE):
            return [Finding.of(True, wanted, ending.answer)]
        return [await _marked(wanted, f"It cannot be done. {self.why_impossible}".strip(), ending.last_words, ending)]


@dataclass(frozen=True)
class AddressCheck:
    reference: str

    async def findings(self, ending: Ending) -> list[Finding]:
        choices = ending.placed(self.reference).split(OR)
        reached = any(_is_within(ending.address, choice.strip()) for choice in choices)
        return [Finding.of(reached, f"The address has {_quoted(self.reference)}", ending.address)]


def _script(locator: str) -> str:
    locator = locator.strip()
    if locator and not locator.startswith(("document.", "[...document.", "jsblock:", PYTHON)):
        raise ValueError('it must be empty, or start with "document.", "[...document." or "jsblock:"')
    return locator.removeprefix("jsblock:")


class PageCheck(Part):
    url: Phrase = "last"
    locator: Annotated[str, AfterValidator(_script)] = ""
    prep_actions: list[str] = Field(default_factory=list)
    required_contents: Wording

    async def findings(self, ending: Ending) -> list[Finding]:
        if helper := next((text for text in (self.url, self.locator) if text.startswith(PYTHON)), None):
            return [Finding(verdict="not judged", wanted=helper, found="Python in a task file is never run.")]
        subject = self.locator or "The page"
        try:
            text = await self._read(ending)
        except PlaywrightError as error:
            return [Finding.of(False, f"{subject} can be read", first_line(error))]
        except TimeoutError:
            return [Finding.of(False, f"{subject} can be read", "The page did not answer.")]
        return await self.required_contents.compare(subject, html.unescape(text), ending)

    async def _read(self, ending: Ending) -> str:
        if self.url == "last":
            return await self._evaluate(ending.page)
        # In a tab of its own, so that a later check of "last" still finds the page as the task left it.
        async with await ending.page.context.new_page() as page:
            await page.goto(ending.placed(self.url), timeout=LOAD_PATIENCE_MS)
            with suppress(PlaywrightError):  # Some pages never stop asking for more.
                await page.wait_for_load_state("networkidle", timeout=3000)
            return await self._evaluate(page)

    async def _evaluate(self, page: Page) -> str:
        async with asyncio.timeout(_SCRIPT_PATIENCE_S):
            for action in self.prep_actions:
                with suppress(PlaywrightError):  # What it would have opened may be open already.
                    await page.evaluate(f"() => {action}")
            return str(await page.evaluate(f"() => {self.locator}")) if self.locator else await page.content()


@dataclass(frozen=True)
class PersonsCheck:
    async def findings(self, ending: Ending) -> list[Finding]:
        return [Finding(verdict="not judged", wanted="A person's judgement", found="Its eval type is “manual”.")]


async def _marked(wanted: str, reference: str, text: str, ending: Ending) -> Finding:
    if not ending.judge:
        return Finding(verdict="not judged", wanted=wanted, found="This needs a judge model: --judge NAME.")
    try:
        agreed = bool(text.strip()) and await ending.judge.agrees(ending.intent, reference, text)
    except ModelError as error:
        return Finding(verdict="not judged", wanted=wanted, found=error.problem)
    return Finding.of(agreed, wanted, clipped(text, 200))


def _plain(text: str) -> str:
    """Without case, the quotes around it, or the kind of space that looks like any other."""
    return re.sub(r"""(?s)^(['"])(.*)\1$""", r"\2", text.strip()).casefold().replace("\xa0", " ")


def _includes(text: str, phrase: str) -> bool:
    text, phrase = _plain(text), _plain(phrase)
    if len(phrase) == 1 and phrase.isalnum():  # "0" is in "10" and in "0.5", and is neither.
        return bool(re.search(rf"(?<!\w)(?<!\d[.,]){phrase}(?!\w|[.,]\d)", text))
    return bool(phrase) and phrase in text


def _is_within(address: str, reference: str) -> bool:
    """It has the reference's host and path, and each of its query's values, whatever else it has."""
    found, wanted = urlsplit(address), urlsplit(reference)
    query = parse_qs(found.query)
    return (wanted.netloc + wanted.path).rstrip("/") in found.netloc + found.path and all(
        {*values} & {*query.get(name, ())} for name, values in parse_qs(wanted.query).items()
    )


def _quoted(phrase: str) -> str:
    return listed((f"“{choice}”" for choice in phrase.split(OR)), "or")
