// Tables and repeated items, each as the fields of `Records`. Only what a person can see is read.
{
  const TABLE = "table, [role=table], [role=grid], [role=treegrid]";
  const CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
  const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
  const FURNITURE = "nav, footer, aside, select, [role=navigation], [role=menu], [role=contentinfo]";
  const MEANINGFUL = /price|title|name|author|date|time|rating|score|desc|summary|brand|location|status|stock|category/i;
  const LAYOUT = /^(top|main|page|left|right)?[_-]?(top|main|head(er)?|foot(er)?|side(bar)?|contents?|menu|nav\w*|banner|wrapper|body)$/i;
  const LEAST_ITEMS = 2, MOST_GROUPS = 8;

  const childrenOf = (element) => (element.assignedNodes?.().length ? element.assignedNodes() : [...(shadowOf(element) ?? element).childNodes]);
  const isInline = (element) => getComputedStyle(element).display === "inline";

  /** An element with no box of its own may still have contents that show. */
  function shows(element) {
    const style = getComputedStyle(element);
    if (style.display === "contents" || isVisible(element)) return true;
    const box = element.getBoundingClientRect(), boxless = !box.width || !box.height;
    return boxless && style.overflow === "visible" && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  }

  function textOf(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || !shows(node)) return "";
    if (node.matches("input[type=checkbox], input[type=radio]")) return node.checked ? " yes " : " no ";
    if (node.matches("input, select, textarea")) return isPassword(node) ? "" : ` ${valueOf(node)} `;
    const text = childrenOf(node).map(textOf).join("");
    return isInline(node) && node.localName !== "br" ? text : ` ${text} `;
  }

  function nameOfPart(element) {
    let name = element.caption ? textOf(element.caption) : element.getAttribute("aria-label");
    for (let at = element, steps = 0; !name && at && steps < 12; steps++) {
      at = at.previousElementSibling ?? parentOf(at);
      const heading = at?.matches(HEADING) ? at : at && !at.contains(element) && at.firstElementChild;
      if (heading && heading.matches(HEADING)) name = textOf(heading);
    }
    return clip(squeeze(name), 80);
  }

  const own = (parent, selector, owner) => [...parent.querySelectorAll(selector)].filter((element) => element.parentElement.closest(owner) === parent);
  // A list that reuses its elements as it scrolls has them in any order.
  const isPlaced = (element) => getComputedStyle(element).position === "absolute";
  const downwards = (rows) => (rows.every(isPlaced) ? rows.toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top) : rows);

  /** Each row as its elements: several, where some columns are pinned. */
  function rowsOf(table) {
    const rows = [...(table.rows ?? own(table, "[role=row]", TABLE))].filter(shows);
    if (!rows.every((row) => row.ariaRowIndex)) return [...Map.groupBy(rows, (row) => row.parentNode).values()].flatMap(downwards).map((row) => [row]);
    return [...Map.groupBy(rows, (row) => +row.ariaRowIndex)].sort(([a], [b]) => a - b).map(([, parts]) => parts);
  }

  function cellsOf(parts) {
    const cells = parts.flatMap((row) => [...(row.cells ?? own(row, CELL, "[role=row]"))]).filter((cell) => getComputedStyle(cell).display !== "none");
    return cells.every((cell) => cell.ariaColIndex) ? cells.sort((a, b) => a.ariaColIndex - b.ariaColIndex) : cells;
  }

  /** The table as a rectangle, in which a spanning cell stands in every place that it covers. */
  function gridOf(table) {
    const parts = rowsOf(table), rows = parts.map(([row]) => row), grid = rows.map((row) => Object.assign([], { element: row }));
    rows.forEach((row, y) => {
      let x = 0;
      for (const element of cellsOf(parts[y])) {
        const heads = element.matches("thead *, th:not([scope=row]), [role=columnheader]");
        const text = squeeze(textOf(element)) || (element.querySelector("img")?.alt ?? "");
        const selectsAll = heads && /^(yes|no)$/.test(text) && element.querySelector("[type=checkbox]");
        const cell = { heads, text: selectsAll ? "" : text };
        const across = element.colSpan ?? Math.min(+element.ariaColSpan || 1, 1000), down = (element.rowSpan ?? (+element.ariaRowSpan || 1)) || rows.length;
        while (grid[y][x]) x++;
        for (let below = y; below < y + down && rows[below]?.parentNode === row.parentNode; below++) {
          for (let beside = x; beside < x + across; beside++) grid[below][beside] = cell;
        }
      }
    });
    return grid.filter((row) => row.some((cell) => cell.text));
  }

  /** Its place among all the rows, where the page gives one. */
  const numberOf = (row) => row.ariaRowIndex ?? row.ariaPosInSet ?? row.dataset.index ?? null;

  function readTable(table) {
    const grid = gridOf(table), width = grid.reduce((most, row) => Math.max(most, row.length), 0);
    const firstOfBody = grid.findIndex((row) => row.some((cell) => cell.text && !cell.heads));
    const head = firstOfBody < 0 ? grid.filter((row) => row.element.closest("thead")) : grid.slice(0, firstOfBody);
    // A heading across the whole table is its title, not a part of each column's name.
    const labels = head.filter((row) => width === 1 || new Set(row).size > 1);
    const each = (read) => upTo(width).map((x) => read(x));
    const body = grid.slice(head.length).map((row) => row.element);
    return {
      id: idOf(table),
      row_ids: body.map(idOf),
      numbers: body.map(numberOf),
      spanning: grid.slice(head.length).flatMap((row, place) => (width > 1 && new Set(row).size === 1 ? [place] : [])),
      total: Math.max(table.ariaRowCount - head.length, 0),
      total_columns: Math.max(+table.ariaColCount, 0),
      name: nameOfPart(table),
      columns: each((x) => [...new Set(labels.map((row) => row[x]?.text))].filter(Boolean).join(" / ")),
      rows: grid.slice(head.length).map((row) => each((x) => row[x]?.text ?? "")),
      size: grid.length * width * (labels.length ? 3 : 1),
    };
  }

  /** One that holds others only lays the page out, unless it has a row of headings. */
  const isOfData = (table) => table.tHead || !table.querySelector(TABLE) || table.rows?.[0]?.querySelectorAll(":scope > th").length > 1;

  api.tables = () =>
    deepElements(TABLE)
      .filter((table) => shows(table) && !table.matches("[role=presentation], [role=none]") && isOfData(table))
      .map(readTable)
      .filter((table) => table.rows.length);

  /** Without a class, an id may say that an element is a part of the layout: #header and #main are not two of a kind. */
  const kindOf = (element) => `${element.localName}.${(element.classList[0] ?? (LAYOUT.test(element.id) ? element.id : "")).replace(/\d+/g, "")}`;

  function columnFor(element, item) {
    for (let at = element; at && at !== item; at = parentOf(at)) {
      const name = at.getAttribute("itemprop") ?? (at.matches(HEADING) ? "title" : at.localName === "time" ? "date" : null);
      const hint = name ?? [...at.classList].map((word) => word.split(/__|-/).pop()).find((word) => MEANINGFUL.test(word));
      if (hint) return hint;
    }
    return "text";
  }

  /** An item's texts, keyed by their place in it, so that an item which lacks one leaves a gap and shifts nothing. */
  function fieldsOf(item) {
    const fields = new Map();
    const add = (path, column, text) => {
      while (fields.has(path)) path += "+";
      if (text) fields.set(path, { column, text });
    };
    const visit = (element, path) => {
      if (element.matches("button, input, select, textarea") || !shows(element)) return;
      const nodes = childrenOf(element), inner = nodes.filter((node) => node.nodeType === Node.ELEMENT_NODE);
      const apart = inner.filter((child) => !isInline(child) || columnFor(child, element) !== "text");
      const loose = nodes.some((node) => node.nodeType === Node.TEXT_NODE && /\S/.test(node.data));
      if (loose) add(path, columnFor(element, item), squeeze(nodes.filter((node) => !apart.includes(node)).map(textOf).join("")));
      for (const child of loose ? apart : inner) visit(child, `${path}>${kindOf(child)}`);
    };
    visit(item, "");
    const link = item.closest("a[href]") ?? item.querySelector(`:is(${HEADING}) a[href]`) ?? [...item.querySelectorAll("a[href]")].find(shows);
    if (fields.size && /^https?:/.test(link?.href)) add("link", "link", link.href);
    return fields;
  }

  function readItems(group) {
    const read = downwards(group).map((element) => [element, fieldsOf(element)]).filter(([, fields]) => fields.size);
    const elements = read.length ? read.map(([element]) => element) : group, items = read.map(([, fields]) => fields), uses = new Map();
    for (const fields of items) for (const [path, { column }] of fields) uses.set(path, { column, count: (uses.get(path)?.count ?? 0) + 1 });
    const paths = [...uses.keys()].sort((a, b) => (a === "link") - (b === "link"));
    const filled = items.reduce((sum, fields) => sum + fields.size, 0), shared = paths.filter((path) => uses.get(path).count > items.length / 2);
    const texts = shared.filter((path) => path !== "link");
    const letters = items.flatMap((fields) => texts.map((path) => Math.min(fields.get(path)?.text.length ?? 0, 60))).reduce((a, b) => a + b, 0);
    // Items of one kind fill the same few columns. A page's sections repeat too but do not, and a menu has only one.
    const likeness = (filled / (items.length * paths.length || 1)) ** 2 * Math.min(items.length / paths.length, 1);
    const isMenu = closest(elements[0], FURNITURE);
    return {
      id: "",
      row_ids: elements.map(idOf),
      is_menu: Boolean(isMenu),
      numbers: read.map(([element]) => numberOf(element)),
      total: Math.max(+elements[0].ariaSetSize, 0),
      total_columns: 0,
      name: nameOfPart(elements[0]),
      columns: paths.map((path) => uses.get(path).column),
      rows: items.map((fields) => paths.map((path) => fields.get(path)?.text ?? "")),
      size: letters * likeness * Math.min(texts.length, 3) * (isMenu ? 0.02 : 1),
    };
  }

  api.items = (paneId) => {
    const groups = [], pane = paneId && elementOf(paneId);
    for (const parent of pane ? [pane, ...deepElements("*", pane)] : deepElements("body, body *, :host *")) {
      if (parent.matches("table, thead, tbody, tr, p, svg, svg *")) continue;
      const children = childrenOf(parent).filter((node) => node.nodeType === Node.ELEMENT_NODE && !node.matches(`p, script, style, ${HEADING}`));
      if (children.length < LEAST_ITEMS || !shows(parent)) continue;
      const alike = Map.groupBy(children, (child) => (child.matches("li, article") ? child.localName : kindOf(child)));
      groups.push(...[...alike.values()].filter((group) => group.length >= LEAST_ITEMS));
    }
    const found = groups.map(readItems).filter((group) => group.rows.length >= LEAST_ITEMS && group.size > 0);
    const best = new Set(found.toSorted((a, b) => b.size - a.size).slice(0, MOST_GROUPS));
    return found.filter((group) => best.has(group));
  };
}
