// `./dev bench tier FOLDER`: the page beside other ways to run Java, and what many edits leave behind.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import { type Darn, test, visit } from "./darn";
import { openPeer } from "./peer";
import { serve } from "./server";
import { compileWithTeaVm, runOnTeaVm } from "./teavm";
import { countModules, modulesOf, refuseModules } from "./tier";
import { largestWorker, median, timed } from "./timing";

const { DARN_WORKSPACES: folder = "", DARN_PEER: peerFolder = "", DARN_ROUNDS: rounds = "3" } = process.env;
const IDLE = 'void main() { IO.println("idle"); }';

interface Program {
  name: string;
  source: string;
  classes: string;
  /** The last that it prints on the JDK. */
  line: string;
}

/** Gives the time that it takes, which is not a number if it cannot run the program. */
type Runner = (program: Program) => Promise<number> | number;

function jdk(tool: string, ...args: string[]): string {
  return execFileSync(join(process.env.JAVA_HOME ?? "", "bin", tool), args, { encoding: "utf8", maxBuffer: 1 << 26 });
}

function lastLine(output: string): string {
  return output.trimEnd().split("\n").at(-1) ?? "";
}

function millisOf(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function java(...options: string[]): Runner {
  return ({ name, classes }) => millisOf(() => jdk("java", ...options, "-cp", classes, name));
}

/** From pasting a program into an idle page until the console has its output, and its whole trace can be explored. */
async function inPage(darn: Darn): Promise<Runner> {
  await darn.page.bringToFront();
  await darn.load({ "Main.java": IDLE });
  // A pointer that rests on the code would have it described, by another worker.
  await darn.page.mouse.move(0, 0);
  return async ({ source, line }) => {
    await darn.page.bringToFront();
    await darn.code.focus();
    await darn.page.keyboard.press("ControlOrMeta+a");
    const millis = await timed(darn.page, { paste: source }, "painted");
    await expect(darn.console).toContainText(line);
    await darn.page.keyboard.press("ControlOrMeta+a");
    await timed(darn.page, { paste: IDLE }, "painted");
    await expect(darn.console).toHaveText("idle");
    await darn.settled();
    return millis;
  };
}

/**
 * A test calls the program in a jar, so it has no probes, no coverage and no checkpoints. Only the test's second run
 * is timed, which follows when its first has had the quick budget. So it begins with compiled code, unlike a trace.
 */
function plainly(darn: Darn): Runner {
  return async ({ name, classes }) => {
    const [workspace, page] = [join(classes, name), darn.page];
    const call = (code: string) =>
      `class MainTest { @org.junit.jupiter.api.Test void run() throws Exception { ${code} } }`;
    mkdirSync(workspace, { recursive: true });
    jdk(
      "jar",
      "cf",
      join(workspace, "program.jar"),
      ...readdirSync(classes)
        .filter((it) => it.endsWith(".class"))
        .flatMap((it) => ["-C", classes, it]),
    );
    writeFileSync(join(workspace, "MainTest.java"), call(""));
    jdk("jar", "cfM", `${workspace}.zip`, "-C", workspace, ".");
    await page.bringToFront();
    await darn.openFile(`${name}.zip`, readFileSync(`${workspace}.zip`));
    await darn.settled();
    await darn.code.focus();
    await page.keyboard.press("ControlOrMeta+a");
    await timed(page, { paste: call(`${name}.main(null);`) }, { selector: ".tally", text: "still running" });
    return timed(page, { waits: true }, { selector: ".tally", text: "1 passed" });
  };
}

/** Prints each runner's times, and their ratios to the first one's. */
async function compare(runners: Record<string, Runner>, rounds: number): Promise<void> {
  const rows: Record<string, Record<string, number>> = {};
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".java"))) {
    const [name, path] = [basename(file, ".java"), join(folder, file)];
    const classes = test.info().outputPath(name);
    jdk("javac", "-d", classes, path);
    const line = lastLine(jdk("java", "-cp", classes, name));
    const [program, times] = [{ name, classes, line, source: readFileSync(path, "utf8") }, new Map<string, number[]>()];
    for (let round = 0; round < rounds; round++) {
      for (const [side, run] of Object.entries(runners))
        times.set(side, [...(times.get(side) ?? []), await run(program)]);
    }
    rows[name] = Object.fromEntries([...times].map(([side, all]) => [side, Math.round(median(all))]));
    console.log(name, rows[name]);
  }
  const [base, ...others] = Object.keys(runners);
  for (const side of others) {
    const ratios = Object.values(rows)
      .map((row) => row[side] / row[base])
      .filter(Number.isFinite);
    const [mean, worst] = [ratios.reduce((a, b) => a * b, 1) ** (1 / ratios.length), Math.max(...ratios)];
    console.log(`${side} / ${base}: ${mean.toFixed(2)}, at worst ${worst.toFixed(2)}, of ${ratios.length}`);
  }
}

test.beforeEach(() => test.setTimeout(0));

test("beside HotSpot @firefox", async ({ darn, browserName }) => {
  await compare({ HotSpot: java(), [browserName]: await inPage(darn) }, Number(rounds));
});

test("a whole trace beside the plain run @firefox", async ({ darn, stranger }) => {
  await compare({ plain: plainly(await visit(stranger)), traced: await inPage(darn) }, 1);
});

test("beside the interpreters", async ({ stranger, context }) => {
  await refuseModules(stranger.context());
  const server = await serve(peerFolder);
  const peer = await openPeer(await context.newPage(), server.url);
  const TraceJVM: Runner = async ({ name, source, line }) => {
    const outcome = await peer(name, source).catch(() => undefined);
    return outcome && lastLine(outcome.output) === line ? outcome.millis : NaN;
  };
  await compare(
    { HotSpot: java(), Xint: java("-Xint"), TraceJVM, interpreted: await inPage(await visit(stranger)) },
    1,
  );
  await server.stop();
});

test("beside TeaVM", async ({ darn, stranger }) => {
  const compiled = new Set<string>();
  const compiling: Runner = ({ name, classes }) =>
    millisOf(() => compileWithTeaVm(classes, name) && compiled.add(name));
  const TeaVM: Runner = async ({ name, classes, line }) => {
    const outcome = compiled.has(name) ? await runOnTeaVm(stranger, classes).catch(() => undefined) : undefined;
    return outcome?.line === line ? outcome.millis : NaN;
  };
  await compare({ HotSpot: java(), "TeaVM's compiler": compiling, TeaVM, page: await inPage(darn) }, 1);
});

test("repairs, with the tier and without", async ({ darn, stranger }) => {
  await refuseModules(stranger.context());
  const [sides, rows] = [
    { compiled: darn, interpreted: await visit(stranger) },
    {} as Record<string, Record<string, number>>,
  ];
  // The first repair of each side also starts the full engine.
  for (const example of ["01-search", "02-grades", "08-two-bugs", "09-endless", "06-crash"]) {
    for (const [side, page] of Object.entries(sides)) {
      await page.page.bringToFront();
      await page.openExample(readFileSync(`static/examples/${example}/about.txt`, "utf8").split("\n")[0]);
      const ended = timed(page.page, { waits: true }, "painted");
      await page.button("Repair").dispatchEvent("click");
      (rows[example] ??= {})[side] = Math.round(await ended);
    }
  }
  console.table(rows);
});

test("2,000 edits of a hot program", async ({ page, context }) => {
  await countModules(context);
  const darn = await visit(page);
  const program = (edit: number) =>
    `long total(int n) { long sum = 0; for (int i = 0; i < n; i++) sum += i % 7; return sum - sum + ${edit}; }`;
  await darn.load({ "Main.java": program(0) });
  await darn.tryCall("total(1)", "");
  await darn.tryCall("total(30_000)", "");
  await darn.code.focus();
  for (let edit = 1; edit <= 2000; edit++) {
    await page.keyboard.press("ControlOrMeta+a");
    await timed(page, { paste: program(edit) }, "painted");
    if (edit % 400 === 0) {
      const { made, alive } = await modulesOf(context);
      console.log(`${edit}: ${await largestWorker(page)} MiB, ${made} modules made, ${alive} not yet collected`);
    }
  }
});
