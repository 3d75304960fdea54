// Star ratings: a row of a few things that look like stars, and that can be clicked.
{
  const GLYPH = /[★☆⭐✩✭✮✯]/, NAMED = /(?<![a-z])stars?(?![a-z])|rating/i;
  const FEWEST = 3, MOST = 10;

  const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().width > 3;
  const saidBy = (element) => ["class", "aria-label", "title", "alt", "src", "href", "data-icon", "data-testid"].map((name) => element.getAttribute(name) ?? "").join(" ").replace(/([a-z])([A-Z])/g, "$1 $2");
  const drawnBy = (element) => ["::before", "::after"].map((part) => getComputedStyle(element, part).content).join("");
  const partsOf = (cell) => [cell, ...cell.querySelectorAll("*")].slice(0, 12);

  function isStar(cell) {
    if (cell.textContent.trim().length > 30 || cell.getBoundingClientRect().width > 90) return false;
    if ((cell.textContent.match(new RegExp(GLYPH, "g")) ?? []).length > 2) return false;
    return GLYPH.test(cell.textContent) || partsOf(cell).some((part) => NAMED.test(saidBy(part)) || GLYPH.test(drawnBy(part)));
  }

  const isClickable = (cell) =>
    partsOf(cell).some((part) => part.matches("button, label, input, a, [role=radio], [role=button]") || getComputedStyle(part).cursor === "pointer") ||
    [...partsOf(cell), cell.parentElement].some((part) => hooks.clickable.has(part) || part.onclick);

  /** In reading order, since a style sheet often reverses them. A link to the reviews is no rating. */
  function starsIn(row) {
    if (row.childElementCount < FEWEST || row.childElementCount > 3 * MOST || row.closest("a[href]")) return [];
    const children = [...row.children].filter((child) => child.localName !== "input" && isDrawn(child));
    const isPicture = (child) => !child.textContent.trim() || child.matches("label");
    const stars = children.filter((child) => isStar(child) || (NAMED.test(saidBy(row)) && isPicture(child) && child.getBoundingClientRect().width <= 90));
    const boxes = new Map(stars.map((star) => [star, star.getBoundingClientRect()]));
    const onOneLine = [...boxes.values()].every((box) => box.top < boxes.get(stars[0]).bottom && box.bottom > boxes.get(stars[0]).top);
    if (stars.length < FEWEST || stars.length > MOST || !onOneLine || !stars.every(isClickable)) return [];
    const way = getComputedStyle(document.documentElement).direction === "rtl" ? -1 : 1;
    return stars.sort((a, b) => way * (boxes.get(a).left - boxes.get(b).left));
  }

  /** A star that is cut in halves has two, and the later is the whole. */
  function radioOf(star) {
    const radios = partsOf(star).map((part) => part.control ?? part).filter((part) => part.matches("input[type=radio], [role=radio]"));
    return radios.sort((a, b) => a.value - b.value).at(-1);
  }

  function captionOf(row) {
    for (const box of [row, ...ancestorsOf(row).slice(0, 3)]) {
      const name = givenName(box) || squeeze(box.querySelector(":scope > legend")?.innerText);
      if (name) return name;
      for (let before = box.previousSibling; before; before = before.previousSibling) {
        const text = squeeze(before.innerText ?? before.textContent);
        if (/\p{L}/u.test(text)) return clip(text, LONGEST_NAME);
      }
    }
    return "";
  }

  api.ratings = () =>
    deepElements("body *, :host *").flatMap((row) => {
      const stars = starsIn(row);
      return stars.length ? [{ id: idOf(row), name: captionOf(row), most: stars.length }] : [];
    });

  api.star = onElement((row, number) => {
    const star = starsIn(row)[number - 1], radio = star && radioOf(star);
    return star && { id: idOf(radio ?? star), is_radio: Boolean(radio) };
  });

  /** What the row says that it holds, and how each star looks, for one that says nothing. */
  api.rated = onElement((row) => {
    const stars = starsIn(row), ticked = stars.findLastIndex((star) => radioOf(star) && isChecked(radioOf(star)));
    const lookOf = (star) => partsOf(star).map((part) => `${part.childElementCount ? "" : part.textContent} ${getComputedStyle(part).color} ${getComputedStyle(part).fill} ${drawnBy(part)} ${(part.getAttribute("class") ?? "").replace(/\d/g, "")} ${part.getAttribute("src") ?? part.getAttribute("d")}`).join();
    const declared = row.ariaValueNow ?? row.querySelector("input[type=hidden]")?.value;
    return { number: ticked >= 0 ? ticked + 1 : +declared || null, looks: stars.map(lookOf) };
  });
}
