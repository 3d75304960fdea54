// Which row, form and region of the page each control belongs to.
{
  const FORM = "form, search, [role=search], [role=form], dialog, [role$=dialog]";
  const FURNITURE = "nav, header, footer, aside, [role=navigation], [role=banner], [role=contentinfo], #header, #footer, #top-menu";
  const isFurniture = (element) => Boolean(closest(element, FURNITURE)) && !closest(element, "main header, article:not(footer *, aside *)");

  function questionOf(radio) {
    const count = radio.name ? radio.getRootNode().querySelectorAll(`[name="${CSS.escape(radio.name)}"]`).length : 4;
    const words = fieldWords.group(radio, count);
    const isAnOption = [...(radio.closest("fieldset, [role=radiogroup]") ?? parentOf(radio)).querySelectorAll("label")].some((label) => label.control && squeeze(label.textContent) === words);
    return (isAnOption ? "" : words) || radio.name || "Choice";
  }

  api.places = (controlIds, rowIds) => {
    const rows = new Set(rowIds.map(elementOf));
    return controlIds.map(elementOf).map((element) => {
      if (!element) return {};
      const form = element.form ?? closest(element, FORM);
      return {
        rows: [element, ...ancestorsOf(element)].filter((above) => rows.has(above)).map(idOf),
        form: form ? idOf(form) : "",
        submits: Boolean(element.form) && ["submit", "image"].includes(element.type),
        is_furniture: isFurniture(element),
        leads_on: element.matches("[rel~=next]"),
        takes_text: element.matches("input, textarea") || isEditor(element),
        section: element.matches("input, select, textarea") ? fieldWords.section(element) : "",
        question: element.matches("[type=radio], [role=radio]") ? questionOf(element) : "",
      };
    });
  };
}
