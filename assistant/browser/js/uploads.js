// The file fields of a page. Most are hidden behind a button, so it is the box around them that must show.
{
  const { caption, nearby, referenced, section, textOf } = fieldWords;

  function groupName(field) {
    const group = closest(field, "[role=group], fieldset");
    if (!group || group.querySelectorAll("input[type=file]").length > 1) return "";
    const named = [...referenced(group, "aria-labelledby"), ...group.querySelectorAll("legend")];
    return named.map(textOf).join(" ") || (group.getAttribute("aria-label") ?? "");
  }

  api.fileFields = () =>
    deepElements("input[type=file]:not(:disabled)")
      .filter((field) => isVisible(surfaceOf(field)) || parentOf(field).checkVisibility())
      .map((field) => ({
        id: idOf(field),
        // From the closest words to the farthest.
        names: [caption(field), nearby(field), groupName(field), `${field.name} ${field.id}`.replace(/([a-z])([A-Z])/g, "$1 $2").trim()],
        heading: section(field),
        required: field.required || field.getAttribute("aria-required") === "true",
        held: field.files.length > 0,
      }));
}
