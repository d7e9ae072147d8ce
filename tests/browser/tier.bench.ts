// `./dev bench tier FOLDER`: the page beside HotSpot with its JIT, and what many edits leave behind.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import { type Darn, test, visit } from "./darn";
import { countModules, modulesOf, refuseModules } from "./tier";
import { largestWorker, median, timed } from "./timing";

const { DARN_WORKSPACES: folder = "", JAVA_HOME: jdk = "", DARN_ROUNDS: rounds = "3" } = process.env;
const IDLE = 'void main() { IO.println("idle"); }';

/** From pasting a program into an idle page until the console shows its output. */
async function timeRun(darn: Darn, paste: string, text: string): Promise<number> {
  await darn.page.bringToFront();
  await darn.page.keyboard.press("ControlOrMeta+a");
  const millis = await timed(darn.page, { paste }, { selector: ".console pre", text });
  await darn.paste(IDLE);
  await expect(darn.console).toHaveText("idle");
  await darn.settled();
  return millis;
}

async function compare(pages: Record<string, Darn>, rounds: number): Promise<void> {
  const rows: Record<string, Record<string, number>> = {};
  for (const darn of Object.values(pages)) await darn.load({ "Main.java": IDLE }).then(() => darn.code.click());
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".java"))) {
    const [name, path, classes] = [basename(file, ".java"), join(folder, file), test.info().outputDir];
    execFileSync(join(jdk, "bin/javac"), ["-d", classes, path]);
    const times: Record<string, number[]> = {};
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      const output = execFileSync(join(jdk, "bin/java"), ["-cp", classes, name], { encoding: "utf8" });
      (times.HotSpot ??= []).push(performance.now() - start);
      for (const [side, darn] of Object.entries(pages)) {
        (times[side] ??= []).push(await timeRun(darn, readFileSync(path, "utf8"), output));
      }
    }
    rows[name] = Object.fromEntries(Object.entries(times).map(([side, all]) => [side, Math.round(median(all))]));
  }
  console.table(rows);
  for (const side of Object.keys(pages)) {
    const ratios = Object.values(rows).map((row) => row[side] / row.HotSpot);
    const mean = ratios.reduce((a, b) => a * b) ** (1 / ratios.length);
    console.log(`${side} / HotSpot: ${mean.toFixed(2)}, at worst ${Math.max(...ratios).toFixed(2)}`);
  }
}

test("beside HotSpot @firefox", async ({ darn, browserName }) => {
  test.setTimeout(0);
  await compare({ [browserName]: darn }, Number(rounds));
});

test("without the tier", async ({ darn, stranger }) => {
  test.setTimeout(0);
  await refuseModules(stranger.context());
  await compare({ compiled: darn, interpreted: await visit(stranger) }, 1);
});

test("2,000 edits of a hot program", async ({ page, context }) => {
  test.setTimeout(0);
  await countModules(context);
  const darn = await visit(page);
  const program = (edit: number) =>
    `long total(int n) { long sum = 0; for (int i = 0; i < n; i++) sum += i % 7; return sum - sum + ${edit}; }`;
  await darn.load({ "Main.java": program(0) });
  await darn.tryCall("total(1)", "");
  await darn.tryCall("total(30_000)", "");
  await darn.code.click();
  for (let edit = 1; edit <= 2000; edit++) {
    await page.keyboard.press("ControlOrMeta+a");
    await timed(page, { paste: program(edit) }, "painted");
    if (edit % 400 === 0) {
      const { made, alive } = await modulesOf(context);
      console.log(`${edit}: ${await largestWorker(page)} MiB, ${made} modules made, ${alive} not yet collected`);
    }
  }
});
