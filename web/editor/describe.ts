// What a name stands for, on hovering; and the way to its declaration.

import type { Extension } from "@codemirror/state";
import { EditorView, type Tooltip, activateHover, hoverTooltip, keymap } from "@codemirror/view";
import { ask, isInProse, subject } from "./assistant";
import { element } from "./elements";

async function tooltip({ state }: EditorView, offset: number): Promise<Tooltip | null> {
  const word = state.wordAt(offset);
  const description = word && !isInProse(state, word.to) && (await ask(state, "describe", word.from));
  if (!word || !description) return null;
  const { declaration, owner, comment } = description;
  const dom = element("div", "description", element("code", "", declaration));
  if (owner) dom.append(element("p", "quiet", `in ${owner}`));
  if (comment) dom.append(element("p", "comment", comment));
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
}

/** The library has no source, so a name from there is described instead. */
function goToDefinition(view: EditorView, offset: number): true {
  const { state } = view;
  void ask(state, "describe", offset).then((description) => {
    if (view.state.doc !== state.doc) return;
    if (description?.definition) state.facet(subject)[0]?.assistant.reveal(description.definition);
    else activateHover(view, offset, 1);
  });
  return true;
}

function describeCaret(view: EditorView): true {
  activateHover(view, view.state.selection.main.head, 1);
  return true;
}

export const describe: Extension = [
  hoverTooltip(tooltip, { hideOnChange: true }),
  keymap.of([
    ...["F12", "Mod-b"].map((key) => ({
      key,
      run: (view: EditorView) => goToDefinition(view, view.state.selection.main.head),
    })),
    { key: "F1", run: describeCaret },
  ]),
  EditorView.clickAddsSelectionRange.of(({ altKey }) => altKey),
  EditorView.domEventHandlers({
    click(event, view) {
      const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      return offset !== null && goToDefinition(view, offset);
    },
  }),
];
