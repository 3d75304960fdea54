// The parts of a picker that set the time of day, and its button that confirms. All must have appeared with it.
{
  const TIME = /^\d\d?([:.]\d\d ?([ap]\.?m\.?)?| ?[ap]\.?m\.?)$/i;
  const fresh = () => wordedElements().filter((element) => !shownBefore.has(element));

  /** The box or list for the hours or the minutes. */
  function dialFor(unit, field) {
    const isDial = (box) => box !== field && isVisible(box) && !dialsBefore.has(box) && unit.test(`${box.ariaLabel} ${box.title} ${box.className} ${box.name}`);
    return deepElements("input, select").find(isDial);
  }

  let dialsBefore = new WeakSet();
  api.noteDials = () => void (dialsBefore = new WeakSet(deepElements("input, select").filter(isVisible)));

  api.clock = onElement((field) => {
    const hour = dialFor(/hour/i, field), minute = dialFor(/minute/i, field);
    const half = dialFor(/am.?pm|meridi/i, field) ?? fresh().find((element) => /^[ap]\.?m\.?$/i.test(squeeze(element.textContent)));
    const describe = (dial) => dial && { id: idOf(dial), is_list: dial.localName === "select", shows: squeeze(valueOf(dial)) };
    return {
      offered: fresh().filter((element) => TIME.test(squeeze(element.textContent)) && !closest(element, "[aria-disabled=true], [class*=disabled i], :disabled")).map((element) => [idOf(element), squeeze(element.textContent)]),
      dials: hour && minute ? { hour: describe(hour), minute: describe(minute), half: describe(half) ?? null } : null,
    };
  });

  api.pickerConfirmer = () => {
    const button = fresh().find((element) => WORDS.confirming.test(squeeze(element.textContent)) && closest(element, "button, [role=button], a"));
    return button ? idOf(button) : null;
  };
}
