// What a page is about, as lines: without its menus, adverts and pop-ups, or prices that are struck out.
{
  const FURNITURE = "nav, footer, aside, dialog, marquee, ins.adsbygoogle, [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role$=dialog], [role=timer], [role=marquee]";
  const ADVERT = /(^|[\s_-])(ads?|adverts?|advertisements?|advertising|adslot|sponsored|sponsors?|clock|countdown)($|[\s_-])/i;
  const SAYS_ADVERT = /^(ad|advert|advertisement|sponsored|promoted)( (content|link|post|by .*))?:?$/i;
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const RECORD = "li, tr, article, [role=row], [role=listitem]";
  const LONGEST_ADVERT = 400;

  const namesOf = (element) => `${element.id} ${element.getAttribute("class") ?? ""} ${element.getAttribute("aria-label") ?? ""}`;
  const kindOf = (element) => `${element.localName}.${(element.classList[0] ?? "").replace(/\d+/g, "")}`;
  const nodesIn = (element) => (element.assignedNodes?.().length ? element.assignedNodes() : (shadowOf(element) ?? element).childNodes);

  function isAside(element, style) {
    if (element.localName === "body" || element.matches("main, [role=main]") || element.querySelector("main, [role=main]")) return false;
    if (element.matches(FURNITURE)) return true;
    if (element.localName === "header") return !closest(element, "main, article, section") && !element.querySelector("h1");
    // A page of small ads calls its own content so, and a wrapper may be "has-ads".
    if (element.querySelector("h1") || (element.textContent.length > LONGEST_ADVERT && style.position !== "fixed")) return false;
    const label = element.childElementCount > 1 && element.firstElementChild.textContent;
    return style.position === "fixed" || ADVERT.test(namesOf(element)) || Boolean(label && SAYS_ADVERT.test(squeeze(label)));
  }

  /** One of a list: a row, or a card among others of its class. */
  function isRecord(element) {
    if (element.querySelector("h1")) return false;
    if (element.matches(RECORD)) return true;
    const twin = [element.previousElementSibling, element.nextElementSibling].find((other) => other && kindOf(other) === kindOf(element));
    return Boolean(twin && element.classList.length && [element, twin].every((one) => one.querySelector(`a[href], ${HEADING}`)));
  }

  function nameOf(record) {
    const naming = [...record.querySelectorAll(HEADING), ...record.querySelectorAll("a[href]"), ...record.querySelectorAll("th, td")];
    const name = naming.map((element) => squeeze(element.innerText)).find((text) => /\p{L}{3}/u.test(text));
    return clip(record.localName === "tr" ? squeeze(record.cells[0]?.innerText) || (name ?? "") : (name ?? ""), 120);
  }

  class Reading {
    lines = [];
    #line = null;
    #heading = "";
    #selection = getSelection();

    constructor() {
      if (document.body) this.#element(document.body, { path: [], record: null });
      this.#end();
    }

    #end() {
      const line = this.#line;
      this.#line = null;
      if (!line || !(line.text = squeeze(line.text))) return;
      if (line.is_heading && !line.in_record) this.#heading = line.owner = line.text;
      this.lines.push(line);
    }

    #element(element, outer) {
      if (UNREAD.has(element.localName) || element.matches("del, s, strike, svg, input, textarea")) return;
      const style = getComputedStyle(element);
      if (style.display === "none" || style.opacity === "0" || style.textDecorationLine.includes("line-through")) return;
      if (isAside(element, style)) return;
      const isCell = style.display === "table-cell" && element.parentElement.textContent.length < LONGEST_ADVERT;
      const isBlock = element.localName === "br" || !(isCell || style.display.startsWith("inline") || style.display === "contents");
      const here = { ...outer, element, style };
      if (isBlock) this.#end(), (here.path = [...outer.path.slice(-2), kindOf(element)]);
      if (style.display !== "inline" && isRecord(element)) here.record = nameOf(element) || (outer.record ?? "");
      here.isHeading ||= element.matches(HEADING);
      here.isPrice ||= element.matches("[itemprop=price]") || /price/i.test(namesOf(element));
      if (element.matches("iframe, frame")) this.#end(), this.lines.push({ frame: idOf(element) });
      else if (element.localName === "select") this.#options(element, here);
      else this.#children(element, here, style.display !== "inline" || element.matches("a"));
      if (element.matches(":disabled, [aria-disabled=true]") && this.#line && !element.matches("fieldset, select")) this.#line.text += " (unavailable) ";
      if (isBlock) this.#end();
    }

    #options(list, here) {
      for (const option of list.options) this.#end(), this.#text(option.label + (option.disabled ? " (unavailable)" : ""), option, here);
      this.#end();
    }

    #children(element, here, standsApart) {
      if (standsApart && this.#line) this.#line.text += " ";
      for (const node of nodesIn(element)) {
        if (node.nodeType === Node.ELEMENT_NODE) this.#element(node, here);
        else if (node.nodeType === Node.TEXT_NODE && here.style.visibility === "visible") this.#text(node.data, node, here);
      }
      if (standsApart && this.#line) this.#line.text += " ";
    }

    #text(text, node, here) {
      if (!/\S/.test(text)) return void (this.#line && (this.#line.text += " "));
      const line = (this.#line ??= { text: "", owner: here.record ?? this.#heading, in_record: here.record !== null, path: here.path.join(">"), size: 0 });
      // Pence are often raised, with no mark before them.
      const arePence = /^\d\d$/.test(text.trim()) && /\d$/.test(line.text) && (here.element.localName === "sup" || /fraction|cents|pence|decimal/i.test(namesOf(here.element)));
      line.text += arePence ? `.${text.trim()}` : text;
      line.size = Math.max(line.size, parseFloat(here.style.fontSize));
      line.is_heading ||= Boolean(here.isHeading);
      line.is_marked_price ||= Boolean(here.isPrice);
      line.is_highlighted ||= !this.#selection.isCollapsed && this.#selection.containsNode(node, true);
    }
  }

  api.content = () => new Reading().lines;
}
