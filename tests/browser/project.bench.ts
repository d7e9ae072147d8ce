// `./dev bench project FOLDER`: edits method bodies in one large project, and times each until a test has noticed.

import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./darn";
import { summary, timedWithin } from "./timing";

const folder = process.env.DARN_WORKSPACES ?? "";
const METHOD = /public static [^=;{]* (\w+)\([^;{]*\) \{/;

test("edits in a large project", async ({ darn, page }) => {
  test.setTimeout(0);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const read = (path: string) => readFileSync(join(folder, path), "utf8");
  const isTested = (path: string) => {
    const [name, method] = [basename(path, ".java"), METHOD.exec(read(path))?.[1]];
    const tests = paths.find((other) => basename(other) === `${name}Test.java`);
    return method && tests && read(tests).includes(`${name}.${method}(`);
  };
  const tested = paths.filter((path) => path.endsWith(".java") && isTested(path));
  await darn.button("Open").click();
  const chooser = page.waitForEvent("filechooser");
  await darn.dialog.getByRole("button", { name: /folder/i }).click();
  const start = performance.now();
  await (await chooser).setFiles(folder);
  await expect(darn.tally).toContainText(/\d{3}/, { timeout: 300_000 });
  console.log(`The first hundred tests have run after ${((performance.now() - start) / 1000).toFixed(1)} s`);
  await darn.tab("Tests").click();

  const [inRow, amidTests]: number[][] = [[], []];
  for (const [number, path] of tested.filter((_, i) => i % Math.ceil(tested.length / 10) === 0).entries()) {
    // Finding a button by its role takes seconds among thousands.
    const row = (path: string) => page.locator(`.files .name[title="${path}"]`);
    for (const { index } of path.matchAll(/\//g)) {
      const closed = row(path.slice(0, index)).and(page.locator("[aria-expanded=false]"));
      if (await closed.count()) await closed.dispatchEvent("click");
    }
    await row(path).dispatchEvent("click");
    await darn.code.focus();
    const timeEdit = async (edit: number) => {
      const text = `edit ${number} ${edit}`;
      await page.keyboard.press("ControlOrMeta+a");
      const paste = read(path).replace(METHOD, `$& if (true) throw new Error("${text}");`);
      return timedWithin(10_000, page, { paste }, { selector: "[aria-label=Tests]", text });
    };
    // The first edit to a file also fetches the packs that its tests need.
    if ((await timeEdit(0)) === Infinity) console.log(`No test shows the edit to ${path}`);
    else {
      for (const edit of [1, 2, 3]) inRow.push(await timeEdit(edit));
      for (const edit of [4, 5, 6]) amidTests.push(await page.waitForTimeout(1500).then(() => timeEdit(edit)));
    }
    await darn.paste(read(path));
  }
  console.log(`From an edit until its test has failed, one after another: ${summary(inRow)}`);
  console.log(`The same after a pause, when all other tests are running: ${summary(amidTests)}`);
});
