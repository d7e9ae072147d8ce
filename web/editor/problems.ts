// Underlines the compiler's errors and warnings, and offers their fixes.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorState, TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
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
    return { ...rangeOf(doc, location), severity, message, actions: fix ? [{ name: fix.title, apply }] : [] };
  });
  return setDiagnostics(state, diagnostics);
}
