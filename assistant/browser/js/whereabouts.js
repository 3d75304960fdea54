// What tells controls apart when their names do not: where each stands, where it leads, and what it pictures.
{
  const POPUP = "[role=menu], [role=listbox], [popover], [class*=popover i], [class*=popup i], .dropdown-menu";
  const LOADING = "[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:indeterminate";

  /** The largest part of the page that holds this element and none of its rivals. */
  function partOf(element, rivals) {
    const isShared = (box) => rivals.some((rival) => rival !== element && isInside(rival, box));
    let part = element;
    while (parentOf(part) && !isShared(parentOf(part))) part = parentOf(part);
    return part;
  }

  /** It lies over other things, as a menu that has just opened does and a sidebar's does not. */
  function floats(popup, part) {
    const box = popup.getBoundingClientRect();
    const beneath = document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return beneath.some((other) => !isInside(other, part) && !isInside(part, other));
  }

  /** For each of some controls of one name, the facts that may single it out. `enteredId` is the field last filled in. */
  api.whereabouts = (list, enteredId) => {
    const rivals = list.map(elementOf), entered = enteredId && elementOf(enteredId);
    if (rivals.includes(null)) return [];
    const titles = deepElements("h1").filter((title) => isVisible(title) && !closest(title, "nav, [role=banner]") && !title.querySelector("a"));
    return rivals.map((element) => {
      const part = partOf(element, rivals), popup = closest(element, POPUP), form = closest(element, "form");
      const address = closest(element, "a[href]")?.href;
      return {
        in_open_menu: Boolean(popup) && isInside(popup, part) && floats(popup, part),
        with_entered: Boolean(entered) && entered !== element && isInside(entered, part) && (!entered.form || entered.form === form),
        under_title: titles.length === 1 && isInside(titles[0], part),
        address: typeof address === "string" && /^http[^#]*$/.test(address) ? address : "",
      };
    });
  };

  api.areInside = (list, selector) => list.map((id) => Boolean(closest(elementOf(id), selector)));

  /** What the markup calls the picture on each control, as in class="fa-trash" or data-testid="DeleteIcon". */
  api.pictures = (list) =>
    list.map((id) => {
      const element = elementOf(id);
      const pictures = element ? [element, ...element.querySelectorAll("svg, use, i, img, span:empty")].slice(0, 4) : [];
      const marks = pictures.flatMap((picture) => ["class", "data-icon", "data-testid"].map((name) => picture.getAttribute(name) ?? ""));
      return spaced(marks.join(" "));
    });

  /** Does the page itself show that more is on its way? */
  api.isLoading = () => document.readyState !== "complete" || deepElements(LOADING).some(isVisible);
}
