// Rich-text and code editors. A rich one's state is its HTML, and a code editor's is how its text differs from CODE.
import { Editor } from "@tiptap/core";
import StarterKit from "@tiptap/starter-kit";
import ace from "ace-builds";
import { basicSetup, EditorView } from "codemirror";
import CodeMirror from "codemirror5";
import * as monaco from "monaco-editor/editor/editor.api.js";
import Quill from "quill";
import tinymce from "tinymce";
import "tinymce/icons/default";
import "tinymce/models/dom";
import "tinymce/themes/silver";
import { field, place, show } from "./page.js";
import "codemirror5/lib/codemirror.css";
import "quill/dist/quill.snow.css";
import "tinymce/skins/ui/oxide/skin.css";

const NOTE = "<p>Turn the <strong>heap</strong> every two weeks.</p><p>It is ready in June.</p>";
const REPLY = "<p></p><p>On 3 May 2027, Sam wrote:</p><blockquote><p>Dinner at <strong>7</strong>?</p></blockquote>";
// Far more lines than an editor draws at once.
const CODE = Array.from({ length: 400 }, (_, line) => `  bed_${line} = water(${line})\n`).join("");

function changesIn(text) {
  const before = CODE.split("\n"), after = text.split("\n");
  const added = after.flatMap((line, index) => (before.includes(line) ? [] : [`${index + 1}: ${line}`]));
  return [...added, `${before.filter((line) => !after.includes(line)).length} gone`];
}

function box() {
  place.innerHTML = "<p>Message</p><div id=field style='height:200px;overflow:auto'></div>";
  return place.lastChild;
}

function tiny(html) {
  field("Message", "<textarea id=field></textarea>").val(html);
  tinymce.init({ selector: "#field", license_key: "gpl", skin: false, content_css: false, promotion: false });
  return () => tinymce.activeEditor.getContent().replaceAll("\n", "").replaceAll("<p>&nbsp;</p>", "");
}

function tiptap(content) {
  const editor = new Editor({ element: box(), extensions: [StarterKit], content });
  return () => editor.getHTML().replaceAll("<p></p>", "");
}

show({
  tinymce: () => tiny(NOTE),
  "tinymce-reply": () => tiny(REPLY),
  tiptap: () => tiptap(NOTE),
  "tiptap-reply": () => tiptap(REPLY),
  "quill-note": () => {
    const holder = box();
    holder.innerHTML = NOTE;
    const editor = new Quill(holder, { theme: "snow" });
    return () => editor.root.innerHTML.replaceAll("&nbsp;", " ");
  },
  codemirror6: () => {
    const view = new EditorView({ doc: CODE, extensions: [basicSetup], parent: box() });
    return () => changesIn(view.state.doc.toString());
  },
  codemirror5: () => {
    const editor = CodeMirror.fromTextArea(field("Message", "<textarea id=field></textarea>").val(CODE)[0], { lineNumbers: true });
    return () => changesIn(editor.getValue());
  },
  ace: () => {
    const editor = ace.edit(box(), { value: CODE });
    return () => changesIn(editor.getValue());
  },
  monaco: () => {
    const editor = monaco.editor.create(box(), { value: CODE });
    return () => changesIn(editor.getValue());
  },
});
