// The parts of typing, choosing and scrolling that happen inside the page.
{
  const SET_DIRECTLY = /^(date|time|month|week|datetime-local|range|color)$/;
  const fire = (element, ...types) => types.forEach((type) => element.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" })));

  /** Through the prototype's setter: React ignores an input event when its own setter saw the value first. */
  function setValue(element, value) {
    const prototype = element.localName === "textarea" ? HTMLTextAreaElement.prototype : HTMLInputElement.prototype;
    Reflect.set(prototype, "value", value, element);
    fire(element, "input", "change");
  }

  /** A call on one element. It answers {gone: true} for a stale id, so that it never acts on another. */
  const onElement = (operation) => (id, ...args) => {
    const element = elementOf(id);
    return element ? { result: operation(element, ...args) } : { gone: true };
  };

  /** Focus a field with its text selected, so that what is typed replaces it. Says why it cannot be. */
  api.readyToType = onElement((field, text) => {
    if (field.matches(":disabled")) return "disabled";
    if (SET_DIRECTLY.test(field.type)) return field.readOnly ? "readonly" : (setValue(field, text), "set");
    if (!field.matches("input, textarea") && !field.isContentEditable) return "untypable";
    field.focus();
    if (field.readOnly) return "readonly";
    if (field.isContentEditable) getSelection().selectAllChildren(field);
    else field.select();
    const focused = focusedElement() ?? document.body;
    return isInside(field, focused) && (focused === field || focused.isContentEditable) ? "ready" : "unfocused";
  });

  api.held = onElement((field) => (field.matches("input, textarea") && field.type !== "file" ? field.value : valueOf(field)));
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
  api.ticked = onElement(isChecked);
  api.setTickQuietly = onElement((box, checked) => void ("checked" in box && (box.checked = checked)));

  api.options = onElement((list) => [...list.options].map((option) => ({ label: squeeze(option.label), value: option.value, disabled: option.matches(":disabled") })));
  api.select = onElement((list, indexes) => {
    [...list.options].forEach((option, index) => (option.selected = list.multiple && indexes.includes(index)));
    if (!list.multiple) list.selectedIndex = indexes[0];
    fire(list, "input", "change");
    return valueOf(list);
  });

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
