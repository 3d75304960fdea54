// The facts that the approval policy needs about a control and its form, read before acting.
{
  const ENTRY = "input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), textarea, select, [contenteditable]:not([contenteditable=false])";
  // A field named "action" or "elements" hides the form's own property of that name.
  const own = (form, property) => Reflect.get(HTMLFormElement.prototype, property, form);
  const formOf = (element) => (element.form instanceof HTMLFormElement ? element.form : closest(element, "form"));
  const isSubmit = (element) => element.matches("button, input") && /^(submit|image)$/.test(element.type) && Boolean(element.form);
  const submitButtons = (form) => [...own(form, "elements"), ...form.querySelectorAll("[type=image]")].filter(isSubmit);
  const isShown = (field) => isVisible(surfaceOf(field));

  /** Without a <form>, a field's group is the nearest element that also holds a button. */
  function groupOf(element) {
    const wanted = element.matches(ENTRY) ? "button, [type=submit], [type=button], [role=button]" : ENTRY;
    let group = parentOf(element);
    for (let steps = 0; group && steps < 5; steps++, group = parentOf(group)) if (group.querySelector(wanted)) return group;
    return null;
  }

  function fieldsOf(group) {
    const linked = group instanceof HTMLFormElement ? [...own(group, "elements")].filter((field) => field.matches(ENTRY)) : [];
    return [...new Set([...deepElements(ENTRY, group), ...linked])];
  }

  function describeFile({ name, size }) {
    return `${name} (${size < 1e3 ? `${size} bytes` : size < 1e6 ? `${(size / 1e3).toFixed(1)} kB` : `${(size / 1e6).toFixed(1)} MB`})`;
  }

  function describeField(field) {
    const ticks = field.type === "checkbox" || field.type === "radio";
    const legend = field.type === "radio" && (closest(field, "fieldset")?.querySelector("legend")?.innerText || spaced(field.name));
    const files = field.type === "file" ? [...field.files].map(describeFile).join(", ") : null;
    const value = files !== null ? files : ticks ? (field.checked ? (legend ? nameOf(field) : "ticked") : "") : field.localName === "select" && !field.value ? "" : valueOf(field);
    return {
      id: idOf(field), label: squeeze(legend || nameOf(field)), value, shown: isShown(field),
      type: isPassword(field) ? "password" : field.localName === "input" ? field.type : field.localName,
      name: field.getAttribute("name") ?? "",
      hints: ["placeholder", "autocomplete", "role", "id"].map((name) => field.getAttribute(name) ?? "").join(" "),
      lacking: field.validity?.valueMissing || (field.getAttribute("aria-required") === "true" && !value && !ticks),
    };
  }

  function describeGroup(group, submitter) {
    const isForm = group instanceof HTMLFormElement;
    const buttons = isForm ? submitButtons(group) : [];
    if (!buttons.length) buttons.push(...group.querySelectorAll("button, [type=submit], [type=button], [role=button]"));
    return {
      real: isForm,
      action: submitter?.hasAttribute("formaction") ? submitter.formAction : isForm ? own(group, "action") : "",
      method: (submitter?.formMethod || (isForm ? own(group, "method") : "")).toUpperCase(),
      marked_search: Boolean(closest(group, "search, [role=search]")),
      buttons: buttons.slice(0, 12).map(nameOf),
      fields: fieldsOf(group).slice(0, 500).map(describeField),
    };
  }

  /** `id` null means the focused element. */
  api.inspect = (id) => {
    const element = id ? elementOf(id) : focusedElement();
    if (!element) return null;
    noteSurroundings(element);
    const control = closest(element, "a[href], button") ?? element, group = formOf(control) ?? groupOf(control);
    const href = control.localName === "a" ? control.getAttribute("href") : null;
    return {
      id: idOf(element), name: nameOf(control), role: roleOf(control) ?? "clickable", origin: origin,
      href: href && !/^(#|javascript:)/i.test(href) ? String(control.href) : "",
      submits: isSubmit(control),
      picks_option: control.getAttribute("aria-expanded") === "true" && Boolean(control.getAttribute("aria-activedescendant")),
      multiline: control.localName === "textarea" || control.isContentEditable === true,
      field: control.matches(ENTRY) ? describeField(control) : null,
      form: group && describeGroup(group, isSubmit(control) ? control : null),
    };
  };

  /** The controls that could send the form which holds `id`, best first. */
  api.senders = (id) => {
    const field = elementOf(id), group = field && (formOf(field) ?? groupOf(field));
    if (!group) return [];
    const others = deepElements("button, [type=submit], [type=button], [type=image], [role=button]", group);
    const all = new Set([...(group instanceof HTMLFormElement ? submitButtons(group) : []), ...others]);
    return [...all].filter(isVisible).map((button) => ({ id: idOf(button), name: nameOf(button), submits: isSubmit(button) }));
  };

  /** What each element holds now, and whether it shows in a form other than that of `besideId`. Null where it is gone. */
  api.holdings = (list, besideId) => {
    const beside = besideId && elementOf(besideId), form = beside && formOf(beside);
    return list.map(elementOf).map((field) => field && {
      value: field.matches("input, textarea") && field.type !== "file" ? field.value : valueOf(field),
      elsewhere: Boolean(form && formOf(field) && formOf(field) !== form && isShown(field)),
    });
  };

  /** Which of these texts the site has already served. */
  api.served = (texts) => {
    const source = `${location.href} ${document.documentElement.outerHTML}`.toLowerCase();
    return texts.map((text) => source.includes(text.toLowerCase()));
  };

  api.stored = () => {
    try {
      return [window.name, ...Object.values(sessionStorage), ...Object.values(localStorage), document.cookie].join(" ");
    } catch {
      return ""; // A sandboxed frame has no storage.
    }
  };

  api.document = () => DOCUMENT;
}

/** What a person clicks in place of a field that the page has hidden and redrawn. */
function surfaceOf(element) {
  if (isVisible(element) || !element.matches(RESTYLED)) return element;
  const parent = parentOf(element);
  return [...(element.labels ?? [])].find(isVisible) ?? (element.checkVisibility() || !isVisible(parent) ? element : parent);
}
