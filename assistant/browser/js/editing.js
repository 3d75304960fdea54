// The whole text of a field, and selecting a part of it. Places are counted in code points, as Python counts them.

// These draw only the lines in sight and keep their text to themselves. All of them answer the clipboard's events.
const CODE_EDITOR = ".cm-content, .CodeMirror, .monaco-editor[role=code], .ace_editor";
const isCodeEditor = (element) => element.matches(CODE_EDITOR);
const isLineNumbers = (element) => element.localName === "div" && element.classList.contains("cm-gutters");

/** The lines that a code editor has drawn, without their numbers. */
function drawnCode(editor) {
  const lines = [...editor.querySelectorAll(".cm-line, .CodeMirror-code .CodeMirror-line, .view-line, .ace_line")];
  const wordsOf = (line) => (line.querySelector(".cm-placeholder") ? "" : line.textContent.replace(/\u00a0/g, " ").replace(/\u200b/g, ""));
  return lines.sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top).map(wordsOf).join("\n");
}

const code = (() => {
  const onApple = /Mac|iP/.test(navigator.platform);

  function press(input, key, keyCode, held = {}) {
    for (const type of ["keydown", "keyup"]) input.dispatchEvent(new KeyboardEvent(type, { key, keyCode, ...held, bubbles: true, cancelable: true }));
  }

  /** Returns the element that has the editor's keyboard. */
  async function selectAll(editor) {
    const input = editor.isContentEditable ? editor : editor.querySelector(".native-edit-context, [contenteditable=true]") ?? editor.querySelector("textarea");
    input.focus();
    await nextFrame();
    press(input, "a", 65, { code: "KeyA", ctrlKey: !onApple, metaKey: onApple });
    await nextFrame();
    return input;
  }

  /** The user's own clipboard is not touched. */
  function clipboardEvent(input, type, text) {
    const clipboardData = new DataTransfer();
    if (text) clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true }));
    return clipboardData.getData("text/plain");
  }

  async function read(editor) {
    const input = await selectAll(editor), text = clipboardEvent(input, "copy") || input.value || "";
    press(input, "ArrowRight", 39);
    return text.trim() ? text.replace(/\r\n/g, "\n") : "";
  }

  /** Pasted, since typing would have it indent lines and close brackets. */
  async function write(editor, text) {
    const input = await selectAll(editor);
    if (text) clipboardEvent(input, "paste", text);
    else press(input, "Backspace", 8);
    await nextFrame();
  }

  return { read, write };
})();

/** A rich editor's characters, each with the points before and after it. Every paragraph is one line. */
function charactersOf(editor) {
  const characters = [];
  const atLineStart = () => !characters.length || characters.at(-1).text === "\n";

  function endLine(before) {
    if (characters.at(-1)?.collapses) characters.pop();
    characters.push({ text: "\n", before: atLineStart() ? before : characters.at(-1).after });
  }

  function addText(node) {
    const { whiteSpaceCollapse } = getComputedStyle(node.parentElement), quoted = Boolean(node.parentElement.closest("blockquote"));
    let offset = 0;
    for (const text of node.data) {
      const before = [node, offset], after = [node, (offset += text.length)];
      const collapses = whiteSpaceCollapse === "collapse" && /[ \t\r\n]/.test(text);
      if (/[\u200b\ufeff]/.test(text) || (collapses && (atLineStart() || characters.at(-1).collapses))) continue;
      characters.push({ text: collapses || text === "\u00a0" ? " " : text, before, after, collapses, quoted });
    }
  }

  function add(node, index) {
    if (node.nodeType === Node.TEXT_NODE) return addText(node);
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const { display } = getComputedStyle(node), isBlock = !/^(inline|contents)/.test(display);
    if (display === "none") return;
    if (node.localName === "br") return endLine([node.parentNode, index]);
    if (isBlock && !atLineStart()) endLine();
    node.childNodes.forEach(add);
    if (isBlock && !atLineStart()) endLine();
  }

  editor.childNodes.forEach(add);
  if (!atLineStart()) endLine();
  return characters;
}

/** The last line's end is no part of it. */
const richText = (editor) => charactersOf(editor).slice(0, -1).map((character) => character.text).join("");

{
  const MOST_TRIES = 20;
  const isNative = (field) => field.matches("input, textarea");

  api.editorKind = onElement((field) => {
    if (isCodeEditor(field)) return "code";
    if (isNative(field)) return field.localName === "textarea" ? "lines" : "line";
    if (!field.isContentEditable) return "none";
    return field.getAttribute("aria-multiline") === "false" ? "line" : "rich";
  });

  api.held = onElement((field) => {
    if (isCodeEditor(field)) return code.read(field);
    if (isNative(field) && field.type !== "file") return field.value;
    return field.isContentEditable && roleOf(field) !== "spinbutton" ? richText(field) : valueOf(field);
  });

  api.writeCode = onElement(code.write);

  api.blockquote = onElement((field) => {
    const place = field.isContentEditable ? charactersOf(field).findIndex((character) => character.quoted) : -1;
    return place < 0 ? null : place;
  });

  /** Narrow the selection of a field that is ready to be typed into. A number or an email field has only its "whole". */
  api.selectPart = onElement(async (field, start, end) => {
    if (!isNative(field)) return (await selectInRichText(field, start, end)) ? "part" : "refused";
    if (field.selectionStart === null) return "whole";
    const units = (place) => [...field.value].slice(0, place).join("").length;
    field.setSelectionRange(units(start), units(end));
    return "part";
  });

  /** An editor with a model of its own hears of a selection late, and just after it gets the cursor may put its own back. */
  async function selectInRichText(editor, start, end) {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const characters = charactersOf(editor);
      const before = (place) => characters[place]?.before ?? [editor, editor.childNodes.length];
      const after = (place) => (characters[place - 1]?.text !== "\n" && characters[place - 1]?.after) || before(place);
      getSelection().setBaseAndExtent(...(start === end ? after(start) : before(start)), ...after(end));
      const wanted = selectedIn(editor);
      await nextFrame();
      await nextFrame();
      if (selectedIn(editor) === wanted) return true;
    }
    return false;
  }

  /** How much text comes before the selection and in it, which stays the same when an editor redraws its nodes. */
  function selectedIn(editor) {
    if (!getSelection().rangeCount) return "";
    const selected = getSelection().getRangeAt(0), leading = new Range();
    leading.setStart(editor, 0);
    leading.setEnd(selected.startContainer, selected.startOffset);
    return `${String(leading).length} ${String(selected).length}`;
  }
}
