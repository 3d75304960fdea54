// Identity, traversal and visibility, shared by the other scripts.

// An id names its document too, so one from a page that has gone can never match an element of this one.
const DOCUMENT = Math.random().toString(36).slice(2, 9);
const ids = new WeakMap(), elements = [];

function idOf(element) {
  let id = ids.get(element);
  if (!id) ids.set(element, (id = `${DOCUMENT}:${elements.push(new WeakRef(element)) - 1}`));
  return id;
}

function elementOf(id) {
  const [owner, index] = id.split(":");
  const element = owner === DOCUMENT ? elements[index]?.deref() : null;
  return element?.isConnected ? element : null;
}

const squeeze = (text) => (text ?? "").replace(/[\s\u200b]+/g, " ").trim();
/** Not by `Array.from`, which some libraries replace with one that takes no second argument. */
const upTo = (count) => [...Array(count).keys()];
const clip = (text, most) => (text.length > most ? text.slice(0, most - 1).trimEnd() + "…" : text);
const shadowOf = (element) => element.shadowRoot ?? hooks.shadowRoots.get(element);
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;

function closest(element, selector) {
  while (element && !element.matches(selector)) element = parentOf(element);
  return element;
}

function isInside(node, ancestor) {
  while (node && node !== ancestor) node = parentOf(node);
  return Boolean(node);
}

/** Like querySelectorAll, but through shadow roots. */
function deepElements(selector, root = document, found = []) {
  for (const element of root.querySelectorAll("*")) {
    if (element.matches(selector)) found.push(element);
    const shadow = shadowOf(element);
    if (shadow) deepElements(selector, shadow, found);
  }
  return found;
}

function focusedElement() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element === document.body ? null : element;
}

function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  for (let inner; element && (inner = shadowOf(element)?.elementFromPoint(x, y)) && inner !== element; ) element = inner;
  return element;
}

/** Could a person see this, at once or by scrolling? */
function isVisible(element) {
  if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const box = element.getBoundingClientRect();
  if (box.width < 2 || box.height < 2) return false;
  let right = box.right, bottom = box.bottom;
  for (let above = parentOf(element); above && (right <= 0 || bottom <= 0); above = parentOf(above)) {
    right += Math.abs(above.scrollLeft);
    bottom += above.scrollTop;
  }
  return right > 0 && bottom > 0;
}

api.id = idOf;
api.element = (id, surface) => elementOf(id) && (surface ? surfaceOf(elementOf(id)) : elementOf(id));
