// What the benchmarks share.

import type { Page } from "@playwright/test";

declare const wasm_bindgen: () => Promise<{ memory: WebAssembly.Memory }>;

/** Moves the time slider, types at the caret, or pastes over what is selected. */
type Action = { slide: number } | { type: string } | { paste: string };

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
}

export function median(values: number[]): number {
  return quantile(values, 0.5);
}

export function summary(times: number[]): string {
  const [middle, most, longest] = [0.5, 0.95, 1].map((share) => quantile(times, share).toFixed(1));
  return `median ${middle} ms, 95% within ${most} ms, longest ${longest} ms of ${times.length}`;
}

/** The time from an action until an element has a text, taken in the page. It gives up after `patience`. */
export function timed(page: Page, action: Action, selector: string, text = "", patience = 300_000): Promise<number> {
  const task = { action, selector, text, patience };
  const measure = ({ action, selector, text, patience }: typeof task) =>
    new Promise<number>((resolve) => {
      const start = performance.now();
      const end = () => {
        observer.disconnect();
        resolve(performance.now() - start);
      };
      const observer = new MutationObserver((changes) => {
        const element = document.querySelector(selector);
        if (element?.textContent?.includes(text) && changes.some(({ target }) => element.contains(target))) end();
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      setTimeout(end, patience);
      if ("slide" in action) {
        const slider = document.querySelector(".slider input") as HTMLInputElement;
        slider.value = `${action.slide}`;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      } else if ("type" in action) {
        document.execCommand("insertText", false, action.type);
      } else {
        const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true });
        paste.clipboardData?.setData("text/plain", action.paste);
        document.activeElement?.dispatchEvent(paste);
      }
    });
  return page.evaluate(measure, task);
}

/** In MiB. A worker's WebAssembly memory never shrinks, so this is also its peak. */
export async function largestWorker(page: Page): Promise<number> {
  const sizes = page.workers().map((it) => it.evaluate(async () => (await wasm_bindgen()).memory.buffer.byteLength));
  return Math.round(Math.max(...(await Promise.all(sizes))) / 2 ** 20);
}
