// What a control is: its role, its value and its state.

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
  if (declared === "group") return segments.roleOf(element);
  if (declared && WIDGET_ROLES.has(declared)) return declared;
  if (element.hasAttribute("tabindex") && SLIDER_HANDLE.test(element.getAttribute("class"))) return "slider";
  if (tag === "a") return element.hasAttribute("href") ? "link" : null;
  if (tag === "button" || tag === "summary") return "button";
  if (tag === "textarea") return "textbox";
  if (tag === "video" || tag === "audio") return tag;
  const editable = element.hasAttribute("contenteditable") || (tag === "body" && document.designMode === "on");
  return editable && element.isContentEditable ? "textbox" : null;
}

const isEditor = (element) => element.isContentEditable === true || isCodeEditor(element);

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
  if (isSegmented(element)) return segments.valueOf(element);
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
    if (/(^|\s|item--)(is-)?(active|current|selected)(\s|$)/.test(`${element.getAttribute("class")} ${item.getAttribute("class")}`)) states.add("current");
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
