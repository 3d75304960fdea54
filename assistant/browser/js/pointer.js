// Sliders, scrolling and files.
{
  /** A slider with no value in its markup has only the number that the page writes beside it. */
  function sliderValue(slider) {
    const declared = slider.type === "range" ? slider.value : slider.getAttribute("aria-valuenow");
    if (declared !== null) return +declared;
    for (const above of ancestorsOf(slider).slice(0, 3)) {
      const text = [above.innerText, ...[...above.querySelectorAll("input")].map((field) => field.value)].join(" ");
      const numbers = text.replace(/(?<=\d),(?=\d{3})/g, "").match(/-?\d+(\.\d+)?/g);
      if (numbers) return numbers.length === 1 ? +numbers[0] : null;
    }
    return null;
  }

  api.slider = onElement(async (slider) => {
    const native = slider.type === "range";
    const bound = (name, usual) => (native ? +(slider[name] || usual) : JSON.parse(slider.getAttribute(`aria-value${name}`)));
    return { native, value: sliderValue(slider), least: bound("min", 0), most: bound("max", 100), disabled: slider.matches(":disabled, [aria-disabled=true]") };
  });
  api.slide = onElement((slider, value) => setValue(slider, value));
  api.track = onElement((slider) => {
    const length = (element) => Math.max(element.offsetWidth, element.offsetHeight);
    return idOf([slider, ...ancestorsOf(slider)].find((each) => length(each) > 60) ?? slider);
  });

  /** How many rows further on `other` is in the same list. Zero where they share none. */
  api.rowsTo = onElement((item, otherId) => {
    const other = elementOf(otherId);
    if (!other) return 0;
    const line = [item, ...ancestorsOf(item)], otherLine = [other, ...ancestorsOf(other)];
    const shared = line.findIndex((each) => otherLine.includes(each));
    if (shared < 1 || line[shared] !== otherLine[shared]) return 0;
    const rows = [...line[shared].children].filter(isVisible);
    return rows.indexOf(otherLine[shared - 1]) - rows.indexOf(line[shared - 1]);
  });
  api.place = onElement((element) => {
    const box = element.getBoundingClientRect();
    return [idOf(parentOf(element)), Math.round(box.left + scrollX), Math.round(box.top + scrollY)];
  });

  /** What the wheel would move: an open dialog's pane, else the page, else its largest pane. */
  function mainPane() {
    const page = document.scrollingElement, modal = deepElements(":modal, [aria-modal=true]").filter(isVisible).pop();
    if (!modal && (page.scrollHeight > innerHeight + 4 || page.scrollWidth > innerWidth + 4)) return page;
    const panes = deepElements("*").filter((each) => scrolls(each) && isVisible(each) && (!modal || isInside(each, modal)));
    return panes.sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0] ?? page;
  }

  /** Returns whether it moved, and how far along it is, in percent. */
  api.scroll = async (id, direction) => {
    const pane = id ? elementOf(id) : mainPane();
    if (!pane) return null;
    const sideways = direction === "left" || direction === "right";
    const [edge, position, whole, shown] = sideways ? ["left", "scrollLeft", pane.scrollWidth, pane.clientWidth] : ["top", "scrollTop", pane.scrollHeight, pane.clientHeight];
    const distance = { top: -whole, bottom: whole, up: -0.85 * shown, left: -0.85 * shown }[direction] ?? 0.85 * shown;
    const from = pane[position];
    pane.scrollBy({ [edge]: distance, behavior: "instant" });
    const report = { moved: pane[position] !== from, percent: Math.round((100 * Math.abs(pane[position])) / Math.max(whole - shown, 1)) };
    await nextFrame();
    return report;
  };
  api.reveal = onElement(async (element) => {
    surfaceOf(element).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    await nextFrame();
    return overlaps(surfaceOf(element).getBoundingClientRect(), { top: 0, left: 0, bottom: innerHeight, right: innerWidth });
  });

  api.fileField = onElement((field) => ({ held: [...field.files].map((file) => file.name), complaint: field.validity.customError ? field.validationMessage : "" }));
  api.dropFiles = onElement((field) => void (field.value = ""));
}
