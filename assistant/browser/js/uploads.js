// The file fields of a page. Most are hidden behind a button, so it is the box around them that must show.

/** The lines above a file field that may say which file it wants: the nearest that is not about uploading, and its heading. */
function fileCaptions(field) {
  const walker = document.createTreeWalker(field.getRootNode(), NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT), captions = [];
  walker.currentNode = field;
  for (let steps = 0, lines = 0; steps < 200 && lines < 8 && walker.previousNode(); steps++) {
    const node = walker.currentNode, holder = node.parentElement;
    if (node.nodeType === Node.ELEMENT_NODE && node.matches(fieldWords.ENTRIES)) break;
    if (node.nodeType !== Node.TEXT_NODE || !/\p{L}/u.test(node.data) || !holder || !isVisible(holder)) continue;
    if (holder.closest("nav, footer, textarea, select")?.contains(field) === false) break;
    if ((holder.closest("label")?.control ?? field) !== field) break;
    const text = squeeze(node.data).replace(/\s*:$/, ""), heading = holder.closest("h1, h2, h3, h4, h5, h6, legend, label, [role=heading]");
    const isTelling = text.length <= 60 && !WORDS.uploading.test(text.replace(/\(.*\)/, "").trim()) && !holder.closest("button, a, [role=button]");
    lines++;
    if (!isTelling) continue;
    // A small heading is this field's own, and what follows it only explains. A large one may be the whole form's.
    if (heading && !heading.matches("h1, h2")) captions.unshift(text);
    else if (!captions.length || heading?.localName === "h2") captions.push(text);
    if (heading) break;
  }
  return captions;
}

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
        above: fileCaptions(field)[0] ?? "",
        required: field.required || field.getAttribute("aria-required") === "true",
        held: field.files.length > 0,
      }));
}
