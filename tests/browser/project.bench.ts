// `./dev bench project FOLDER`: edits method bodies in one large project, and times each until a test has noticed.
// It also compares the verdicts of all its tests with those of the command, which only interprets.

import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import { test, visit } from "./darn";
import { compileAll } from "./tier";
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
  const start = performance.now();
  await darn.openFolder(folder);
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

test("verdicts with the tier forced on", async ({ page, context }) => {
  test.setTimeout(0);
  const options = { encoding: "utf8", maxBuffer: 1 << 30 } as const;
  const { tally, tests } = JSON.parse(spawnSync("target/release/darn", ["test", folder, "--json"], options).stdout);
  await compileAll(context);
  const darn = await visit(page);
  await darn.openFolder(folder);
  await expect(page.locator(".results")).toHaveAttribute("aria-busy", "false", { timeout: 0 });
  await darn.tab("Tests").click();
  const summary = (await darn.tally.textContent()) ?? "";
  console.log(`The page: ${summary}\nThe command: ${JSON.stringify(tally)}`);
  const count = (what: string) => Number(new RegExp(`(\\d+) ${what}`).exec(summary)?.[1] ?? 0);
  expect.soft({ passed: count("passed"), failed: count("failed"), skipped: count("skipped") }).toEqual(tally);
  // Those that fail are listed first.
  const shown = await page.locator(".test-name").evaluateAll((all) => all.map((it) => it.getAttribute("title")));
  const failing = (tests as { class: string; verdict: string }[]).filter((it) => !/passed|skipped/.test(it.verdict));
  expect(shown.slice(0, failing.length).toSorted()).toEqual(
    failing.map((it) => it.class.split(".").at(-1)?.replaceAll("$", ".")).toSorted(),
  );
});
