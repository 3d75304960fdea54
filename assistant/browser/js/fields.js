// Every field that a person could fill, with the evidence of what each one asks for.
{
  const { ENTRIES, textOf, referenced, caption, nearby, group, section } = fieldWords;
  const FIELDS = 'input, select, textarea, [role=combobox], [role=radio], [role=checkbox], [role=switch], [role=group], [contenteditable], body';
  const NOT_FIELDS = new Set(['hidden', 'submit', 'button', 'reset', 'image', 'file', 'range', 'color', '']);
  const DRAWN_TYPES = new Set(['combobox', 'radio', 'checkbox']);
  const LIST_WIDGET = '[role=combobox], [aria-haspopup], [class*=select i], [class*=chosen], [class*=dropdown i]';
  const TYPE_AHEAD = /type-?ahead|auto-?(complete|suggest)|suggestion|awesomplete|\btt-input|\bpac-target/i;
  const NAMING_ATTRIBUTE = /^(class|formcontrolname|ng-model|data-.*(test|qa|cy|name|field|label|auto|id).*)$/;

  const attribute = (element, name) => element.getAttribute(name) ?? '';
  const isNative = (element) => element.matches('input, select, textarea');
  const isChecked = (element) => element.checked ?? attribute(element, 'aria-checked') === 'true';

  /** Only one that a form labels: a document that is being edited is no field. */
  const isRichText = (element) =>
    element.isContentEditable && roleOf(element) === 'textbox' && !element.matches('[contenteditable=true] *') &&
    Boolean(replacedTextArea(element) || (element.closest('form') && givenName(element)));

  const valueIn = (element) => element.value ?? valueOf(element);

  function typeOf(element) {
    if (element.localName === 'select') return 'select';
    const role = attribute(element, 'role');
    if (isSegmented(element)) return segments.roleOf(element).replace('datetime', 'datetime-local');
    if (isRichText(element)) return 'textarea';
    if (!isNative(element)) return role === 'switch' ? 'checkbox' : DRAWN_TYPES.has(role) ? role : '';
    // A box that takes typing is a text field, even if it also suggests.
    return role === 'combobox' && element.readOnly ? 'combobox' : element.type;
  }

  /** By what it declares, by the classes that libraries give it, or by an empty list that waits beside it. */
  function suggests(box) {
    if (box.localName !== 'input' || !['text', 'search'].includes(box.type) || box.readOnly) return false;
    if (box.matches('[aria-haspopup=dialog]')) return false; // It opens a calendar.
    if (box.list || box.matches('[role=combobox], [role=combobox] *, [aria-autocomplete=list], [aria-autocomplete=both], [aria-haspopup=listbox]')) return true;
    const parent = box.parentElement, isAlone = parent?.querySelectorAll(ENTRIES).length === 1;
    const next = box.nextElementSibling ?? (isAlone ? parent.nextElementSibling : null);
    const names = (element) => `${element.id} ${attribute(element, 'class')}`;
    if ([box, isAlone && parent].some((element) => element && TYPE_AHEAD.test(names(element)))) return true;
    if (!next || squeeze(next.textContent) || next.querySelector(ENTRIES) || /err|valid|messag|hint|help|feedback/i.test(names(next))) return false;
    return next.matches('ul, ol, [role=listbox]') || (next.localName === 'div' && (TYPE_AHEAD.test(names(next)) || /result|dropdown/i.test(names(next))));
  }

  /** Honeypots are drawn, but where nobody can see them. */
  function canBeSeen(element) {
    if (!isVisible(element)) return false;
    const box = element.getBoundingClientRect();
    if (box.width < 4 || box.height < 4) return false;
    for (let node = element; node && node !== document.body; node = parentOf(node)) {
      const style = getComputedStyle(node);
      if (style.clip === 'rect(0px, 0px, 0px, 0px)') return false;
      if (style.clipPath === 'inset(50%)' || style.clipPath === 'inset(100%)') return false;
      const cuts = style.overflow !== 'visible' && !['inline', 'contents'].includes(style.display);
      if (cuts && Math.min(node.offsetWidth, node.offsetHeight) < 4) return false;
    }
    return !(element.tabIndex < 0 && element.closest('[aria-hidden=true]'));
  }

  /** The drawn list that stands in for a hidden native one. */
  function widgetOf(select) {
    const neighbours = [select.nextElementSibling, select.previousElementSibling];
    const standsIn = (other) => other && !isNative(other) && other.matches(LIST_WIDGET) && !other.querySelector('select');
    return neighbours.find((other) => standsIn(other) && canBeSeen(other));
  }

  function canBeFilled(element, type) {
    if (NOT_FIELDS.has(type) || element.matches(':disabled, [aria-disabled=true]') || element.closest('[inert]')) return false;
    if (element.readOnly && type !== 'combobox') return false;
    if (isSegmented(element)) return canBeSeen(element);
    if (!isNative(element) && [...element.querySelectorAll('input, select')].some(canBeSeen)) return false;
    if (canBeSeen(element)) return true;
    if (type === 'select') return Boolean(widgetOf(element));
    return ['radio', 'checkbox'].includes(type) && [...(element.labels ?? [])].some(canBeSeen);
  }

  function optionsOf(element, type) {
    if (type === 'select') {
      const offered = [...element.options].filter((option) => !option.matches(':disabled'));
      return offered.map((option) => ({ label: squeeze(option.label), value: option.value, selected: option.selected }));
    }
    if (type !== 'combobox') return [];
    const lists = [...referenced(element, 'aria-controls'), ...referenced(element, 'aria-owns'), element];
    return [...new Set(lists.flatMap((list) => [...list.querySelectorAll('[role=option]')]))].map((option) => ({
      id: idOf(option),
      label: squeeze(option.textContent),
      value: attribute(option, 'data-value'),
      selected: attribute(option, 'aria-selected') === 'true',
    }));
  }

  function contentOf(element, type) {
    if (isPassword(element) && onceMasked.has(element)) return { value: '', has_value: element.value !== '' };
    if (type === 'checkbox') return { value: '', has_value: isChecked(element) };
    if (type === 'select') {
      const options = [...element.options];
      const preset = options.findLast((option) => option.defaultSelected) ?? options.find((option) => !option.disabled);
      const chosen = element.selectedOptions[0];
      const value = chosen?.value && !chosen.disabled ? squeeze(chosen.label) : '';
      return { value, has_value: value !== '', preset: chosen === preset };
    }
    const value = isNative(element) || isSegmented(element) ? valueIn(element) : textOf(element);
    return { value, has_value: value !== '', preset: type === 'combobox' };
  }

  /** What the page's authors called the field and the boxes around it. */
  function hintsOf(element) {
    const hints = [...element.attributes].filter(({ name }) => NAMING_ATTRIBUTE.test(name)).map(({ value }) => value);
    let box = parentOf(element);
    for (let depth = 0; box && depth < 3 && box.querySelectorAll(ENTRIES).length < 2; depth++, box = parentOf(box)) {
      if (!box.matches('form, body, html')) hints.push(attribute(box, 'id'), attribute(box, 'class'));
    }
    return squeeze(hints.join(' ')).slice(0, 300);
  }

  const formOf = (element) => element.form ?? closest(element, 'form, [role=search], [role=form], dialog, [role=dialog]');

  function purposeOf(form) {
    const buttons = [...form.querySelectorAll('button:not([type=button], [type=reset]), [type=submit]')].slice(0, 3);
    const names = ['role', 'id', 'name', 'aria-label'].map((name) => attribute(form, name));
    return squeeze([...names, ...buttons.map((button) => textOf(button) || button.value)].join(' ')).slice(0, 200);
  }

  function describe(element, type) {
    const form = formOf(element);
    const named = replacedTextName(element) || caption(element) || (!isNative(element) && type === 'checkbox' ? textOf(element) : '');
    return {
      id: idOf(element),
      type,
      required: Boolean(element.required) || attribute(element, 'aria-required') === 'true',
      ...contentOf(element, type),
      options: optionsOf(element, type),
      suggests: suggests(element),
      caption: named,
      nearby: named ? '' : nearby(element, type === 'checkbox'),
      placeholder: squeeze(attribute(element, 'placeholder') || attribute(element, 'data-placeholder')),
      title: squeeze(attribute(element, 'title') || attribute(element, 'aria-label')),
      group: group(element),
      section: section(element),
      outline: outlineOf(element),
      autocomplete: attribute(element, 'autocomplete').toLowerCase(),
      name: attribute(element, 'name'),
      html_id: element.id,
      hints: hintsOf(element),
      form: form ? idOf(form) : '',
      form_purpose: form ? purposeOf(form) : '',
      max_length: element.maxLength > 0 ? element.maxLength : null,
      pattern: attribute(element, 'pattern'),
      mask: attribute(element, 'data-mask') || attribute(element, 'data-inputmask-mask') || attribute(element, 'mask'),
      language: element.closest('[lang]')?.getAttribute('lang') ?? '',
    };
  }

  function describeRadios(radios) {
    const chosen = radios.find(isChecked);
    const options = radios.map((radio) => ({
      id: idOf(radio),
      label: caption(radio) || textOf(radio) || nearby(radio, true) || attribute(radio, 'value'),
      value: attribute(radio, 'value'),
      selected: radio === chosen,
    }));
    const drawnGroup = radios[0].closest('[role=radiogroup]');
    const question = (drawnGroup && caption(drawnGroup)) || group(radios[0], radios.length);
    return {
      ...describe(radios[0], 'radio'),
      required: radios.some((radio) => radio.required || radio.closest('[aria-required=true]')),
      value: options.find((option) => option.selected)?.label ?? '',
      has_value: Boolean(chosen),
      preset: chosen?.defaultChecked ?? false,
      options,
      caption: options.some((option) => option.label === question) ? '' : question,
      nearby: '',
    };
  }

  function sameQuestion(one, other) {
    if (one.name) return one.name === other.name && one.form === other.form;
    const groupOf = (radio) => radio.closest('[role=radiogroup], fieldset') ?? parentOf(radio);
    return !other.name && groupOf(one) === groupOf(other);
  }

  api.fields = () => {
    const isSegment = (element) => element.matches('[role=group] [role=spinbutton]') && isSegmented(element.closest('[role=group]'));
    const fillable = deepElements(FIELDS).filter((element) => canBeFilled(element, typeOf(element)) && !isSegment(element));
    const widgets = fillable.filter((element) => element.localName === 'select' && !canBeSeen(element)).map(widgetOf);
    const radios = fillable.filter((element) => typeOf(element) === 'radio');
    return fillable.flatMap((element) => {
      if (widgets.some((widget) => widget.contains(element))) return [];
      if (typeOf(element) !== 'radio') return [describe(element, typeOf(element))];
      const together = radios.filter((radio) => sameQuestion(element, radio));
      return together[0] === element ? [describeRadios(together)] : [];
    });
  };
}
