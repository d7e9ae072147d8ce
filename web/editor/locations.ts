// The engine's locations (engine/protocol), and their places in a CodeMirror document.

import type { ChangeSpec, Text } from "@codemirror/state";

export interface Position {
  line: number;
  column: number;
}

export interface Location {
  path: string;
  start: Position;
  end: Position;
}

export interface Change {
  location: Location;
  text: string;
}

export function offsetOf(doc: Text, { line, column }: Position): number {
  if (line > doc.lines) return doc.length;
  const { from, to } = doc.line(line);
  return Math.min(from + column - 1, to);
}

export function positionOf(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset);
  return { line: number, column: offset - from + 1 };
}

export function rangeOf(doc: Text, { start, end }: Location): { from: number; to: number } {
  return { from: offsetOf(doc, start), to: offsetOf(doc, end) };
}

export function changesOf(doc: Text, changes: Change[]): ChangeSpec {
  return changes.map(({ location, text }) => ({ ...rangeOf(doc, location), insert: text }));
}
