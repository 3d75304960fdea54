// What surrounds a control, so that a review can say in the page's words what it will do.
// A click may close its dialog or remove its row, so those two are noted when the control is inspected.
let noteSurroundings;
{
  const TYPED = "input:not([type]), input:is([type=text], [type=email], [type=tel], [type=url], [type=number], [type=search]), textarea, [contenteditable]:not([contenteditable=false])";
  const BUTTON = "button, [role=button], [role=switch], [role=menuitem], a.btn, a.button";
  const ROW = "tr, li, article, [role=row], [role=listitem], [role=article]";
  const MENU = "[role=menu], [role=listbox], [role=toolbar], [role=tablist], nav, [role=navigation]";
  const FRAMING = `${MENU}, footer, [role=contentinfo], [role=banner]`;
  const HEADING = "h1, h2, h3, h4, h5, h6, legend, caption, [role=heading]";
  const CHIP = /chip|tag|token|pill|recipient|multi-?value|selection__choice/i, REMOVES = /^[×✕✖x]$|remove|delete|close/i;
  const MOST_LINES = 3000, LONGEST_LINE = 500, LONGEST_RECORD = 600, MOST_PRICES = 80;

  const isRendered = (element) => getComputedStyle(element).display === "contents" || element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const childrenOf = (node) => (node.localName === "slot" ? node.assignedNodes({ flatten: true }) : (shadowOf(node) ?? node).childNodes);
  const typedFieldsIn = (element) => [...element.querySelectorAll(TYPED)].filter(isVisible);

  /** What a person reads in an element, block by block, without its buttons and fields. `at` is where `mark` stands. */
  function read(root, { mark = null, skip = BUTTON, values = false } = {}) {
    const lines = [];
    let text = "", titled = false, at = -1;
    const endLine = () => {
      const words = squeeze(text).replace(/^[,\s]+|[,\s]+$/g, "").replace(/( ?,)+ /g, ", ");
      if (/[\p{L}\p{N}]/u.test(words)) lines.push({ text: clip(words, LONGEST_LINE), titled });
      text = "", titled = false;
    };
    const visit = (node, inHeading) => {
      if (node.nodeType === Node.TEXT_NODE) return void ((text += node.data), (titled ||= inHeading && /\S/.test(node.data)));
      if (node.nodeType !== Node.ELEMENT_NODE || lines.length > MOST_LINES || UNREAD.has(node.localName)) return;
      if (node.localName === "br") return void (text += ", ");
      const isField = node.matches("input, select, textarea") || node.isContentEditable;
      const passed = isField || (node !== root && node.matches(skip)) || node.localName === "svg" || !isRendered(node);
      if (node === mark || (passed && mark && isInside(mark, node))) at = lines.length + (/\S/.test(text) ? 1 : 0);
      if (values && node.matches("select, [type=number], [type=text], input:not([type])") && isVisible(node)) endLine(), (text = valueOf(node)), endLine();
      if (passed) return;
      const display = getComputedStyle(node).display, isBlock = !display.startsWith("inline") && display !== "contents";
      if (isBlock && display !== "inline" && isTuckedAway(node, getComputedStyle(node), "static", node.getBoundingClientRect(), {})) return;
      isBlock ? endLine() : (text += display === "inline" ? "" : " ");
      for (const child of childrenOf(node)) visit(child, inHeading || node.matches(HEADING));
      isBlock ? endLine() : (text += display === "inline" ? "" : " ");
    };
    visit(root, false);
    endLine();
    return { lines, at };
  }

  const textsIn = (element, options) => read(element, options).lines.map((line) => line.text);

  function dialogAround(element) {
    const declared = closest(element, "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]");
    if (declared) return declared;
    let isNamed = false;
    for (const box of ancestorsOf(element)) {
      if (box === document.body) break;
      isNamed ||= /modal|dialog|popup|overlay/i.test(`${box.getAttribute("class")} ${box.id}`);
      const position = getComputedStyle(box).position;
      if (!/fixed|absolute/.test(position) || box.textContent.length > 20 * LONGEST_RECORD) continue;
      // An application's own frame covers the window too, but it does not lie on top of other text.
      const covers = position === "fixed" && box.offsetHeight > 0.9 * innerHeight && box.offsetWidth > 0.9 * innerWidth;
      const isOnTop = covers && document.body.innerText.length > box.innerText.length + 20;
      if ((isNamed || isOnTop) && textsIn(box).length) return box;
    }
    return null;
  }

  /** One of several that are built alike, as cards are. Layout columns are alike too, but hold different controls. */
  function hasTwin(box, control) {
    const isAlike = (other) => other !== box && other.localName === box.localName && other.classList[0] === box.classList[0];
    const twins = [...(parentOf(box)?.children ?? [])].filter(isAlike).slice(0, 5);
    const name = nameOf(control), sameKind = (other) => other.getAttribute("role") === control.getAttribute("role") && other.classList[0] === control.classList[0];
    const isCounterpart = (other) => sameKind(other) && (!squeeze(control.textContent) || nameOf(other) === name || control.matches("[role=switch], select"));
    return twins.some((twin) => [...twin.querySelectorAll(control.localName)].some(isCounterpart));
  }

  /** The words of the record that a control belongs to. A table that only lays out a form has no records. */
  function rowOf(control) {
    if (control.matches(TYPED) || closest(control, MENU.replace("[role=toolbar], ", ""))) return [];
    const isRecord = (box) => box.matches(ROW) || hasTwin(box, control);
    for (const box of [control, ...ancestorsOf(control).slice(0, 8)]) {
      if (box === document.body || box.matches("main, dialog, [role=dialog]") || squeeze(box.innerText).length > LONGEST_RECORD) break;
      if (box.querySelector("h1")) break; // That is the page's own subject.
      if (box === control ? !box.matches(ROW) : !isRecord(box)) continue;
      const texts = textsIn(box).filter((text, place, all) => text !== nameOf(control) || (place === 0 && all.length > 1));
      // A file's name may itself be a button.
      const [title] = textsIn(box, { skip: "button" });
      if (texts.length) return texts.includes(title) ? texts : [title, ...texts];
    }
    return [];
  }

  /** The rows that are marked, for a toolbar's button to act on. */
  function markedRows() {
    const ticked = deepElements("[type=checkbox]:checked, [role=checkbox][aria-checked=true]").map((box) => closest(box, box.labels?.length ? "tr, [role=row]" : ROW));
    const rows = new Set([...deepElements(":is(tr, [role=row]):is([aria-selected=true], .selected)"), ...ticked]);
    return [...rows].filter((row) => row && isVisible(row) && !row.querySelector("[role=columnheader]") && !closest(row, "thead") && (row.localName !== "tr" || row.querySelector("td")));
  }

  // A menu or a dialog acts on the row from which it was opened.
  let lastPressed = null;
  const isFloating = (element) => Boolean(closest(element, "[role=menu], [role=listbox]") ?? dialogAround(element));
  const notePress = (event) => {
    const pressed = event.composedPath()[0];
    if (pressed instanceof Element && !isFloating(pressed)) lastPressed = new WeakRef(closest(pressed, `${BUTTON}, a`) ?? pressed);
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, notePress, true);

  /** What is written before a control in its own small part of the page. */
  function leadTo(control) {
    let lead = [];
    for (const box of closest(control, MENU) ? [] : ancestorsOf(control).slice(0, 5)) {
      if (box.textContent.length > 20 * LONGEST_RECORD) break;
      const { lines, at } = read(box, { mark: control, skip: `${BUTTON}, ${FRAMING}, label` });
      if (lines.map((line) => line.text).join("").length > LONGEST_RECORD) break;
      lead = lines.slice(0, Math.max(at, 0));
    }
    return lead;
  }

  function near(element) {
    const control = closest(element, "a[href], button") ?? element, dialog = dialogAround(control);
    const opener = isFloating(control) && lastPressed?.deref();
    const own = rowOf(control), row = own.length || !opener?.isConnected ? own : rowOf(opener);
    const asking = dialog && read(dialog, { mark: typedFieldsIn(dialog)[0], skip: `${BUTTON}, label` });
    const marked = row.length || control.matches(TYPED) || control.matches("[type=checkbox], [role=checkbox]") ? [] : markedRows();
    return {
      dialog: asking ? asking.lines.slice(0, asking.at < 0 ? 12 : asking.at).map((line) => line.text) : [],
      row,
      lead: dialog || row.length || control.matches(TYPED) ? [] : leadTo(control),
      marked: marked.slice(0, 20).map((each) => textsIn(each)).filter((texts) => texts.length),
      marked_count: marked.length,
    };
  }

  // What each field held before it was first touched.
  let originals = new WeakMap();
  function noteText(field) {
    if (!field.matches?.(TYPED) || isPassword(field) || originals.get(field)?.address === location.href) return;
    originals.set(field, { address: location.href, text: valueOf(field) });
  }
  addEventListener("focusin", (event) => noteText(event.composedPath()[0]), true);

  let noted = null;
  noteSurroundings = (element) => {
    noteText(element);
    noted = { id: idOf(element), near: near(element) };
  };

  /** What has been sent is what the next edit replaces. */
  api.forgetOriginals = () => void (originals = new WeakMap());

  function originalsOf(list) {
    const touched = list.map(elementOf).filter((field) => field && originals.has(field) && !isPassword(field));
    return Object.fromEntries(touched.map((field) => [idOf(field), originals.get(field).text]));
  }

  function isChip(element) {
    const text = squeeze(element.textContent);
    if (text.length < 2 || text.length > 120 || element.querySelector("input, textarea, select") || element.matches("label") || !isVisible(element)) return false;
    if (closest(element, "[role=listbox][id], [role=menu], [role=tooltip]")) return false;
    const isWordless = (part) => !/\p{L}{2}/u.test(part.innerText ?? "") || part.localName === "i" || part.offsetWidth < 32;
    const removes = (part) => isWordless(part) && [squeeze(part.textContent), part.getAttribute("aria-label"), part.title, part.getAttribute("class")].some((said) => REMOVES.test(said ?? ""));
    const inside = [...element.querySelectorAll("a, button, [role=button], i, svg")].filter(removes);
    return inside.length === 1 || (!inside.length && CHIP.test(element.getAttribute("class") ?? ""));
  }

  function chipText(chip) {
    const words = textsIn(chip, { skip: "button, i, [aria-label*=emove], [class*=remove], [class*=close]" }).join(" ");
    const text = squeeze(words).replace(/\s*[×✕✖]$|^[×✕✖]\s*| x$|,$/g, "");
    const attributes = [chip, ...chip.querySelectorAll("*")].flatMap((part) => [...part.attributes].map((attribute) => attribute.value));
    const address = attributes.join(" ").match(/[\w.+-]+@[\w-]+(\.[\w-]+)+/)?.[0];
    return address && !text.includes(address) ? `${text} <${address}>` : text;
  }

  /** The values that stand beside a text box as chips, under the box's label. */
  function chipsBeside(field) {
    const boxes = [];
    for (const box of ancestorsOf(field).slice(0, 5)) {
      if (box === document.body || typedFieldsIn(box).length > 1) break;
      boxes.push(box);
    }
    for (const box of boxes) {
      const found = [...box.querySelectorAll("*")].slice(0, 400).filter(isChip);
      // A chip's wrapper and its parts look like chips too. The chip is the outermost that holds no two of them.
      const isWrapper = (outer) => found.some((one) => found.some((other) => outer.contains(one) && outer.contains(other) && !one.contains(other) && !other.contains(one) && one.className === other.className));
      const single = found.filter((chip) => !isWrapper(chip));
      const chips = single.filter((chip) => chipText(chip) && !single.some((other) => other !== chip && other.contains(chip)));
      if (!chips.length) continue;
      const before = read(parentOf(boxes.at(-1)), { mark: chips[0] });
      const label = givenName(field) || before.lines[before.at - 1]?.text || nameOf(field);
      return { label: clip(label, 60), texts: chips.map(chipText) };
    }
    return null;
  }

  /** For each price on the page, the ever larger parts that hold it, each as its texts. One of them names what is priced. */
  function pricedParts(root, amount) {
    const isOwn = (element) => amount.test(element.textContent) && ![...element.children].some((child) => amount.test(child.textContent));
    const prices = deepElements("*", root).filter((element) => !UNREAD.has(element.localName) && element.textContent.length < 300 && isOwn(element) && isVisible(element));
    const counts = (price) => !closest(price, `${FRAMING}, ${BUTTON}, del, s`) && closest(price, "label")?.control?.checked !== false;
    return prices.filter(counts).slice(0, MOST_PRICES).map((price) => {
      const definition = closest(price, "dd"), term = definition?.previousElementSibling;
      if (term?.localName === "dt") return [{ id: idOf(definition), texts: [...textsIn(term), ...textsIn(definition)] }];
      const row = closest(price, "tr"), isRecord = row && row.textContent.length < 3 * LONGEST_RECORD && row.cells.length > 1;
      const boxes = isRecord ? [row] : [price, ...ancestorsOf(price).slice(0, 5)].filter((box) => isInside(box, root) && squeeze(box.innerText).length < LONGEST_RECORD);
      return boxes.map((box) => ({
        id: idOf(box),
        texts: textsIn(box, { values: true, skip: `${BUTTON}, del, s` }),
        title: squeeze([...box.querySelectorAll(`${HEADING}, a[href]`)].find((part) => /\p{L}/u.test(part.innerText) && !part.matches(BUTTON))?.innerText),
        buttons: [...box.querySelectorAll(`${BUTTON}, [type=submit]`)].slice(0, 5).map(nameOf),
        declined: Boolean(box.querySelector("[type=radio]") && !box.querySelector(":checked")),
        under: headingBefore(box, root),
      }));
    });
  }

  function headingBefore(box, root) {
    const earlier = [...root.querySelectorAll(HEADING)].filter((heading) => heading.compareDocumentPosition(box) === Node.DOCUMENT_POSITION_FOLLOWING);
    return squeeze(earlier.findLast((heading) => isVisible(heading) && !closest(heading, ROW))?.innerText);
  }

  /** `id` is the control, or null. `fields` are those whose earlier text is wanted, and `amount` matches a price. */
  api.surroundings = (id, fields, amount) => {
    const element = id && elementOf(id), body = document.body ?? document.documentElement;
    const close = noted?.id === id ? noted.near : element ? near(element) : {};
    const form = element && (element.form instanceof HTMLFormElement ? element.form : closest(element, "form"));
    const dialog = element && dialogAround(element), pattern = new RegExp(amount);
    const page = read(body, { mark: element, skip: `${BUTTON}, ${FRAMING}, label[for], label:has(input, select, textarea)` });
    const unseen = form ? [...Reflect.get(HTMLFormElement.prototype, "elements", form)].filter((field) => field.name && field.matches("[type=hidden], textarea, [type=text], input:not([type])") && !isVisible(field)) : [];
    const boxes = typedFieldsIn(form ?? dialog ?? body).filter((field) => field.localName === "input" && field.type !== "search").slice(0, 30);
    return {
      ...close,
      title: squeeze(deepElements("h1").find((heading) => isVisible(heading) && !closest(heading, FRAMING))?.innerText) || document.title,
      has_fields: Boolean(form ?? dialog) && typedFieldsIn(form ?? dialog).length > 0,
      lines: page.lines,
      position: page.at < 0 ? page.lines.length : page.at,
      chips: boxes.map(chipsBeside).filter(Boolean),
      unseen: unseen.slice(0, 200).map((field) => [field.name, isPassword(field) ? "" : clip(field.value, 2000)]),
      priced: pricedParts(dialog && pattern.test(dialog.innerText) ? dialog : body, pattern),
      originals: originalsOf(fields),
    };
  };

  /** What the page announces, as it does with a toast. */
  api.announcements = () =>
    deepElements("[role=alert], [role=status], [aria-live=assertive], [aria-live=polite], [class*=toast i], [class*=snackbar i]")
      .filter((element) => element.textContent.length < LONGEST_RECORD && isVisible(element))
      .flatMap((element) => textsIn(element));
}
