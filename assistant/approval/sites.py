"""A site is a registrable domain: shop.example.co.uk and www.example.co.uk are one, a.github.io and b.github.io two."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit


def site_of(address: str) -> str:
    """The site of an address or a host name. Empty where there is no host, as in about:blank."""
    address = address.strip().removeprefix("blob:")
    if address.startswith(("about:", "chrome-error:", "data:", "javascript:", "mailto:", "tel:")):
        return ""
    try:
        host = urlsplit(address if "://" in address[:20] else f"//{address}").hostname
    except ValueError:
        return ""
    return _registrable(host.rstrip(".")) if host else ""


def origin_of(address: str) -> str:
    """As in "https://shop.example:8443", without any login. Empty for what is no web address."""
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https"):
        return ""
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"


@lru_cache(maxsize=2048)
def _registrable(host: str) -> str:
    if "." not in host or host.replace(".", "").isdigit():
        return host
    # Under an unknown ending (intranet.corp) the whole host counts, which can only make the gate stricter.
    return str(_suffix_list()(host).top_domain_under_public_suffix or host)


@cache
def _suffix_list() -> Callable[[str], Any]:
    from tldextract import TLDExtract

    # The bundled copy of the public suffix list: by default the library would download a new one.
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
