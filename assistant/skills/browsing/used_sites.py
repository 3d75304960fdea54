"""Guessing which site "my mail" is, from the user's logins, routines, bookmarks and visits. A guess opens nothing."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from assistant.approval.sites import origin_of, site_of
from assistant.guard.hosts import web_address
from assistant.language.requests.my_sites import SiteName
from assistant.store.pages import Pages
from assistant.store.routines import routine_sites
from assistant.store.sites import SiteMemory
from assistant.task.parts import Parts
from assistant.text import counted, listed

_MOST_SIGNS, _MOST_VISITS = 3, 10


@dataclass
class UsedSite:
    origin: str
    addresses: set[str] = field(default_factory=set)
    own_words: list[str] = field(default_factory=list)
    """What the user has called things there. No page writes these."""
    page_words: list[str] = field(default_factory=list)
    has_login: bool = False
    routines: int = 0

    @property
    def host(self) -> str:
        return urlsplit(self.origin).netloc

    @property
    def is_vouched_for(self) -> bool:
        """By something that the user did on purpose. A visit may be only a link that led there."""
        return self.has_login or self.routines > 0

    @property
    def front_page(self) -> str:
        """An application may live in a folder of its host."""
        paths = {urlsplit(address).path for address in self.addresses}
        folders = [path for path in paths if path.endswith("/") and all(other.startswith(path) for other in paths)]
        return self.origin + min(folders, default="/")

    @property
    def grounds(self) -> str:
        uses = ["a login"] * self.has_login + [counted(self.routines, "routine")] * bool(self.routines)
        uses += [f"{counted(len(self.addresses), 'page')} that you used"] * bool(self.addresses)
        return listed(uses) + ("" if self.is_vouched_for else ", and only its own word for what it is")

    def fit(self, name: SiteName) -> int:
        """Zero if nothing suggests it. Any page has words such as "settings", so those count only for a known kind."""
        signs = len(name.signs_in(" ".join([*self.page_words, *self.own_words])))
        named = 4 * any(map(name.is_in, self.own_words)) + 2 * name.is_in(self.host)
        return named + min(signs, _MOST_SIGNS)


def likely_sites(parts: Parts, name: SiteName) -> list[UsedSite]:
    """The likeliest first. However much a page says of itself, a site with a login or a routine comes before it."""
    fitting = [site for site in _used_sites(parts) if site.fit(name)]
    return sorted(
        fitting, key=lambda site: (site.is_vouched_for, site.fit(name), min(len(site.addresses), _MOST_VISITS))
    )[::-1]


def _used_sites(parts: Parts) -> list[UsedSite]:
    sites: dict[str, UsedSite] = {}

    def site_at(address: str) -> UsedSite:
        site = sites.setdefault(origin_of(address), UsedSite(origin_of(address)))
        site.addresses.add(address)
        return site

    pages, searches = Pages(parts.database), parts.settings.search_engine.partition("?")[0].partition("{")[0]
    for page in (*pages.bookmarks(), *pages.visits()):
        if not (page.address.startswith(searches) and urlsplit(page.address).query):  # Its title is the query.
            site_at(page.address).page_words += [page.title, " ".join(urlsplit(page.address)[2:4])]
    for words, address in routine_sites(parts.profile.routines):
        site = site_at(address)
        site.own_words.append(words)
        site.routines += 1
    sites.pop("", None)
    for known in {site_of(origin) for origin in sites}:
        for learned in SiteMemory(parts.database).pages(known):
            site_at(learned.address).page_words.append(f"{learned.title} {learned.outline}")
    logins = [(label.site, label.name) for label in parts.secrets.labels() if label.kind == "login" and label.site]
    logins += [(site, "") for site in parts.sessions.by_site]
    for domain, name in logins:
        there = [site for site in sites.values() if site_of(site.origin) == domain]
        if not there:
            origin = origin_of(web_address(domain))
            there = [sites.setdefault(origin, UsedSite(origin))]
        for site in there:
            site.has_login = True
            site.own_words.append(" ".join(word for word in name.split() if "@" not in word))
    return list(sites.values())
