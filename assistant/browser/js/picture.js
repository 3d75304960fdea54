// Where things are drawn: for screenshots, and for scrolling to a text.
{
  const edges = (box) => [box.left, box.top, box.right, box.bottom];
  const inWindow = (box) => box.width > 0 && box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
  const plain = (text) => squeeze(text).normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

  /** The box in which a frame's own page is drawn, inside its border and padding. */
  api.framed = (id) => {
    const frame = elementOf(id);
    if (!frame || !isVisible(frame)) return null;
    const box = frame.getBoundingClientRect(), style = getComputedStyle(frame), scale = box.width / frame.offsetWidth;
    const inset = (side) => scale * (parseFloat(style[`border${side}Width`]) + parseFloat(style[`padding${side}`]));
    return { scale, box: [box.left + inset("Left"), box.top + inset("Top"), box.right - inset("Right"), box.bottom - inset("Bottom")] };
  };

  /** Each run of text in the window with its boxes; null stands for a password. Secrets are matched outside the page. */
  api.writing = () => {
    const runs = new Map(), range = new Range();
    for (const field of deepElements("input, textarea, select")) {
      const box = field.getBoundingClientRect();
      if (field.value && inWindow(box)) runs.set(field, [isPassword(field) ? null : field.value, [edges(box)]]);
    }
    const visit = (parent, block) => {
      for (const node of [...parent.childNodes, ...(shadowOf(parent)?.childNodes ?? [])]) {
        if (node.nodeType === Node.ELEMENT_NODE && !node.matches("textarea, select")) {
          const display = getComputedStyle(node).display;
          if (display !== "none") visit(node, /^(inline|contents)/.test(display) ? block : node);
        } else if (node.nodeType === Node.TEXT_NODE) {
          range.selectNodeContents(node);
          const run = runs.get(block) ?? runs.set(block, ["", []]).get(block);
          run[0] += node.data;
          run[1].push(...[...range.getClientRects()].filter(inWindow).map(edges));
        }
      }
    };
    visit(document.documentElement, document.documentElement);
    return [...runs.values()].filter(([, boxes]) => boxes.length);
  };

  /** Scroll to a control, or else to the first place where a text shows. False if it is not in this frame. */
  api.scrollToText = (text, id) => {
    const wanted = plain(text);
    const holders = id ? [] : deepElements("body, body *, :host *").filter((element) => plain(element.textContent).includes(wanted) && isVisible(element));
    const target = id ? elementOf(id) : holders.find((element, index) => !element.contains(holders[index + 1] ?? null) && plain(element.innerText).includes(wanted));
    target?.scrollIntoView({ block: "center", behavior: "instant" });
    return Boolean(target);
  };
}
