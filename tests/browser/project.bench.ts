// `./dev bench project FOLDER`: edits method bodies in one large project, and times each until a test has noticed.

import { readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./darn";
import { summary, timed } from "./timing";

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
  await (await chooser).setFiles(folder);
  await expect(darn.tally).toContainText(/\d{3}/);

  const times = [];
  for (const path of tested.filter((_, i) => i % Math.ceil(tested.length / 10) === 0)) {
    await darn.button(basename(path)).first().dispatchEvent("click");
    for (let edit = 0; edit < 4; edit++) {
      const message = `edit ${times.length} ${edit}`;
      await darn.code.press("ControlOrMeta+a");
      const paste = read(path).replace(METHOD, `$& if (true) throw new Error("${message}");`);
      const millis = await timed(page, { paste }, "[aria-label=Tests]", message);
      // The first edit to a file also fetches the packs that its tests need.
      if (edit > 0) times.push(millis);
    }
    await darn.paste(read(path));
  }
  console.log(`From an edit until its test has failed: ${summary(times)}`);
});
