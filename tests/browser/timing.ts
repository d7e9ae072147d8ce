// What the benchmarks share.

import { type Page, expect } from "@playwright/test";

declare const wasm_bindgen: () => Promise<{ memory: WebAssembly.Memory }>;

/** Moves the time slider, types at the caret, pastes over what is selected, or only waits. */
type Action = { slide: number } | { type: string } | { paste: string } | { waits: true };

/** An element has a text; or all panels have their results, and are on the screen. */
type Goal = { selector: string; text: string } | "painted";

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

/** The time from an action until its goal, taken in the page. It is infinite if `patience` runs out. */
export function timedWithin(patience: number, page: Page, action: Action, goal: Goal): Promise<number> {
  const task = { action, goal, patience };
  const measure = ({ action, goal, patience }: typeof task) =>
    new Promise<number>((resolve) => {
      const start = performance.now();
      const end = () => resolve(performance.now() - start);
      const isReached = (changes: MutationRecord[]) => {
        const element = document.querySelector(goal === "painted" ? ".results[aria-busy=false]" : goal.selector);
        return goal === "painted"
          ? changes.some(({ target, attributeName }) => target === element && attributeName === "aria-busy")
          : element?.textContent?.includes(goal.text) && changes.some(({ target }) => element.contains(target));
      };
      const observer = new MutationObserver((changes) => {
        if (!isReached(changes)) return;
        observer.disconnect();
        // A task that is queued from a frame's callback runs once that frame has been drawn.
        if (goal === "painted") requestAnimationFrame(() => setTimeout(end));
        else end();
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      setTimeout(() => {
        observer.disconnect();
        resolve(Infinity);
      }, patience);
      if ("slide" in action) {
        const slider = document.querySelector(".slider input") as HTMLInputElement;
        slider.value = `${action.slide}`;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      } else if ("type" in action) {
        document.execCommand("insertText", false, action.type);
      } else if ("paste" in action) {
        const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer(), bubbles: true });
        paste.clipboardData?.setData("text/plain", action.paste);
        document.activeElement?.dispatchEvent(paste);
      }
    });
  return page.evaluate(measure, task);
}

/** The same for a goal that must be reached. */
export async function timed(page: Page, action: Action, goal: Goal): Promise<number> {
  const millis = await timedWithin(120_000, page, action, goal);
  expect(millis, `the time until ${JSON.stringify(goal)}`).toBeLessThan(Infinity);
  return millis;
}

/** In MiB. A worker's WebAssembly memory never shrinks, so this is also its peak. */
export async function largestWorker(page: Page): Promise<number> {
  const sizes = page.workers().map((it) => it.evaluate(async () => (await wasm_bindgen()).memory.buffer.byteLength));
  return Math.round(Math.max(...(await Promise.all(sizes))) / 2 ** 20);
}
