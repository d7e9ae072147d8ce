// Underlines the compiler's errors and warnings, and offers their fixes.

import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState, TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { sentence } from "./elements";
import { type Change, type Location, changesOf, rangeOf } from "./locations";

export interface Problem {
  severity: "error" | "warning";
  location: Location;
  message: string;
  fix?: { title: string; changes: Change[] };
}

export function showProblems(state: EditorState, problems: Problem[]): TransactionSpec {
  const { doc } = state;
  const diagnostics = problems.map(({ severity, location, message, fix }): Diagnostic => {
    const apply = (view: EditorView): void => {
      // A fix's places hold only for the text that it was made for.
      if (fix && view.state.doc.eq(doc)) view.dispatch({ changes: changesOf(doc, fix.changes) });
    };
    const actions = fix ? [{ name: fix.title.replaceAll("`", ""), apply }] : [];
    return { ...rangeOf(doc, location), severity, message, renderMessage: () => sentence(message), actions };
  });
  return setDiagnostics(state, diagnostics);
}

/** Applies the fix of the first problem on the caret's line that has one. */
export function applyFix(view: EditorView): boolean {
  const line = view.state.doc.lineAt(view.state.selection.main.head);
  const fixes: (() => void)[] = [];
  forEachDiagnostic(view.state, ({ actions = [] }, from, to) => {
    if (from <= line.to && to >= line.from) fixes.push(...actions.map((it) => () => it.apply(view, from, to)));
  });
  fixes[0]?.();
  return fixes.length > 0;
}
