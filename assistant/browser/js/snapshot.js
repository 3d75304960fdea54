// Turns a walk into lines of text and controls, which is all that Python knows of a page.
{
  const MOST_ELEMENTS = 500_000, MOST_CHARACTERS = 20_000_000;
  const TYPED = "input, textarea";
  const over = (most, what) => ({ over: `${most.toLocaleString("en")} ${what}` });

  api.snapshot = () => {
    if (document.getElementsByTagName("*").length > MOST_ELEMENTS) return over(MOST_ELEMENTS, "elements");
    const { items, overlays } = new Walk();
    if (items.reduce((sum, item) => sum + (item.text?.length ?? 0), 0) > MOST_CHARACTERS) return over(MOST_CHARACTERS, "characters");
    const covers = findCovers(items, overlays);
    const walked = items.filter((item) => item.element);
    items.forEach((item, index) => item.element && (item.name = nameInWalk(item, items, index)));
    addContexts(walked);
    const focused = focusedElement();
    return {
      document: DOCUMENT,
      title: document.title,
      covers: [...covers.values()],
      lines: toLines(items, covers),
      controls: walked.map((item) => describe(item, focused, covers)),
    };
  };

  /** A frame's snapshot if it is among its parent's `visible` ones. Its index is -1 inside a shadow root. */
  api.frameSnapshot = (visible) => {
    const index = indexOfWindow(parent, window);
    return visible.includes(index) ? { index, ...api.snapshot() } : null;
  };

  function placeOfFrame(element) {
    const editor = element.contentDocument?.body?.isContentEditable === true;
    return { frame: idOf(element), index: indexOfWindow(window, element.contentWindow), editor };
  }

  function indexOfWindow(outer, inner) {
    for (let index = 0; index < outer.length; index++) if (outer[index] === inner) return index;
    return -1;
  }

  /** Each line is [kind, on screen, in a cover, parts]; a part is text, a control's index or {frame}. */
  function toLines(items, covers) {
    const lines = [];
    let parts = [], text = "", kind = null, seen = false, inCover = false, controls = 0;
    const endText = () => {
      const words = squeeze(text);
      if (words) parts.push(words);
      text = "";
    };
    const endLine = () => {
      endText();
      if (parts.some((part) => typeof part !== "string" || /[^|\s]/.test(part))) lines.push([kind ?? "", +seen, +inCover, parts]);
      parts = [], kind = null, seen = inCover = false;
    };
    for (const item of items) {
      if (item.breaks || item.frame) {
        if (text || parts.length) endLine();
        if (item.frame) lines.push(["", +item.seen, +covers.has(item.overlay), [placeOfFrame(item.frame)]]);
        continue;
      }
      if (item.element) endText(), parts.push(controls++);
      else text += item.text;
      kind = item.kind === "!" && !item.element ? "!" : (kind ?? item.kind);
      seen ||= item.seen === true;
      inCover ||= covers.has(item.overlay);
    }
    endLine();
    return lines;
  }

  /** Tell controls of one name apart by the largest part of the page that holds only one of them. */
  function addContexts(controls) {
    const groups = new Map(), described = new Map();
    for (const item of controls) {
      const key = `${item.role} ${item.name}`;
      groups.has(key) ? groups.get(key).push(item) : groups.set(key, [item]);
    }
    for (const group of groups.values()) {
      const leadsToOnePlace = group.every(({ element }) => element.href === group[0].element.href) && /^http.*[^#]$/.test(group[0].element.href);
      if (group.length < 2 || (group[0].role === "link" && leadsToOnePlace)) continue;
      const holds = new Map();
      for (const { element } of group) {
        for (let above = parentOf(element); above; above = parentOf(above)) {
          holds.set(above, (holds.get(above) ?? 0) + 1);
          if (holds.get(above) > 1) break;
        }
      }
      for (const item of group) {
        let own = item.element;
        while (holds.get(parentOf(own)) === 1) own = parentOf(own);
        if (own === item.element) continue;
        if (!described.has(own)) described.set(own, leadingText(own));
        item.context = described.get(own);
      }
    }
    for (const [item, row] of shownByPointer(controls)) item.context = leadingText(row);
  }

  /** The first words that a person sees in an element. */
  function leadingText(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    let text = "";
    for (let steps = 0; steps < 200 && text.length < 200 && walker.nextNode(); steps++) {
      const node = walker.currentNode, parent = node.parentElement;
      if (/\S/.test(node.data) && parent.localName !== "textarea" && isVisible(parent)) text += ` ${squeeze(node.data)}`;
    }
    return clip(text.trim(), 200);
  }

  /** The overlays that matter: dialogs, cookie notices, and whatever keeps the page from being clicked. */
  function findCovers(items, overlays) {
    const covers = new Map();
    for (const overlay of overlays) {
      const inside = items.filter((item) => item.overlay === overlay && (item.element || item.text || item.frame));
      if (!inside.length) continue;
      const text = squeeze(inside.map((item) => item.text ?? item.label ?? "").join(" "));
      const outside = items.filter((item) => item.element && item.seen && !item.overlay).slice(0, 12);
      const declared = overlay.matches(":modal, [aria-modal=true]") || overlay.querySelector("[aria-modal=true]");
      const mayBlock = outside.length > 0 && inside.some((item) => item.seen && item.element && !isObscured(item.element));
      const box = overlay.getBoundingClientRect(), central = isInside(elementAt(innerWidth / 2, innerHeight / 2), overlay);
      const modal = Boolean(declared) || (central && mayBlock && outside.every((item) => isObscured(item.element)));
      const cookies = /cookie|consent/i.test(text.slice(0, 600)) && box.height < innerHeight * (modal ? 2 : 0.9);
      if (modal || cookies || overlay.matches("dialog, [role$=dialog]")) {
        covers.set(overlay, { kind: cookies ? "cookie banner" : "dialog", name: clip(givenName(overlay) || text, 60), modal });
      }
    }
    return covers;
  }

  function isObscured(element) {
    const box = element.getBoundingClientRect();
    const top = elementAt(box.left + box.width / 2, box.top + box.height / 2);
    return !isInside(top, element);
  }

  /** [id, role, name, extras], with only the extras that it has: most controls are plain links. */
  function describe(item, focused, covers) {
    const { element, role } = item, extras = {};
    const states = statesOf(element, role);
    if (element === focused) states.push("focused");
    if (states.length) extras.states = states;
    if (item.context) extras.context = item.context;
    if (item.label === "") extras.wordless = true;
    if (element.localName === "textarea") extras.multiline = true;
    if (item.wraps) extras.wraps = true;
    if (covers.has(item.overlay)) extras.in_cover = true;
    if (item.seen) extras.on_screen = true;
    const onlyLooksLikeAButton = role === "button" && element.matches("a[href]:not([href^='#'], [href^='javascript:'], [href=''])");
    if (role === "link" || onlyLooksLikeAButton) extras.href = typeof element.href === "string" ? element.href : "";
    if (item.label && item.label !== item.name) extras.caption = item.label;
    if (VALUE_ROLES.has(role)) {
      extras.value = clip(valueOf(element), 2000);
      if (role === "combobox" && element.localName !== "input" && extras.value === item.name) extras.value = "";
      const aliases = [element.getAttribute("placeholder"), ...(item.aliases ?? []), identifierOf(element)];
      if (isEditor(element)) aliases.push("editor", element.getAttribute("aria-label"), window.frameElement?.title);
      extras.aliases = [...new Set(aliases)].filter((alias) => alias && alias !== item.name);
    }
    const list = role === "select" ? element : wholeListBehind(element);
    if (list) extras.options = [...list.options].map((option) => squeeze(option.label));
    if (role === "pane") extras.value = `${Math.round((100 * element.scrollTop) / (element.scrollHeight - element.clientHeight))}% down`;
    return [idOf(element), isPassword(element) ? "password" : role, item.name, extras];
  }

  /** A widget that fetches its options as one types leaves only the chosen ones in the native list. */
  function wholeListBehind(widget) {
    const native = replacedList(widget);
    const takesNewOnes = native?.multiple && (widget.matches(TYPED) || widget.querySelector(TYPED));
    return !takesNewOnes && [...(native?.options ?? [])].some((option) => option.value && !option.selected) ? native : null;
  }

  /** Where controls are, in this frame's coordinates. */
  api.boxes = (list) =>
    list.map((id) => {
      const element = elementOf(id), box = element && surfaceOf(element).getBoundingClientRect();
      return box && [box.left, box.top, box.right, box.bottom];
    });

  /** The innermost visible elements whose whole text is `wanted`: targets that only a delegated listener knows. */
  api.withText = (wanted) => {
    const matches = (element) => element.textContent.length < 4 * wanted.length + 200 && squeeze(element.textContent).toLowerCase() === wanted.toLowerCase();
    const found = deepElements("body *, :host *").filter((element) => element.childElementCount < 5 && matches(element) && isVisible(element));
    return found.filter((element) => !found.some((other) => other !== element && element.contains(other))).map(idOf);
  };

  api.unhighlight = () => {
    const field = focusedElement();
    if (field?.selectionEnd > field?.selectionStart) field.selectionStart = field.selectionEnd;
    else getSelection().removeAllRanges();
  };
  api.highlighted = () => {
    const field = focusedElement();
    const inField = field?.selectionEnd > field?.selectionStart;
    return inField ? (isPassword(field) ? "" : field.value.slice(field.selectionStart, field.selectionEnd)) : String(getSelection());
  };
}
