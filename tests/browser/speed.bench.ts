// `./dev bench speed FOLDER`: the page beside TraceJVM, and the command beside `java -Xint`.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { type Darn, test } from "./darn";
import { openPeer } from "./peer";
import { serve } from "./server";
import { largestWorker, median, summary, timed, timedWithin } from "./timing";

const { DARN_WORKSPACES: folder = "", DARN_PEER: peerFolder = "", JAVA_HOME: jdk = "" } = process.env;
const ROUNDS = 3;

function hello(text: string): string {
  return `public class Hello { public static void main(String[] args) { System.out.println("${text}"); } }`;
}

function timeProcess(program: string, args: string[], expected: string): number {
  const start = performance.now();
  expect(execFileSync(program, args, { encoding: "utf8" })).toBe(expected);
  return performance.now() - start;
}

/** Leaves the page with nothing to do, and all of its text selected. */
async function idle(darn: Darn): Promise<void> {
  await darn.paste(hello("idle"));
  await expect(darn.panel("Console").locator("pre")).toHaveText("idle");
  await darn.settled();
  await darn.page.keyboard.press("ControlOrMeta+a");
}

/** From pasting a program into an idle page until the console shows its output, or until its trace is whole too. */
async function timePaste(darn: Darn, paste: string, text: string, until: "output" | "trace"): Promise<number> {
  const millis = await timed(darn.page, { paste }, until === "trace" ? "painted" : { selector: ".console pre", text });
  await expect(darn.panel("Console").locator("pre")).toHaveText(text);
  await idle(darn);
  return millis;
}

test("workloads @firefox", async ({ darn, context, browserName }, info) => {
  test.setTimeout(0);
  const server = await serve(peerFolder);
  const peer = await openPeer(await context.newPage(), server.url);
  await darn.page.bringToFront();
  await darn.load({ "Main.java": hello("first") });
  await idle(darn);
  const rows: Record<string, Record<string, number>> = {};
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".java"))) {
    const [name, path] = [basename(file, ".java"), join(folder, file)];
    const source = readFileSync(path, "utf8");
    execFileSync(join(jdk, "bin/javac"), ["-d", info.outputDir, path]);
    const java = ["-cp", info.outputDir, name];
    const expected = execFileSync(join(jdk, "bin/java"), java, { encoding: "utf8" });
    const rounds: Record<string, number>[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const [page, theirs] = [await timePaste(darn, source, expected, "output"), await peer(name, source)];
      expect(theirs.output).toBe(expected);
      const native = timeProcess("target/release/darn", ["run", path], expected);
      const xint = timeProcess(join(jdk, "bin/java"), ["-Xint", ...java], expected);
      rounds.push({ page, TraceJVM: theirs.millis, native, xint });
    }
    const middle = (key: string) => [key, Math.round(median(rounds.map((round) => round[key])))];
    const traced = Math.round(await timePaste(darn, source, expected, "trace"));
    rows[name] = { ...Object.fromEntries(Object.keys(rounds[0]).map(middle)), traced };
  }
  console.table(rows);
  for (const [ours, theirs] of [
    ["page", "TraceJVM"],
    ["page", "xint"],
    ["native", "xint"],
    ["traced", "page"],
  ]) {
    const ratios = Object.values(rows).map((row) => row[ours] / row[theirs]);
    const mean = ratios.reduce((a, b) => a * b) ** (1 / ratios.length);
    console.log(`${browserName}: ${ours} / ${theirs}: ${mean.toFixed(2)}, at worst ${Math.max(...ratios).toFixed(2)}`);
  }
  await server.stop();
});

test("an edit to a small program", async ({ darn, context }) => {
  const server = await serve(peerFolder);
  const peer = await openPeer(await context.newPage(), server.url);
  await darn.page.bringToFront();
  await darn.load({ "Hello.java": hello("first") });
  await darn.code.click();
  const [ours, theirs]: number[][] = [[], []];
  for (let round = 0; round < 60; round++) {
    const text = `round ${round}.`;
    await darn.page.keyboard.press("ControlOrMeta+a");
    // The variables come last, with the trace.
    const source = hello(text).replace(/System.out.println\((".*")\)/, "String text = $1; System.out.println(text)");
    ours.push(await timed(darn.page, { paste: source }, { selector: ".run", text }));
    await expect(darn.panel("Console")).toContainText(text);
    const { millis, output } = await peer("Hello", source);
    expect(output).toContain(text);
    theirs.push(millis);
  }
  const [warm, theirsWarm] = [ours.slice(20), theirs.slice(20)];
  console.log(`Darn: ${summary(warm)}\nTraceJVM: ${summary(theirsWarm)}`);
  console.log(`Ratio ${(median(warm) / median(theirsWarm)).toFixed(2)}`);
  await server.stop();
});

test("edits to the examples @firefox", async ({ darn, page }) => {
  test.setTimeout(0);
  const all = [];
  for (const example of readdirSync("static/examples")) {
    const [title, , file] = readFileSync(`static/examples/${example}/about.txt`, "utf8").split("\n");
    if (!file.endsWith(".java")) continue;
    await darn.openExample(title);
    await darn.code.click();
    // A space at the start moves every statement, so each class of the file is new.
    await page.keyboard.press("ControlOrMeta+Home");
    const times = [];
    for (let edit = 0; edit < 10; edit++) {
      times.push(await timedWithin(1000, page, { type: " " }, "painted"));
    }
    console.log(`${example}: ${summary(times)}`);
    all.push(...times);
  }
  console.log(`All: ${summary(all)}; ${all.filter((millis) => millis < 50).length} within 50 ms`);
});

test("a first visit @firefox", async ({ browser }) => {
  const rounds: Record<string, number[]>[] = [];
  for (let round = 0; round < 5; round++) {
    const visit = async (site: string, reachResult: (page: Darn["page"], url: string) => Promise<unknown>) => {
      const [server, context] = [await serve(site, 0, true), await browser.newContext({ serviceWorkers: "block" })];
      const [page, start] = [await context.newPage(), performance.now()];
      await reachResult(page, server.url);
      const [millis, bodies] = [performance.now() - start, [...server.sent] as Buffer[]];
      await context.close();
      await server.stop();
      const total = (size: (body: Buffer) => number) => bodies.reduce((sum, body) => sum + size(body), 0);
      return [millis, total((body) => body.length), total((body) => Math.min(body.length, gzipSync(body).length))];
    };
    rounds.push({
      Darn: await visit("dist", async (page, url) => {
        await page.goto(url);
        await page.waitForFunction(() => document.querySelector(".tally.bad") && document.querySelector(".outcome"));
      }),
      TraceJVM: await visit(peerFolder, async (page, url) => (await openPeer(page, url))("Hello", hello("first"))),
    });
  }
  for (const name of ["Darn", "TraceJVM"]) {
    const [millis, ...bytes] = [0, 1, 2].map((figure) => median(rounds.map((round) => round[name][figure])));
    const [plain, gzipped] = bytes.map((count) => (count / 1e6).toFixed(2));
    console.log(`${name}: first result after ${millis.toFixed(0)} ms and ${plain} MB, or ${gzipped} MB if gzipped`);
  }
});

test("ten times the source, and ten times the run", async ({ darn, page }) => {
  test.setTimeout(0);
  const lines = (count: number, line: (n: number) => string) =>
    Array.from({ length: count }, (_, n) => line(n)).join("\n");
  const part = (n: number) =>
    `class Part${n} {\n${lines(20, (m) => `static int f${m}(int x) { return x * ${m} + ${n}; }`)}\n}`;
  const large = (scale: number) => `${hello("done")}\n${lines(150 * scale, part)}`;
  const loop = (scale: number) =>
    `long sum = 0; for (int i = 0; i < ${scale} * 100_000; i++) sum += ("" + i).length();`;
  const long = (scale: number) => hello("done").replace("System", `${loop(scale)} System`);
  for (const [name, program] of Object.entries({ large, long })) {
    await page.reload();
    await darn.settled();
    await darn.load({ [`${name}.java`]: hello("first") });
    await idle(darn);
    console.log(`At rest: ${await largestWorker(page)} MiB`);
    for (const scale of [1, 10]) {
      const millis = await timePaste(darn, program(scale), "done", "trace");
      console.log(`${name} × ${scale}: ${millis.toFixed(0)} ms, ${await largestWorker(page)} MiB`);
    }
    await darn.saved();
  }
});

test("2,000 edits", async ({ darn, page }) => {
  test.setTimeout(0);
  const source = readFileSync("static/examples/01-search/Search.java", "utf8");
  const sizes = [];
  await darn.code.click();
  for (let edit = 1; edit <= 2000; edit++) {
    await page.keyboard.press("ControlOrMeta+a");
    const paste = source.replace("int low = 0;", `int low = 0; Runnable r${edit} = () -> "${edit}".length();`);
    await timed(page, { paste }, "painted");
    if (edit % 250 === 0) sizes.push(await largestWorker(page));
  }
  console.log(`The larger worker after every 250 edits: ${sizes.join(", ")} MiB`);
});
