// Controls that a page shows only while the pointer is on their row or menu.

// In a page without a doctype, a bare :hover matches only links.
const POINTED_AT = ":hover:not(:root)";
const ROW = "tr, li, article, [role=row], [role=listitem], [role=treeitem], [class*=item i], [class*=card i]";

/** The boxes around an element that have a like box beside them, nearest first. */
function rowsAround(element) {
  const isLike = (row, other) => other?.localName === row.localName && (row.matches("tr, li") || other.classList[0] === row.classList[0]);
  const withOthers = (row) => ({ row, others: [row.previousElementSibling, row.nextElementSibling].filter((other) => isLike(row, other)) });
  return [element, ...ancestorsOf(element).slice(0, 7)].map(withOthers).filter(({ others }) => others.length);
}

/** The controls that only the row under the pointer shows, each with that row. Their namesakes are out of sight. */
function shownByPointer(controls) {
  const pointedAt = [...document.querySelectorAll(POINTED_AT)].pop(), found = new Map();
  if (!pointedAt) return found;
  const wordsOf = (element) => [squeeze(element.textContent), element.ariaLabel, element.title, element.className].join();
  for (const { row, others } of rowsAround(pointedAt)) {
    if (row.textContent.length > 10 * LONGEST_ROW) break;
    const [own, ...beside] = [row, ...others].map((box) => controls.filter(({ element }) => element !== box && box.contains(element)));
    const unseen = others.flatMap((other) => [...other.querySelectorAll("*")]).filter((element) => !element.checkVisibility({ visibilityProperty: true, opacityProperty: true }));
    const hasMore = row.matches("tr, li, [role=row], [role=listitem]") && beside.every((theirs) => theirs.length < own.length);
    for (const item of own.filter(({ role, context }) => !context && /^(button|link|clickable)$/.test(role))) {
      const { element } = item, isKin = (other) => other.localName === element.localName && other.className === element.className;
      const hasHiddenTwin = unseen.some((other) => isKin(other) && wordsOf(other) === wordsOf(element));
      const inMenu = closest(element, "nav, [role=menu]") || row.contains(element.closest("ul, ol"));
      const wasAdded = hasMore && !inMenu && item.role === "button" && !beside.flat().some((other) => isKin(other.element));
      const hasNamesake = controls.some((other) => other !== item && other.role === item.role && other.name === item.name);
      if ((hasHiddenTwin || wasAdded) && !hasNamesake && !found.has(item)) found.set(item, row);
    }
  }
  return found;
}

{
  const TALLEST_SPOT = 500;
  const plain = (text) => ` ${squeeze(text).toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const piecesOf = (box) => wordedElements(box).map((element) => plain(element.textContent));

  /** Where the pointer might bring out a control of this name, in the row that `place` names. Null unless one place fits. */
  api.hoverSpot = (name, place) => {
    const isNamed = (element) =>
      [element.childElementCount < 4 && element.textContent, element.ariaLabel, element.title, element.localName === "input" && element.value].some(
        (text) => text && text.length < LONGEST_ROW && plain(text) === plain(name),
      );
    const named = deepElements("body :not(script, style, option), :host *").filter(isNamed);
    const hidden = named.filter((element) => !isVisible(element) && !named.some((other) => other !== element && other.contains(element)));
    let spots = [...new Set(hidden.map((element) => ancestorsOf(element).find(isVisible)))];
    spots = spots.filter((spot) => spot && spot !== document.body && spot.offsetHeight < TALLEST_SPOT);
    if (place) {
      const rivals = [...spots, ...named.filter(isVisible)];
      const rowOf = (spot) => [spot, ...ancestorsOf(spot)].findLast((box) => box.offsetHeight < TALLEST_SPOT && !rivals.some((other) => !spot.contains(other) && box.contains(other))) ?? spot;
      const inPlace = spots.filter((spot) => plain(rowOf(spot).innerText).includes(plain(place)));
      const toTheLetter = inPlace.filter((spot) => piecesOf(rowOf(spot)).includes(plain(place)));
      // A script may add the control only once the pointer is there.
      spots = toTheLetter.length ? toTheLetter : inPlace.length ? inPlace : api.withText(place).map(elementOf).filter((element) => rowsAround(element).length);
    }
    return spots.length === 1 && !spots[0].matches(POINTED_AT) ? idOf(spots[0]) : null;
  };
}
