import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { type Darn, test } from "./darn";

const SEARCH = "static/examples/01-search";

function jdk(tool: string, ...args: string[]): string {
  return execFileSync(join(process.env.JAVA_HOME ?? "", "bin", tool), args, { encoding: "utf8" });
}

async function pick(darn: Darn, button: string, paths: string | string[]): Promise<void> {
  const chooser = darn.page.waitForEvent("filechooser");
  await darn.button(button).click();
  await (await chooser).setFiles(paths);
}

/** Drags real files in, as the system would. */
async function drop({ page }: Darn, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
  }
}

test("a dropped folder is repaired, and leaves as a patch and as a Maven project", async ({ darn }, info) => {
  const folder = info.outputPath("sock");
  cpSync(SEARCH, join(folder, "src/main/java"), { recursive: true });
  await drop(darn, folder);
  await expect(darn.page.getByLabel("Name of the workspace")).toHaveValue("sock");
  await expect(darn.page.locator(".files .folder .name")).toHaveText("src/main/java");
  await darn.settled();
  await darn.button("Repair").click();
  await darn.button("Apply").first().click();
  await expect(darn.tally).toHaveText("All 4 passed");
  await darn.saved();
  await darn.page.reload();

  await darn.button("Share").click();
  execFileSync("git", ["init", "--quiet"], { cwd: folder });
  execFileSync("git", ["apply", await darn.download("Patch of my edits")], { cwd: folder });
  expect(readFileSync(join(folder, "src/main/java/Search.java"), "utf8")).toContain("low <= high");
  const zip = await darn.download("Maven project");
  expect(jdk("jar", "tf", zip)).toMatch(/pom\.xml[^]*src\/test\/java\/SearchTest\.java/);
  await darn.button("Close").click();
  await darn.button("Open").click();
  await pick(darn, "Files or a zip…", zip);
  await expect(darn.button("pom.xml")).toBeVisible();
  await expect(darn.tally).toHaveText("All 4 passed");
});

test("a picked folder opens, a jar joins it, and a bad zip changes nothing", async ({ darn }, info) => {
  const [source, classes, jar, bad] = ["Wool.java", "classes", "wool.jar", "bad.zip"].map((it) => info.outputPath(it));
  writeFileSync(source, 'public class Wool { public static String kind() { return "merino"; } }');
  jdk("javac", "-d", classes, source);
  jdk("jar", "cf", jar, "-C", classes, ".");
  await darn.button("Open").click();
  await pick(darn, "A folder…", "static/examples/04-no-tests");
  await expect(darn.panel("Console")).toContainText("Average");
  await pick(darn, "Add files…", jar);
  await expect(darn.page.locator(".binary")).toContainText("on the class path");
  await darn.button("Dice.java").click();
  await darn.paste("void main() { IO.println(Wool.kind()); }");
  await expect(darn.panel("Console")).toContainText("merino");

  writeFileSync(bad, "not a zip");
  await drop(darn, bad);
  await expect(darn.page.getByRole("alert")).toContainText("bad.zip was not opened");
  await darn.saved();
  await darn.page.reload();
  await expect(darn.panel("Console")).toContainText("merino");
});

test("a large project opens folded, and an edit reaches all of its tests", async ({ darn, page }, info) => {
  const write = (folder: string, name: string, body: string) => {
    mkdirSync(info.outputPath("large", folder), { recursive: true });
    writeFileSync(info.outputPath("large", folder, `${name}.java`), `class ${name} { ${body} }`);
  };
  for (let n = 0; n < 200; n++) write("parts", `Part${n}`, "static int size() { return 1; }");
  for (const n of [0, 1]) {
    write("checks", `Check${n}`, `@org.junit.jupiter.api.Test void holds() { int share = 1 / Part${n}.size(); }`);
  }
  await darn.button("Open").click();
  await pick(darn, "A folder…", info.outputPath("large"));
  await expect(darn.tally).toHaveText("All 2 passed");
  const part = page.locator('.files [title$="/Part1.java"]');
  await expect(page.locator(".files [aria-expanded=false]")).toHaveCount(1);
  await page.locator(".files [aria-expanded=false]").click();
  await part.click();
  await darn.paste("class Part1 { static int size() { return 0; } }");
  await darn.settled();
  await expect(darn.tally).toHaveText("1 failed, 1 passed");
});

test("pasted statements run, and a bare method gets a class", async ({ darn }) => {
  await darn.button("Open").click();
  await darn.button("New workspace").click();
  await darn.paste("var sizes = List.of(3, 4);\nSystem.out.println(sizes);");
  await expect(darn.panel("Console")).toContainText("[3, 4]");
  await darn.paste("static int twice(int n) { return n * 2; }");
  await expect(darn.code).toContainText("class Main {");
  await darn.page.keyboard.press("ControlOrMeta+z");
  await expect(darn.code).toHaveText("static int twice(int n) { return n * 2; }");
});

test("files and folders are created, renamed and deleted", async ({ darn }) => {
  const names = darn.page.locator(".files .name");
  const rename = async (path: string, name: string): Promise<void> => {
    await darn.button(`Rename ${path}`).click();
    await darn.page.getByLabel("New name").fill(name);
    await darn.page.keyboard.press("Enter");
  };
  await darn.page.getByLabel("New file").fill("data/notes.txt");
  await darn.page.keyboard.press("Enter");
  await rename("Search.java", "SearchTest.java");
  await expect(darn.page.getByLabel("New name")).toHaveJSProperty(
    "validationMessage",
    "There is already a file called SearchTest.java.",
  );
  await darn.page.keyboard.press("Escape");
  await rename("Search.java", "data/Finder");
  await rename("data", "lib/mine");
  await expect(names).toHaveText(["SearchTest.java", "lib/mine", "Finder.java", "notes.txt"]);
  await darn.button("Finder.java").click();
  await expect(darn.code).toContainText("int low = 0;");
  await darn.button("Delete lib/mine").click();
  await expect(names).toHaveText([/^SearchTest\.java/]);
});

test("a repository is imported, and each of GitHub's refusals has its message", async ({ darn }) => {
  const tree = ["Search.java", "SearchTest.java"].map((name) => ({ path: `src/${name}`, mode: "100644", size: 9 }));
  const limit = {
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + 1790),
    "access-control-allow-origin": "*",
    "access-control-expose-headers": "*",
  };
  await darn.page.route(/^https:/, (route) => {
    const [, name, file] = /someone\/(\w+)\/(?:HEAD\/src\/(.*))?/.exec(route.request().url()) ?? [];
    if (file) return route.fulfill({ path: join(SEARCH, file) });
    if (name === "busy") return route.fulfill({ status: 403, headers: limit });
    if (name === "away") return route.abort();
    return route.fulfill({ status: name === "gone" ? 404 : 200, json: { tree, truncated: name === "huge" } });
  });
  const fetch = async (name: string): Promise<void> => {
    await darn.button("Open").click();
    await darn.page.getByLabel("A public repository or gist").fill(`https://github.com/someone/${name}`);
    await darn.button("Import").click();
  };
  const refusals = {
    gone: "no public github.com/someone/gone",
    busy: /rate limit .* Try again in (29|30) min/,
    huge: "lists only part of it",
    away: "could not be reached",
  };
  for (const [name, message] of Object.entries(refusals)) {
    await fetch(name);
    await expect(darn.notices.getByRole("alert")).toContainText(message);
  }
  await fetch("sock");
  await expect(darn.page.locator(".files .name")).toHaveText(["src", "Search.java", "SearchTest.java"]);
  await expect(darn.tally).toHaveText("1 failed, 3 passed");
});
