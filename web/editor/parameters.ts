// Shows a method's parameters while its arguments are typed.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type Tooltip, type ViewUpdate, keymap, showTooltip } from "@codemirror/view";
import { type Overloads, ask, isInProse } from "./assistant";
import { element } from "./elements";

const MOST_SHOWN = 6;

const setHint = StateEffect.define<Tooltip | null>();

const hint = StateField.define<Tooltip | null>({
  create: () => null,
  update: (old, { effects, changes }) => {
    const effect = effects.find((effect) => effect.is(setHint));
    return effect ? effect.value : old && { ...old, pos: changes.mapPos(old.pos) };
  },
  provide: (field) => showTooltip.from(field),
});

function render({ name, parameters, argument }: Overloads): HTMLElement {
  const current = (list: string[]): number =>
    list.at(-1)?.includes("...") ? Math.min(argument, list.length - 1) : argument;
  const fitting = parameters.filter((list) => argument === 0 || current(list) < list.length);
  const lists = fitting.length > 0 ? fitting : parameters;
  const lines = lists.slice(0, MOST_SHOWN).map((list) => {
    const parts = list.flatMap((text, i) => [i > 0 ? ", " : "", i === current(list) ? element("b", "", text) : text]);
    return element("code", "", `${name}(`, ...parts, ")");
  });
  if (lists.length > MOST_SHOWN) lines.push(element("p", "quiet", `and ${lists.length - MOST_SHOWN} more`));
  return element("div", "parameters", ...lines);
}

function refresh(view: EditorView): true {
  const { doc, selection } = view.state;
  const pos = selection.main.head;
  void ask(view.state, "parameters", pos).then((overloads) => {
    if (view.state.doc !== doc || view.state.selection.main.head !== pos) return;
    const tooltip = overloads && view.hasFocus && { pos, above: true, create: () => ({ dom: render(overloads) }) };
    view.dispatch({ effects: setHint.of(tooltip || null) });
  });
  return true;
}

/** Typing in a call's parentheses opens the hint, and it stays until the caret leaves them. */
function follow({ view, state, transactions, docChanged, selectionSet }: ViewUpdate): void {
  const { head } = state.selection.main;
  const isTyped = transactions.some((it) => it.isUserEvent("input.type") || it.isUserEvent("input.complete"));
  const isInvited = isTyped && /[(,] ?$/.test(state.sliceDoc(Math.max(head - 2, 0), head)) && !isInProse(state, head);
  if (isInvited || (state.field(hint) && (docChanged || selectionSet))) refresh(view);
}

function close(view: EditorView): boolean {
  const isOpen = view.state.field(hint) !== null;
  if (isOpen) view.dispatch({ effects: setHint.of(null) });
  return isOpen;
}

export const parameterHints: Extension = [
  hint,
  EditorView.updateListener.of(follow),
  EditorView.focusChangeEffect.of((_, isFocused) => (isFocused ? null : setHint.of(null))),
  keymap.of([
    { key: "Mod-Shift-Space", run: refresh },
    { key: "Escape", run: close },
  ]),
];
