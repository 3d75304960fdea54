// The parts of clicking, typing and ticking that happen inside the page.
{
  const SET_DIRECTLY = /^(date|time|month|week|datetime-local|range|color)$/;

  /** Focus a field with its text selected, so that what is typed replaces it. Says why it cannot be. */
  api.readyToType = onElement((field, text) => {
    if (field.matches(":disabled")) return "disabled";
    if (isSegmented(field)) return field.matches("[aria-disabled=true]") ? "disabled" : "segments";
    if (isCodeEditor(field)) return "code";
    if (SET_DIRECTLY.test(field.type)) return field.readOnly ? "readonly" : (setValue(field, text), "set");
    if (!field.matches("input, textarea") && !field.isContentEditable) return "untypable";
    field.focus();
    if (field.readOnly) return "readonly";
    if (field.isContentEditable) getSelection().selectAllChildren(field);
    else field.select();
    const focused = focusedElement() ?? document.body;
    return isInside(field, focused) && (focused === field || focused.isContentEditable) ? "ready" : "unfocused";
  });

  api.takesTyping = onElement((field) => field.matches(":read-write"));
  api.blur = onElement((field) => field.blur());
  api.focus = onElement((element) => element.focus());
  api.focused = () => (focusedElement() ? idOf(focusedElement()) : null);
  api.surface = onElement((element) => idOf(surfaceOf(element)));
  api.activate = onElement((element) => void element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true })));
  api.reachable = onElement((element) => {
    const box = element.getBoundingClientRect(), modal = deepElements(":modal, [aria-modal=true]").filter(isVisible).pop();
    let top = elementAt(box.left + box.width / 2, box.top + box.height / 2);
    while (top && getComputedStyle(top).position !== "fixed") top = parentOf(top);
    const isScreen = top && top.offsetWidth * top.offsetHeight > (innerWidth * innerHeight) / 2;
    return element.checkVisibility() && [modal, isScreen && top].every((cover) => !cover || isInside(element, cover));
  });
  api.unlock = onElement((control) => control.removeAttribute("disabled"));
  api.announce = onElement((field) => fire(field, "input", "change"));
  api.ticked = onElement(isChecked);
  api.setTickQuietly = onElement((box, checked) => void ("checked" in box && (box.checked = checked)));

  /** What the browser's own validation holds against the form of this control. */
  api.complaints = onElement((control) =>
    control.form && !control.form.noValidate && !control.formNoValidate
      ? [...control.form.querySelectorAll("input:invalid, select:invalid, textarea:invalid")].map((field) => `${nameOf(field)}: ${field.validationMessage}`)
      : [],
  );

  api.empty = (list) => {
    for (const field of list.map(elementOf)) {
      if (field?.matches("input, textarea")) setValue(field, "");
      else if (field?.isContentEditable) field.replaceChildren();
    }
  };
}
