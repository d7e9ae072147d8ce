// `./dev bench browser FOLDER`: repairs each workspace in the page, as a user would, and applies the best patch.
// The time runs from the click on Repair until that patch stands first in the panel.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "./darn";

const folder = process.env.DARN_WORKSPACES ?? "";
const names = readdirSync(folder).sort();
const times: number[] = [];

/** Runs in the page. Gives when the first patch last changed, once the search is over. */
function repair(): Promise<number> {
  const start = performance.now();
  let [best, since] = ["", NaN];
  return new Promise((resolve) => {
    new MutationObserver(() => {
      const first = document.querySelector(".patch-title")?.textContent ?? "";
      if (first !== best) [best, since] = [first, performance.now() - start];
      if (document.querySelector(".repair") && !document.querySelector(".stop")) resolve(since);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    document.querySelector<HTMLElement>("header .primary")?.click();
  });
}

for (const name of names) {
  test(name, async ({ darn }) => {
    const paths = readdirSync(join(folder, name), { recursive: true, encoding: "utf8" });
    const sources = paths.filter((path) => path.endsWith(".java"));
    await darn.load(Object.fromEntries(sources.map((path) => [path, readFileSync(join(folder, name, path), "utf8")])));
    const before = await darn.tally.textContent();
    const millis = (await darn.button("Repair").isEnabled()) ? await darn.page.evaluate(repair) : NaN;
    if (Number.isNaN(millis)) return console.log(`${name}: no patch (${before})`);
    const patch = await darn.page.locator(".patch-title .sentence").first().textContent();
    await darn.button("Apply").first().click();
    await darn.button("Undo").waitFor();
    await darn.settled();
    times.push(millis);
    console.log(`${name}: ${millis.toFixed(0)} ms; ${before}, then ${await darn.tally.textContent()}; ${patch}`);
  });
}

test.afterAll(() => {
  const median = times.sort((a, b) => a - b)[times.length >> 1];
  console.log(`${times.length} of ${names.length} have a patch: median ${median?.toFixed(0)} ms.`);
});
