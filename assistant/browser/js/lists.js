// Native lists, and finding the options of lists that a page draws itself.
{
  const OPTION = "[role=option], [role^=menuitem], [role=treeitem]";
  const TEXT_INPUT = "input:is(:not([type]), [type=text], [type=search]):read-write";
  const FIELD = "input:not([type=hidden]), select, textarea, [role=combobox]";

  api.options = onElement((list) =>
    list.matches(":disabled") ? null : [...list.options].map((option) => ({ label: squeeze(option.label), value: option.value, disabled: option.matches(":disabled") })),
  );
  api.select = onElement((list, indexes) => {
    [...list.options].forEach((option, index) => (option.selected = list.multiple && indexes.includes(index)));
    if (!list.multiple) list.selectedIndex = indexes[0];
    fire(list, "input", "change");
    return valueOf(list);
  });

  api.touch = onElement((list) => {
    list.focus();
    for (const type of ["pointerdown", "mousedown", "mouseup", "click"]) list.dispatchEvent(new MouseEvent(type, { bubbles: true, composed: true }));
  });

  /** Older markup puts the list's role and state on a box around its text field. */
  const comboOf = (field) => (field.matches("input:not([aria-expanded])") && closest(field, "[role=combobox]")) || field;

  /** Some say so late, or not at all. Then it is their list that shows it. */
  function isOpen(field) {
    const combo = comboOf(field), lists = ownedBy(field).slice(1).filter((list) => list.matches("[role=listbox], [role=menu]") && list.childElementCount);
    if (combo.matches("[role=listbox]")) return true;
    return combo.hasAttribute("aria-expanded") && lists.length ? lists.some((list) => list.checkVisibility({ visibilityProperty: true }) && list.offsetHeight > 2) : combo.ariaExpanded === "true";
  }

  function ownedBy(field) {
    const names = `${field.getAttribute("aria-controls") ?? ""} ${field.getAttribute("aria-owns") ?? ""}`.split(/\s+/);
    return [comboOf(field), ...names.map((name) => name && field.getRootNode().getElementById(name))].filter(Boolean);
  }

  /** By the best evidence there is: what the field says that it owns, then declared options, then whatever appeared. */
  function optionsOf(field) {
    const owned = ownedBy(field).flatMap((list) => deepElements(OPTION, list)).filter(isVisible);
    if (owned.length) return owned;
    const outside = wordedElements().filter((element) => !isInside(element, field) || !shownBefore.has(element));
    const fresh = outside.filter((element) => !shownBefore.has(element) && !closest(element, "[aria-live], [role=status], [role=alert]"));
    const declared = (fresh.length || !isOpen(field) ? fresh : outside).map((element) => closest(element, OPTION)).filter(Boolean);
    return [...new Set(declared.length ? declared : fresh.map(rowOf))];
  }

  /** Highlighting splits an option's text over several elements. */
  function rowOf(element) {
    while (getComputedStyle(element).display === "inline" && element.matches("b, strong, em, mark, i, u, span") && parentOf(element)) element = parentOf(element);
    return element;
  }

  const paneOf = (option) => ancestorsOf(option).slice(0, 6).find((above) => above !== document.body && scrolls(above));

  api.listKind = onElement((field) => ({ native: field.localName === "select", multiple: field.multiple === true, open: isOpen(field), declared: comboOf(field).matches("input, [role=combobox], [aria-haspopup=listbox]") }));

  api.openLists = () => deepElements("[aria-expanded=true]:is([role=combobox], [role=menu], [aria-haspopup]:not([aria-haspopup=false]))").filter(isVisible).map(idOf);

  /** A click beside the list, on nothing. In a dialog it stays inside, where it closes nothing else. */
  api.clickAway = onElement((field) => {
    const dialog = closest(field, "dialog, [role$=dialog]");
    const beside = dialog ? dialog.querySelector("h1, h2, h3, h4, h5, p") ?? parentOf(comboOf(field)) : document.body;
    if (isInside(focusedElement(), comboOf(field))) focusedElement().blur();
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) beside.dispatchEvent(new MouseEvent(type, { bubbles: true, composed: true }));
  });

  api.datalist = onElement((field) => (field.list ? [...field.list.options].map((option) => option.value).filter(Boolean) : null));

  api.drawnOptions = onElement((field) =>
    optionsOf(field).map((option) => ({
      id: idOf(option),
      label: squeeze(option.innerText),
      disabled: Boolean(closest(option, "[aria-disabled=true], :disabled")),
      declared: option.matches("[role=option]"),
      kept: isKept(option, field),
    })),
  );

  /** Scroll to the "top", or past the options drawn now: if that stays "within" the list, or even to its "end". Did it move? */
  api.scrollOptions = onElement(async (field, reach) => {
    const last = optionsOf(field).pop(), pane = last && paneOf(last);
    if (!pane) return false;
    const from = pane.scrollTop, drawn = last.getBoundingClientRect().top - pane.getBoundingClientRect().top;
    const top = reach === "top" ? 0 : from + Math.max(drawn, pane.clientHeight / 2);
    if (reach === "within" && top > pane.scrollHeight - 2 * pane.clientHeight) return false;
    pane.scrollTo({ top, behavior: "instant" });
    await nextFrame();
    return pane.scrollTop !== from;
  });

  /** Where typing narrows the list: the field itself, or a box that came with its popup. */
  api.listSearch = onElement((field) => {
    const focused = focusedElement(), option = optionsOf(field)[0];
    const popup = option && ancestorsOf(option).slice(0, 4).find((above) => /absolute|fixed/.test(getComputedStyle(above).position));
    const box = [field, field.querySelector(TEXT_INPUT), focused, popup?.querySelector(TEXT_INPUT)].find((each) => each?.matches(`${TEXT_INPUT}, textarea:read-write`));
    return box ? idOf(box) : null;
  });

  /** The widget around a field: as far up as no other field shares. */
  function widgetOf(field) {
    const isOther = (other) => !isInside(other, field) && !isInside(field, other) && isVisible(other);
    const around = ancestorsOf(field).slice(0, 4);
    const shared = around.findIndex((above) => above === document.body || [...above.querySelectorAll(FIELD)].some(isOther));
    return (shared < 0 ? around : around.slice(0, shared)).pop() ?? field;
  }

  /** What a person would click to open it. The text box of such a widget may be a dot. */
  api.listOpener = onElement((field) => idOf([field, ...ancestorsOf(field)].find((each) => isVisible(each) && each.offsetWidth > 8) ?? field));

  /** The texts of the widget itself. An option that is merely on offer is not one. */
  function textsOf(field) {
    const offered = (element) => closest(element, OPTION) && !closest(element, "[aria-selected=true]:not([aria-multiselectable=true] *), [aria-checked=true]");
    const told = [...wordedElements(widgetOf(field)), ...(field.childElementCount ? [] : [field])].filter((element) => !offered(element) && !closest(element, "[aria-live], label"));
    return [field.matches("input, textarea") ? field.value : "", ...told.map((element) => element.innerText)].map(squeeze).filter(Boolean);
  }

  /** Some lists also call the option under the cursor selected, so that one needs the widget's word too. */
  function isKept(option, field) {
    if (option.matches(":has(input:checked)") || [option, ...ancestorsOf(option).slice(0, 2)].some((row) => row.matches(".checked"))) return true;
    if (!option.matches("[aria-multiselectable=true] [aria-selected=true], [role=menuitemcheckbox][aria-checked=true]")) return false;
    const underCursor = option.matches("[class*=highlight i]") || (option.id && option.id === comboOf(field).getAttribute("aria-activedescendant"));
    return !underCursor || textsOf(field).some((text) => text.includes(squeeze(option.textContent)));
  }

  api.listShows = onElement((field) => {
    const kept = ownedBy(field).flatMap((list) => deepElements(OPTION, list)).filter((option) => isKept(option, field));
    return [...textsOf(field), ...kept.map((option) => squeeze(option.textContent))];
  });
}
