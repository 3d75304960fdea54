// What a person would call a control. The author's own name for it comes first, then the words around it, then its picture.

/** A label's own words, without those of a list or text area inside it. */
function wordsIn(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches("select, textarea, script, style")) return "";
  if (node.localName === "img") return ` ${node.alt} `;
  let words = "";
  for (const child of node.childNodes) {
    if (child.nodeType !== Node.ELEMENT_NODE || child.checkVisibility()) words += wordsIn(child);
  }
  return words;
}

/** Every label by its control. `element.labels` searches the whole document for each element. */
function labelsByControl(root) {
  const found = new Map();
  for (const label of root.querySelectorAll("label")) {
    const control = label.control;
    if (control) found.set(control, [...(found.get(control) ?? []), label]);
  }
  return found;
}

/** The hidden native field that a drawn list stands in for. */
function replacedList(element) {
  if (element.getAttribute("role") !== "combobox") return null;
  const boxes = [element, ...ancestorsOf(element).slice(0, 2)];
  const isReplaced = (near) => near?.matches("select, textarea") && !isVisible(near);
  return [element.querySelector("select"), ...boxes.map((box) => box.previousElementSibling)].find(isReplaced) ?? null;
}

/** A drawn list goes by the native one's label. Its own name is often just its value. */
function replacedListName(element) {
  const native = replacedList(element);
  const repointed = native && element.id && element.getRootNode().querySelector(`label[for="${CSS.escape(element.id)}"]`);
  return repointed ? squeeze(wordsIn(repointed)) : native ? givenName(native) : "";
}

/** The hidden text area that an editor stands in for. The editor may have a frame to itself. */
function replacedTextArea(editor) {
  const EDITORS = "iframe, [contenteditable=true]";
  let box = editor.localName === "body" ? editor.ownerDocument.defaultView.frameElement : editor;
  for (let steps = 0; box && steps < 8; steps++, box = parentOf(box)) {
    const fields = [...box.querySelectorAll(`textarea, ${EDITORS}, input:not([type=hidden])`)];
    const others = fields.filter((field) => !isInside(field, editor) && field.contentDocument !== editor.ownerDocument);
    const native = others.filter((field) => field.localName === "textarea" && !isVisible(field));
    if (native.length === 1) return native[0];
    if (native.length || others.some(isVisible)) break;
    // Among several, each editor follows its own, unless that follows another editor.
    const before = box.previousElementSibling, earlier = before?.previousElementSibling;
    const isTaken = earlier?.matches(EDITORS) || earlier?.querySelector(EDITORS);
    if (before?.localName === "textarea" && !isVisible(before) && !isTaken) return before;
  }
  return null;
}

/** An editor's own name is that of its kind, as in "Rich text area". */
function replacedTextName(element) {
  const native = isEditor(element) && replacedTextArea(element);
  return native ? givenName(native) || squeeze(native.placeholder) : "";
}

/** The name that the author gave on purpose. */
function givenName(element, labels = element.labels) {
  const by = element.getAttribute("aria-labelledby");
  const named = by?.split(/\s+/).map((id) => element.getRootNode().getElementById(id)).filter(Boolean);
  return (
    replacedListName(element) ||
    replacedTextName(element) ||
    (named && squeeze(named.map(wordsIn).join(" "))) ||
    squeeze(element.getAttribute("aria-label")) ||
    (labels?.length ? squeeze([...labels].map(wordsIn).join(" ")) : "") ||
    (element.localName === "input" && INPUT_ROLES[element.type] === "button" ? buttonCaption(element) : "")
  );
}

const buttonCaption = (input) => squeeze(input.alt || input.value) || { submit: "Submit", reset: "Reset" }[input.type] || "";
const spaced = (identifier) => squeeze(identifier.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\W_]+/g, " ")).toLowerCase();
const identifierOf = (field) => spaced(field.getAttribute("name") || field.id);

const iconName = (() => {
  const TOOLTIP = ["aria-label", "alt", "title", "data-tooltip-content", "data-tooltip", "data-original-title", "data-bs-original-title", "data-bs-title", "data-tippy-content"];
  const LOOKS = new Set(WORDS.looks.split(/\s+/));
  const PICTURES = new Map(Object.entries(WORDS.pictures).flatMap(([name, others]) => others.split(", ").map((other) => [other, name])));
  const isMeaningful = (word) => !LOOKS.has(word) && !/\d|icon$/.test(word);
  const meaningOf = (identifier) => [...new Set(spaced(identifier).split(" "))].filter(isMeaningful).join(" ");

  function tooltipOf(part) {
    if (part.localName === "title") return squeeze(part.textContent);
    return TOOLTIP.map((name) => squeeze(part.getAttribute(name))).find(Boolean);
  }

  function pictureOf(part) {
    const file = (part.getAttribute("src") ?? (part.localName === "use" ? part.href.baseVal : "")).split(/[/#]/).pop();
    const icons = [...part.classList].filter((name) => /^(fa|bi|mdi|lucide|\w*icon)[-_]|[-_]icon$/i.test(name));
    const names = [part.getAttribute("data-icon")?.split(":").pop() ?? "", part.dataset.testid?.match(/.+(?=Icon$)/)?.[0] ?? "", ...icons.reverse(), file.length < 30 ? file.replace(/\.\w+$/, "") : ""];
    const words = names.map((name) => meaningOf(name.replace(/^lucide/, ""))).find(Boolean);
    return PICTURES.get(words) ?? words;
  }

  /** Generated and utility classes, such as "css-1x7k2" and "px-2", are left out whole. */
  function classesOf(element) {
    const classes = [...element.classList].filter((name) => !/\d|:|^tw-/.test(name));
    return meaningOf(classes.join(" ")) || meaningOf(element.id);
  }

  /** Two drawings side by side may mean something that neither does alone. */
  function drawingOf(parts) {
    const drawings = parts.filter((part) => part.localName === "svg" && part.checkVisibility());
    return drawings.length === 1 ? shapeName(drawings[0]) : "";
  }

  /** For a control with no words: what its tooltip, its words for screen readers, its picture, its shape or its classes say. */
  return (element) => {
    const inner = [...element.querySelectorAll("*")];
    const isDrawn = (part) => part.checkVisibility() || part.closest("svg")?.checkVisibility();
    const parts = [element, ...inner.slice(0, 8).filter(isDrawn)];
    const unseen = inner.length <= 6 && !element.querySelector("style, script, ul, [role=menu]") ? squeeze(element.textContent) : "";
    const said = parts.map(tooltipOf).find(Boolean) || (unseen.length <= 60 && unseen) || parts.map(pictureOf).find(Boolean);
    if (said) return said;
    const classes = classesOf(element);
    return (!WORDS.deleting.test(classes) && drawingOf([element, ...inner])) || clip(classes, 30);
  };
})();

// What the last walk called the fields that have no label, so that a review calls them the same.
const walkedNames = new WeakMap();

/** The name of one control, outside a walk. */
function nameOf(element) {
  const own = VALUE_ROLES.has(roleOf(element))
    ? walkedNames.get(element) || element.getAttribute("placeholder") || element.title || identifierOf(element)
    : squeeze(element.innerText ?? element.textContent) || iconName(element);
  return clip(givenName(element) || own, 120);
}

/** The name of a walk's item. What else it might be called goes into its `aliases`. */
const nameInWalk = (() => {
  const CAPTION = "label, legend, dt, th, h2, h3, h4, h5, h6, [role=heading]", HEADING = "th, h2, h3, h4, h5, h6, [role=columnheader]";
  const CONTROL = "input:not([type=hidden]), select, textarea, button, a[href], [role=combobox]";
  const PLUMBING = new Set(WORDS.plumbing.split(" "));
  const LONGEST_CAPTION = 60;
  const tidy = (text) => squeeze(text).replace(/\s*[:*]+$/, "");
  const NOTHING = { text: "" };
  const givenNames = new WeakMap();

  /** The short text next to an item, up to the next control or the line's far end, with one of its nodes. */
  function textBeside(items, index, step) {
    let text = "", node = null;
    for (let at = index + step; items[at] && Math.abs(at - index) < 20; at += step) {
      const item = items[at];
      if (item.element && !(item.wraps && isInside(items[index].element, item.element))) break;
      if (item.breaks || item.filler || item.element) {
        if (text.trim()) break;
      } else {
        text = step > 0 ? text + (item.text ?? "") : (item.text ?? "") + text;
        node ??= item.node;
      }
    }
    return node && tidy(text).length <= LONGEST_CAPTION ? { text: tidy(text), node, asks: /[:?*]\s*$/.test(text) } : NOTHING;
  }

  /** Text that merely ends the block before a field, as a product's stock does before its quantity, is no caption. */
  function isCaption({ text, node, asks }, field) {
    if (!/\p{L}/u.test(text)) return false;
    if (asks || node.parentElement?.closest(CAPTION)) return true;
    let block = node;
    while (parentOf(block) && !isInside(field, parentOf(block))) block = parentOf(block);
    if (block === node) return true;
    return ![...block.querySelectorAll(CONTROL)].some(isVisible) && !/\S\s*\n\s*\S/.test(block.innerText ?? "");
  }

  /** The heading above a field's column, in a table or in anything that is laid out as one. */
  function columnHeading(field) {
    const box = field.getBoundingClientRect(), middle = box.left + box.width / 2;
    const isAbove = (place) => place.left <= middle && middle <= place.right && place.bottom <= box.top;
    for (const above of ancestorsOf(field).slice(0, 9)) {
      for (const row of new Set([above.parentElement?.firstElementChild, above.previousElementSibling])) {
        if (!row || row.contains(field) || row.textContent.length > LONGEST_ROW) continue;
        const headings = [...row.querySelectorAll(HEADING)], places = headings.map((heading) => heading.getBoundingClientRect());
        const sideBySide = places.length > 1 && places.every((place) => place.top < places[0].bottom);
        if (sideBySide && places.some(isAbove)) return tidy(headings[places.findIndex(isAbove)].innerText);
      }
    }
    return "";
  }

  /** An editor's caption stands before its toolbar. */
  function textBeforeToolbar(items, index) {
    const start = Math.max(index - 200, 0);
    const last = items.slice(start, index).findLastIndex((item) => (item.element ? VALUE_ROLES.has(item.role) : item.text?.trim()));
    return last < 0 ? NOTHING : textBeside(items, start + last + 1, -1);
  }

  /** A sentence such as "No due date set." may stand between a field and its title. */
  function titleAbove(sentence, items, index) {
    if (!sentence.text.endsWith(".")) return "";
    const above = textBeside(items, items.findLastIndex((item, at) => at < index && item.node === sentence.node), -1);
    return above.node?.parentElement?.closest(`${CAPTION}, strong, b`) ? above.text : "";
  }

  /** A tick box's words follow it, and may be a link. */
  function wordsAfter(items, index) {
    const next = items.slice(index + 1, index + 6).find((item) => item.element || item.breaks || item.text?.trim());
    return next?.role === "link" ? next.label : textBeside(items, index, 1).text;
  }

  /** The names that a field without a label could have, best first. */
  function candidates(item, items, index) {
    const { element, role } = item;
    // A drawn list's tooltip may only repeat its choice.
    const tooltip = squeeze(element.title) === wordsOnList(item) ? "" : element.title;
    const hint = squeeze(element.getAttribute("placeholder") || tooltip);
    if (TICK_ROLES.has(role)) return [item.label, hint, wordsAfter(items, index), textBeside(items, index, -1).text, identifierOf(element)];
    if (role === "file") return [hint, ...fileCaptions(element), identifierOf(element)];
    const wrapper = items.slice(Math.max(index - 6, 0), index).findLast((other) => other.wraps && isInside(element, other.element));
    // The words inside a list's own box are its prompt or its value.
    const outside = wrapper && role === "combobox" ? textBeside(items, items.lastIndexOf(wrapper, index), -1) : NOTHING;
    let before = outside.node?.parentElement?.closest("label") ? outside : textBeside(items, index, -1);
    if (!before.text && isEditor(element)) before = textBeforeToolbar(items, index);
    const caption = titleAbove(before, items, index) || (isCaption(before, element) ? before.text : "");
    const identifier = identifierOf((isEditor(element) && replacedTextArea(element)) || element);
    const purpose = identifier.split(" ").filter((word) => /^\D{3,}$/.test(word) && !PLUMBING.has(word)).join(" ");
    const column = columnHeading(element), agrees = purpose && spaced(column) === purpose;
    // A browser shows no placeholder in a date field.
    const [shownHint, unshownHint] = /^(date|time|month|week)/.test(role) ? [element.title, hint] : [hint, ""];
    // A bare slider belongs to the field that shows its value.
    const partner = role === "slider" ? items.slice(Math.max(index - 6, 0), index).findLast((other) => other.element)?.name : "";
    const names = [shownHint, agrees && column, caption, partner, column, wordsOnList(item), wrapper?.label, purpose, unshownHint];
    if (isEditor(element)) return [...names, "Editor"];
    return wordsOnList(item) ? names : [...names, before.text, identifier];
  }

  const isDrawnBox = (element) => !element.title && [element, ...ancestorsOf(element).slice(0, 2)].some((part) => /checkbox/i.test(part.getAttribute("class")));

  const wordsOnList = ({ element, role }) => (role === "combobox" && !element.matches("input, textarea") ? squeeze(element.innerText.trim().split("\n")[0]) : "");

  return (item, items, index) => {
    const { element, role } = item;
    // Some libraries copy every tooltip into the label, also where the list has words of its own.
    if (role === "combobox" && item.given === element.dataset.tooltipContent && wordsOnList(item)) item.given = "";
    // A label that serves as the placeholder may be taken away once something is typed.
    if (item.given) givenNames.set(element, item.given);
    else if (VALUE_ROLES.has(role) && element.value) item.given = givenNames.get(element) ?? "";
    if (item.given && role !== "file") return clip(item.given, LONGEST_NAME);
    if (role === "pane" || role === "video" || role === "audio") return squeeze(element.title);
    if (role === "clickable" && !item.label && isDrawnBox(element)) return "checkbox";
    if (!VALUE_ROLES.has(role) && !TICK_ROLES.has(role)) return item.label || clip(iconName(element), LONGEST_NAME);
    const [name = "", ...others] = [item.given, ...candidates(item, items, index)].filter(Boolean);
    item.aliases = others;
    walkedNames.set(element, name);
    return clip(name, LONGEST_NAME);
  };
})();
