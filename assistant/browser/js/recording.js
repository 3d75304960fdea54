// Tells the recorder what a gesture was on, in the terms of a snapshot, before the page has reacted to it.
// Nothing here can report a gesture: that takes `recorder/listen.js`, which is in a world of its own.
{
  const NOT_TYPED = /^(button|submit|reset|image|checkbox|radio)$/, PICKED = /^(number|date|time|month|week|datetime-local)$/;
  const WAYS_AROUND = "nav, header, footer, aside, [role=navigation], [role=menu], [role=menubar], [role=toolbar], [role=tablist]";
  const LINK_LIKE = new Set(["link", "clickable", "treeitem", "text"]);

  api.answerRecorder = (channel) => {
    const stopping = new AbortController(), rewriting = new MutationObserver(() => listen());
    const listen = () => addEventListener(channel, answer, { capture: true, signal: stopping.signal });
    function answer(event) {
      const question = JSON.parse(event.detail);
      if (question.stop) return stopping.abort(), rewriting.disconnect();
      let element = event.composedPath()[0];
      if (shadowOf(element) && !element.shadowRoot) element = (question.at ? elementAt(...question.at) : focusedElement()) ?? element;
      const seen = { ...asField(element), ...(question.page && inPage(element, question)) };
      dispatchEvent(new CustomEvent(`${channel} reply`, { detail: JSON.stringify(seen) }));
    }
    rewriting.observe(document, { childList: true });
    listen();
  };

  function asField(element) {
    const line = [element, ...ancestorsOf(element)];
    const editor = line.find(isCodeEditor) ?? line.findLast((each) => each.isContentEditable && each !== document.documentElement);
    const group = line.find(isSegmented);
    if (group) return { id: idOf(group), lines: 1, picks: true, text: valueOf(group) };
    if (editor) {
      const text = isCodeEditor(editor) ? drawnCode(editor) : richText(editor);
      return { id: idOf(editor), lines: editor.getAttribute("aria-multiline") === "false" ? 1 : 2, text };
    }
    if (!element.matches("input, textarea, select") || NOT_TYPED.test(element.type)) return {};
    return {
      id: idOf(element),
      lines: element.localName === "textarea" && roleOf(element) !== "combobox" ? 2 : 1,
      picks: PICKED.test(element.type),
      text: element.matches("select, [type=file]") ? valueOf(element) : element.value,
      takes_file: element.type === "file",
      masked: isPassword(element) || onceMasked.has(element) || /disc|circle|square/.test(getComputedStyle(element).webkitTextSecurity),
    };
  }

  function inPage(element, question) {
    const page = api.snapshot();
    if (page.over) return { id: null };
    const known = new Map(page.controls.filter(([, role]) => role !== "pane").map(([id, role, name]) => [id, { role, name }]));
    const standIns = (each) => (each.localName === "label" && each.control ? [each, each.control] : [each]);
    let control = [element, ...ancestorsOf(element)].flatMap(standIns).find((each) => known.has(ids.get(each)));
    let { role, name } = known.get(ids.get(control)) ?? {};
    // A row or a list may listen on behalf of what is inside it. Then the words under the pointer say more than its name.
    const words = question.at && (!control || role === "clickable") ? wordsAt(element, control) : "";
    const alike = words && words !== name ? api.withText(words) : [];
    const own = alike.map(elementOf).find((each) => isInside(each, element) || isInside(element, each));
    if (own && (!control || alike.length === 1)) {
      page.controls.push(...alike.map((id) => [id, "text", words, {}]));
      (control = own), (role = "text");
    }
    const box = control?.getBoundingClientRect();
    return {
      id: control ? idOf(control) : null,
      page,
      fields: question.fields ? api.fields() : [],
      frame: window === top ? 0 : Math.max([...Array(parent.length).keys()].findIndex((index) => parent[index] === window), 0) + 1,
      listed: LINK_LIKE.has(role) && namesARecord(control),
      in_navigation: role !== "option" && Boolean(closest(element, WAYS_AROUND)),
      height: box && question.at ? (question.at[1] - box.top) / box.height : 0.5,
    };
  }

  function wordsAt(element, control) {
    const near = [element, ...ancestorsOf(element).slice(0, 2)].filter((each) => each !== document.body && (!control || isInside(each, control)));
    const words = near.map((each) => squeeze(each.textContent)).find(Boolean) ?? "";
    return words.length <= LONGEST_NAME && !closest(element, "[role=tooltip]") && element.getBoundingClientRect().height < TALLEST_ROW ? words : "";
  }

  /** It is one of a list of things, such as a mail or a product, and no item of a menu. */
  function namesARecord(element) {
    const isLike = (other) => other.className === element.className;
    const saysMore = (row) => row.localName === "tr" || squeeze(row.textContent) !== squeeze(element.textContent);
    const repeats = ({ row, others }) => saysMore(row) && others.some((other) => [other, ...other.querySelectorAll(element.localName)].some(isLike));
    return !closest(element, WAYS_AROUND) && rowsAround(element).some((found) => found.row.matches(ROW) && repeats(found));
  }
}
