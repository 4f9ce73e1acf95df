// A small Python editor. Tab indents; CodeMirror lets it move the focus after Esc.

import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting,
} from "@codemirror/language";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Pygments' class names, so that the theme colours the editor as it does the book's code.
const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "k" },
  { tag: [tags.bool, tags.null], class: "kc" },
  { tag: tags.number, class: "mi" },
  { tag: tags.string, class: "s2" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.operator, class: "o" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

// Phone keyboards curl quotes. Formulas are copied with a true minus sign.
const PLAIN = { "‘": "'", "’": "'", "“": '"', "”": '"', "−": "-", "\u00a0": " ", "\t": "    " };
const plain = (text) => text.replace(/[‘’“”−\u00a0\t]/g, (character) => PLAIN[character]);

// An example that is copied with its prompts keeps only its code.
function withoutPrompts(text) {
  if (!text.trimStart().startsWith(">>> ")) return text;
  return [...text.matchAll(/^ *(?:>>>|\.\.\.) (.*)$/gm)].map(([, code]) => code).join("\n");
}

// Pasted lines bring their own indentation, so the editor's would shift only the first of them.
// It stays if that line was copied without its own, which shows as a deeper second line.
function pasteLines(event, view) {
  const insert = withoutPrompts(plain(event.clipboardData?.getData("text/plain") ?? ""));
  const { from, to } = view.state.selection.main;
  const start = view.state.doc.lineAt(from).from;
  const lacksItsIndent = /^\S.*[^:\s]\s*\n +\S/.test(insert);
  if (!insert.trim().includes("\n") || view.state.sliceDoc(start, from).trim() || lacksItsIndent) return false;
  const text = view.state.toText(insert);
  view.dispatch({
    changes: { from: start, to, insert: text },
    selection: { anchor: start + text.length },
    userEvent: "input.paste",
    scrollIntoView: true,
  });
  return true;
}

// A long line wraps, and goes on a little to the right of its own start.
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(Array.from({ length: doc.lines }, (_, i) => {
    const { from, text } = doc.line(i + 1);
    const hang = text.search(/\S|$/) + 2;
    const style = `padding-left: calc(${hang}ch + 6px); text-indent: -${hang}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  })));

export function createEditor({ parent, code, attributes, onChange, onFocus, onRun }) {
  const run = () => (onRun(), true);
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }]),
      keymap.of([indentWithTab, ...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      pythonLanguage,
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      hangingIndents,
      EditorView.contentAttributes.of(attributes),
      EditorView.clipboardInputFilter.of((text) => withoutPrompts(plain(text))),
      EditorView.inputHandler.of((editor, from, to, text) => {
        if (plain(text) === text) return false;
        const insert = plain(text);
        editor.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length } });
        return true;
      }),
      EditorView.domEventHandlers({ focus: () => void onFocus(), paste: pasteLines }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
    ],
  });
  // The book's search would take every "/" as its shortcut.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  return {
    replace(insert) {
      if (view.state.doc.eq(view.state.toText(insert))) return;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: isolateHistory.of("full") });
    },
  };
}
