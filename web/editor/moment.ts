// The time cursor in the text: the current line, values at the ends of lines and on hover, and the focus's gutter.

import { type EditorState, type Extension, Prec, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  type BlockInfo,
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  type Tooltip,
  WidgetType,
  gutter,
  hoverTooltip,
  lineNumbers,
} from "@codemirror/view";
import { type Location, offsetOf, rangeOf } from "./locations";

export interface Marks {
  location: Location;
  manner: string;
  notes: { location: Location; text: string }[];
  part?: Location;
  values: [name: string, text: string][];
  lines: [first: number, last: number];
}

/** A click on a line's number or beside it. */
export type LineGesture = "visit" | "focus";

function textElement(className: string, text: string): HTMLElement {
  return Object.assign(document.createElement("span"), { className, textContent: text });
}

class Note extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  override eq(other: Note): boolean {
    return other.text === this.text;
  }

  // The text is drawn by the style sheet, so that it is neither read as code nor copied with it.
  toDOM(): HTMLElement {
    const note = textElement("line-note", "");
    note.dataset.text = this.text;
    return note;
  }
}

export const setMarks = StateEffect.define<Marks | undefined>();

function decorate({ doc }: EditorState, { location, manner, notes, part }: Marks): DecorationSet {
  const line = ({ start }: Location) => doc.lineAt(offsetOf(doc, start));
  const ends = notes
    .filter((note) => note.location.path === location.path)
    .map((note) => Decoration.widget({ widget: new Note(note.text), side: 1 }).range(line(note.location).to));
  const parts = (part ? [rangeOf(doc, part)] : [])
    .filter(({ from, to }) => from < to)
    .map(({ from, to }) => Decoration.mark({ class: "moment-part" }).range(from, to));
  const current = Decoration.line({ class: `moment ${manner}` }).range(line(location).from);
  return Decoration.set([current, ...parts, ...ends], true);
}

const shown = StateField.define<{ marks?: Marks; decorations: DecorationSet }>({
  create: () => ({ decorations: Decoration.none }),
  update(old, { effects, changes, state }) {
    const effect = effects.find((effect) => effect.is(setMarks));
    if (!effect) return { ...old, decorations: old.decorations.map(changes) };
    return { marks: effect.value, decorations: effect.value ? decorate(state, effect.value) : Decoration.none };
  },
  provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
});

function valueAt({ state }: EditorView, offset: number): Tooltip | null {
  const { marks } = state.field(shown);
  const word = state.wordAt(offset);
  const line = state.doc.lineAt(offset);
  if (!marks || !word || line.number < marks.lines[0] || line.number > marks.lines[1]) return null;
  // Another object's member, or a method, only shares the name.
  if (state.sliceDoc(word.from - 1, word.from) === "." || state.sliceDoc(word.to, word.to + 1) === "(") return null;
  const value = marks.values.find(([name]) => name === state.sliceDoc(word.from, word.to));
  if (!value) return null;
  return {
    pos: word.from,
    end: word.to,
    above: true,
    create: () => ({ dom: textElement("value-tip", value.join(" = ")) }),
  };
}

const dot = new (class extends GutterMarker {
  override toDOM(): HTMLElement {
    return Object.assign(textElement("focus-dot", ""), { title: "Tracing starts here" });
  }
})();

/** A line's number, or 0. */
export const setFocus = StateEffect.define<number>();

const focus = StateField.define<number>({
  create: () => 0,
  update(old, { effects, changes, startState, newDoc }) {
    const line = effects.find((effect) => effect.is(setFocus))?.value;
    if (line !== undefined) return Math.min(line, newDoc.lines);
    if (!old || changes.empty) return old;
    const { from, text } = startState.doc.line(old);
    return newDoc.lineAt(changes.mapPos(from + text.length - text.trimStart().length, 1)).number;
  },
});

export function momentMarks(listen: (gesture: LineGesture, line: number) => void): Extension {
  const on = (gesture: LineGesture) => ({
    click(view: EditorView, { from }: BlockInfo) {
      listen(gesture, view.state.doc.lineAt(from).number);
      return true;
    },
  });
  const markers = ({ state }: EditorView) =>
    RangeSet.of(state.field(focus) ? [dot.range(state.doc.line(state.field(focus)).from)] : []);
  return [
    shown,
    focus,
    hoverTooltip(valueAt),
    lineNumbers({ domEventHandlers: on("visit") }),
    Prec.high(gutter({ class: "focus-gutter", markers, renderEmptyElements: true, domEventHandlers: on("focus") })),
  ];
}
