// Dims the statements that the run never came to.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { type Location, rangeOf } from "./locations";

export const setUnrun = StateEffect.define<Location[]>();

const dimmed = Decoration.mark({ class: "unrun", attributes: { title: "This never ran" } });

export const unrun = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const locations = effects.find((effect) => effect.is(setUnrun))?.value;
    if (!locations) return old.map(changes);
    const ranges = locations.map((location) => rangeOf(newDoc, location)).filter(({ from, to }) => from < to);
    return Decoration.set(
      ranges.map(({ from, to }) => dimmed.range(from, to)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
