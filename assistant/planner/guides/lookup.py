"""Finding a site's guide, and remembering for a day what was found. The requests carry no cookies."""

import asyncio
import hashlib
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal
from urllib.parse import urljoin, urlsplit

import httpx
from pydantic import BaseModel, ValidationError

from assistant.approval.sites import origin_of
from assistant.errors import InputError
from assistant.planner.guides.formats import MOST_BYTES, Guide, OtherFormatError, is_on_site, read

PATHS = ("/agents.json", "/agent.json", "/.well-known/agents.json")
PATIENCE_S = 3
_MOST_REDIRECTS = 3
# Each piece of a compressed reply is unpacked whole, and other methods than gzip can make gigabytes of one.
_HEADERS = {"Accept": "application/json", "Accept-Encoding": "gzip"}
_ENCODINGS = ("identity", "gzip", "deflate")
_LIFE_S = 24 * 3600
_LIFE_AFTER_SILENCE_S = 600


class NoGuideError(InputError):
    """There is nothing at that address, or only a web page."""


class SilentSiteError(InputError):
    """The site did not answer, so it may have a guide after all."""


class _Finding(BaseModel):
    format: Literal[1]
    expires: float
    guide: Guide | None


async def cached_guide(address: str, folder: Path, *, keep: bool) -> Guide | None:
    """The usable guide of the site at `address`. Without `keep`, nothing is written."""
    file = folder / f"{hashlib.sha256(origin_of(address).encode()).hexdigest()[:32]}.json"
    with suppress(OSError, ValidationError):
        if (finding := _Finding.model_validate_json(file.read_bytes())).expires > time.time():
            return finding.guide
    guide, life = None, _LIFE_S
    try:
        guide = await find_guide(address)
    except SilentSiteError:
        life = _LIFE_AFTER_SILENCE_S
    except InputError:
        pass
    if keep:
        with suppress(OSError):  # It is only a cache, and a torn file reads as no file.
            folder.mkdir(exist_ok=True)
            for old in [each for each in folder.iterdir() if each.stat().st_mtime < time.time() - _LIFE_S]:
                old.unlink()
            file.write_text(_Finding(format=1, expires=time.time() + life, guide=guide).model_dump_json(), "utf-8")
    return guide


async def find_guide(address: str) -> Guide:
    """The guide at `address` if that names a JSON file, else at the first usual place. Says why if there is none."""
    origin = origin_of(address)
    places = [address] if urlsplit(address).path.lower().endswith(".json") else [origin + path for path in PATHS]
    on_this_machine = urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1")
    async with httpx.AsyncClient(trust_env=not on_this_machine) as client:
        found = await asyncio.gather(*(_guide_or_fault(client, place) for place in places))
    nothing = NoGuideError(f"There is no guide at {' or '.join(places)}.", "Start one with: assistant guide draft URL")
    telling = sorted(found, key=lambda each: (not isinstance(each, Guide), isinstance(each, OtherFormatError)))
    best = next((each for each in telling if not isinstance(each, NoGuideError)), nothing)
    if isinstance(best, InputError):
        raise best
    return best


async def _guide_or_fault(client: httpx.AsyncClient, place: str) -> Guide | InputError:
    try:
        async with asyncio.timeout(PATIENCE_S):
            guide = read(Guide, await _fetch(client, place), place)
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError):
        return SilentSiteError(f"{place} could not be fetched.", "Check the address and your connection.")
    except InputError as fault:
        return fault
    if not is_on_site(guide.baseUrl, place):
        return InputError(f"The baseUrl of {place} is on another site.", "A guide may describe only its own.")
    return guide


async def _fetch(client: httpx.AsyncClient, place: str) -> bytes:
    address = place
    for _ in range(_MOST_REDIRECTS + 1):
        async with client.stream("GET", address, headers=_HEADERS) as response:
            if response.has_redirect_location:
                if is_on_site(address := urljoin(address, response.headers["Location"]), place):
                    continue
            elif response.is_server_error:
                response.raise_for_status()
            elif response.is_success and response.headers.get("Content-Encoding", "identity").lower() in _ENCODINGS:
                content = b""
                async for piece in response.aiter_bytes():
                    if len(content := content + piece) > MOST_BYTES:
                        break
                if not content.lstrip().startswith(b"<"):  # Many sites answer every path with their front page.
                    return content
        break
    raise NoGuideError(place)
