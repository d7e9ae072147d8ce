// `./dev bench tracing`: seeks in a long run, an endless loop's first moment, and edits behind a focus.

import { expect } from "@playwright/test";
import { Cursor } from "./cursor";
import { test } from "./darn";
import { largestWorker, summary, timed } from "./timing";

for (const name of ["Sieve", "Ledger"]) {
  test(`seeks in ${name}`, async ({ darn, page }) => {
    const cursor = await Cursor.on(darn, `tests/traces/long/${name}.java`);
    const moments = Number(await cursor.slider.getAttribute("max"));
    const times = [];
    for (let i = 1; i <= 200; i++) {
      const index = Math.floor(((i * 0.618034) % 1) * moments);
      const text = `Moment ${(index + 1).toLocaleString("en")} of`;
      times.push(await timed(page, { slide: index }, { selector: ".position", text }));
      await darn.settled();
    }
    console.log(`${name}, ${moments} moments: seeks take ${summary(times)}; memory ${await largestWorker(page)} MiB`);
  });
}

test("an endless loop", async ({ darn, page }) => {
  await darn.load({ "Spin.java": "void main() {\n    long turns = 0;\n    do turns++; while (turns < 1);\n}\n" });
  await darn.retype("do turns", 3, "");
  await darn.settled();
  const millis = await timed(page, { type: "Long.MAX_VALUE);" }, { selector: ".position", text: "so far" });
  console.log(`An endless loop shows its beginning after ${millis.toFixed(0)} ms`);
});

test("edits behind a focus", async ({ darn, page }) => {
  const cursor = await Cursor.on(darn, "tests/traces/long/Prefix.java");
  const start = performance.now();
  await cursor.clickBeside("static void report", ".focus-gutter");
  const prefix = performance.now() - start;
  await page.locator(".cm-line", { hasText: "long tag" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  const times = [];
  for (let tag = "1"; tag.length < 9; tag += "7") {
    times.push(await timed(page, { type: "7" }, { selector: ".console pre", text: `tag ${tag}7` }));
    await darn.settled();
  }
  await expect(darn.panel("Run")).toContainText("Tracing starts at");
  console.log(`After a prefix of ${prefix.toFixed(0)} ms, edits show in ${summary(times)}`);
});
