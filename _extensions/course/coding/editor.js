// CodeMirror, set up for a few lines of Python.
import * as cm from "../../../python/codemirror.js";

const { tags } = cm;
// Pandoc's names for the same kinds of token.
const COLOURS = cm.HighlightStyle.define([
  { tag: tags.keyword, class: "kw" },
  { tag: tags.controlKeyword, class: "cf" },
  { tag: tags.comment, class: "co" },
  { tag: tags.string, class: "st" },
  { tag: tags.number, class: "dv" },
  { tag: tags.operator, class: "op" },
]);

const setFaultyLine = cm.StateEffect.define();
const faultyLine = cm.StateField.define({
  create: () => cm.Decoration.none,
  update(marks, { docChanged, effects, newDoc }) {
    const effect = effects.find((each) => each.is(setFaultyLine));
    if (!effect?.value) return effect || docChanged ? cm.Decoration.none : marks;
    const { from } = newDoc.line(Math.min(effect.value, newDoc.lines));
    return cm.Decoration.set(cm.Decoration.line({ class: "faulty" }).range(from));
  },
  provide: (field) => cm.EditorView.decorations.from(field),
});

export function createEditor(parent, doc, { label, describedBy, changed, run }) {
  // Tab indents only for someone at work here. Whoever tabs through the page passes straight on.
  let isAtWork = false;
  const running = () => (run(), true);
  const view = new cm.EditorView({
    parent,
    doc,
    extensions: [
      cm.pythonLanguage,
      cm.syntaxHighlighting(COLOURS),
      cm.lineNumbers(),
      cm.history(),
      cm.bracketMatching(),
      cm.indentOnInput(),
      cm.indentUnit.of("    "),
      faultyLine,
      cm.keymap.of([
        ...["Ctrl-Enter", "Mod-Enter", "Shift-Enter"].map((key) => ({ key, run: running })),
        { key: "Tab", run: () => isAtWork && cm.indentMore(view), shift: () => isAtWork && cm.indentLess(view) },
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
      ]),
      cm.EditorView.domEventObservers({
        mousedown: () => (isAtWork = true),
        blur: () => (isAtWork = false),
        keydown({ key }) {
          if (key !== "Tab" && key !== "Shift") isAtWork = key !== "Escape";
        },
      }),
      cm.EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": describedBy, tabindex: 0 }),
      cm.EditorView.updateListener.of(({ docChanged, state }) => docChanged && changed(state.doc.toString())),
    ],
  });
  return {
    code: () => view.state.doc.toString(),
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }),
    markLine: (number) => view.dispatch({ effects: setFaultyLine.of(number) }),
    focus(point) {
      view.focus();
      if (!point) return;
      isAtWork = true;
      const x = point.x + view.dom.querySelector(".cm-gutters").offsetWidth;
      view.dispatch({ selection: { anchor: view.posAtCoords({ x, y: point.y }, false) } });
    },
  };
}
