// What a control is: its role, its name and its state.

const WIDGET_ROLES = new Set(
  ("button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem " +
    "combobox textbox searchbox slider spinbutton").split(" "),
);
const INPUT_ROLES = {
  button: "button", submit: "button", reset: "button", image: "button", checkbox: "checkbox", radio: "radio",
  range: "slider", number: "spinbutton", search: "searchbox", file: "file", password: "password", color: "color",
  date: "date", time: "time", month: "month", week: "week", "datetime-local": "datetime", hidden: null,
};
// These hold a value, so what is inside them is not their name.
const VALUE_ROLES = new Set(
  ("textbox searchbox combobox select password spinbutton slider file color date time month week datetime " +
    "video audio").split(" "),
);
const TICK_ROLES = new Set(["checkbox", "radio", "switch"]);
const SLIDER_HANDLE = /(slider|range)\S*(handle|thumb|knob)/i;

/** The role that the markup declares, or null. Script-only targets are found by the walk. */
function roleOf(element) {
  const tag = element.localName, declared = element.getAttribute("role");
  if (tag === "input") {
    const native = element.type in INPUT_ROLES ? INPUT_ROLES[element.type] : "textbox";
    const refinable = native && native !== "password" && native !== "file";
    return refinable && WIDGET_ROLES.has(declared) ? declared : native;
  }
  if (tag === "select") return "select";
  if ((tag === "div" || tag === "pre") && isCodeEditor(element)) return "textbox";
  if (declared && WIDGET_ROLES.has(declared)) return declared;
  if (element.hasAttribute("tabindex") && SLIDER_HANDLE.test(element.getAttribute("class"))) return "slider";
  if (tag === "a") return element.hasAttribute("href") ? "link" : null;
  if (tag === "button" || tag === "summary") return "button";
  if (tag === "textarea") return "textbox";
  if (tag === "video" || tag === "audio") return tag;
  const editable = element.hasAttribute("contenteditable") || (tag === "body" && document.designMode === "on");
  return editable && element.isContentEditable ? "textbox" : null;
}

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

/** A list that is drawn in place of a hidden native one goes by that one's label. Its own name is often just its value. */
function replacedListName(element) {
  if (element.getAttribute("role") !== "combobox") return "";
  const boxes = [element, ...ancestorsOf(element).slice(0, 2)];
  const native = [element.querySelector("select"), ...boxes.map((box) => box.previousElementSibling)].find((near) => near?.localName === "select" && !isVisible(near));
  const repointed = native && element.id && element.getRootNode().querySelector(`label[for="${CSS.escape(element.id)}"]`);
  return repointed ? squeeze(wordsIn(repointed)) : native ? givenName(native) : "";
}

/** So does an editor, whose own name is that of its kind, as in "Rich text area". It may have a frame to itself. */
function replacedTextName(element) {
  if (!isEditor(element)) return "";
  let box = element.localName === "body" ? element.ownerDocument.defaultView.frameElement : element;
  for (let steps = 0; box && steps < 8; steps++, box = parentOf(box)) {
    const fields = [...box.querySelectorAll("textarea, iframe, [contenteditable=true], input:not([type=hidden])")];
    const others = fields.filter((field) => !isInside(field, element) && field.contentDocument !== element.ownerDocument);
    const native = others.filter((field) => field.localName === "textarea" && !isVisible(field));
    if (native.length === 1) return givenName(native[0]) || squeeze(native[0].placeholder);
    if (native.length || others.some(isVisible)) break;
  }
  return "";
}

const isEditor = (element) => element.isContentEditable === true || isCodeEditor(element);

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

/** For a control with no words: what its tooltip, picture or class names say. */
function iconName(element) {
  const parts = [element, ...[...element.querySelectorAll("*")].slice(0, 8)];
  for (const part of parts) {
    const said = part.getAttribute("aria-label") || part.getAttribute("alt") || part.getAttribute("title");
    const words = squeeze(said || (part.localName === "title" ? part.textContent : ""));
    if (words) return words;
  }
  for (const part of parts) {
    const file = (part.getAttribute("src") ?? (part.localName === "use" ? part.href.baseVal : "")).split(/[/#]/).pop();
    const classes = (part.getAttribute("class") ?? "").split(/\s+/);
    const icon = classes.findLast((name) => /^(fa|bi|mdi|\w*icon)[-_]|[-_]icon$/i.test(name));
    const words = spaced(icon ?? (file.length < 30 ? file.replace(/\.\w+$/, "") : "")).replace(/\b(fa|bi|mdi|\w*icon)\b/g, "");
    if (words.trim()) return squeeze(words);
  }
  return clip(spaced(element.getAttribute("class") || element.id || ""), 30);
}

/** The name of one control, where no walk has gathered its visible text. */
function nameOf(element) {
  const own = VALUE_ROLES.has(roleOf(element))
    ? element.getAttribute("placeholder") || element.title || spaced(element.getAttribute("name") || element.id)
    : squeeze(element.innerText ?? element.textContent) || iconName(element);
  return clip(givenName(element) || own, 120);
}

// "Show password" turns the field into a text box, which must not put the password into the view.
const passwordFields = new WeakSet();
// Narrower, since sites also mark ordinary boxes "new-password" to keep autofill out.
const onceMasked = new WeakSet();
function isPassword(element) {
  if (element.type === "password") onceMasked.add(element);
  if (element.type === "password" || /password/.test(element.autocomplete ?? "")) passwordFields.add(element);
  return passwordFields.has(element);
}

function valueOf(element) {
  if (isPassword(element)) return element.value ? "••••" : "";
  if (element.localName === "select") return [...element.selectedOptions].map((option) => squeeze(option.label)).join(", ");
  if (element.type === "file") return [...element.files].map((file) => file.name).join(", ");
  if (element.matches("input, textarea")) return element.value;
  if (isCodeEditor(element)) return drawnCode(element);
  if (element instanceof HTMLMediaElement) return `${Math.round(element.currentTime)} of ${Math.round(element.duration) || "?"} s`;
  return element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? element.innerText?.trim() ?? "";
}

const isChecked = (element) => element.checked === true || element.getAttribute("aria-checked") === "true";
const ARIA_STATES = ["selected", "pressed", "disabled", "required", "invalid", "readonly"];

function statesOf(element, role) {
  const states = new Set();
  if (isChecked(element)) states.add("checked");
  if (role !== "link" && element.matches(":disabled")) states.add("disabled");
  if (VALUE_ROLES.has(role) && /(^|[\s_-])(error|invalid)($|\s)/.test(element.getAttribute("class")?.replace(/\bng-\S+/g, "") ?? "")) states.add("invalid");
  if (role === "link" || role === "clickable") {
    const item = element.parentElement?.localName === "li" && element.parentElement.childElementCount === 1 ? element.parentElement : element;
    if (/(^|\s)(is-)?(active|current|selected)(\s|$)/.test(`${element.getAttribute("class")} ${item.getAttribute("class")}`)) states.add("current");
  }
  if (element.required === true) states.add("required");
  if (element.readOnly === true) states.add("readonly");
  if (element.multiple === true) states.add("multiple");
  if (element.localName === "summary") states.add(element.parentElement?.open ? "expanded" : "collapsed");
  for (const name of element.getAttributeNames()) {
    if (!name.startsWith("aria-")) continue;
    const state = name.slice(5), value = element.getAttribute(name);
    if (state === "expanded") states.add(value === "true" ? "expanded" : "collapsed");
    else if (state === "current" && value !== "false") states.add("current");
    else if (value === "true" && ARIA_STATES.includes(state)) states.add(state);
  }
  if (element instanceof HTMLMediaElement) {
    states.add(element.paused ? "paused" : "playing");
    if (element.muted) states.add("muted");
    if (element.playbackRate !== 1) states.add(`${element.playbackRate}x`);
  }
  return [...states];
}
