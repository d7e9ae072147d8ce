// A bare method, a few statements or a `class Solution`, pasted as a whole file, get what they need around them.
// Undo takes that away.

import { isolateHistory } from "@codemirror/commands";
import type { Extension, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { ask } from "./assistant";

/** What is left if the pasted text is taken out is only white space. */
function isWholeFile(transaction: Transaction): boolean {
  let rest = "";
  transaction.changes.iterGaps((from, _, length) => (rest += transaction.startState.sliceDoc(from, from + length)));
  return transaction.isUserEvent("input.paste") && rest.trim() === "";
}

export const wrapPasted: Extension = EditorView.updateListener.of(({ view, state, transactions }) => {
  if (!transactions.some((transaction) => transaction.docChanged && isWholeFile(transaction))) return;
  void ask(state, "wrap", 0).then((insert) => {
    if (insert === undefined || view.state.doc !== state.doc) return;
    view.dispatch({ changes: { from: 0, to: state.doc.length, insert }, annotations: isolateHistory.of("full") });
  });
});
