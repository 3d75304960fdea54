// Lists that draw only the rows in sight, and leave blank room for the rest.
{
  const LEAST_BLANK = 100;
  const COUNTED = "[aria-rowcount], [aria-setsize], [data-index]";

  /** The tallest stretch of a pane's contents in which there are no words. */
  function blankIn(pane) {
    const isPage = pane === document.scrollingElement, origin = (isPage ? 0 : pane.getBoundingClientRect().top) - pane.scrollTop;
    const boxes = wordedElements(pane).map((element) => element.getBoundingClientRect()).sort((a, b) => a.top - b.top);
    let reached = origin, blank = 0;
    for (const box of [...boxes, { top: origin + pane.scrollHeight, bottom: 0 }]) {
      blank = Math.max(blank, box.top - reached);
      reached = Math.max(reached, box.bottom);
    }
    return blank;
  }

  function isVirtual(pane) {
    if (pane === document.scrollingElement) return Boolean(pane.querySelector(COUNTED)) && blankIn(pane) > innerHeight;
    return scrolls(pane) && !pane.matches("html, textarea, select") && !pane.querySelector(CODE_EDITOR) && isVisible(pane) && blankIn(pane) > LEAST_BLANK;
  }

  api.virtualPanes = () => deepElements("*").filter((pane) => pane.scrollHeight > pane.clientHeight + LEAST_BLANK && isVirtual(pane)).map(idOf);

  api.virtualPaneOf = onElement((row) => {
    const pane = ancestorsOf(row).find((above) => above === document.scrollingElement || scrolls(above));
    return pane && isVirtual(pane) ? idOf(pane) : null;
  });

  api.scrollPlace = onElement((pane) => pane.scrollTop);

  /** To a place, or with none nearly a whole view further. Did it move? */
  api.scrollPane = onElement(async (pane, top) => {
    const from = pane.scrollTop;
    pane.scrollTo({ top: top ?? from + 0.7 * pane.clientHeight, behavior: "instant" });
    await nextFrame();
    return Math.abs(pane.scrollTop - from) >= 1;
  });
}
