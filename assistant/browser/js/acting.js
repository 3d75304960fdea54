// What the scripts that operate controls share.

const fire = (element, ...types) => types.forEach((type) => element.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" })));

/** Through the prototype's setter: React ignores an input event when its own setter saw the value first. */
function setValue(element, value) {
  const prototype = element.localName === "textarea" ? HTMLTextAreaElement.prototype : HTMLInputElement.prototype;
  Reflect.set(prototype, "value", value, element);
  fire(element, "input", "change");
}

/** A call on one element. It answers {gone: true} for a stale id, so that it never acts on another. */
const onElement = (operation) => async (id, ...args) => {
  const element = elementOf(id);
  return element ? { result: await operation(element, ...args) } : { gone: true };
};

const nextFrame = () => new Promise((resume) => (requestAnimationFrame(() => hooks.setTimeout(resume)), hooks.setTimeout(resume, 100)));
const scrolls = (element) => element.scrollHeight > element.clientHeight + 4 && /auto|scroll/.test(getComputedStyle(element).overflowY);
const ancestorsOf = (node) => (parentOf(node) ? [parentOf(node), ...ancestorsOf(parentOf(node))] : []);

/** The visible elements that hold text of their own. */
const wordedElements = (root = document) =>
  deepElements(":not(script, style, option)", root).filter(
    (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /\S/.test(node.data)) && isVisible(element),
  );

// A popup that no markup ties to its field is known by being new.
let shownBefore = new WeakSet();
let countBefore = 0;
api.noteShown = () => {
  const shown = wordedElements();
  (shownBefore = new WeakSet(shown)), (countBefore = shown.length);
};
/** Has a part of the page been put away since, and nothing new been shown? */
api.hasHidden = () => {
  const shown = wordedElements();
  return shown.length < countBefore && shown.every((element) => shownBefore.has(element));
};
