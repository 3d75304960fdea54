// One pass over what is rendered. It yields a flat run of items: texts, controls and line breaks.

const UNREAD = new Set(["script", "style", "noscript", "template", "head", "datalist", "option", "optgroup"]);
// Pages hide these and draw their own, but they are still what holds the value.
const RESTYLED = "input[type=checkbox], input[type=radio], input[type=file], input[role=combobox], select";
const LONGEST_NAME = 100, LONGEST_ROW = 300, TALLEST_ROW = 120, WHITE = "rgb(255, 255, 255)";

const BOXED = new Set(["iframe", "frame", "svg", "video"]);
const FAR_AWAY = new DOMRect(-1e6, -1e6, 10, 10), SPACE = { text: " " }, BREAK = { breaks: true };

/** What an element's ancestors mean for it. One fixed shape keeps the walk fast before the engine has warmed up. */
class Surroundings {
  constructor(outer, element, style, shown, near) {
    this.element = element;
    this.style = style;
    this.shown = shown;
    this.near = near;
    this.cursor = outer.inControl ? outer.cursor : style.cursor;
    this.legible = undefined;
    this.screen = outer.screen;
    this.kind = outer.kind;
    this.inRow = outer.inRow;
    this.inControl = outer.inControl;
    this.overlay = outer.overlay;
    this.pane = outer.pane;
  }
}

class Walk {
  items = [];
  overlays = [];
  #labels = new Map();

  constructor() {
    const screen = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
    const root = document.body ?? document.documentElement;
    if (root) this.#element(root, { screen, kind: "", cursor: "auto", near: true });
  }

  #labelsOf(element) {
    if (!("labels" in element)) return null;
    const root = element.getRootNode();
    if (!this.#labels.has(root)) this.#labels.set(root, labelsByControl(root));
    return this.#labels.get(root).get(element) ?? null;
  }

  #element(element, outer) {
    const tag = element.localName;
    if (UNREAD.has(tag) || element.inert === true || isLineNumbers(element)) return;
    if (tag === "br") return void this.items.push(outer.inRow ? SPACE : BREAK);
    const style = getComputedStyle(element), display = style.display;
    if (display === "none" || style.opacity === "0") return this.#restyled(element, outer);
    // Measuring is the dearest part of the walk, and words in a line that is off screen need none.
    const box = display === "inline" && !outer.near && !BOXED.has(tag) ? FAR_AWAY : element.getBoundingClientRect();
    const inline = display.startsWith("inline") || display === "contents";
    const position = display === "inline" || display === "contents" ? "static" : style.position;
    if (display !== "inline" && isTuckedAway(element, style, position, box, outer)) return this.#restyled(element, outer);

    const seen = overlaps(box, outer.screen), shown = style.visibility === "visible";
    const here = new Surroundings(outer, element, style, shown, seen || !box.height);
    if (!inline) this.#enterBlock(element, display, position, box, here);
    const alerts = isAlert(element);
    if (alerts) here.kind = "!";

    const isCell = display === "table-cell" && outer.inRow;
    const edge = inline && !alerts ? display !== "inline" && SPACE : outer.inRow ? SPACE : BREAK;
    if (isCell && element.previousElementSibling) this.items.push({ text: " | ", filler: true });
    else if (edge) this.items.push(edge);

    const role = shown ? roleOf(element) : null;
    if (tag === "iframe" || tag === "frame") {
      const isEmpty = element.contentDocument?.body?.firstChild === null && !element.contentDocument.body.isContentEditable;
      if (shown && box.width > 4 && box.height > 4 && !isEmpty) this.items.push({ frame: element, seen, overlay: here.overlay });
    } else if (VALUE_ROLES.has(role) && !(role === "combobox" && holdsTextBox(element))) {
      this.items.push(this.#control(element, role, seen, here));
      if (isSegmented(element)) this.#children(element, here);
    } else if (role && !VALUE_ROLES.has(role)) {
      this.#namedByContents(element, role, seen, here);
    } else if (shown && tag === "label" && element.control) {
      this.#label(element, here);
    } else if (shown && !outer.inControl && tag !== "body" && isScripted(element, here.cursor, outer.cursor) && ((box.width && box.height) || isCssPicture(style))) {
      this.#namedByContents(element, "clickable", seen, here);
    } else if (tag === "img") {
      if (shown && !outer.inControl && element.alt.length > 2) this.items.push({ text: ` (image: ${clip(element.alt, 80)}) `, seen, filler: true });
    } else {
      if (here.pane === element) this.items.push(this.#control(element, "pane", seen, here), BREAK);
      this.#children(element, here);
    }
    if (edge) this.items.push(edge);
  }

  /** Note what a block means for everything inside it. */
  #enterBlock(element, display, position, box, here) {
    const tag = element.localName, style = here.style;
    const isRow = display === "table-row", isItem = tag === "li";
    if (/^h[1-6]$/.test(tag) || element.getAttribute("role") === "heading") here.kind = "#";
    else if (isItem && !here.inRow) here.kind = "-";
    else if (tag === "dt" && !here.inRow) here.kind = ":";
    if ((isRow || isItem) && !here.inRow && !element.querySelector("table, ul, ol, iframe")) {
      here.inRow = element.textContent.length < (isRow ? 10 : 3) * LONGEST_ROW;
    }
    if (tag === "dialog" || position === "fixed" || /dialog$/.test(element.getAttribute("role") ?? "")) {
      here.screen = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
      if (!here.overlay && overlaps(box, here.screen)) this.overlays.push((here.overlay = element));
    }
    if (box.height > 24 && tag !== "body" && /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 8) {
      here.pane = element;
      here.screen = { ...here.screen, top: Math.max(box.top, here.screen.top), bottom: Math.min(box.bottom, here.screen.bottom) };
    }
  }

  #children(element, here) {
    const assigned = element.localName === "slot" ? element.assignedNodes() : null;
    if (assigned?.length) return assigned.forEach((node) => this.#node(node, here));
    const folded = element.localName === "details" && !element.open;
    for (let node = (shadowOf(element) ?? element).firstChild; node; node = node.nextSibling) {
      if (!folded || node.localName === "summary") this.#node(node, here);
    }
  }

  #node(node, here) {
    if (node.nodeType === Node.ELEMENT_NODE) return this.#element(node, here);
    if (node.nodeType !== Node.TEXT_NODE || !here.shown) return;
    const text = node.data;
    if (!/\S/.test(text)) return void this.items.push(SPACE);
    if (!(here.legible ??= here.inControl || isLegible(here.element, here.style))) return;
    const seen = here.near && overlaps(boxOfText(node), here.screen);
    this.items.push({ text, node, seen, kind: here.kind, overlay: here.overlay });
  }

  #control(element, role, seen, here) {
    return { element, role, seen, kind: here.kind, overlay: here.overlay, given: givenName(element, this.#labelsOf(element)) };
  }

  /** A link, button or scripted target. Short contents become its name; longer ones follow it. */
  #namedByContents(element, role, seen, here) {
    const start = this.items.length;
    here.inControl ||= role === "link" || role === "button";
    this.#children(element, here);
    const scripted = role === "clickable";
    if (scripted && this.items.length - start > 120) return; // It listens on behalf of what is inside it.
    const inside = this.items.slice(start), nested = inside.filter((item) => item.element || item.frame);
    const text = squeeze(inside.map((item) => (item.breaks || item.filler ? " " : (item.text ?? ` ${item.label ?? ""} `))).join(""));
    const isRow = nested.every((item) => item.role === "clickable") && here.element.offsetHeight < TALLEST_ROW;
    const isMereWrapper = nested.length > 0 && here.cursor !== "pointer" && !isRow;
    if (scripted && (text.length > LONGEST_ROW || nested.length > 6 || isMereWrapper)) return;
    if (scripted && !text && parentOf(element)?.querySelector(":scope > :is([type=checkbox], [type=radio])")) return; // The box's picture.
    if (scripted && nested.length && !inside.some((item) => !item.filler && item.text?.trim())) return;

    const control = this.#control(element, role, seen || inside.some((item) => item.seen), here);
    control.label = clip(text, LONGEST_NAME);
    control.kind = inside.find((item) => item.kind)?.kind ?? here.kind;
    if (nested.length || text.length > LONGEST_NAME) this.items.splice(start, 0, Object.assign(control, { wraps: true }));
    else this.items.splice(start, Infinity, control);
  }

  /** A label is said once, as its control's name. */
  #label(label, here) {
    const control = label.control, start = this.items.length;
    this.#children(label, here);
    const inside = this.items.slice(start), name = givenName(control, this.#labelsOf(control));
    const said = name.length <= LONGEST_NAME && name.includes(squeeze(wordsIn(label)));
    const present = isVisible(control) || (control.matches(RESTYLED) && control.localName === "input") || inside.some((item) => item.element === control);
    if (said && present) this.items.splice(start, Infinity, ...inside.filter((item) => item.element || item.breaks));
  }

  #restyled(element, outer) {
    if (!outer.shown || !element.matches(RESTYLED)) return;
    const label = this.#labelsOf(element)?.find(isVisible);
    // A hidden list is left to a widget that says what it is; a see-through one lies on top of its own picture.
    const isList = element.localName === "select";
    const seeThrough = element.checkVisibility() && element.offsetWidth > (isList ? 4 : 0) && !(isList && element.tabIndex < 0);
    const parked = element.getBoundingClientRect().right < 0;
    if (element.type === "file" || (seeThrough && !parked) || (isList ? isDrawnWithoutARole(element) : label)) {
      const seen = overlaps((label ?? outer.element).getBoundingClientRect(), outer.screen);
      this.items.push(this.#control(element, roleOf(element), seen, outer));
    }
  }
}

/** What stands beside a hidden list shows its choice, and nothing in its markup says that it is a list. */
function isDrawnWithoutARole(list) {
  const DECLARED = "[role=combobox], [role=listbox], [aria-haspopup=listbox]";
  const choice = list.multiple || closest(list, DECLARED) ? "" : squeeze(list.selectedOptions[0]?.label);
  const saysSo = (near) => [near, ...near.querySelectorAll("*")].some((part) => part.matches(DECLARED) && part.checkVisibility());
  const showsIt = (near) => near instanceof HTMLElement && near.localName !== "label" && isVisible(near) && !saysSo(near) && squeeze(near.innerText.trim().split("\n")[0]) === choice;
  return Boolean(choice) && [list.previousElementSibling, list.nextElementSibling].some(showsIt);
}

/** Rendered, but squeezed to nothing or parked where no scrolling reaches. */
function isTuckedAway(element, style, position, box, outer) {
  if ((box.width < 2 || box.height < 2) && style.display !== "contents" && element.localName !== "body" && !isCssPicture(style)) {
    if (style.overflow !== "visible" || style.clipPath !== "none" || style.contentVisibility === "hidden") return true;
  }
  if (position !== "absolute" && position !== "fixed") return false;
  if (/^rect\((\dpx),? \1,? \1,? \1\)$/.test(style.clip)) return true;
  if (!box.width || !box.height) return false;
  if (position === "fixed") return box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
  return !outer.pane && (box.right + Math.abs(scrollX) <= 0 || box.bottom + scrollY <= 0);
}

/** Text can be rendered and still be meant for machines only. */
function isLegible(element, style) {
  if (parseFloat(style.fontSize) <= 3 || parseFloat(style.textIndent) < -999) return false;
  const color = style.color;
  if (/^rgba.*, 0\)$/.test(color)) return style.backgroundClip === "text";
  if (color !== WHITE) return true;
  // White text in the normal flow of a white page. Anything positioned may lie on a picture.
  for (let above = element; above; above = parentOf(above)) {
    const { backgroundColor, backgroundImage, position, colorScheme } = getComputedStyle(above);
    if (backgroundImage !== "none" || position !== "static" || colorScheme.includes("dark")) return true;
    if (backgroundColor !== "rgba(0, 0, 0, 0)") return backgroundColor !== WHITE;
  }
  return false;
}

/** An icon whose picture has not loaded has no size, and is a control all the same. */
const isCssPicture = (style) => style.content.startsWith("url(");

const isScripted = (element, cursor, outerCursor) =>
  (cursor !== outerCursor && /^(pointer|grab|move)$/.test(cursor)) ||
  hooks.clickable.has(element) ||
  Boolean(element.onclick) ||
  element.getAttribute("draggable") === "true";

/** An error message, as against a red asterisk or a red button. */
function isAlert(element) {
  const classes = element.getAttribute("class");
  if (!classes || !/(^|[\s_-])(error\w*|invalid|(alert|is)-danger)($|[\s_-])/i.test(classes)) return false;
  if (/^h[1-6]$/.test(element.localName) && /\bheader\b/.test(classes)) return false; // A section with a red title.
  const text = element.textContent;
  return text.length < LONGEST_ROW && /\p{L}{2}/u.test(text) && !roleOf(element) && !/\bno-error|success\b/.test(classes);
}

const overlaps = (box, screen) =>
  box.bottom > screen.top && box.top < screen.bottom && box.right > screen.left && box.left < screen.right;

const measuringRange = new Range();
function boxOfText(node) {
  measuringRange.selectNodeContents(node);
  return measuringRange.getBoundingClientRect();
}

const holdsTextBox = (list) => [...list.querySelectorAll("input")].some((input) => input.checkVisibility({ visibilityProperty: true }));
