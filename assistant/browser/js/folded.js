// What is in the page but folded away, and what a person would click to see it.
{
  const TOGGLER = /toggle|expand|caret|twist|arrow|chevron/i;

  /** The visible controls that open the way to a hidden element with one of these names, as [id, name]. */
  api.openers = (names, toTheLetter) => {
    const plain = (text) => (toTheLetter ? squeeze(text) : squeeze(text).toLowerCase());
    const wanted = new Set(names.map(plain));
    const isNamed = (element) =>
      [element.childElementCount < 3 ? element.textContent : "", element.getAttribute("aria-label"), element.getAttribute("placeholder")].some(
        (text) => text && text.length < 300 && wanted.has(plain(text)),
      );
    const hidden = deepElements("body :not(script, style, option), :host *").filter((element) => isNamed(element) && !element.checkVisibility());
    return [...new Set(hidden.map(openerOf))].filter(Boolean).map((opener) => [idOf(opener), nameOf(opener)]);
  };

  const ITEM = "a[href], li > a, button, [role=option], [role^=menuitem]", MOST_ITEMS = 2000, MOST_FOLDED_LINKS = 60;
  const NO_MENU = "dialog, [role$=dialog], .modal";
  const OPENER = "button, [role=button], [aria-haspopup], a[href='#'], a[href^='javascript:']";

  /** The closed menus that these controls open, as [control, its items as [name, address]]. */
  api.menus = (controlIds) => {
    const controls = controlIds.map(elementOf).filter(Boolean);
    const hidden = deepElements(ITEM).filter((item) => !item.checkVisibility() && closest(item, NO_MENU)?.checkVisibility() !== false).slice(0, MOST_ITEMS);
    const firstWords = (item) => document.createTreeWalker(item, NodeFilter.SHOW_TEXT, (node) => (/\S/.test(node.data) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP)).nextNode()?.data;
    const describe = (item) => [squeeze(firstWords(item)), typeof item.href === "string" ? item.href : ""];
    return [...Map.groupBy(hidden, openerOf)].flatMap(([opener, items]) => {
      const control = opener && controls.find((each) => isInside(each, opener));
      const own = items.filter((item) => opener?.contains(item));
      return control ? [[idOf(control), (own.length ? own : items).map(describe)]] : [];
    });
  };

  /** [address, name] of each link that the navigation hides, whatever it is that would show them. */
  api.foldedLinks = () => [...document.querySelectorAll(":is(nav, aside, [role=navigation]) a[href]")]
    .filter((link) => !link.checkVisibility() && /^http[^#]*$/.test(link.href) && squeeze(link.textContent))
    .slice(0, MOST_FOLDED_LINKS)
    .map((link) => [link.href, squeeze(link.textContent)]);

  function openerOf(element) {
    const fold = [element, ...ancestorsOf(element)].findLast((box) => !box.checkVisibility() && getComputedStyle(box).display !== "contents");
    const holder = fold && parentOf(fold);
    if (!holder) return null;
    if (holder.matches("details:not([open])")) return holder.querySelector("summary");
    const id = CSS.escape(fold.id), root = fold.getRootNode(), before = fold.previousElementSibling;
    const candidates = [
      ...(id ? root.querySelectorAll(`[aria-controls~="${id}"], [href="#${id}"], [data-target="#${id}"], [data-bs-target="#${id}"]`) : []),
      fold.matches("[role=tabpanel]") && root.getElementById(fold.getAttribute("aria-labelledby")),
      before?.matches("[aria-expanded=false]") ? before : before?.querySelector("[aria-expanded=false]"),
      holder.matches("[aria-expanded=false]") && holder,
      holder.matches("li") && fold.matches("ul, ol") && [...holder.children].find((child) => TOGGLER.test(child.getAttribute("class"))),
      fold.matches("ul, [role=menu], [class*=menu]") && before?.matches(OPENER) && before,
    ];
    return candidates.find((candidate) => candidate && isVisible(candidate));
  }
}
