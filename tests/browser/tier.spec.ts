// No run can tell which tier ran it. The command only interprets, so it is the oracle.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { type Page, expect } from "@playwright/test";
import { type Darn, test, visit } from "./darn";
import { compileAll, modulesOf, refuseModules } from "./tier";

const SEEDS = process.env.DARN_SEEDS ?? "120";

function darnCommand(...args: string[]): string {
  return execFileSync("target/debug/darn", args, { encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" });
}

/** A refused module would otherwise go unnoticed, since the interpreter goes on. */
function refusalsIn(page: Page): string[] {
  const refusals: string[] = [];
  page.on("console", (line) => line.text().includes("only be interpreted") && refusals.push(line.text()));
  return refusals;
}

/** A trace has probes in the user's code, which is then interpreted. So the program runs as a check too. */
async function runAsCheck(darn: Darn, name: string, source: string): Promise<void> {
  const folder = test.info().outputPath(name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${name}.java`, source);
  const check = (console: string) => JSON.stringify({ version: 1, checks: [{ kind: "run", input: "", console }] });
  const run = JSON.parse(darnCommand("run", folder, "--json", "--seed", "1", "--clock", "1767268800000"));
  const printed = (run.output as { stream: string; text: string }[]).filter(({ stream }) => stream === "out");
  writeFileSync(`${folder}/darn-checks.json`, check(printed.map(({ text }) => text).join("")));
  const [{ steps }] = JSON.parse(darnCommand("test", folder, "--json")).tests;

  // What arrives as a Darn file has no entropy of its own, so it runs as the command does.
  const files = readdirSync(folder).map((path) => ({
    path,
    contents: { text: readFileSync(`${folder}/${path}`, "utf8") },
  }));
  await darn.openFile(`${name}.darn`, JSON.stringify({ darn: 1, title: name, workspace: { files } }));
  await darn.settled();
  await darn.tab("Tests").click();
  await expect.soft(darn.tally, name).toHaveText("1 passed", { timeout: 1000 });
  await expect.soft(darn.runs, name).toHaveAttribute("data-steps", String(steps), { timeout: 1000 });
  await expect
    .soft(darn.page.locator(".outcome"), name)
    .toHaveAttribute("data-steps", String(run.steps), { timeout: 1000 });
}

for (const folder of ["tests/programs/language", "tests/programs/library"]) {
  test(`compiled from their first call, ${folder} print the same in as many steps`, async ({ page, context }) => {
    test.slow();
    await compileAll(context);
    const [refusals, darn] = [refusalsIn(page), await visit(page)];
    for (const file of readdirSync(folder).filter((name) => name.endsWith(".java"))) {
      await runAsCheck(darn, file.replace(".java", ""), readFileSync(`${folder}/${file}`, "utf8"));
    }
    expect(refusals).toEqual([]);
    expect((await modulesOf(context)).made).toBeGreaterThan(1000);
  });
}

test("so do generated programs, also after an edit", async ({ page, context }) => {
  test.slow();
  await compileAll(context);
  const [refusals, darn] = [refusalsIn(page), await visit(page)];
  for (let first = 0; first < Number(SEEDS); first += 60) {
    const source = execFileSync("target/debug/examples/generated", [String(first), "60"], { encoding: "utf8" });
    await runAsCheck(darn, `From${first}`, source);
    const steps = await darn.runs.getAttribute("data-steps");
    await darn.code.click();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.type(" ");
    await darn.settled();
    await expect(darn.runs).toHaveAttribute("data-steps", String(steps));
  }
  expect(refusals).toEqual([]);
});

const HOT = `public class Hot {
    static int depth;
    static void dive() { depth++; dive(); }
    static long sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }
    public static void main(String[] args) throws Exception {
        try { dive(); } catch (StackOverflowError e) { System.out.println(depth); }
        long[] total = new long[1];
        Runnable add = () -> { for (int i = 0; i < 300_000; i++) { long seen = total[0]; if (i % 3 > 0) seen += sum(i % 70); total[0] = seen; } };
        Thread other = new Thread(add);
        other.start();
        add.run();
        other.join();
        int[] cells = new int[100_000];
        try { for (int i = 0; ; i++) cells[i] = Integer.MIN_VALUE / (i % 2 == 0 ? -1 : i); }
        catch (RuntimeException e) { System.out.println(e + " " + e.getStackTrace()[0]); }
        double zero = 0, odd = 0;
        for (int i = 0; i < 100_000; i++) odd = zero / zero * i;
        System.out.println(total[0] + " " + sum(5000) + " " + Double.doubleToRawLongBits(odd) + " " + cells[99_998]);
    }
}
`;

test("hot code has the interpreter's schedule, stack depth and exceptions @firefox", async ({ darn }) => {
  await runAsCheck(darn, "Hot", HOT);
});

test("if the browser refuses a module, the interpreter goes on", async ({ page, context }) => {
  await refuseModules(context);
  const [refusals, darn] = [refusalsIn(page), await visit(page)];
  await runAsCheck(darn, "Hot", HOT);
  expect(refusals.length).toBeGreaterThan(0);
});

test("a seek through compiled library code comes to the interpreter's moment", async ({ page, context }) => {
  await compileAll(context);
  const [darn, path] = [await visit(page), test.info().outputPath("Seek.java")];
  const source = `void main() {
    var counts = new TreeMap<String, Integer>();
    for (int i = 0; i < 40_000; i++) {
        int seen = counts.merge("k" + i * 7919 % 613, i, Integer::sum) + new Object().hashCode();
        seen++;
    }
}`;
  writeFileSync(path, source);
  await darn.openFile("Seek.java", source);
  await darn.settled();
  await darn.tab("Run").click();
  for (const moment of [100_002, 5001, 60_000]) {
    const { variables } = JSON.parse(darnCommand("trace", path, "--at", String(moment + 1), "--json")).scene;
    await page.locator(".slider input").fill(String(moment));
    const texts = (variables as { text: string }[]).map(({ text }) => text);
    await expect(page.getByRole("list", { name: "Variables" }).locator(".text")).toHaveText(texts);
  }
});
