// Tooltips are built from nodes, never from markup, so a program's text stays text.

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Text from the engine, in which backticks mark code. */
export function sentence(text: string): HTMLElement {
  return element("span", "sentence", ...text.split("`").map((part, i) => (i % 2 ? element("code", "", part) : part)));
}
